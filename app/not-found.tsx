import type { ReactNode } from "react";
import { DeadEnd } from "@/components/layout/dead-end";

export const metadata = { title: "Not found" };

export default function NotFound(): ReactNode {
  return <DeadEnd title="There is no such page">Check the address, or search from the box above.</DeadEnd>;
}
