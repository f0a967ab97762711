import type { Thread } from "@/lib/model/thread";
import { isOfAnotherCompiler, MAIN, maskBuilds, type Setting, type Span } from "./builds-in-prose";
import { NEGATION } from "./cues";
import { postEvidence, type Prose, sentencesOf } from "./prose";
import {
  BUT_DOES,
  BUT_NOT,
  CONDITION,
  type Meaning,
  NO_ASSERTIONS,
  NOT_A_FINDING,
  OTHER_FAILURE,
  UNCONDITIONAL,
  WORDINGS,
} from "./release-wordings";
import type { ReleaseStatement } from "./types";

type Said = Omit<ReleaseStatement, "evidence" | "family">;

const LONGEST_SENTENCE = 600;
const CLAUSE_END =
  /,? \b(?:but|however|although)\b,?|[,;] (?!§)| -- | and (?=(?:it |also )?(?:works|fails|crashes|does|go))/;
const WORTH_READING = /\d|trunk|main|master|head|tot\b|t[io]p.of.tree|nightly|beta|stable/;

const countBuilds = (text: string): number => text.split("§").length - 1;

/** The meaning of each `§` of a clause. `earlier` is the last meaning in the clause before. */
function readClause(clause: string, earlier: Meaning | undefined): (Meaning | undefined)[] {
  const found: (Meaning | undefined)[] = Array(countBuilds(clause)).fill(undefined);
  const wordings = [
    ...WORDINGS,
    ...(earlier === "crashes" ? [{ pattern: BUT_NOT, meanings: ["works" as const] }] : []),
    ...(earlier === "works" ? [{ pattern: BUT_DOES, meanings: ["crashes" as const] }] : []),
  ];
  for (const { pattern, meanings } of wordings) {
    const match = pattern.exec(clause);
    if (!match) continue;
    const [before, after] = [clause.slice(0, match.index), clause.slice(match.index + match[0].length)];
    const [meaning] = meanings;
    const isDenied = NEGATION.test(meaning === "works" ? before : before + match[0]) || /\bno $/.test(before);
    const isConditional =
      meaning === "works" &&
      (CONDITION.test(before) || !UNCONDITIONAL.test(after.replace(NO_ASSERTIONS, "")));
    if (isDenied || isConditional || (meaning !== "works" && /\b(?:fixed|gone|stop)/.test(before + match[0])))
      continue;
    for (const [index, one] of meanings.entries()) found[countBuilds(before) + index] ??= one;
  }
  return found;
}

function toSaid(meaning: Meaning, spans: Span[]): Said[] {
  if (meaning === "crashes" || meaning === "works") return spans.map((span) => ({ says: meaning, ...span }));
  const [first, second] = spans;
  if (!first) return [];
  if (meaning === "lastGood") return second ? [] : [{ says: "works", ...first, isLastGood: true }];
  // "Back to 14 and earlier" and "since 16 or 17" name no start.
  const isStart = meaning === "starts" && first.from !== null && (!second || second.from === MAIN);
  const from = isStart ? first.from : (spans.at(-1)?.from ?? first.to);
  return [{ says: "crashes", from, to: null, ...(isStart && { isStart }) }];
}

function readSentence(words: string, setting: Setting): Said[] {
  const { masked, lists } = maskBuilds(
    words.replace(/\bbetween (\S+(?: \d\S*)?) and /, "between $1 to "),
    setting,
  );
  const said: Said[] = [];
  let earlier: Meaning | undefined;
  for (const clause of lists.length > 0 ? masked.split(CLAUSE_END) : []) {
    if (NOT_A_FINDING.test(clause)) break;
    const isOfAnother = isOfAnotherCompiler(clause, setting);
    for (const meaning of readClause(clause, earlier)) {
      const spans = lists.shift() ?? [];
      // Many who write "starts crashing on trunk" tried nothing older.
      const isLoose = meaning === "starts" && spans[0]?.from === MAIN && !clause.includes("regress");
      if (meaning && !isOfAnother) said.push(...toSaid(isLoose ? "crashes" : meaning, spans));
      // "Works on 20, but does on 21" is no sentence: only a denied crash can be repeated so.
      earlier = meaning === "works" && !NEGATION.test(clause) ? undefined : meaning;
    }
  }
  const lacksAssertions = NO_ASSERTIONS.test(words);
  // "Trunk with assertions crashes, but trunk is fine" tells of two builds under one name.
  const isTwoBuilds = ({ says, to }: Said): boolean =>
    says === "works" && said.some((other) => other.says === "crashes" && other.to === to);
  return said
    .filter((one) => !isTwoBuilds(one))
    .map((one) => (lacksAssertions && one.says === "works" ? { ...one, lacksAssertions } : one));
}

/** What one post's sentences say of builds, up to where it turns to another failure. */
export function readSaidReleases(
  thread: Thread,
  { post, text }: Prose,
  setting: Setting,
): ReleaseStatement[] {
  const statements: ReleaseStatement[] = [];
  for (const sentence of sentencesOf(text)) {
    const words = sentence.slice(0, LONGEST_SENTENCE).toLowerCase();
    if (OTHER_FAILURE.test(words)) break;
    if (!WORTH_READING.test(words) || /\?\W*$/.test(words)) continue;
    const evidence = postEvidence(thread, post, sentence);
    const { family } = setting.compiler;
    statements.push(...readSentence(words, setting).map((said) => ({ ...said, family, evidence })));
  }
  return statements;
}
