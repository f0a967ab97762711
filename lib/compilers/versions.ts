import { COMPILERS } from "./table";

/** `pre` is what marks a release candidate: "rc1". */
export type Version = { numbers: number[]; pre: string | null };

export type NamePatterns = { branchPattern: string | null; tagPattern: string | null };

const TAG_PREFIXES = COMPILERS.flatMap(({ tagPrefix }) => tagPrefix ?? []);

// release/19.x, release-1.11, releases/gcc-13, llvm_release_140, stable/2.1, v1.2.x, 1.2-stable
const RELEASE_BRANCH =
  /^(?:(?:llvm[_-])?(?:releases?|stable|maint)[/_-](?:[a-z]+-|v)?\d+(?:\.\d+)*(?:\.?x)?|v?\d+(?:\.\d+)*(?:\.x|[.-]stable|-release)|v?\d+\.\d+)$/;
// llvmorg-19.1.0-rc1, v1.2.3, 1.2.3, v8.0.1-2, releases/gcc-13.2.0, swift-5.9-RELEASE
const RELEASE_TAG = new RegExp(
  String.raw`^(?:${TAG_PREFIXES.join("|")}|release-|v)?\d+(?:\.\d+){1,3}(?:-\d+|-RELEASE|[-.]?(?:rc|alpha|beta|pre)[.-]?\d*)?$`,
);
const VERSION = /(\d{1,9}(?:\.\d{1,9})*)(?:[-.]?((?:rc|alpha|beta|pre)[.-]?\d*)|-(\d{1,3})$)?/i;

/** `*` stands for any text, and a comma parts alternatives: "ship/*,lts-*". */
function matchesGlob(name: string, patterns: string): boolean {
  const escape = (text: string): string => text.replace(/[^\w]/g, "\\$&");
  return patterns
    .split(",")
    .some((glob) => new RegExp(`^${glob.trim().split("*").map(escape).join(".*")}$`).test(name));
}

export function isReleaseBranch(name: string, { branchPattern }: NamePatterns): boolean {
  return branchPattern ? matchesGlob(name, branchPattern) : RELEASE_BRANCH.test(name);
}

export function isReleaseTag(name: string, { tagPattern }: NamePatterns): boolean {
  return tagPattern ? matchesGlob(name, tagPattern) : RELEASE_TAG.test(name);
}

export function parseVersion(text: string): Version | null {
  const [, numbers, pre, revision] = VERSION.exec(text) ?? [];
  if (!numbers) return null;
  return {
    numbers: [...numbers.split("."), ...(revision ? [revision] : [])].map(Number),
    pre: pre?.toLowerCase() ?? null,
  };
}

/** The numbers that a branch's releases begin with. */
export function branchNumbers(name: string): number[] {
  // llvm_release_140 is 14.0, and llvm_release_180 goes on to 18.1.
  const packed = /release_(\d+)0$/.exec(name)?.[1];
  return packed ? [Number(packed)] : (parseVersion(name)?.numbers ?? []);
}

export function compareNumbers(a: number[], b: number[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

export function compareVersions(a: Version, b: Version): number {
  const byPre =
    a.pre && b.pre ? a.pre.localeCompare(b.pre, "en", { numeric: true }) : Number(!a.pre) - Number(!b.pre);
  return compareNumbers(a.numbers, b.numbers) || byPre;
}

const UNREADABLE: Version = { numbers: [], pre: null };

/** Orders versions as they are written, oldest first. A name that holds no version comes before all others. */
export const compareVersionNames = (a: string, b: string): number =>
  compareVersions(parseVersion(a) ?? UNREADABLE, parseVersion(b) ?? UNREADABLE);

export const startsWithNumbers = (numbers: number[], prefix: number[]): boolean =>
  prefix.length > 0 && prefix.every((number, index) => numbers[index] === number);

/** A tag as people say it: "19.1.3" for llvmorg-19.1.3. */
export const versionName = (tag: string): string => tag.replace(/^(?:llvmorg-|v)(?=\d)/, "");
