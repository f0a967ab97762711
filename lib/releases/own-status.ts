import type { ReportStatus, ThreadFacts } from "@/lib/claims";
import type { ReportEffects } from "@/lib/decisions";
import { type TracedFix, isKey, landedBackports } from "@/lib/history";
import { slugOf } from "@/lib/model/keys";
import type { RunSummary } from "@/lib/runs";
import type { OwnStatus } from "./settle-status";
import { testedSpan } from "./tested-span";
import type { WeighedFix } from "./weigh/weigh-fixes";

type WeighedReport = {
  facts: ThreadFacts;
  decided: ReportEffects;
  runs?: RunSummary;
  fixes: WeighedFix[];
  original: OwnStatus["original"];
  rejected: string[];
};

/** A fix's ref as it is compared and stored. */
export const storedRef = ({ ref }: TracedFix): string => (isKey(ref) ? slugOf(ref) : ref);

function undecidedStatus({ facts, decided, fixes, original }: WeighedReport): ReportStatus {
  if (fixes.some(({ status }) => status === "confirmed")) return "fixed";
  if (fixes.some(({ status }) => status === "reverted")) return "reverted";
  if (original) return "duplicate";
  const isOverruled = facts.status === "duplicate" && decided.differentFrom.size > 0;
  return isOverruled ? (facts.state ?? "unknown") : facts.status;
}

function confirmationOf({ evidence }: TracedFix): { isTagged?: true; confirmedAt?: string } {
  if (evidence[0]?.origin === "decision") return { isTagged: true };
  const confirmedAt = evidence
    .flatMap(({ at }) => at ?? [])
    .sort()
    .at(-1);
  return confirmedAt ? { confirmedAt } : {};
}

/** A report's status before its group is counted. */
export function ownStatus(findings: WeighedReport): OwnStatus {
  const { decided, runs, original, rejected } = findings;
  const status = undecidedStatus(findings);
  const fixes = findings.fixes.map(({ change, status }) => ({
    ref: storedRef(change),
    status,
    isBackported: landedBackports(change).length > 0,
    ...(change.reportedBackports.length > 0 && { tellsOfBackport: true as const }),
    ...(status === "confirmed" && confirmationOf(change)),
  }));
  const { doubtedAt, state, remark } = findings.facts;
  // Closing with a fix, or as a duplicate, answers the doubt.
  const isDoubtLeft = state !== "closed" || (status === "closed" && remark?.status === "still-crashes");
  return {
    status,
    ...(decided.status &&
      (decided.status.outranksFix || status !== "fixed") && {
        status: decided.status.value,
        isDecided: true,
      }),
    ...(status === "fixed" && { ifNotFixed: undecidedStatus({ ...findings, fixes: [] }) }),
    ...(doubtedAt && isDoubtLeft && { doubtedAt }),
    ...(fixes.length > 0 && { fixes: fixes.sort((a, b) => a.ref.localeCompare(b.ref)) }),
    ...(rejected.length > 0 && { rejected }),
    ...(original && { original }),
    ...(decided.workaround && { workaround: decided.workaround }),
    ...(runs?.crashesOn.length && { tested: { crashesOn: runs.crashesOn, ...testedSpan(runs) } }),
  };
}
