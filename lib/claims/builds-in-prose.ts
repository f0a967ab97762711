import {
  compareNumbers,
  type Compiler,
  compilerOfProject,
  COMPILERS,
  lineNumbers,
  lineOfChannel,
  lineOfVersion,
  lineOnMain,
  parseVersion,
  startsWithNumbers,
  UPSTREAM_COMPILER,
} from "@/lib/compilers";
import type { ReleaseStatement } from "./types";

export const MAIN = "main";

export type Span = Pick<ReleaseStatement, "from" | "to">;

/** Whose versions a thread speaks of, and when. Where the compiler is not the project's own, its name must be given. */
export type Setting = { compiler: Compiler; isOwn: boolean; at: string | null };

/** A project that is no compiler speaks of the one that it builds on. */
export function settingOf(project: string | null, at: string | null): Setting {
  const own = compilerOfProject(project);
  return { compiler: own ?? UPSTREAM_COMPILER, isOwn: own !== undefined || project === null, at };
}

/** What people call a compiler, as a pattern for text in lower case. */
export function namesOf({ names, tools }: Compiler): string {
  const all = [...names, ...tools.flatMap(({ name }) => name ?? [])].sort((a, b) => b.length - a.length);
  return String.raw`(?:${all.join("|").replaceAll("+", "\\+")})(?:\+\+|-format|-cl)?`;
}

const NUMBER = String.raw`v?\d{1,2}(?:\.\d{1,3}){0,2}(?:\.x)?(?:git|-nightly|-?rc\d|-beta(?:\.\d+)?)?`;
// "2 operands" and "64 bit" count things.
const END = String.raw`(?![\w%-]|[.:]\d|\.[a-z]| (?:[a-z]*s|bit|of)\b(?<! (?:as|is|was|has|does|works|crashes|fails|asserts|compiles|ices|segfaults|seems|assertions|versions|releases)))`;
const TRUNK = String.raw`(?:trunk|main(?! (?:function|file|loop|module|thread|program))|master|head|tot|top of tree|tip-of-tree)`;
const BEFORE = String.raw`(?:(?:the|both|current|latest|recent|upstream|x86[-_]64|assertions?|post-\d+) ){0,3}`;
const AFTER = String.raw`(?: (?:branch|builds?|release[ds]?|versions?)\b| \((?:with )?assertions?(?: enabled| trunk)?\))*`;
const OPEN_END = String.raw`(?:\+| (?:and|or) (?:earlier|older|below|before|later|newer|above|up)\b| onwards?\b)?`;
const RANGE = / (?:~|through|thru|until|up to) /;
const GAP = String.raw`(?:,? (?:and|or) |, |\/|${RANGE.source})`;

// In "2 and 4 work, but 3 fails" the numbers may be of anything.
const ONLY_NUMBERS = /^(?:[\d, ]|and|or)+$/;
const LEADS_TO_BUILD = /(?:\b(?:on|in|with|since|to|from|at|as of|least|between|after|an?|not)|:|->) $/;

const PATTERNS = new Map<Compiler, { build: RegExp; list: RegExp; name: RegExp }>();

function patternsOf(compiler: Compiler): { build: RegExp; list: RegExp; name: RegExp } {
  const known = PATTERNS.get(compiler);
  if (known) return known;
  const name = namesOf(compiler);
  const channels = Object.keys(compiler.project?.channels ?? {});
  const build = String.raw`${BEFORE}(?:(?:${name}|versions?|release|assertions?)[ /-]?){0,3}(${[NUMBER, TRUNK, ...channels].join("|")})${END}${AFTER}(${OPEN_END})`;
  const patterns = {
    build: new RegExp(build, "g"),
    list: new RegExp(String.raw`(?<![\w.#/=+-])${build}(?:${GAP}${build}){0,10}`, "g"),
    name: new RegExp(String.raw`\b${name}`),
  };
  PATTERNS.set(compiler, patterns);
  return patterns;
}

