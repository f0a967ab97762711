import { z } from "zod";
import type { Transaction } from "@/lib/db/client";
import { actionSchema, type Action } from "@/lib/model/decisions";
import { CrashdexError } from "@/lib/model/errors";
import { slugOf } from "@/lib/model/keys";
import { describeAction, phraseText } from "./describe-action";
import { namedReports, namedSlugs } from "@/lib/decisions";

/** What a page knew: every decision up to `seen`, and those that it has made since. */
export const seenDecisionsSchema = z.object({ seen: z.int32(), own: z.array(z.int32()).default([]) });
export type SeenDecisions = z.infer<typeof seenDecisionsSchema>;

const TOPICS = {
  "tag-fix": "fix",
  "tag-backport": "backport",
  "fixed-by": "fix",
  merge: "group",
  separate: "group",
  "duplicate-of": "group",
} as Record<string, string | undefined>;

/** The things that an action changes, such as one report's status, or which group another is in. */
function subjectsOf(action: Action): string[] {
  if (action.kind === "disown-run") return [`run ${slugOf(action.report)} ${action.run}`];
  const kind = "link" in action ? action.link : action.kind;
  return namedReports(action).map((key) => `${TOPICS[kind] ?? kind} ${slugOf(key)}`);
}

function changeOneThing(a: Action, b: Action): boolean {
  // Deleting a report would bury whatever else was just decided about it.
  const isDeletion = a.kind === "delete-report" || b.kind === "delete-report";
  const subjects = isDeletion ? namedReports : subjectsOf;
  const changed = new Set(subjects(a));
  return subjects(b).some((subject) => changed.has(subject));
}

/** Refuses `actions` when someone decided the same thing after the page that sent them was made. */
export async function refuseConflicts(
  tx: Transaction,
  actions: Action[],
  { seen, own }: SeenDecisions,
): Promise<void> {
  const slugs = namedSlugs(actions);
  const unseen = await tx.decision.findMany({
    where: { id: { gt: seen, notIn: own }, undoneAt: null, slugs: { hasSome: slugs } },
    orderBy: { id: "desc" },
  });
  for (const { actor, action: stored } of unseen) {
    const theirs = actionSchema.parse(stored);
    if (!actions.some((action) => changeOneThing(action, theirs))) continue;
    const what = phraseText(describeAction(theirs));
    throw new CrashdexError("conflict", `Meanwhile, ${actor} ${what}. Your change was not saved.`);
  }
}
