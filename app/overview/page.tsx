import type { Metadata } from "next";
import { Suspense, type ReactNode } from "react";
import { OverviewPanels } from "@/components/overview/overview-panels";
import { NothingFound } from "@/components/search/search-notices";
import { PageHeader } from "@/components/ui/page-header";
import { Skeleton } from "@/components/ui/skeleton";
import { getDatabase } from "@/lib/db/client";
import { getOverview } from "@/lib/queries/get-overview";

export const metadata: Metadata = { title: "Overview" };

async function Charts(): Promise<ReactNode> {
  const overview = await getOverview(await getDatabase());
  if (overview.crashes === 0)
    return <NothingFound noun="crashes" page="/overview" view={{}} hasMore={false} />;
  return <OverviewPanels overview={overview} />;
}

export default function OverviewPage(): ReactNode {
  return (
    <>
      <PageHeader title="Overview">Every bar and figure opens the search that it counts.</PageHeader>
      <Suspense fallback={<Skeleton label="Counting…" />}>
        <Charts />
      </Suspense>
    </>
  );
}
