import { findPossibleRefs, type FoundRef, isMereNumber, type Ref } from "@/lib/history";
import {
  COUNTED_NOUN,
  type Cue,
  CUES,
  DOUBT,
  EXPECTATION,
  GONE,
  NEGATION,
  OTHER_SUBJECT,
  REJECTED,
  SET_APART,
  TAKEN_BACK,
} from "./cues";
import { quoteOf, sentencesOf } from "./prose";
import type { Certainty } from "./types";

export type Statement = {
  ref: Ref;
  /** Null for a mention with no cue around it. */
  meaning: Exclude<Cue["meaning"], "bisected"> | null;
  certainty: Certainty;
  isNegated: boolean;
  /** A short number with nothing to show that it is an issue's. */
  isBare: boolean;
  /** The reference that this one glosses, as in "0a1b2c3 (D12345)". */
  glosses: string | null;
  quote: string;
};

type Reading = Pick<Statement, "meaning" | "certainty" | "isNegated">;

const CONTEXT = 160;
const MOST_REFS_A_POST = 500;
const MOST_REFS_A_SENTENCE = 50;
const LIST_GAP = /^[\s,;/&+()*-]*(?:(?:and|or|aka|also)\b[\s(]*)?(?:(?:commit|pr)\s)?$/;
// A line that ends in a colon, or breaks off, goes on in the reference on the next.
const CONTINUED_LINE =
  /(:|\b(?:of|by|to|in|as|with|bug))\n{1,2}(?:[-*] )?(?=https?:|#\d|[0-9a-f]{7}|D\d{4}|(?:bug )?\d)/g;
const CLAUSE_END = /[,;:](?= )|\b(?:but|and|so|because|since|as it)\b/g;
// A remark in brackets, long enough to be about something else
const ASIDE = /\([^()§]{25,}\)/g;
const RANK: Certainty[] = ["hedged", "expected", "firm"];

const lastClause = (words: string): string => words.split(CLAUSE_END).at(-1) ?? "";

function read(before: string, after: string, sentence: string): Reading {
  const isQuoted = before.split(/["“”]/).length % 2 === 0 && !/["“]$/.test(before);
  for (const cue of isQuoted ? [] : CUES) {
    const match = cue.before ? cue.before.exec(before) : cue.after?.exec(after);
    if (!match || cue.after?.test(after) === false) continue;
    const leadIn = cue.before ? before.slice(0, match.index) : before;
    const rest = (cue.before ? after : after.slice(match[0].length)).replace(ASIDE, "");
    const verb = cue.before ? "" : match[0];
    const isFixBisection = cue.meaning === "bisected" && GONE.test(sentence);
    const meaning =
      cue.meaning === "bisected" ? (isFixBisection ? "fixed-by" : "introduced-by") : cue.meaning;
    const isClaim = meaning !== "related" && meaning !== "introduced-by";
    // In "§ was fixed by §" the bug is another's, unless the first is what this one duplicates.
    const isOfAnother =
      OTHER_SUBJECT.test(leadIn) || (leadIn.includes("§") && !/\b(?:dup\w*|and|this|it)\b/.test(leadIn));
    const isDoubted =
      DOUBT.test(`${leadIn} ${match[0]}`) ||
      (cue.meaning === "bisected" && NEGATION.test(lastClause(leadIn))) ||
      /\?|\b(?:i think|i guess|it seems|apparently|hopefully|maybe|probably|perhaps|possibly)\b/.test(rest) ||
      (isClaim && (isOfAnother || /^\W*or\b/.test(rest))) ||
      (meaning === "fixed-by" && TAKEN_BACK.test(rest.slice(0, 60)));
    const worded =
      isFixBisection || isDoubted ? "hedged" : EXPECTATION.test(`${leadIn} ${verb}`) ? "expected" : "firm";
    return {
      meaning,
      certainty: RANK[Math.min(RANK.indexOf(worded), RANK.indexOf(cue.atMost ?? "firm"))] ?? "hedged",
      isNegated:
        (cue.meaning !== "bisected" && NEGATION.test(`${lastClause(leadIn)} ${verb}`)) ||
        (meaning === "fixed-by" && REJECTED.test(rest)),
    };
  }
  const isNegated = SET_APART.before.test(before) || SET_APART.after.test(after);
  return { meaning: null, certainty: "firm", isNegated };
}

function mask(sentence: string, refs: FoundRef[]): string[] {
  const starts = [0, ...refs.map(({ end }) => end)];
  return starts.map((start, index) =>
    sentence.slice(start, refs[index]?.start).replaceAll("§", "").toLowerCase(),
  );
}

function readSentence(sentence: string, project: string | null): Statement[] {
  const refs = findPossibleRefs(sentence, project).slice(0, MOST_REFS_A_SENTENCE);
  if (refs.length === 0) return [];
  const gaps = mask(sentence, refs);
  const whole = gaps.join("§");
  const statements: Statement[] = [];
  for (const [index, { start, end, isBare, ...ref }] of refs.entries()) {
    const gap = gaps[index] ?? "";
    if (sentence[start] === "#" && COUNTED_NOUN.test(gap.slice(-20))) continue;
    const before = gaps
      .slice(0, index + 1)
      .join("§")
      .slice(-CONTEXT);
    const after = gaps
      .slice(index + 1)
      .join("§")
      .slice(0, CONTEXT);
    const previous = index > 0 && gap.length < 20 && LIST_GAP.test(gap) ? statements.at(-1) : undefined;
    const own = read(before, after, whole);
    const { meaning, certainty, isNegated } = previous?.meaning && !own.meaning ? previous : own;
    if (isMereNumber({ ...ref, start, end, isBare }) && meaning !== "fixed-by" && meaning !== "introduced-by")
      continue;
    const glosses = previous && /^ ?\($/.test(gap) && after.startsWith(")") ? previous.ref.ref : null;
    const quote = quoteOf(
      sentence.length - end > CONTEXT ? `${sentence.slice(0, end + CONTEXT)}…` : sentence,
    );
    statements.push({ ref, meaning, certainty, isNegated, isBare, glosses, quote });
  }
  return statements;
}

/** Every reference in a post's prose, with what the words around it claim. */
export function readStatements(prose: string, project: string | null): Statement[] {
  const statements: Statement[] = [];
  for (const sentence of sentencesOf(prose.replace(CONTINUED_LINE, "$1 "))) {
    if (statements.length < MOST_REFS_A_POST) statements.push(...readSentence(sentence, project));
  }
  return statements;
}
