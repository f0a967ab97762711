import type { Thread } from "@/lib/model/thread";

// | Bugzilla Link | [11738](https://llvm.org/bz11738) |, or the same row as a browser copies it
const BUGZILLA_ROW = /^\|? ?Bugzilla Link[ \t|]+\[?(\d+)\b/m;
const MIGRATION_TABLE_LENGTH = 200;

const STATE_REASONS: Record<string, Thread["stateReason"]> = {
  completed: "completed",
  not_planned: "not-planned",
  duplicate: "duplicate",
};

/** The key that an issue had before LLVM's Bugzilla was moved to GitHub. */
export function migrationAliases(body: string): string[] {
  const number = BUGZILLA_ROW.exec(body.slice(0, MIGRATION_TABLE_LENGTH))?.[1];
  return number ? [`bugzilla:bugs.llvm.org/${number}`] : [];
}

/** REST spells these in lower case, GraphQL and `gh` in upper. */
export function toState(state: string | null | undefined): Thread["state"] {
  const word = state?.toLowerCase();
  if (word === "merged") return "closed";
  return word === "open" || word === "closed" ? word : null;
}

/** GitHub gives "reopened" as the reason of an open issue. */
export function stateReasonFields(
  reason: string | null | undefined,
): Pick<Thread, "stateReason" | "isReopened"> {
  return {
    stateReason: toStateReason(reason),
    ...(reason?.toLowerCase() === "reopened" && { isReopened: true }),
  };
}

export function toStateReason(reason: string | null | undefined): Thread["stateReason"] {
  return STATE_REASONS[reason?.toLowerCase().replace(" ", "_") ?? ""] ?? null;
}
