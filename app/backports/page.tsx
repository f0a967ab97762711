import type { ReactNode } from "react";
import { BackportsForm } from "@/components/backports/backports-form";
import { MissingFixList } from "@/components/backports/missing-fix-list";
import { CommandLine } from "@/components/ui/command-line";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Panel } from "@/components/ui/panel";
import { getDatabase } from "@/lib/db/client";
import { isCrashdexError } from "@/lib/model/errors";
import { listCheckableRepos } from "@/lib/queries/backports/find-target";
import { listMissingFixes } from "@/lib/queries/backports/list-missing-fixes";
import { lineBranches } from "@/lib/releases";

export const metadata = { title: "Backports" };

type Props = { searchParams: Promise<Record<string, string | string[] | undefined>> };

const header = (
  <PageHeader title="Backports">
    The crash fixes on main that a release line, a fork's branch or any commit lacks, the most pressing first.
  </PageHeader>
);

const noHistory = (
  <Panel>
    <EmptyState title="No git history is imported">
      <p>Only a clone tells all that a branch has. One without files is enough, and much smaller.</p>
      <CommandLine command="git clone --bare --filter=tree:0 https://github.com/llvm/llvm-project" />
      <CommandLine command="crashdex import llvm-project.git" />
    </EmptyState>
  </Panel>
);

export default async function BackportsPage({ searchParams }: Props): Promise<ReactNode> {
  const params = await searchParams;
  const [repo, asked, q = "", page] = [
    params.repo?.toString().toLowerCase(),
    params.target,
    params.q,
    params.page,
  ].map((value) => [value].flat()[0]?.trim());
  const db = await getDatabase();
  const repos = await listCheckableRepos(db);
  const chosen = repos.find((one) => one.repo === repo) ?? repos[0];
  if (!chosen)
    return (
      <>
        {header}
        {noHistory}
      </>
    );

  const target = asked || lineBranches(chosen).at(-1);
  const missing = target
    ? await listMissingFixes(db, { target, q, repo: repo || (asked ? undefined : chosen.repo) }).catch(
        (error: unknown) => {
          if (isCrashdexError(error)) return error.message;
          throw error;
        },
      )
    : "This history has no release lines. Name a branch, a tag or a commit.";
  const isListed = typeof missing !== "string";
  const shown = (isListed && repos.find((one) => one.repo === missing.repo)) || chosen;
  const view = { repo: shown.repo, target, q };
  return (
    <>
      {header}
      <div className="space-y-4">
        <BackportsForm
          repos={repos.map((one) => one.repo)}
          project={shown}
          view={view}
          checked={isListed ? missing.checked : null}
        />
        {isListed ? (
          <MissingFixList view={view} page={Number(page)} list={missing} />
        ) : (
          <Notice tone="warn">{missing}</Notice>
        )}
      </div>
    </>
  );
}
