import type { Evidence } from "@/lib/contract/links";
import type { Action, DecidedStatus, LinkKind } from "@/lib/model/decisions";
import { slugOf } from "@/lib/model/keys";
import { mapReports, namedSlugs } from "./named-reports";

/** A decision that nobody has undone. */
export type ActiveDecision = {
  id: number;
  actor: string;
  reason: string | null;
  createdAt: Date;
  action: Action;
};

type Ruling = { ref: string; isConfirmed: boolean; evidence: Evidence };
type TaggedBackport = { fix: string; branch: string | null; release: string | null };

/**
 * What decisions say of one report. The lists are oldest first, and the later of two rulings on one ref
 * counts: only git history can tell that two refs name one change.
 */
export type ReportEffects = {
  fixes: Ruling[];
  /** `tagged` is null for a rejection. A tagged backport does not confirm its fix. */
  backports: { ref: string; tagged: TaggedBackport | null; evidence: Evidence }[];
  /** Every kind but `fixed-by`. */
  links: (Ruling & { kind: LinkKind })[];
  /** `outranksFix` unless a fix was tagged after the status was set. */
  status: { value: DecidedStatus; outranksFix: boolean; evidence: Evidence } | null;
  workaround: { text: string; decisionId: number } | null;
  /** The slugs that may not share its group or be its duplicate, each with the maintainer who said so. */
  separatedFrom: Map<string, string>;
  /** The slugs never to suggest as the same bug: those separated, and those rejected as duplicates. */
  differentFrom: Set<string>;
  disownedRuns: Set<string>;
};

export type GroupingEffects = {
  merges: string[][];
  separations: [string, string][];
  /** Reports on one side of a split, which were in one group only through the other side. */
  keptTogether: string[][];
  markedBroad: string[];
};

export type Effects = { grouping: GroupingEffects; on(slug: string): ReportEffects };

function noEffects(): ReportEffects {
  return {
    fixes: [],
    backports: [],
    links: [],
    status: null,
    workaround: null,
    separatedFrom: new Map(),
    differentFrom: new Set(),
    disownedRuns: new Set(),
  };
}

/** What maintainers' decisions amount to. Every reader of decisions goes through here. */
export function effectsOf(decisions: ActiveDecision[]): Effects {
  const grouping: GroupingEffects = { merges: [], separations: [], keptTogether: [], markedBroad: [] };
  const reports = new Map<string, ReportEffects>();
  const on = (slug: string): ReportEffects => {
    const effects = reports.get(slug) ?? noEffects();
    reports.set(slug, effects);
    return effects;
  };
  /** Reports said to be different bugs. Only a separation also keeps them out of one group. */
  let differences: { report: string; others: string[]; actor: string; isSeparation: boolean }[] = [];
  const takeBack = (same: string[], isMerge: boolean): void => {
    const isSame = new Set(same);
    differences = differences.filter(
      ({ report, others, isSeparation }) =>
        (isSeparation && !isMerge) || !isSame.has(report) || !others.some((other) => isSame.has(other)),
    );
  };

  for (const { id, actor, reason, createdAt, action: given } of decisions.toSorted((a, b) => a.id - b.id)) {
    const action = mapReports(given, slugOf);
    const { report } = action;
    const own = on(report);
    const text = reason ?? "A maintainer's decision";
    const evidence: Evidence = {
      origin: "decision",
      text,
      author: actor,
      at: createdAt.toISOString(),
      url: null,
    };
    const ruleOnFix = (ref: string, isConfirmed: boolean): void => {
      own.fixes.push({ ref, isConfirmed, evidence });
      if (isConfirmed && own.status) own.status.outranksFix = false;
    };
    switch (action.kind) {
      case "tag-fix":
        ruleOnFix(action.ref, true);
        break;
      case "tag-backport": {
        const { fix, ref, branch, release, confirmsFix = true } = action;
        if (confirmsFix) own.fixes.push({ ref: fix, isConfirmed: true, evidence });
        own.backports.push({ ref, tagged: { fix, branch, release }, evidence });
        break;
      }
      case "confirm-link":
      case "reject-link": {
        const { link: kind, target } = action;
        const isConfirmed = action.kind === "confirm-link";
        // A target that is not imported is shown as it was typed.
        const ref = "target" in given ? given.target : target;
        if (kind === "fixed-by") ruleOnFix(ref, isConfirmed);
        else own.links.push({ kind, ref, isConfirmed, evidence });
        if (kind === "backport-of" && !isConfirmed) own.backports.push({ ref, tagged: null, evidence });
        if (kind !== "duplicate-of") break;
        if (isConfirmed) takeBack([report, target], false);
        else differences.push({ report, others: [target], actor, isSeparation: false });
        break;
      }
      case "set-status":
        own.status = { value: action.status, outranksFix: true, evidence };
        break;
      case "workaround":
        own.workaround = { text: action.text, decisionId: id };
        break;
      case "merge":
        grouping.merges.push(namedSlugs([action]));
        takeBack(namedSlugs([action]), true);
        break;
      case "separate":
        differences.push({ report, others: action.others, actor, isSeparation: true });
        grouping.keptTogether.push(...(action.together ?? []));
        break;
      case "mark-broad":
        grouping.markedBroad.push(report);
        break;
      case "disown-run":
        own.disownedRuns.add(action.run);
        break;
      case "delete-report":
        break;
    }
  }

  for (const { report, others, actor, isSeparation } of differences) {
    for (const other of others) {
      on(report).differentFrom.add(other);
      on(other).differentFrom.add(report);
      if (!isSeparation) continue;
      on(report).separatedFrom.set(other, actor);
      on(other).separatedFrom.set(report, actor);
      grouping.separations.push([report, other]);
    }
  }
  return { grouping, on };
}
