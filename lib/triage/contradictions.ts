import type { Transaction } from "@/lib/db/client";
import { effectsOf, namedReports } from "@/lib/decisions";
import type { Action } from "@/lib/model/decisions";
import { CrashdexError } from "@/lib/model/errors";
import { slugOf } from "@/lib/model/keys";
import { activeDecisions } from "@/lib/store/active-decisions";
import { groupMembers, lookUpReports } from "./find-report";

function joins(action: Action): boolean {
  return action.kind === "merge" || (action.kind === "confirm-link" && action.link === "duplicate-of");
}

/** Grouping never unites separated reports, so such a join would be logged and do nothing, or push one out. */
async function refuseJoinOfSeparated(tx: Transaction, action: Action): Promise<void> {
  const [left, right] = await lookUpReports(tx, namedReports(action));
  if (!left || !right || (left.groupSlug && left.groupSlug === right.groupSlug)) return;
  const lefts = new Set((await groupMembers(tx, left)).map(({ slug }) => slug));
  const rights = new Set((await groupMembers(tx, right)).map(({ slug }) => slug));
  const decisions = await activeDecisions(tx, [...lefts]);
  // A merge takes back a split that it spans, so what counts is what would stand afterwards.
  const merge =
    action.kind === "merge" ? [{ id: Infinity, actor: "", reason: null, createdAt: new Date(), action }] : [];
  const { separations } = effectsOf([...decisions, ...merge]).grouping;
  const [a, b] =
    separations.find(([a, b]) => (lefts.has(a) && rights.has(b)) || (lefts.has(b) && rights.has(a))) ?? [];
  if (!a || !b) return;
  const obstacle = decisions.findLast(
    ({ action }) => action.kind === "separate" && action.report === a && action.others.includes(b),
  );
  throw new CrashdexError(
    "conflict",
    `${obstacle?.actor} marked ${a} as a different bug from ${b}. Undo that first.`,
  );
}

/** Refuses an action that could not take effect. */
export async function refuseContradictions(tx: Transaction, action: Action): Promise<void> {
  const [own, ...others] = namedReports(action).map(slugOf);
  if (others.some((other) => other === own)) {
    throw new CrashdexError("invalid-input", `That is ${action.report} itself. Name another report.`);
  }
  if (joins(action)) await refuseJoinOfSeparated(tx, action);
}
