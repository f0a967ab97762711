import { issueKey } from "@/lib/contract/keys";
import { findRefs, type FoundRef, isHash, UPSTREAM } from "./refs";
import { tokenOf } from "./tokens";

/** What a commit's message says about it. */
export type MessageFacts = {
  subject: string;
  /** The subject without backport marks, pull request numbers and Revert or Reapply, as a token. */
  coreToken: string | null;
  /** `revert` undoes the change that the core names, and `reapply` lands it again. */
  action: "apply" | "revert" | "reapply";
  isMarkedBackport: boolean;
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
const LONGEST_LINE = 2_000;
// [Backport to 18], release/19.x:, [release-1.2], [beta], [6.0], Backport:, Backport to 15
const BACKPORT_MARK =
  /^(?:\[[^\]]*(?:back-?port|cherry.?pick|release)[^\]]*\]|\[(?:beta|stable|v?\d[\d.]*x?)\]|release[/-][\w.]+:|(?:back-?port|cherry.?pick)(?:ed|ing)?(?: of)?(?: (?:to|for) [\w./]*\d[\w./]*)?\b)[\s:-]*/i;
// [X86] Revert "..., Reland: ..., Re-apply 0a1b2c3 "...
const WRAPPER =
  /^(?:\[[^\]]*\] ?)*?\[?(?:(revert(?:ing)?)|re-?(?:apply|land|commit|submit))\b\]?(?: of)?[\s:]*(?:(?:[0-9a-f]{7,40}|r\d{5,6}|#\d+)\b[\s:,-]*)?/i;
const PULL_REQUEST =
  /\( ?(?:PR ?)?#(\d{1,9})\)|^Merge pull request #(\d{1,9})|^(?:Auto|Rollup) merge of #(\d{1,9})/g;
const PICKED =
  /\bcherry[- ]?pick(?:ed)?(?: from| of)?(?: commit)?:? ([0-9a-f]{7,64})\b|^Merging (r\d{5,6})\b/gim;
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

/** FNV-1a, twice: short enough to index 600,000 of, and a collision only costs a row read. */
function digest(text: string): string {
  let [low, high] = [0x811c9dc5, 0x01000193];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(index), 0x5bd1e995) ^ (high >>> 15);
  }
  return `~${(low >>> 0).toString(36)}${(high >>> 0).toString(36)}`;
}

function readSubject(subject: string): Pick<MessageFacts, "coreToken" | "action" | "isMarkedBackport"> {
  let rest = subject.replace(PULL_REQUEST, "");
  let [action, isMarkedBackport]: [MessageFacts["action"], boolean] = ["apply", false];
  let [reverts, wrappers] = [0, 0];
  for (;;) {
    rest = rest.replace(/^[\s"'`]+/, "");
    const mark = BACKPORT_MARK.exec(rest);
    const wrapper = mark ?? WRAPPER.exec(rest);
    if (!wrapper) break;
    rest = rest.slice(wrapper[0].length);
    if (mark) isMarkedBackport ||= wrappers === 0 && !/^\[release ?notes?\]/i.test(mark[0]);
    else [wrappers, reverts] = [wrappers + 1, reverts + (wrapper[1] ? 1 : 0)];
  }
  if (wrappers > 0) action = reverts % 2 === 1 ? "revert" : "reapply";
  // Reland "Subject" with a fix: what follows the quote is no part of the subject.
  if (wrappers > 0 && /^[^"]{10,}"[^"]*$/.test(rest)) rest = rest.slice(0, rest.indexOf('"'));
  const core = rest.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  return { coreToken: core ? digest(core) : null, action, isMarkedBackport };
}

/** The refs that follow one another from `start` on, as in "abc1234, def5678 and #9". */
function listedFrom(text: string, start: number, refs: FoundRef[]): FoundRef[] {
  let end = start;
  return refs.filter((ref) => {
    const isNext = ref.start >= end && LIST_GAP.test(text.slice(end, ref.start));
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
    const isListed: boolean = previous !== null && LIST_GAP.test(text.slice(previous.end, ref.start));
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
  const refs = findRefs(text, repo);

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