/** Those that threads compare with, and that Crashdex reads no logs of. */
const OTHER_COMPILERS = ["msvc", "edg", "icc", "nvcc"];

/** Whether words, in lower case, name some other compiler and not this one, nor the one that it is built on. */
export function isOfAnotherCompiler(words: string, { compiler }: Setting): boolean {
  const named = new Set(words.match(/[a-z]+(?:\+\+)?/g));
  const others = COMPILERS.filter((other) => other !== compiler && other.family !== compiler.backEnd?.family);
  const names = [...others.flatMap((other) => other.names), ...OTHER_COMPILERS];
  return names.some((name) => named.has(name)) && !patternsOf(compiler).name.test(words);
}

/** LLVM 13 ended with no 13.2, so that is another compiler's version. */
function wasNeverReleased({ repo }: Compiler, numbers: number[]): boolean {
  const line = lineOfVersion(repo, numbers);
  if (!line?.isClosed || !numbers[1]) return false;
  return !line.releases.some(({ version }) =>
    startsWithNumbers(parseVersion(version)?.numbers ?? [], numbers.slice(0, 2)),
  );
}

/** A version as it is written, main, or null for what cannot be one of this compiler's builds at that time. */
export function toBuild(word: string, { compiler, at }: Setting): string | null {
  const channel = compiler.project?.channels?.[word];
  if (channel && channel !== "main") return (at && lineOfChannel(compiler.repo, channel, at)?.name) ?? null;
  const version = parseVersion(word);
  if (!version) return MAIN;
  const { numbers } = version;
  const main = lineOnMain(compiler.repo, at ?? undefined)?.numbers;
  const line = lineNumbers(compiler.repo, numbers);
  // 22.04 is Ubuntu's, and "1" names no line of Rust.
  if (/\.0\d/.test(word) || (main && (line.length < main.length || compareNumbers(line, main) > 0)))
    return null;
  if (numbers.length === 1 && compareNumbers(numbers, [3]) < 0) return null;
  // No compiler whose calendar is known has a version 0, and most crates do.
  if (main && numbers[0] === 0) return null;
  if (wasNeverReleased(compiler, numbers)) return null;
  const written = word.replace(/^v|\.x$/g, "");
  const isTrunk =
    written.includes(".") && compiler.isTrunk?.(numbers.length === 2 ? `${written}.0` : written, "");
  return isTrunk ? MAIN : written;
}

/** Until a line branches, people call main by its number. */
export function isStillMain(build: string, { compiler, at }: Setting): boolean {
  const line = lineOfVersion(compiler.repo, parseVersion(build)?.numbers ?? []);
  return at !== null && line !== null && at < line.branchedOn;
}

function readList(text: string, setting: Setting): Span[] | null {
  const patterns = patternsOf(setting.compiler);
  if (!setting.isOwn && !patterns.name.test(text)) return null;
  const spans: Span[] = [];
  let end = 0;
  for (const { 0: whole, 1: word = "", 2: openEnd = "", index } of text.matchAll(patterns.build)) {
    const build = toBuild(word, setting);
    if (!build) return null;
    const isOlder = /earlier|older|below|before/.test(openEnd);
    const from = RANGE.test(text.slice(end, index)) ? spans.pop()?.from : undefined;
    spans.push({ from: isOlder ? null : (from ?? build), to: openEnd && !isOlder ? null : build });
    end = index + whole.length;
  }
  return spans;
}

/** Replaces each list of builds in a sentence, which is in lower case, with `§`. */
export function maskBuilds(words: string, setting: Setting): { masked: string; lists: Span[][] } {
  const lists: Span[][] = [];
  const plain = words.replaceAll("§", "");
  const masked = plain.replace(patternsOf(setting.compiler).list, (text, ...rest) => {
    const start = rest.at(-2) as number;
    const isCount = ONLY_NUMBERS.test(text) && !LEADS_TO_BUILD.test(plain.slice(0, start));
    const spans = isCount ? null : readList(text, setting);
    if (spans) lists.push(spans);
    return spans ? "§" : text;
  });
  return { masked, lists };
}
