import type { BackportMethod, Evidence, FixJson } from "@/lib/contract/links";
import type { LinkKind } from "@/lib/model/decisions";
import type { GraphPosition } from "./history/graph";
import type { History } from "./history/history";
import type { MessageFacts } from "./read/commit-message";
import type { Regression } from "./read/regression";
import type { ReportStatus } from "./status/status";

/** `expected` is "should be fixed by", which the issue's closing bears out. `hedged` is "may be fixed by". */
export type Certainty = "firm" | "expected" | "hedged";

/** One statement or event. */
export type Claim = {
  kind: LinkKind;
  target: string;
  /** The repository of a commit, where the words name it. */
  repo?: string;
  certainty: Certainty;
  /** The link runs from the target to this thread: "#5 is a duplicate of this". */
  isInbound?: true;
  /** For a fix: the later words that say it was reverted. */
  revertedBy?: Evidence;
  evidence: Evidence;
};

/** A backport that is known from a thread or a maintainer, and not from git. */
export type ToldBackport = {
  /** The refs that it carries. Empty means the report's confirmed fix. */
  fixes: string[];
  ref: string | null;
  state: "requested" | "failed" | "landed";
  branch: string | null;
  release: string | null;
  evidence: Evidence;
};

/** What people last said of the crash itself. `version` is the release in "fixed in 19". */
export type Remark = { status: ReportStatus; evidence: Evidence; version?: string; isIssueOpen?: true };

export type ThreadFacts = {
  key: string;
  isPullRequest: boolean;
  /** Its status, if no fix or duplicate is confirmed. */
  status: ReportStatus;
  state: "open" | "closed" | null;
  isClosedAsDone: boolean;
  createdAt: string | null;
  closedAt: string | null;
  /** When a commit or a pull request closed it. */
  closedByChangeAt: string[];
  /** When it was last reopened, or said to crash still. A commit from before then did not fix it. */
  doubtedAt: string | null;
  remark: Remark | null;
  /** The last comment by a person. */
  lastWord: Evidence | null;
  regression: Regression | null;
  /** The version of its first crash, unless that is a vendor's own number. */
  upstreamVersion: string | null;
  claims: Claim[];
  /** Refs that the thread shows to be one change, such as a pull request and its merge commit. */
  sameChanges: string[][];
  backports: ToldBackport[];
};

export type KnownCommit = {
  id: number;
  repo: string;
  hash: string;
  author: string | null;
  date: string | null;
  /** Its position in the commit graph. Null for a commit that is known only from `git log` text. */
  place: GraphPosition | null;
  facts: MessageFacts;
};

/** A commit that lands a change, or takes it out again. */
export type Step = Pick<KnownCommit, "id" | "hash" | "date" | "place"> & {
  subject: string;
  applies: boolean;
  /** `other` is a branch that is neither main nor a release line. */
  role: "main" | "release" | "other";
  branch: string | null;
  /** What ties a copy to its original. */
  method: BackportMethod | null;
};

/** One fix, under all its names, and what became of it. */
export type Change = {
  ref: string;
  spellings: string[];
  repo: string | null;
  subject: string | null;
  /** Oldest first. Empty when no imported commit is this change. */
  steps: Step[];
  told: ToldBackport[];
  /** Set when a thread says that it was reverted, and no imported commit tells. */
  revertedBy?: Evidence;
  /** When the issue was closed, which dates a fix with no imported commit. `isExact` if the fix closed it. */
  closedIssue?: { at: string; isExact: boolean };
  /** Why it is taken for the fix. */
  evidence: Evidence[];
};

/** A fix as it stands for one report. `via` is the report whose own it is, if it is another's. */
export type HeldFix = {
  change: Change;
  status: FixJson["status"];
  via: string | null;
  history: History | undefined;
};
