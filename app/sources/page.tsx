import type { ReactNode } from "react";
import { KeepFresh } from "@/components/sources/keep-fresh";
import { NoSources } from "@/components/sources/no-sources";
import { SourceCard } from "@/components/sources/source-card";
import { SourceActions } from "@/components/triage/source-actions";
import { SourceControls } from "@/components/triage/source-controls";
import { PageHeader } from "@/components/ui/page-header";
import { currentViewer } from "@/lib/auth/viewer";
import { getDatabase } from "@/lib/db/client";
import { getCoverage } from "@/lib/queries/get-coverage";
import { settings } from "@/lib/settings";
import { describeSchedule } from "@/lib/sources/describe-source";
import { listSources } from "@/lib/store/list-sources";

export const metadata = { title: "Sources" };

export default async function SourcesPage(): Promise<ReactNode> {
  const db = await getDatabase();
  const [sources, coverage, viewer] = await Promise.all([listSources(db), getCoverage(db), currentViewer()]);
  const isAdmin = viewer?.role === "admin";
  const minutes = settings().CRASHDEX_SYNC_MINUTES;
  const isBusy = sources.some(
    ({ state }) =>
      state === "syncing" ||
      state === "queued" ||
      (minutes > 0 && (state === "new" || state === "interrupted")),
  );

  return (
    <>
      <PageHeader title="Sources">
        {coverage.summary} {sources.length > 0 && describeSchedule(minutes)}
      </PageHeader>
      <div className="space-y-4">
        {sources.length === 0 && <NoSources />}
        {sources.map((source) => (
          <SourceCard
            key={source.id}
            source={source}
            actions={isAdmin && <SourceActions id={source.id} name={source.name} />}
          />
        ))}
        {isAdmin && <SourceControls />}
      </div>
      {sources.length > 0 && <KeepFresh seconds={isBusy ? 2 : 30} />}
    </>
  );
}
