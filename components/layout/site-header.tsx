import type { ReactNode } from "react";
import { HomeLink } from "@/components/paste/home-link";
import { SiteNavigation } from "./site-navigation";

export function SiteHeader({ search, account }: { search: ReactNode; account: ReactNode }): ReactNode {
  return (
    <header className="border-b bg-surface">
      <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-5 px-3 sm:px-6">
        <HomeLink className="flex h-12 items-center gap-2 text-base font-semibold tracking-tight">
          <img src="/icon.svg" alt="" width={22} height={22} />
          Crashdex
        </HomeLink>
        <SiteNavigation className="order-2 w-full lg:order-none lg:w-auto" />
        <div className="order-1 w-full min-w-0 sm:order-none sm:w-auto sm:flex-1">{search}</div>
        <div className="ml-auto">{account}</div>
      </div>
    </header>
  );
}
