import type { ReleaseStatement } from "@/lib/claims";
import type { Evidence } from "@/lib/contract/links";
import type { RunOutcome } from "@/lib/contract/run";
import type { History, Step } from "@/lib/history";
import { type StoredRun, summarizeRuns } from "@/lib/runs";
import { storedRuns } from "@/lib/runs/testing/runs";
import type { FixStatus, Witness } from "../fix-status";
import type { DatedChange } from "../landing";

export const LLVM = "llvm/llvm-project";
export const KEY = `${LLVM}#1`;
export const HASH = "0a1b2c3d".repeat(5);

export const words = (text: string): Evidence => ({
  origin: "post",
  text,
  author: "triager",
  at: null,
  url: null,
});

export const step = (day: string, more: Partial<Step> = {}): Step => ({
  ...{ id: 1, hash: HASH, date: `${day}T12:00:00.000Z`, place: null, subject: "Check the width" },
  ...{ applies: true, role: "main" as const, branch: null, method: null, ...more },
});

export const change = (given: Partial<DatedChange>): DatedChange => ({
  ...{ ref: HASH, spellings: [], repo: LLVM, subject: given.steps ? "Check the width" : null },
  ...{ steps: [], reportedBackports: [], evidence: [], ...given },
});

export const runs = (
  outcomes: Record<string, RunOutcome>,
  shared?: Partial<StoredRun>,
): Pick<Witness, "runs"> => ({
  runs: summarizeRuns(storedRuns(outcomes, shared)),
});

export const says = (
  what: ReleaseStatement["says"],
  version: string,
  more: Partial<ReleaseStatement> = {},
): ReleaseStatement => ({
  says: what,
  family: "llvm",
  from: version,
  to: version,
  evidence: words(`${what} ${version}`),
  ...more,
});

/** An open report of which nothing else is known, and which is its own only witness. */
export function known(more: Partial<FixStatus & Witness> = {}): FixStatus {
  const { key = KEY, tool = "opt", version = null, filedAfter = null, statements = [], causes = [] } = more;
  const tested = more.runs ?? summarizeRuns([]);
  return {
    ...{
      slug: key,
      key,
      tool,
      status: "open" as const,
      fixes: [],
      original: null,
      rejected: [],
      runs: tested,
    },
    ...{ workaround: null, remark: null, closedAt: null, lastWord: null, history: undefined, ...more },
    witnesses: [{ key, tool, version, filedAfter, statements, causes, runs: tested }],
  };
}

export function fixed(
  given: Partial<DatedChange>,
  more: Partial<FixStatus & Witness> = {},
  history?: History,
): FixStatus {
  const fix = {
    change: change(given),
    history,
    status: "confirmed",
    ownerStatus: "confirmed",
    via: null,
  } as const;
  return known({ status: "fixed", fixes: [fix], ...more });
}
