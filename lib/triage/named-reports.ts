import type { Action } from "@/lib/model/decisions";
import type { LinkKind } from "@/lib/model/decisions";
import { slugOf } from "@/lib/model/keys";

/** The other kinds of link point at a commit, a pull request or a review. */
export function linksReports(kind: LinkKind): boolean {
  return kind === "duplicate-of" || kind === "related";
}

/** The keys of the reports that an action is about, its own first. */
export function namedReports(action: Action): string[] {
  if (action.kind === "merge") return [action.report, action.other];
  if (action.kind === "separate") return [action.report, ...action.others];
  if ("link" in action && linksReports(action.link)) return [action.report, action.target];
  return [action.report];
}

export function namedSlugs(actions: Action[]): string[] {
  return [...new Set(actions.flatMap(namedReports).map(slugOf))];
}
