import type { Action } from "@/lib/contract/decisions";
import { CrashdexError } from "@/lib/contract/errors";
import { slugOf } from "@/lib/contract/keys";
import type { Transaction } from "@/lib/db/client";
import { activeDecisions, type ActiveDecision } from "@/lib/queries/active-decisions";
import { describeAction, phraseText } from "./describe-action";
import { groupMembers, lookUpReports } from "./find-report";
import { namedReports } from "./named-reports";

function joins(action: Action): boolean {
  return action.kind === "merge" || (action.kind === "confirm-link" && action.link === "duplicate-of");
}

function pairOf(a: string, b: string): string {
  return [a, b].sort().join(" ");
}

/** The pairs that stand separated, with who said so. A later merge of the same pair lifts its separation. */
function separatedPairs(decisions: ActiveDecision[]): Map<string, [string, string, ActiveDecision]> {
  const pairs = new Map<string, [string, string, ActiveDecision]>();
  for (const decision of decisions) {
    const { action } = decision;
    if (action.kind === "merge") pairs.delete(pairOf(action.report, action.other));
    if (action.kind !== "separate") continue;
    for (const other of action.others)
      pairs.set(pairOf(action.report, other), [action.report, other, decision]);
  }
  return pairs;
}

/** Grouping never unites separated reports, so such a join would be logged and do nothing, or push one out. */
async function refuseJoinOfSeparated(tx: Transaction, action: Action): Promise<void> {
  const [left, right] = await lookUpReports(tx, namedReports(action));
  if (!left || !right || (left.groupSlug && left.groupSlug === right.groupSlug)) return;
  const lefts = new Set((await groupMembers(tx, left)).map(({ slug }) => slug));
  const rights = new Set((await groupMembers(tx, right)).map(({ slug }) => slug));
  const pairs = separatedPairs(await activeDecisions(tx, [...lefts]));
  if (action.kind === "merge") pairs.delete(pairOf(left.slug, right.slug));
  for (const [a, b, { actor, action: separation }] of pairs.values()) {
    if (!(lefts.has(a) && rights.has(b)) && !(lefts.has(b) && rights.has(a))) continue;
    const what = phraseText(describeAction(separation));
    throw new CrashdexError("conflict", `${actor} ${what}. Undo that first.`);
  }
}

/** Refuses an action that could not take effect. */
export async function refuseContradictions(tx: Transaction, action: Action): Promise<void> {
  const [own, ...others] = namedReports(action).map(slugOf);
  if (others.some((other) => other === own)) {
    throw new CrashdexError("invalid-input", `That is ${action.report} itself. Name another report.`);
  }
  if (joins(action)) await refuseJoinOfSeparated(tx, action);
}
