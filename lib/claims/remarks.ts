import { type Compiler, COMPILERS } from "@/lib/compilers";
import type { Evidence } from "@/lib/contract/links";
import { ownPosts, readCrashes } from "@/lib/crash";
import { projectOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import { isOfAnotherCompiler, namesOf, type Setting, settingOf, toBuild } from "./builds-in-prose";
import { NEGATION } from "./cues";
import { labelEvidence } from "./event-claims";
import { postEvidence, type Prose, sentencesOf } from "./prose";
import { OTHER_FAILURE } from "./release-wordings";
import type { ReportStatus } from "./status";
import type { Remark } from "./types";

const TRUNK = String.raw`(?:trunk|main|master|head|tot|tip|top of tree|nightly|(?:latest|newest) (?:version|build|commit))\b`;
const COMMIT = String.raw`(?=[a-f]*\d)[0-9a-f]{7,40}\b`;
const SYMPTOM = String.raw`(?:crash|repro|recreate|assert|happen|fail|occur|segfault|trigger|observed|ice\b)`;
const WITHIN = String.raw`[^.,;]{0,40}`;

/** Fixed in 19; fixed since Clang 15; no longer crashes as of llvm-18.1.2. A number with no name must end its phrase. */
function fixedIn(compiler: Compiler): RegExp {
  const name = namesOf(compiler);
  const version = String.raw`(?:[1-9]\d?(?:\.\d{1,3}){1,2}|0\.\d{1,3}(?:\.\d{1,3})?|[3-9]|[1-9]\d)(?=(?:\.x)?(?![\w-]|\.\w))`;
  const named = String.raw`(?:(?:${name}|version|release)[ /-]?){1,3}v?(${version})`;
  const bare = String.raw`v?(${version})(?=(?:\.x)?(?: ?[^\w ]| ?$| (?:https?|and|or|by|but|already|too|onwards?|release)\b))`;
  return new RegExp(
    String.raw`(?<!(?:not|n't|never|partly|partially) (?:\w+ ){0,2})\b(?:fixed|resolved|gone|no longer ${SYMPTOM}\w*) (?:already )?` +
      String.raw`(?:in|since|as of|with|on|starting (?:with|from|in)) (?:the )?(?:${named}|${bare})(?! of |.*\b(?:still|again|regressed|(?:came|is|it.s) back)\b)`,
  );
}

const FIXED_IN = new Map(COMPILERS.map((compiler) => [compiler, fixedIn(compiler)]));

/** The first that fits a clause, in lower case, wins. */
const WORDINGS: [ReportStatus, RegExp][] = [
  // Still crashes on trunk; this is not fixed
  [
    "still-crashes",
    new RegExp(
      String.raw`\bstill (?:\w+ ){0,2}${SYMPTOM}|\bstill (?:an issue|a problem|broken|present|there)\b|(?:\bnot|n't) (?:yet |fully |completely |actually |been )?fixed\b|\bfix (?:was|has been|got) reverted|\breverted the fix`,
    ),
  ],
  // Looks fixed on trunk; no longer crashes; cannot reproduce on main; no crash at HEAD
  [
    "gone-on-trunk",
    new RegExp(
      String.raw`\b(?:fixed|resolved|gone|works(?: fine)?|disappeared) (?:\w+ )?(?:on|in|at|with) (?:[\w-]+ ){0,2}${TRUNK}|\bno longer ${SYMPTOM}|(?:\bno|\bnot|n't|cannot|unable to) (?:\w+ ){0,2}${SYMPTOM}${WITHIN}\b(?:any ?more|${TRUNK}|(?:on|at) ${COMMIT})`,
    ),
  ],
  // Could you provide a reproducer?
  [
    "needs-reproducer",
    /\b(?:please|(?:could|can|would) you|we need|needs?)\b[^.]{0,30}\b(?:provide|attach|share|post|upload|add|need)\b[^.]{0,40}\b(?:reproducer|repro|test ?case|preprocessed)|\bneeds? an? (?:\w+ )?reproducer/,
  ],
];
/** "Fixed, thank you" may be about a typo in the report, unless the issue is closed on those words. */
const JUST_FIXED =
  /^(?:(?:this|it|is|has|been|was|now|looks|seems|confirmed),? )*fixed(?: now)?(?:[.!]*$|, thank)/;
/** Questions, conditions, wishes and guesses. */
const NOT_A_FINDING =
  /\?|\b(?:if|whether|should|shouldn't|will|won't|would|may|might|must|once|please|make sure|hopefully|(?<!(?:appears?|seems?|looks?|confirmed|known) )to be (?:fixed|resolved)|get (?:it|this) fixed)\b/;
/** These count wherever the clause has them. */
const ASKED_OR_PATCHED =
  /^(?:is|are|was|has|does|did|can)\b.*\?|\bwith (?:this|my|the|that) (?:patch|change|fix|pr)\b|\bworks\b.* (?:w\/o?|with(?:out)?) (?!the |latest|current|trunk|main|nightly|\w+[ -]trunk)/;
/** Before "fixed" or "gone": hearsay, or words about another bug. */
const NOT_OF_THIS_CRASH =
  /\b(?:thought|assumed|believed|hoped|supposed(?:ly)?|allegedly|claim(?:s|ed)|(?:similar|related|another|other|different|separate|unrelated) (?:[\w-]+ ){0,2}(?:crash|bug|issue|problem|assert|failure|report|one)\w*)\b/;
/** Right before "fixed" or "gone": a doubt or a wish. */
const NOT_BELIEVED =
  /\b(?:not sure|unsure|nothing|maybe|perhaps|wish|wants?|nice to|needs? to|let's|can be)\b/;
const CLAUSE_START = /[,:] |\b(?:but|and|so|because|since)\b/;
/** It crashes for me; I can reproduce this; I am hitting the same assertion. */
const CRASHES =
  /(?<!(?:\bno|\bnot|n't|\bnever|\bcannot) (?:\w+ ){0,2})\b(?:crash(?:es|ing)|asserts|segfaults|reproduces|reproducible|(?:does|did) (?:crash|assert|reproduce)|(?:can|could|able to) (?:also )?repro(?:duce)?|reproduced|(?:i|we)(?:'m|'re| am| are)? (?:also |just )?(?:hit|see|get|got)\w* (?:this|it|the same)|(?:happens|fails|occurs) (?:on|in|with|for|again))\b/;
/** Tells a crash that is still there from that of an old release. */
const EVEN_NOW = new RegExp(String.raw`\b(?:too|also|again|as well)\b|\b${TRUNK}`);
const NEEDS_REPRODUCER =
  /^(?:incomplete|needs?[- ](?:an? )?(?:repro(?:ducer|duction)?|mcve|test ?case)|e-needs-mcve)$/i;

type Said = Pick<Remark, "status" | "version">;

const plainOf = (sentence: string): string => sentence.slice(0, 600).toLowerCase().replaceAll("`", "");
const saysGone = ({ status }: Said): boolean => status === "reported-fixed" || status === "gone-on-trunk";
const saysCrashes = (words: string): boolean => CRASHES.test(words) && !NOT_A_FINDING.test(words);

/** Whether the words before "fixed" or "gone" keep it from being a finding about this crash. */
function isDisowned(before: string): boolean {
  const leadIn = before.split(CLAUSE_START).at(-1) ?? "";
  return NOT_OF_THIS_CRASH.test(before) || NEGATION.test(leadIn) || NOT_BELIEVED.test(leadIn);
}

function readSentence(sentence: string, setting: Setting): Said | null {
  const fixedInRelease = FIXED_IN.get(setting.compiler) as RegExp;
  for (const clause of plainOf(sentence).split(/ -- |; /)) {
    for (const [status, wording] of [["reported-fixed", fixedInRelease] as const, ...WORDINGS]) {
      const match = wording.exec(clause);
      if (!match) continue;
      // What follows a comma or a bracket takes nothing back: "Gone on trunk, so can this be closed?"
      const end = match.index + match[0].length;
      const statement = clause.slice(0, end) + clause.slice(end).replace(/[,(].*/, "");
      const isFinding = !NOT_A_FINDING.test(statement) && !ASKED_OR_PATCHED.test(clause);
      const isTakenBack = status === "reported-fixed" && saysCrashes(clause.slice(end));
      if (saysGone({ status }) && (isTakenBack || isDisowned(clause.slice(0, match.index)))) break;
      if (setting.isOwn && isOfAnotherCompiler(clause.slice(0, end), setting)) break;
      const version = match[1] ?? match[2];
      if (version && setting.isOwn && !toBuild(version, setting)) break;
      if (isFinding || status === "needs-reproducer") return { status, ...(version && { version }) };
      break;
    }
  }
  return null;
}

/** The index of the last comment that shows a crash log or says that it crashes, or 0. */
export function lastProofOfCrash(thread: Thread, prose: Prose[]): number {
  const said = prose.findLast(({ text }) => sentencesOf(text).map(plainOf).some(saysCrashes))?.index ?? 0;
  const shown = ownPosts(thread).findLast(({ index, text }) => index > said && readCrashes(text).length > 0);
  return shown?.index ?? said;
}

/** The last thing that a comment, or else a label, says about whether the crash is still there. */
export function readRemark(thread: Thread, prose: Prose[]): (Remark & { postsAfter: number }) | null {
  const setting = settingOf(projectOf(thread.key), null);
  let gone: (Remark & { postsAfter: number }) | null = null;
  let lastProof: number | undefined;
  for (const [postsAfter, { index, post, text }] of prose.toReversed().entries()) {
    if (index === 0) break;
    let isDenied = false;
    const sentences = sentencesOf(text);
    // Once a comment has turned to another failure, "it" and "this assertion" are that one.
    const turn = sentences.findIndex((sentence) => OTHER_FAILURE.test(plainOf(sentence)));
    for (const [order, sentence] of [...sentences.entries()].reverse()) {
      const isClosedOnIt = thread.state === "closed" && postsAfter <= 1 && JUST_FIXED.test(plainOf(sentence));
      const said: Said | null = isClosedOnIt ? { status: "gone-on-trunk" } : readSentence(sentence, setting);
      if (said && saysGone(said) && turn >= 0 && order > turn) continue;
      isDenied ||= !said && saysCrashes(plainOf(sentence)) && EVEN_NOW.test(plainOf(sentence));
      if (said && saysGone(said) && (isDenied || index < (lastProof ??= lastProofOfCrash(thread, prose))))
        continue;
      // Whatever follows a request for a reproducer may have answered it.
      if (!said || (said.status === "needs-reproducer" && postsAfter > 0)) continue;
      const remark = { ...said, evidence: postEvidence(thread, post, sentence), postsAfter };
      // An earlier "fixed in 19" agrees with "gone on trunk", and tells more.
      if (said.status === "gone-on-trunk") gone ??= remark;
      else return said.status === "reported-fixed" ? remark : (gone ?? remark);
    }
  }
  const label = thread.labels?.find((name) => NEEDS_REPRODUCER.test(name));
  if (gone || !label) return gone;
  return { status: "needs-reproducer", evidence: labelEvidence(thread, label), postsAfter: 0 };
}

/** The end of the last comment that has any words. */
export function readLastWord(thread: Thread, prose: Prose[]): Evidence | null {
  const last = prose.findLast(({ index, text }) => index > 0 && /\p{L}{2}/u.test(text));
  return last ? postEvidence(thread, last.post, sentencesOf(last.text).join(" ").trim()) : null;
}
