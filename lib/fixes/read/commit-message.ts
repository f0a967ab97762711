import { issueKey } from "@/lib/model/keys";
import { findRefs, type FoundRef, isHash, UPSTREAM } from "../refs";
import { tokenOf } from "../tokens";
import { PULL_REQUEST, readSubject, type SubjectFacts } from "./commit-subject";

/** What a commit's message says about it. */
export type MessageFacts = SubjectFacts & {
  subject: string;
  /** Its own pull request, review and Subversion revision. */
  names: string[];
  /** Every pull request in the subject, the innermost first, and those that it says it backports. */
  pullRequests: string[];
  picks: string[];
  reverts: string[];
  /** Earlier landings of the same change. */
  reapplies: string[];
  closes: { key: string; line: string; isFirm: boolean }[];
  /** Issues that it names with no closing keyword. */
  mentions: string[];
};

const LONGEST_SUBJECT = 400;
const MOST_REFS = 300;
const LONGEST_LINE = 2_000;
// (cherry picked from commit 0a1b2c3), or: Merging r123456:
const PICKED =
  /\bcherry[- ]?pick(?:ed)?(?: from| of)?(?: commit)?:? ([0-9a-f]{7,64})\b|^Merging (r\d{5,6})\b/gim;
// These begin a line: "Backport of 0a1b2c3", "This reverts commit 0a1b2c3", "Relands #12"
const BACKPORTS = /^(?:this (?:is a )?)?back-?port(?:s|ed)?(?: of| from)?(?: commits?)?:? /i;
const REVERTS = /^(?:this (?:\w+ )?)?(?<!partially )revert(?:s|ed|ing)?(?: the)?(?: commits?)?:? /i;
const REAPPLIES = /^(?:this (?:\w+ )?)?re-?(?:appl(?:y|ies)|lands?|commits?)(?: of)?(?: commits?)?:? /i;
const QUOTES_ORIGINAL = /^\W*original (?:commit|pr|patch)? ?(?:message|description|summary)/i;
// Fixes: #1, "to fix the crash in #1", "Resolves issue #1"
const CLOSING =
  /\b(fix(?:e[sd]|ing)?|close[sd]?|resolve[sd]?)((?: (?:for|the|an?|this|github|llvm|issues?|bugs?|crash(?:es)?|assert(?:ion)?s?|failures?|regression|miscompile|miscompilation|problem|reported|described|seen|found|in|at|from|by|of))*)[\s:([<-]*$/i;
const NOT_CLOSING = /(?:\bnot|n't|\bnever|\bwithout|\b(?:the|a|my|previous|earlier|original)) (?:\w+ )?$/i;
const DOUBT =
  /\b(?:partial(?:ly)?|partly|part of|may|might|possibly|probably|hopefully|help|helps|attempts?|try|towards?)\b[^.]*$/i;
const LIST_GAP = /^[\s,;&)>*-]*(?:and\s)?[\s(<]*$/;

const isListGap = (gap: string): boolean => gap.length < 20 && LIST_GAP.test(gap);

/** The refs that follow one another from `start` on, as in "abc1234, def5678 and #9". */
function listedFrom(text: string, start: number, refs: FoundRef[]): FoundRef[] {
  let end = start;
  return refs.filter((ref) => {
    const isNext = ref.start >= end && isListGap(text.slice(end, ref.start));
    if (isNext) end = ref.end;
    return isNext;
  });
}

function readCloses(text: string, refs: FoundRef[]): MessageFacts["closes"] {
  const closes: MessageFacts["closes"] = [];
  let previous = null as { end: number; isFirm: boolean } | null;
  for (const ref of refs) {
    if (ref.type !== "issue" && ref.type !== "numbered") continue;
    const before = text.slice(Math.max(0, ref.start - 120), ref.start);
    const keyword = CLOSING.exec(before);
    const lead = before.slice(0, keyword?.index);
    const isListed: boolean = previous !== null && isListGap(text.slice(previous.end, ref.start));
    // "Subject of a fix (#12)" names its pull request.
    const isOwnNumber = before.endsWith("(") && !text.slice(0, ref.start).includes("\n");
    if (isOwnNumber || (!isListed && (!keyword || NOT_CLOSING.test(lead)))) continue;
    const isPartial = /^[\s(,]*(?:partial|partly|in part)/i.test(text.slice(ref.end, ref.end + 20));
    const isFirm: boolean =
      !isPartial && (isListed ? (previous?.isFirm ?? false) : !DOUBT.test(lead.split("\n\n").at(-1) ?? ""));
    const from = text.lastIndexOf("\n", ref.start - (keyword?.[0].length ?? 0)) + 1;
    closes.push({ key: ref.ref, line: text.slice(from, ref.end).replace(/\s+/g, " ").trim(), isFirm });
    previous = { end: ref.end, isFirm };
  }
  return closes;
}

export function readMessage(message: string, repo: string): MessageFacts {
  const lines = message.split("\n").map((line) => line.slice(0, LONGEST_LINE).trim());
  const subject = (lines[0] ?? "").slice(0, LONGEST_SUBJECT);
  const { action, ...bySubject } = readSubject(subject);
  // A revert often repeats the message of the commit that it undoes, closing keywords and all.
  const quoteStart = action === "revert" ? lines.findIndex((line) => QUOTES_ORIGINAL.test(line)) : -1;
  const own = (quoteStart < 0 ? lines : lines.slice(0, quoteStart)).filter((line) => !line.startsWith(">"));
  const text = own.join("\n");
  const refs = findRefs(text, repo).slice(0, MOST_REFS);

  const after = (cue: RegExp): string[] => {
    let offset = 0;
    return own.flatMap((line) => {
      const start = offset;
      offset += line.length + 1;
      const length = cue.exec(`${line} `)?.[0].length;
      return length ? listedFrom(text, Math.min(start + length, offset), refs).map(({ ref }) => ref) : [];
    });
  };
  const last = (pattern: RegExp): string[] =>
    lines.flatMap((line) => pattern.exec(line)?.[1] ?? []).slice(-1);
  const numbers = [...subject.matchAll(PULL_REQUEST)].map((match) =>
    issueKey(repo, match[1] ?? match[2] ?? match[3] ?? 0),
  );
  // In `Revert "Subject (#1)"` the number is the reverted commit's.
  const ownNumber = /["']$/.test(subject) ? [] : numbers.slice(-1);
  const closes = readCloses(text, refs);
  // [Backport to 15] Subject (#1, #2)
  const inSubject = bySubject.isMarkedBackport
    ? findRefs(subject, repo).filter(({ type }) => type !== "issue")
    : [];
  const backported = [...after(BACKPORTS), ...inSubject.map(({ ref }) => ref).filter((ref) => !isHash(ref))];
  return {
    ...bySubject,
    subject,
    action,
    names: [
      ...ownNumber,
      ...(action === "revert" ? [] : last(/^Differential Revision:\s*\S*\b(D\d{1,6})\b/i)),
      ...last(/^llvm-svn: (\d+)$/).flatMap((revision) =>
        repo.endsWith(UPSTREAM.slice(4)) ? `r${revision}` : [],
      ),
    ],
    pullRequests: [...backported.filter((ref) => !isHash(ref)), ...numbers],
    picks: [
      ...[...text.matchAll(PICKED)].map((match) => match[1] ?? match[2] ?? ""),
      ...backported.filter(isHash),
    ],
    reverts: /\bpartial(?:ly)? revert/i.test(subject) ? [] : after(REVERTS),
    reapplies: after(REAPPLIES),
    closes,
    mentions: refs
      .filter(({ type, ref }) => (type === "issue" || type === "numbered") && !ownNumber.includes(ref))
      .flatMap(({ ref }) => (closes.some(({ key }) => key === ref) ? [] : ref)),
  };
}

/** The tokens that lead from a commit to its reverts, backports and originals, and from those to it. */
export function kinTokens(facts: MessageFacts): string[] {
  const { names, pullRequests, picks, reverts, reapplies, coreToken } = facts;
  const tokens = [...names, ...pullRequests, ...picks, ...reverts, ...reapplies].map(tokenOf);
  return [...new Set(coreToken ? [...tokens, coreToken] : tokens)];
}

export function commitTokens(facts: MessageFacts): string[] {
  const reports = [...facts.closes.map(({ key }) => key), ...facts.mentions];
  return [...new Set([...kinTokens(facts), ...reports.map(tokenOf)])];
}
