import { SEARCH_LIMITS } from "@/lib/contract/search-limits";
import { meaningfulFrames, type Searchable } from "./entry-values";
import { fieldTerm, pairTerms, wordTerm } from "./terms";
import { innerWordsOf, wordsOf } from "./words";

const RANKED_FRAMES = 3;
const RANKED_CHARACTERS = 1_000;

const termsOf = (words: string[]): string[] => words.map(wordTerm).filter((term) => term !== null);

/** The words that rank a report, which can also be found from the middle of a mixed-case name. */
function rankedTerms(field: string, texts: (string | null)[]): string[] {
  const text = texts.map((one) => one?.slice(0, RANKED_CHARACTERS)).join(" ");
  return termsOf([...wordsOf(text), ...innerWordsOf(text)]).flatMap((term) => [term, fieldTerm(field, term)]);
}

/** Shortest first, so that a huge attachment cannot crowd out a comment. */
function sectionsOf({ thread, crashes }: Searchable): string[] {
  const posts = thread.posts.flatMap((post) => [
    post.body,
    ...(post.attachments ?? []).map(({ name, text }) => `${name}\n${text}`),
  ]);
  // As they were read: demangled, unwrapped, and without template arguments between a class and its method.
  const functions = new Set(crashes.flatMap((crash) => crash.frames.map((frame) => frame.function)));
  const read = [...crashes.map((crash) => crash.message ?? ""), [...functions].join(" ")];
  return [...new Set([thread.title ?? "", ...read, ...posts])].sort((a, b) => a.length - b.length);
}

/** The report's index terms in lists, the most telling first, and its words in order, one section a line. */
export function entryTextOf(report: Searchable): { terms: string[][]; words: string } {
  const causes = report.crashes.flatMap((crash) => [
    crash.message,
    crash.pass,
    ...meaningfulFrames(crash)
      .slice(0, RANKED_FRAMES)
      .map((frame) => frame.function),
  ]);
  const sections = sectionsOf(report)
    .map((text) => text.slice(0, SEARCH_LIMITS.readCharacters))
    .map((text) => ({ words: wordsOf(text), pairs: pairTerms(text) }));
  const lines = sections.map(({ words }) => ` ${words.join(" ")} `);
  return {
    terms: [
      rankedTerms("title", [report.thread.title]),
      rankedTerms("cause", causes),
      ...sections.flatMap(({ words, pairs }) => [termsOf(words), pairs]),
    ],
    words: lines.join("\n").slice(0, SEARCH_LIMITS.entryPhraseCharacters).toWellFormed(),
  };
}
