import type { ReactNode } from "react";
import { Input } from "@/components/ui/field";

export function SearchBox(): ReactNode {
  return (
    <form role="search" action="/reports">
      <Input name="q" aria-label="Search reports" placeholder="Search" />
    </form>
  );
}
