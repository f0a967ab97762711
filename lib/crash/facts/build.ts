import { type Compiler, COMPILERS } from "@/lib/compilers";
import { escapePattern } from "../text/escape-pattern";
import type { Build } from "../types";

export const UNKNOWN_BUILD: Build = { version: null, isTrunk: false, revision: null, vendor: null };

/** A line that states a version, and the family of tools that it speaks for. */
export type StatedBuild = {
  build: Build;
  family: string;
  /** Set on the banner of one program, "clang version", as opposed to that of the whole family. */
  isOfProgram?: boolean;
  /** Set where another compiler prints it, as the version of its own back end. */
  isBackEnd?: true;
};

const MAY_STATE_VERSION = / \d+\.\d/;
// (https://github.com/llvm/llvm-project.git 0a1b2c3d4e)      (++20240501+0a1b2c3d4e5f-1~exp1)      (ada5e2c7b 2024-05-31)
const REVISION = /[ (+]((?=\d*[a-f])[\da-f]{7,40})(?=[) -])/;
// (https://github.com/conda-forge/clangdev-feedstock 0a1b2c3d4e) names a commit of the package's recipe.
const RECIPE = /\(\S+-(?:feedstock|packages)(?:\.git)? \w+/i;
// !0 = !{!"clang version 19.1.7"}      .ident "clang version 19.1.7"
const MADE_THE_INPUT = /^!\d+ = |^\.(?:ident|asciz)\s|llvm\.ident = |producer = "/;
/** `rustc -Vv` and `versioninfo()` print the back end within this many lines of the banner. */
const BANNER_LINES = 14;

function vendorNamed({ vendors, upstreamBanner }: Compiler, line: string): string | null {
  return upstreamBanner?.test(line)
    ? null
    : (vendors?.find(({ banner }) => banner?.test(line))?.name ?? null);
}

/** The day that a build from the main branch gives. A release's date says nothing of which fixes it has. */
export function withDay(build: Build, { buildDay }: Compiler, text: string): Build {
  const day = build.isTrunk ? buildDay?.exec(text)?.slice(1, 4).join("-") : undefined;
  return day && new Date(day).toJSON()?.startsWith(day) ? { ...build, day } : build;
}

function readBanner(line: string): (StatedBuild & { compiler: Compiler }) | null {
  if (line.length > 500 || !MAY_STATE_VERSION.test(line)) return null;
  for (const compiler of COMPILERS) {
    const { family, banner, isTrunk } = compiler;
    const match = banner?.exec(line);
    const version = match?.[1];
    if (!match || !version) continue;
    const end = match.index + match[0].length;
    const revision = REVISION.exec(line.slice(end).replace(RECIPE, ""))?.[1] ?? null;
    // A sentence may go on to something else: "on an AMD machine".
    const printed = line.slice(0, end) + (/^\S* \([^)]*/.exec(line.slice(end))?.[0] ?? "") + ")";
    const build = {
      version,
      isTrunk: isTrunk?.(version, line) ?? false,
      revision,
      vendor: vendorNamed(compiler, printed),
    };
    return {
      compiler,
      family,
      isOfProgram: !match[0].toLowerCase().includes(family),
      build: withDay(build, compiler, line),
    };
  }
  return null;
}

export function readStatedBuild(line: string): StatedBuild | null {
  return readStatedBuilds([line])[0] ?? null;
}

/** The banners in a text, each with what the lines below it add. */
export function readStatedBuilds(lines: string[]): StatedBuild[] {
  const stated: StatedBuild[] = [];
  const backEndLines = new Set<number>();
  lines.forEach((line, index) => {
    const banner = readBanner(line);
    if (!banner || backEndLines.has(index) || MADE_THE_INPUT.test(line)) return;
    // PyTorch's bug form lists the machine's own compilers, one below the other.
    if (lines[index - 1]?.startsWith("GCC version: ")) return;
    const { compiler, family, isOfProgram } = banner;
    const build = banner.build.day
      ? banner.build
      : withDay(banner.build, compiler, lines[index + 1]?.slice(0, 200).match(/^Commit .*/)?.[0] ?? "");
    stated.push({ build, family, isOfProgram });
    const { backEnd } = compiler;
    for (let below = index + 1; backEnd && below <= index + BANNER_LINES; below++) {
      const version = backEnd.line?.exec(lines[below] ?? "")?.[1];
      if (!version && (lines[below]?.startsWith("```") || readBanner(lines[below] ?? ""))) break;
      if (!version) continue;
      build.basedOn = { family: backEnd.family, version };
      backEndLines.add(below);
      stated.push({ build: { ...UNKNOWN_BUILD, version }, family: backEnd.family, isBackEnd: true });
      break;
    }
  });
  return stated;
}

const NAMES = COMPILERS.flatMap(({ names }) => names.map(escapePattern)).join("|");
// **Compiler:** clang 18.1.3      I am using LLVM 19.1.0      Julia Version : 1.11.4      ### Zig Version      Emscripten 4.0.9 (clang 21.0.0git)
const MENTION = new RegExp(
  `(?:^[-*#$\\s]{0,10}|(?<=\\d[\\w-]{0,8} )\\(|(?:using|running|compiler|version|toolchain|(?:crash|fail|happen|occur|reproduce)\\w{0,3} (?:with|in|on))[:*]{0,3} )(?:(\\w+) )??(${NAMES})(?:[ -]version)?[:*\\s-]{0,6}(?:v?(\\d+(?:\\.\\d+){1,2}(?:git|-?rc\\d|-dev(?:\\.\\d+)?)?)(?![\\d/]|\\.\\w)|(?<=version[:*\\s]{0,6})$)`,
  "i",
);
const MAY_MENTION = /\d\.\d|ersion\W*$/;
const BARE_VERSION = /^`?v?(\d+\.\d+\.\d+(?:git|-?rc\d|-dev(?:\.\d+)?)?)\S{0,20}$/;
/** The sentence is about some other build than the one that crashed. */
const OTHER_BUILD =
  /\b(?:work(?:s|ed|ing)?|fine|ok|good|not|no|regress\w*|since|fixed|built|host|bootstrap\w*)\b|n't/i;

/** The versions that people state in their own words, or under a form's heading. */
export function readMentionedBuilds(lines: string[]): StatedBuild[] {
  const builds = lines.map((line, index) => {
    const [, maker = "", name, stated] =
      (line.length <= 200 && MAY_MENTION.test(line) && MENTION.exec(line)) || [];
    if (!name || OTHER_BUILD.test(line) || readBanner(line)) return null;
    const version = stated ?? BARE_VERSION.exec(lines[index + 1] || (lines[index + 2] ?? ""))?.[1];
    const compiler = COMPILERS.find(({ names }) => names.includes(name.toLowerCase()));
    if (!version || !compiler) return null;
    // NDK 27 (clang 18.0.1)
    const vendor = vendorNamed(compiler, maker || line.slice(0, Math.max(0, line.indexOf("("))));
    if (maker && !vendor) return null;
    const isTrunk = compiler.isTrunk?.(version, line) ?? false;
    return { family: compiler.family, build: { version, isTrunk, revision: null, vendor } };
  });
  return builds.filter((build) => build !== null);
}
