import type { Action, DecidedStatus, LinkKind } from "@/lib/model/decisions";
import { linksReports } from "@/lib/decisions";

/** A sentence in parts, so that a page can make links of the keys and refs. */
export type Phrase = (string | { reports: string[] } | { ref: string })[];

export const LINK_WORDS: Record<LinkKind, string> = {
  "duplicate-of": "a duplicate of",
  related: "related to",
  "fixed-by": "fixed by",
  "introduced-by": "introduced by",
  "backport-of": "a backport of",
  reverts: "a revert of",
};

export const STATUS_WORDS: Record<DecidedStatus, string> = {
  "still-crashes": "Still crashes",
  "gone-on-trunk": "Gone on trunk",
  "needs-reproducer": "Needs a reproducer",
  "wont-fix": "Will not be fixed",
};

export const REPORTS_NAMED = 3;

/** What follows the maintainer's name. `reports` are all that the action was taken on at once. */
export function describeAction(action: Action, reports = [action.report]): Phrase {
  const subject = { reports };
  switch (action.kind) {
    case "tag-fix":
      return ["tagged ", { ref: action.ref }, " as the fix for ", subject];
    case "tag-backport": {
      const where = [action.branch, action.release].filter(Boolean).join(", ");
      const backport = ["tagged ", { ref: action.ref }, where && ` (${where})`];
      return [...backport, " as a backport of ", { ref: action.fix }, " for ", subject];
    }
    case "confirm-link":
    case "reject-link": {
      const verb = action.kind === "confirm-link" ? "is" : "is not";
      const target = linksReports(action.link) ? { reports: [action.target] } : { ref: action.target };
      return ["decided that ", subject, ` ${verb} ${LINK_WORDS[action.link]} `, target];
    }
    case "set-status":
      return ["set ", subject, ` to “${STATUS_WORDS[action.status]}”`];
    case "workaround":
      return ["wrote a workaround for ", subject];
    case "merge":
      return ["merged ", subject, " with ", { reports: [action.other, ...(action.members ?? [])] }];
    case "separate":
      return ["marked ", subject, " as a different bug from ", { reports: action.others }];
    case "mark-broad":
      return ["marked the signature of ", subject, " as broad"];
    case "disown-run":
      return ["disowned a run of ", subject];
    case "delete-report":
      return ["deleted ", subject];
  }
}

export function phraseText(phrase: Phrase): string {
  const words = phrase.map((part) => {
    if (typeof part === "string") return part;
    if ("ref" in part) return part.ref;
    const more = part.reports.length - REPORTS_NAMED;
    return part.reports.slice(0, REPORTS_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
  });
  return words.join("");
}
