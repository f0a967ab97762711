import type { BackportMethod, Evidence, FixJson } from "@/lib/contract/links";
import type { MessageFacts } from "./commit-message";
import type { GraphPosition } from "./graph";
import type { History } from "./history";

/** A backport that is known from a thread or a maintainer, and not from git. */
export type ReportedBackport = {
  /** The refs that it carries. Empty means the report's confirmed fix. */
  fixes: string[];
  ref: string | null;
  state: "requested" | "failed" | "landed";
  branch: string | null;
  release: string | null;
  evidence: Evidence;
};

export type KnownCommit = {
  id: number;
  repo: string;
  hash: string;
  author: string | null;
  date: string | null;
  /** With no `place`, whether `date` is when it was committed, and not when it was written. */
  hasCommitDate?: boolean;
  /** Its position in the commit graph. Null for a commit that is known only from `git log` text. */
  place: GraphPosition | null;
  facts: MessageFacts;
};

/** A commit that lands a change, or takes it out again. */
export type Step = Pick<KnownCommit, "id" | "hash" | "date" | "place"> & {
  subject: string;
  /** `date` is when it was written, as plain `git log` prints. It landed then or at any time after. */
  isAuthorDate?: true;
  applies: boolean;
  /** `other` is a branch that is neither main nor a release line. */
  role: "main" | "release" | "other";
  branch: string | null;
  /** What ties a copy to its original. */
  method: BackportMethod | null;
};

/** One fix, under all its names, and what became of it. */
export type TracedFix = {
  ref: string;
  spellings: string[];
  repo: string | null;
  subject: string | null;
  /** Oldest first. Empty when no imported commit is this change. */
  steps: Step[];
  reportedBackports: ReportedBackport[];
  /** Set when a thread says that it was reverted, and no imported commit tells. */
  revertedBy?: Evidence;
  /** When the issue was closed, which dates a fix with no imported commit. `isExact` if the fix closed it. */
  closedIssue?: { at: string; isExact: boolean };
  /** Why it is taken for the fix. */
  evidence: Evidence[];
};

/** A fix as it stands for one report. `via` is the report whose own it is, if it is another's. */
export type HeldFix = {
  change: TracedFix;
  status: FixJson["status"];
  via: string | null;
  history: History | undefined;
};

/** How a commit follows from an earlier one. */
export type Tie = {
  to: KnownCommit;
  kind: "copies" | "reverts" | "reapplies";
  method: BackportMethod | null;
};
