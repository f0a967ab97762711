import type { Action, LinkKind } from "@/lib/model/decisions";
import { slugOf } from "@/lib/model/keys";

/** The other kinds of link point at a commit, a pull request or a review. */
export function linksReports(kind: LinkKind): boolean {
  return kind === "duplicate-of" || kind === "related";
}

/** The action, with each report key that it holds replaced. Its own report is visited first. */
export function mapReports(action: Action, replace: (key: string) => string): Action {
  const report = replace(action.report);
  const all = (keys: string[]): string[] => keys.map((key) => replace(key));
  if (action.kind === "merge")
    return {
      ...action,
      report,
      other: replace(action.other),
      members: action.members && all(action.members),
    };
  if (action.kind === "separate")
    return { ...action, report, others: all(action.others), together: action.together?.map(all) };
  if ("link" in action && linksReports(action.link))
    return { ...action, report, target: replace(action.target) };
  return { ...action, report };
}

/** The keys of the reports that an action is about, its own first, each once. */
export function namedReports(action: Action): string[] {
  const keys = new Set<string>();
  mapReports(action, (key) => (keys.add(key), key));
  return [...keys];
}

export function namedSlugs(actions: Action[]): string[] {
  return [...new Set(actions.flatMap(namedReports).map(slugOf))];
}
