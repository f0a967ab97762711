import type { ReactNode } from "react";
import { BackportsForm } from "@/components/links/backports-form";
import { MissingFixList } from "@/components/links/missing-fix-list";
import { CommandLine } from "@/components/ui/command-line";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Panel } from "@/components/ui/panel";
import { getDatabase } from "@/lib/db/client";
import { UPSTREAM } from "@/lib/fixes";
import { isCrashdexError } from "@/lib/model/errors";
import { listMissingFixes } from "@/lib/queries/list-missing-fixes";
import { loadHistories } from "@/lib/store/load-histories";

export const metadata = { title: "Backports" };

type Props = { searchParams: Promise<Record<string, string | string[] | undefined>> };

const header = (
  <PageHeader title="Backports">
    The crash fixes on main that a release line, a fork's branch or any commit lacks.
  </PageHeader>
);

export default async function BackportsPage({ searchParams }: Props): Promise<ReactNode> {
  const params = await searchParams;
  const [repo, asked, page] = [params.repo, params.target, params.page].map((value) =>
    [value].flat()[0]?.trim(),
  );
  const db = await getDatabase();
  const histories = await loadHistories(db);
  const history =
    histories.get(repo?.toLowerCase() ?? "") ?? histories.get(UPSTREAM) ?? [...histories.values()][0];
  if (!history) {
    return (
      <>
        {header}
        <Panel>
          <EmptyState title="No git history is imported">
            <p>Only a clone tells what a branch has. One without files is enough, and much smaller.</p>
            <CommandLine command="git clone --bare --filter=tree:0 https://github.com/llvm/llvm-project" />
            <CommandLine command="crashdex import llvm-project.git" />
          </EmptyState>
        </Panel>
      </>
    );
  }

  const target = asked || history.lines.at(-1)?.name;
  const missing = target
    ? await listMissingFixes(db, history, target).catch((error: unknown) => {
        if (isCrashdexError(error)) return error.message;
        throw error;
      })
    : "This history has no release lines. Name a branch, a tag or a commit.";
  return (
    <>
      {header}
      <div className="space-y-4">
        <BackportsForm repos={[...histories.keys()]} history={history} target={target ?? ""} />
        {typeof missing === "string" ? (
          <Notice tone="warn">{missing}</Notice>
        ) : (
          <MissingFixList repo={history.facts.repo} target={target ?? ""} page={Number(page)} {...missing} />
        )}
      </div>
    </>
  );
}
