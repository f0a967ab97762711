import type { Build, Frame } from "../types";

export const UNKNOWN_BUILD: Build = { version: null, isTrunk: false, revision: null, vendor: null };

/** A line that states a version, and the family of tools that it speaks for. */
export type StatedBuild = { build: Build; family: string };

const VERSION_LINES: { family: string; pattern: RegExp }[] = [
  // Debian clang version 19.1.7 (3)      LLVM version 22.0.0git      LLD 18.1.3 (compatible with GNU linkers)
  {
    family: "llvm",
    pattern:
      /(?:\b(?:clangd?|flang(?:-new)?|LLVM|clang-format|clang-tidy) version:?|^(?:\w+ )?LLD) (\d+\.\d+(?:\.\d+)?(?:git|svn|-?rc\d)?)/,
  },
  // rustc 1.80.0-nightly (ada5e2c7b 2024-05-31) running on x86_64-unknown-linux-gnu
  { family: "rustc", pattern: /\brustc (\d+\.\d+\.\d+(?:-(?:nightly|beta|dev)(?:\.\d+)?)?)/ },
  { family: "swift", pattern: /\bSwift version (\d+\.\d+(?:\.\d+)?(?:-dev)?)/ },
  { family: "julia", pattern: /\bJulia Version (\d+\.\d+\.\d+(?:-[\w.]+)?)/ },
  // gcc version 14.0.1 20240301 (experimental)      gcc (Debian 12.2.0-14) 12.2.0
  { family: "gcc", pattern: /\b(?:gcc version|(?:gcc|g\+\+) \([^()]{1,80}\)) (\d+\.\d+\.\d+)/ },
];
const MAY_STATE_VERSION = /ersion:? \d|LLD \d|rustc \d|gcc \(|g\+\+ \(/;
/** Those who number their compilers themselves, or ship a fork under upstream's number. */
const VENDOR = /\b(Apple|Android|AMD|Intel|IBM|Arm)\b/;
// (https://github.com/llvm/llvm-project.git 0a1b2c3d4e)      (++20240501+0a1b2c3d4e5f-1~exp1)      (ada5e2c7b 2024-05-31)
const REVISION = /[ (+]((?=\d*[a-f])[\da-f]{7,40})(?=[) -])/;
/** Since LLVM 18 a release starts at X.1.0. */
const FIRST_MAJOR_WITHOUT_DOT_ZERO = 18;

function isLlvmTrunk(version: string): boolean {
  const [major = 0, minor] = version.split(".").map(Number);
  return /git|svn/.test(version) || (major >= FIRST_MAJOR_WITHOUT_DOT_ZERO && minor === 0);
}

export function readStatedBuild(line: string): StatedBuild | null {
  if (line.length > 500 || !MAY_STATE_VERSION.test(line)) return null;
  for (const { family, pattern } of VERSION_LINES) {
    const match = pattern.exec(line);
    if (!match?.[1]) continue;
    const version = match[1];
    const rest = line.slice(match.index + match[0].length);
    const isTrunk =
      family === "llvm"
        ? isLlvmTrunk(version) || rest.startsWith(" (trunk")
        : /nightly|dev|experimental/i.test(line);
    const vendor = VENDOR.exec(line.slice(0, match.index))?.[1] ?? null;
    return { family, build: { version, isTrunk, revision: REVISION.exec(rest)?.[1] ?? null, vendor } };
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
    if (version) return { version, isTrunk: isTrunk || isLlvmTrunk(version), revision: null, vendor };
  }
  return { ...UNKNOWN_BUILD, isTrunk, vendor };
}

export function familyOf(tool: string | null): string {
  return VERSION_LINES.find(({ family }) => family === tool)?.family ?? "llvm";
}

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
