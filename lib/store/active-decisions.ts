import type { Reader } from "@/lib/db/client";
import { type Action, actionSchema } from "@/lib/model/decisions";
import { resolveSlugs } from "./resolve-slugs";

export type ActiveDecision = {
  id: number;
  actor: string;
  reason: string | null;
  createdAt: Date;
  action: Action;
};

/** The keys of the reports that an action is about. */
export function reportsNamed(action: Action): string[] {
  if (action.kind === "merge") return [action.report, action.other];
  return action.kind === "separate" ? [action.report, ...action.others] : [action.report];
}

function renamed(action: Action, slugFor: (key: string) => string): Action {
  const report = slugFor(action.report);
  if (action.kind === "merge") return { ...action, report, other: slugFor(action.other) };
  if (action.kind === "separate") return { ...action, report, others: action.others.map(slugFor) };
  return { ...action, report };
}

/** The standing decisions that name any of these reports, oldest first, with their keys as current slugs. */
export async function activeDecisions(reader: Reader, slugs: string[]): Promise<ActiveDecision[]> {
  const rows = await reader.$queryRaw<ActiveDecision[]>`
    SELECT id, actor, reason, "createdAt", action FROM "Decision"
    WHERE slugs && ${slugs}::text[] AND "undoneAt" IS NULL ORDER BY id`;
  const decisions = rows.map((row) => ({ ...row, action: actionSchema.parse(row.action) }));
  const current = await resolveSlugs(
    reader,
    decisions.flatMap(({ action }) => reportsNamed(action)),
  );
  return decisions.map((row) => ({ ...row, action: renamed(row.action, (key) => current.get(key) ?? key) }));
}

/** Those of the slugs whose report a maintainer deleted. */
export async function deletedSlugs(reader: Reader, slugs: string[]): Promise<Set<string>> {
  const decisions = await activeDecisions(reader, slugs);
  return new Set(decisions.flatMap(({ action }) => (action.kind === "delete-report" ? [action.report] : [])));
}
