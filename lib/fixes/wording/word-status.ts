import { isPlaced, landedBackports } from "../history/backports";
import { shortRef } from "../refs";
import type { FixStatus } from "../status/fix-status";
import { type ReportStatus, statusLabel } from "../status/status";
import type { HeldFix } from "../types";
import { listOf, whereFixed, wordRevert } from "./word-fix";

const WORDS: Partial<Record<ReportStatus, string>> = {
  "gone-on-trunk": "reported gone on trunk, but no fix is known",
  "still-crashes": "still crashing, and no fix is known",
  "needs-reproducer": "waiting for a reproducer, and no fix is known",
  "wont-fix": "closed as not planned, with no fix",
  closed: "closed, but its fix is unknown",
  open: "open, and no fix is known",
};

function wordFixed(fixes: HeldFix[]): string {
  const [fix] = fixes;
  const refs = listOf(fixes.map(({ change }) => shortRef(change.ref)));
  if (!fix || fixes.length > 1) return `fixed by ${refs}`;
  const where = whereFixed(fix);
  const via = fix.via ? ` (the fix for ${fix.via})` : "";
  if (where.startsWith("by ")) return `fixed ${where}${via}`;
  const isOnlyBackport = !isPlaced(fix.change) && landedBackports(fix.change).length > 0;
  return `fixed by ${refs}${via}${isOnlyBackport ? " and backported," : ""} ${where}`;
}

function wordGuess({ fixes }: FixStatus): string {
  const guess = fixes.find(({ status }) => status === "suggested");
  if (!guess) return "";
  return `; ${shortRef(guess.change.ref)}${guess.via ? `, the fix for ${guess.via},` : ""} may fix it`;
}

/** The status as the body of a sentence: no capital, and no full stop. */
export function wordStatus(fixStatus: FixStatus): string {
  const { status, fixes, original } = fixStatus;
  const confirmed = fixes.filter((fix) => fix.status === "confirmed");
  if (status === "fixed") return wordFixed(confirmed);
  if (confirmed.length > 0) {
    return `marked "${statusLabel(status).toLowerCase()}" by a maintainer, despite ${listOf(confirmed.map(({ change }) => shortRef(change.ref)))}`;
  }
  const reverted = fixes.find((fix) => fix.status === "reverted");
  const guess = wordGuess(fixStatus);
  if (status === "reverted" && reverted) return `not fixed: ${wordRevert(reverted)}${guess}`;
  if (status === "duplicate") {
    if (!original) return `marked as a duplicate, but not of which report${guess}`;
    const state = original.status && (WORDS[original.status.status] ?? "without a known fix");
    return `a duplicate of ${original.key}, which is ${state ?? "not imported"}${guess}`;
  }
  const words = WORDS[status] ?? "no fix is known";
  return guess
    ? words.replace(/is (?:un)?known$/, (known) =>
        known === "is known" ? "is confirmed" : "is unconfirmed",
      ) + guess
    : words;
}
