"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { signInPath } from "@/lib/auth/return-path";

/** Leads back to the page that it is on. */
export function SignInLink(props: Omit<ComponentProps<typeof Link>, "href">): ReactNode {
  const [path, query] = [usePathname(), useSearchParams()];
  const here = query.size > 0 ? `${path}?${query}` : path;
  const next = path === "/sign-in" || path === "/welcome" ? query.get("next") : here;
  return <Link href={signInPath(next)} {...props} />;
}
