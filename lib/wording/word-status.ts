import { type ReportStatus, statusLabel } from "@/lib/claims";
import { dayOf } from "@/lib/compilers";
import { type HeldFix, shortRef } from "@/lib/history";
import { type Bug, type FixStatus, testedEnd } from "@/lib/releases";
import { listOf, quoted, sentence } from "./sentences";
import { whereFixed, wordRevert } from "./word-fix";

const STATES: Partial<Record<ReportStatus, string>> = {
  "still-crashes": "still crashing",
  "needs-reproducer": "waiting for a reproducer",
  "wont-fix": "closed as not planned",
  open: "open",
};

const refsOf = (fixes: HeldFix[]): string => listOf(fixes.map(({ change }) => shortRef(change.ref)));

/** `saidRelease` is the one that a thread names, where nothing else places the fix. */
function wordFixed(fixes: HeldFix[], saidRelease?: string): string {
  const [fix, ...others] = fixes;
  if (!fix || others.length > 0) {
    const each = fixes.map((one) => [shortRef(one.change.ref), whereFixed(one)]);
    return `fixed by ${listOf(each.map(([ref, where]) => (where ? `${ref} (${where})` : `${ref}`)))}`;
  }
  const where = saidRelease ? `in ${saidRelease}, as its thread says` : whereFixed(fix);
  return [`fixed by ${refsOf(fixes)}`, fix.via && `(the fix for ${fix.via})`, where]
    .filter(Boolean)
    .join(" ");
}

/** What a report with no confirmed fix has come to. */
function wordUnfixed(fixStatus: FixStatus, hasGuess: boolean, isGone: boolean): string {
  const { status, remark, closedAt, original, fixes } = fixStatus;
  const quote = remark?.status === status ? `: ${quoted(remark.evidence.text)}` : "";
  const reverted = fixes.find((fix) => fix.status === "reverted");
  if (status === "reverted" && reverted) return `not fixed: ${wordRevert(reverted)}`;
  if (status === "reported-fixed") return `reported fixed in ${remark?.version ?? "a release"}${quote}`;
  if (status === "gone-on-trunk") return `reported gone on trunk${quote}`;
  if (status === "closed")
    return `closed${closedAt ? ` on ${dayOf(closedAt)}` : ""} with no fix ${hasGuess ? "confirmed" : "named"}`;
  if (status === "duplicate") {
    if (!original) return "marked as a duplicate, but not of which report";
    const ofOriginal = original.status;
    if (!ofOriginal || ["duplicate", "unknown", "reverted", "fixed"].includes(ofOriginal.status))
      return `a duplicate of ${original.key}, which is ${ofOriginal ? "without a known fix" : "not imported"}`;
    return `a duplicate of ${original.key}, which ${ofOriginal.status === "closed" ? "was" : "is"} ${wordUnfixed(ofOriginal, hasGuess, isGone)}`;
  }
  if (isGone)
    return `${STATES[status] ? `${STATES[status]}, and ` : ""}the commit that ended it is not known`;
  const noFix = `no fix is ${hasGuess ? "confirmed" : "known"}`;
  return STATES[status] ? `${STATES[status]}, and ${noFix}` : noFix;
}

/** The status as the body of a sentence: no capital, and no full stop. */
function wordFixOrState({ status: fixStatus, evidence }: Bug, isGone: boolean): string {
  const { status, fixes } = fixStatus;
  const confirmed = fixes.filter((fix) => fix.status === "confirmed");
  const [saidRelease] = evidence.flatMap(({ source }) => (source.kind === "words" && source.fixedIn) || []);
  if (status === "fixed") return wordFixed(confirmed, saidRelease);
  if (confirmed.length > 0)
    return `marked "${statusLabel(status).toLowerCase()}" by a maintainer, despite ${refsOf(confirmed)}`;
  const guess = fixes.find((fix) => fix.status === "suggested");
  const words = wordUnfixed(fixStatus, guess !== undefined, isGone);
  if (!guess) return words;
  const where = whereFixed(guess);
  if (guess.via && guess.ownerStatus === "confirmed")
    return `${words}; ${guess.via}, in its group, is ${wordFixed([{ ...guess, via: null }])}, which may fix this too`;
  const whose = guess.via ? `, suggested for ${guess.via},` : "";
  return `${words}; ${refsOf([guess])}${where?.startsWith("in ") ? ` (${where})` : ""}${whose} may fix it`;
}

/** Fixed or not, with the end of the crash where runs show one that no fix explains. */
export function wordStatus(bug: Bug): string {
  const { status, evidence } = bug;
  const end = status.status === "fixed" ? null : testedEnd(evidence);
  const fixOrState = wordFixOrState(bug, end !== null);
  return end
    ? `gone since ${end.run.version}, as tested${end.isBlind ? " without assertions" : ""}; ${fixOrState}`
    : fixOrState;
}

export const statusSentence = (bug: Bug): string => sentence(wordStatus(bug));
