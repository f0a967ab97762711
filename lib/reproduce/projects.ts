import type { Crash } from "@/lib/crash";

export type Project = {
  repo: string;
  /** Where a new bug is filed. */
  tracker: string;
  /** The tools whose version and revision are this project's. */
  tools: RegExp;
  /** Captures a source file's path from the repository's root. */
  path?: RegExp;
  tag?: (version: string) => string | null;
};

export const PROJECTS: Project[] = [
  {
    repo: "llvm/llvm-project",
    tracker: "https://github.com/llvm/llvm-project/issues/new",
    tools: /^(?:clang|flang|llvm-|mlir-|lld|ld\.lld|wasm-ld|(?:opt|llc|lli)$)/,
    // /src/llvm-project/llvm/lib/IR/Value.cpp, ../../clang/include/clang/AST/Type.h
    path: /(?:^|\/)((?:llvm|clang|clang-tools-extra|mlir|flang|polly|bolt|lld|lldb)\/(?:lib|include|tools|utils|source|clangd|clang-tidy|ELF|COFF|MachO|wasm)\/.+\.(?:cpp|h|def))$/,
    // From 18 on, a line's first release is X.1.0.
    tag: (version) => (parseInt(version) >= 18 && version.includes(".0.") ? null : `llvmorg-${version}`),
  },
  {
    repo: "rust-lang/rust",
    tracker: "https://github.com/rust-lang/rust/issues/new/choose",
    tools: /^rust(?:c|doc)$/,
    // /rustc/HASH/compiler/rustc_middle/src/ty/mod.rs
    path: /(?:^|\/)((?:compiler\/rustc_\w+|library\/\w+)\/src\/.+\.rs)$/,
    tag: (version) => version,
  },
  {
    repo: "gcc-mirror/gcc",
    tracker: "https://gcc.gnu.org/bugs/",
    tools: /^(?:gcc|g\+\+|gfortran|cc1|cc1plus)$/,
    // ../../src/gcc/cp/pt.cc
    path: /^(?:\.\.\/)+(?:[\w.-]+\/)?(gcc\/.+\.(?:cc|c|h))$/,
    // X.Y.1 is a snapshot of the release branch.
    tag: (version) => (version.endsWith(".0") ? `releases/gcc-${version}` : null),
  },
  {
    repo: "swiftlang/swift",
    tracker: "https://github.com/swiftlang/swift/issues/new/choose",
    tools: /^swift/,
  },
  { repo: "JuliaLang/julia", tracker: "https://github.com/JuliaLang/julia/issues/new", tools: /^julia$/ },
];

/** The project that made this build. A vendor's build has sources and a tracker of its own. */
export function upstreamOf({ tool, build }: Pick<Crash, "tool" | "build">): Project | null {
  return build.vendor ? null : (PROJECTS.find(({ tools }) => tools.test(tool ?? "")) ?? null);
}
