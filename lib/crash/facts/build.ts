import { COMPILERS, LLVM } from "@/lib/compilers";
import { escapePattern } from "../text/escape-pattern";
import type { Build, Frame } from "../types";
import { modulesOf } from "./tool";

export const UNKNOWN_BUILD: Build = { version: null, isTrunk: false, revision: null, vendor: null };

/** A line that states a version, and the family of tools that it speaks for. */
export type StatedBuild = { build: Build; family: string };

const MAY_STATE_VERSION = / \d+\.\d/;
/** Those who number their compilers themselves, or ship a fork under upstream's number. */
const VENDOR = /\b(Apple|Android|AMD|Intel|IBM|Arm)\b/;
// (https://github.com/llvm/llvm-project.git 0a1b2c3d4e)      (++20240501+0a1b2c3d4e5f-1~exp1)      (ada5e2c7b 2024-05-31)
const REVISION = /[ (+]((?=\d*[a-f])[\da-f]{7,40})(?=[) -])/;

export function readStatedBuild(line: string): StatedBuild | null {
  if (line.length > 500 || !MAY_STATE_VERSION.test(line)) return null;
  for (const { family, banner, isTrunk, upstreamBanner } of COMPILERS) {
    const match = banner?.exec(line);
    const version = match?.[1];
    if (!match || !version) continue;
    const revision = REVISION.exec(line.slice(match.index + match[0].length))?.[1] ?? null;
    const vendor = upstreamBanner?.test(line) ? null : (VENDOR.exec(line.slice(0, match.index))?.[1] ?? null);
    return { family, build: { version, isTrunk: isTrunk?.(version, line) ?? false, revision, vendor } };
  }
  return null;
}

const NAMES = COMPILERS.flatMap(({ names }) => names.map(escapePattern)).join("|");
// **Compiler:** clang 18.1.3      I am using LLVM 19.1.0      Julia Version : 1.11.4      ### Zig Version
const MENTION = new RegExp(
  `(?:^[-*#$\\s]{0,10}|(?:using|running|compiler|version|toolchain|(?:crash|fail|happen|occur|reproduce)\\w{0,3} (?:with|in|on))[:*]{0,3} )(?:(\\w+) )??(${NAMES})(?:[ -]version)?[:*\\s-]{0,6}(?:v?(\\d+(?:\\.\\d+){1,2}(?:git|-?rc\\d|-dev(?:\\.\\d+)?)?)(?![\\d/]|\\.\\w)|(?<=version[:*\\s]{0,6})$)`,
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
    if (!name || OTHER_BUILD.test(line)) return null;
    const version = stated ?? BARE_VERSION.exec(lines[index + 1] || (lines[index + 2] ?? ""))?.[1];
    const compiler = COMPILERS.find(({ names }) => names.includes(name.toLowerCase()));
    const vendor = VENDOR.exec(maker)?.[1] ?? null;
    if (!version || !compiler || (maker && !vendor)) return null;
    const isTrunk = compiler.isTrunk?.(version, line) ?? false;
    return { family: compiler.family, build: { version, isTrunk, revision: null, vendor } };
  });
  return builds.filter((build) => build !== null);
}

/** Where the name of a file or folder gives LLVM's version, the most exact first. */
const VERSIONED_PATHS = [
  // /opt/compiler-explorer/clang-assertions-20.1.0/      /opt/homebrew/Cellar/llvm/19.1.7/      clang+llvm-17.0.6-x86_64
  /(?:compiler-explorer\/(?:clang|llvm|mlir)(?:-assertions)?-|Cellar\/llvm(?:@\d+)?\/|clang\+llvm-)(\d+\.\d+\.\d+)/,
  // libLLVM.so.19.1      libLLVMCore.so.14git      libclang-cpp.so.22.0git
  /\blib(?:LLVM|clang|MLIR)[\w-]{0,60}\.so\.([1-9]\d(?:\.\d)?(?:git)?)(?!\d)/,
  // libLLVM-15jl.so
  /\blibLLVM-(\d{1,2}(?:\.\d)?(?:git)?)(?!\d)/,
  // /usr/lib/llvm-19/bin/llc      /usr/bin/clang-14
  /\/lib\/llvm[-/]?(\d\d)\/|(?:^|[/\\])(?:clang(?:\+\+)?|flang|opt|llc|mlir-opt)-(\d\d)(?:\.exe)?$/m,
];

// libLLVM.so.19.1-rust-1.85.0-stable
const RUST_IN_PATH = /\blibLLVM[\w.-]{1,12}-rust-(\d+\.\d+\.\d+(?:-nightly|-beta)?)/;

/** The build as the paths of the program and its libraries show it. */
export function buildInPaths(tool: string | null, program: string | undefined, frames: Frame[]): Build {
  const paths = [program ?? "", ...modulesOf(frames)].join("\n");
  const rust = tool === "rustc" ? RUST_IN_PATH.exec(paths)?.[1] : undefined;
  if (rust) return { ...UNKNOWN_BUILD, version: rust, isTrunk: rust.endsWith("nightly") };
  const isTrunk = /compiler-explorer\/[\w-]{1,60}-trunk/.test(paths);
  const vendor = /Xcode[\w.-]{0,40}\.app|CommandLineTools/.test(paths) ? "Apple" : null;
  for (const pattern of VERSIONED_PATHS) {
    const match = pattern.exec(paths);
    const version = (match?.[1] ?? match?.[2])?.replace(/^(\d+)(?:\.0)?git$/, "$1.0.0git");
    if (version)
      return {
        version,
        isTrunk: isTrunk || Boolean(LLVM.isTrunk?.(version, "")),
        revision: null,
        vendor,
      };
  }
  return { ...UNKNOWN_BUILD, isTrunk, vendor };
}

function agrees(stated: Build, shown: Build): boolean {
  if (shown.isTrunk && !stated.isTrunk) return false;
  const numbers = (shown.version ?? "").match(/\d+/g) ?? [];
  const statedNumbers = stated.version?.match(/\d+/g) ?? [];
  return numbers.every((number, place) => number === statedNumbers[place]);
}

/** The one stated build that fits what the log shows. Of several, none is believed. */
export function chooseBuild(shown: Build, stated: Build[]): Build {
  if (stated.length === 0) return shown;
  const fitting = stated.filter((build) => agrees(build, shown));
  if (new Set(fitting.map(({ version }) => version)).size !== 1) return shown;
  const revisions = new Set(fitting.flatMap(({ revision }) => revision ?? []));
  return { ...shown, ...fitting[0], revision: revisions.size === 1 ? ([...revisions][0] ?? null) : null };
}
