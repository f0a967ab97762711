import type { GroupingEffects } from "@/lib/decisions";

export type JoinKind = "merge" | "duplicate" | "fix" | "signature" | "split";

/** The join that brought a report into its group. `with` is the key at its other end. */
export type JoinReason = { kind: JoinKind; with: string; fix?: string };

export type Member = {
  slug: string;
  key: string;
  /** Of its first crash. */
  signatureHash: string | null;
  broadByRule: string | null;
  /** Its own, confirmed and not reverted. */
  fixes: string[];
};

export type Pair = [string, string];

/** All that grouping goes by. A pair may name a report that is not imported, and joins through it. */
export type GroupingFacts = GroupingEffects & {
  members: Member[];
  /** A duplicate, then its original. */
  duplicates: Pair[];
};

export type Placement = {
  groupSlug: string | null;
  firmSlug: string | null;
  groupReason: JoinReason | null;
  broadReason: string | null;
};
