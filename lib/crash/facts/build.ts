import { COMPILERS, familyOf as familyOfTool, LLVM } from "@/lib/compilers";
import type { Build, Frame } from "../types";

export const UNKNOWN_BUILD: Build = { version: null, isTrunk: false, revision: null, vendor: null };

/** A line that states a version, and the family of tools that it speaks for. */
export type StatedBuild = { build: Build; family: string };

const MAY_STATE_VERSION = /\d\.\d/;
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

/** Where the name of a file or folder gives LLVM's version, the most exact first. */
const VERSIONED_PATHS = [
  // /opt/compiler-explorer/clang-assertions-20.1.0/      /opt/homebrew/Cellar/llvm/19.1.7/      clang+llvm-17.0.6-x86_64
  /(?:compiler-explorer\/(?:clang|llvm|mlir)(?:-assertions)?-|Cellar\/llvm(?:@\d+)?\/|clang\+llvm-)(\d+\.\d+\.\d+)/,
  // libLLVM.so.19.1      libLLVMCore.so.14git      libclang-cpp.so.22.0git
  /\blib(?:LLVM|clang|MLIR)[\w-]{0,60}\.so\.([1-9]\d(?:\.\d)?(?:git)?)(?!\d)/,
  // libLLVM-15jl.so
  /\blibLLVM-(\d{1,2}(?:\.\d)?(?:git)?)(?!\d)/,
  // /usr/lib/llvm-19/bin/llc      /usr/bin/clang-14
  /\/lib\/llvm[-/]?(\d\d)\/|(?:^|[/\\])(?:clang(?:\+\+)?|flang|opt|llc|mlir-opt)-(\d\d)(?:\.exe)?$/,
];

/** The build as the paths of the program and its libraries show it. */
export function buildInPaths(program: string | undefined, frames: Frame[]): Build {
  const paths = [...new Set([program, ...frames.map(({ module }) => module)])].filter(
    (path) => typeof path === "string",
  );
  const isTrunk = paths.some((path) => /compiler-explorer\/[\w-]{1,60}-trunk/.test(path));
  const vendor = paths.some((path) => /Xcode[\w.-]{0,40}\.app|CommandLineTools/.test(path)) ? "Apple" : null;
  for (const pattern of VERSIONED_PATHS) {
    const match = paths.map((path) => pattern.exec(path)).find(Boolean);
    const version = (match?.[1] ?? match?.[2])?.replace(/^(\d+)(?:\.0)?git$/, "$1.0.0git");
    if (version)
      return { version, isTrunk: isTrunk || Boolean(LLVM.isTrunk?.(version, "")), revision: null, vendor };
  }
  return { ...UNKNOWN_BUILD, isTrunk, vendor };
}

export const familyOf = familyOfTool;

function agrees(stated: Build, shown: Build): boolean {
  if (shown.isTrunk && !stated.isTrunk) return false;
  const numbers = (shown.version ?? "").match(/\d+/g) ?? [];
  const statedNumbers = stated.version?.match(/\d+/g) ?? [];
  return numbers.every((number, place) => number === statedNumbers[place]);
}

/** The one stated build that fits what the log shows. Of several, none is believed. */
export function chooseBuild(shown: Build, stated: Build[]): Build {
  const fitting = stated.filter((build) => agrees(build, shown));
  if (new Set(fitting.map(({ version }) => version)).size !== 1) return shown;
  const revisions = new Set(fitting.flatMap(({ revision }) => revision ?? []));
  return { ...shown, ...fitting[0], revision: revisions.size === 1 ? ([...revisions][0] ?? null) : null };
}
