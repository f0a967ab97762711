import type { Evidence } from "@/lib/contract/links";
import type { Thread } from "@/lib/model/thread";
import type { ReportStatus } from "../status/status";
import type { Remark } from "../types";
import { labelEvidence } from "./event-claims";
import { postEvidence, type Prose, sentencesOf } from "./prose";

const TRUNK = String.raw`(?:trunk|main|master|head|tot|tip|top of tree|nightly)\b`;
const SYMPTOM = String.raw`(?:crash|repro|assert|happen|fail|occur|segfault|trigger|ice\b)`;
const WITHIN = String.raw`[^.,;]{0,40}`;

/** The first that fits a sentence, in lower case, wins. */
const WORDINGS: [ReportStatus, RegExp][] = [
  // Still crashes on trunk; this is not fixed
  [
    "still-crashes",
    new RegExp(
      String.raw`\bstill (?:\w+ ){0,2}${SYMPTOM}|\bstill (?:an issue|a problem|broken|present|there)\b|(?:\bnot|n't) (?:yet |fully |completely |actually |been )?fixed\b|\bfix (?:was|has been|got) reverted|\breverted the fix`,
    ),
  ],
  // Looks fixed on trunk; no longer crashes; cannot reproduce on main
  [
    "gone-on-trunk",
    new RegExp(
      String.raw`\b(?:fixed|resolved|gone|works(?: fine)?|disappeared) (?:\w+ )?(?:on|in|at|with) (?:\w+ ){0,2}${TRUNK}|\bno longer ${SYMPTOM}|(?:\bnot|n't|cannot) (?:\w+ ){0,2}${SYMPTOM}${WITHIN}\b(?:any ?more|${TRUNK})`,
    ),
  ],
  // Could you provide a reproducer?
  [
    "needs-reproducer",
    /\b(?:please|(?:could|can|would) you|we need|needs?)\b[^.]{0,30}\b(?:provide|attach|share|post|upload|add|need)\b[^.]{0,40}\b(?:reproducer|repro|test ?case|preprocessed)|\bneeds? an? (?:\w+ )?reproducer/,
  ],
];
const NOT_A_FINDING =
  /\?|\b(?:if|whether|should|shouldn't|will|won't|would|once|please|make sure|with (?:this|my|the|that) (?:patch|change|fix|pr))\b/;
const NEEDS_REPRODUCER =
  /^(?:incomplete|needs?[- ](?:an? )?(?:repro(?:ducer|duction)?|mcve|test ?case)|e-needs-mcve)$/i;

function statusOf(sentence: string): ReportStatus | null {
  for (const clause of sentence
    .slice(0, 600)
    .toLowerCase()
    .split(/ -- |; /)) {
    const status = WORDINGS.find(([, wording]) => wording.test(clause))?.[0];
    if (status === "needs-reproducer" || (status && !NOT_A_FINDING.test(clause))) return status;
  }
  return null;
}

/** The last thing that a comment, or else a label, says about whether the crash is still there. */
export function readRemark(thread: Thread, prose: Prose[]): (Remark & { postsAfter: number }) | null {
  for (const [postsAfter, { index, post, text }] of prose.toReversed().entries()) {
    if (index === 0) break;
    for (const sentence of sentencesOf(text).reverse()) {
      const status = statusOf(sentence);
      // Whatever follows a request for a reproducer may have answered it.
      if (!status || (status === "needs-reproducer" && postsAfter > 0)) continue;
      return { status, evidence: postEvidence(thread, post, sentence), postsAfter };
    }
  }
  const label = thread.labels?.find((name) => NEEDS_REPRODUCER.test(name));
  if (!label) return null;
  const evidence = labelEvidence(thread, label);
  return { status: "needs-reproducer", evidence, postsAfter: 0 };
}

/** The end of the last comment that has any words. */
export function readLastWord(thread: Thread, prose: Prose[]): Evidence | null {
  const last = prose.findLast(({ index, text }) => index > 0 && /\p{L}{2}/u.test(text));
  return last ? postEvidence(thread, last.post, sentencesOf(last.text).join(" ").trim()) : null;
}
