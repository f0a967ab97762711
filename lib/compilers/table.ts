import type { Compiler, ExplorerBuilds } from "./types";

/** From 18 on, an LLVM line's first release is X.1.0, and X.0 is trunk. */
const FIRST_LLVM_WITHOUT_DOT_ZERO = 18;

function isLlvmTrunk(version: string, line = ""): boolean {
  const [major = 0, minor] = version.split(".").map(Number);
  const isDotZero = major >= FIRST_LLVM_WITHOUT_DOT_ZERO && minor === 0;
  return /git|svn/.test(version) || isDotZero || line.includes(`${version} (trunk`);
}

/** Compiler Explorer keeps the first release of each line: clang1600, clang1701, clang1810. */
function llvmReleases(prefix: string, suffix = ""): ExplorerBuilds["releases"] {
  const number = (major: number): string => (major >= 18 ? "10" : major === 17 ? "01" : "00");
  return { first: 8, last: 22, id: (major) => `${prefix}${major}${number(major)}${suffix}` };
}

export const LLVM: Compiler = {
  family: "llvm",
  names: ["clang", "flang", "llvm", "llvmorg", "mlir"],
  repo: "llvm/llvm-project",
  tracker: "https://github.com/llvm/llvm-project/issues/new",
  // Debian clang version 19.1.7 (3)      LLVM version 22.0.0git      LLD 18.1.3 (compatible with GNU linkers)
  banner:
    /(?:\b(?:[Cc]langd?|[Ff]lang(?:-new)?|LLVM|llvm|clang-format|clang-tidy|clang-cl|clang\+\+) [Vv]ersion:?|^(?:\w+ )?LLD) +(\d+\.\d+(?:\.\d+)?(?:git|svn|-?rc\d)?)/,
  isTrunk: isLlvmTrunk,
  // /src/llvm-project/llvm/lib/IR/Value.cpp, ../../clang/include/clang/AST/Type.h
  sourcePath:
    /(?:^|\/)((?:llvm|clang|clang-tools-extra|mlir|flang|polly|bolt|lld|lldb)\/(?:lib|include|tools|utils|source|clangd|clang-tidy|ELF|COFF|MachO|wasm)\/.+\.(?:cpp|h|def))$/,
  tagPrefix: "llvmorg-",
  tag: (version) => (isLlvmTrunk(version) ? null : `llvmorg-${version}`),
  tools: [
    {
      name: "llc",
      reads: ["llvm", "mir"],
      entryPoints: ["llcMain"],
      isRetestable: true,
      explorer: [
        {
          languages: ["llvm"],
          editor: "llvm",
          trunk: "llc-assertions-trunk",
          releases: llvmReleases("llc"),
          assertionReleases: llvmReleases("llc", "assert"),
        },
      ],
    },
    {
      name: "opt",
      reads: ["llvm"],
      entryPoints: ["optMain", "llvm::runPassPipeline"],
      isRetestable: true,
      explorer: [
        { languages: ["llvm"], editor: "llvm", trunk: "opt-assertions-trunk", releases: llvmReleases("opt") },
      ],
    },
    {
      name: "clang",
      // clang++      clang-cl      aarch64-linux-android21-clang
      programs: /^(?:\w+-){0,4}clang(?:\+\+|-cl|-cpp|-dxc)?$/,
      reads: ["c"],
      entryPoints: ["cc1_main", "cc1as_main", "clang_main"],
      isRetestable: true,
      explorer: [
        {
          languages: ["c", "cpp", "opencl"],
          editor: "c++",
          trunk: "clang_assertions_trunk",
          releases: llvmReleases("clang"),
          assertionReleases: {
            first: 8,
            last: 22,
            id: (major) => `clang${major}${major >= 18 ? 1 : 0}assert`,
          },
        },
        {
          languages: ["llvm"],
          editor: "llvm",
          trunk: "irclang-assertions-trunk",
          releases: llvmReleases("irclang"),
        },
      ],
    },
    {
      name: "flang",
      programs: /^flang(?:-new)?$/,
      reads: ["fortran"],
      entryPoints: ["fc1_main"],
      isRetestable: true,
      explorer: [{ languages: ["fortran"], editor: "fortran", trunk: "flangtrunk" }],
    },
    {
      name: "mlir-opt",
      reads: ["mlir"],
      isRetestable: true,
      explorer: [{ languages: ["mlir"], editor: "mlir", trunk: "mliropttrunk" }],
    },
    {
      name: "mlir-translate",
      reads: ["mlir"],
      isRetestable: true,
      explorer: [{ languages: ["mlir"], editor: "mlir", trunk: "mlirtranslatetrunk" }],
    },
    {
      name: "lld",
      programs: /^(?:lld|ld\.lld|ld64\.lld|lld-link|wasm-ld|rust-lld)$/,
      reads: ["llvm"],
      entryPoints: ["lld_main"],
    },
    { name: "clangd", reads: ["c"], entryPoints: ["clang::clangd::clangdMain"] },
    { name: "clang-tidy", reads: ["c"], entryPoints: ["clang::tidy::clangTidyMain"] },
    { programs: /^clang-(?:format|repl|query|scan-deps)$/, reads: ["c"] },
    { programs: /^(?:llvm|clang|mlir)-tblgen$/, reads: ["tablegen"] },
    { programs: /^llvm-(?:mc|mca|ml)$/, reads: ["asm"] },
    { programs: /^(?:lli|llvm-(?!project|config)[a-z-]+)$/, reads: ["llvm"] },
    { programs: /^mlir-[a-z-]+$/, reads: ["mlir"] },
    { name: "bbc", reads: ["fortran"] },
    {
      programs: /^(?:[a-z]+(?:-[a-z]+)?-(?:opt|translate)|iree-compile|firtool)$/,
      reads: ["mlir"],
      isDownstream: true,
    },
    { programs: /^(?:hipcc|nvcc|emcc|em\+\+)$/, reads: ["c"], isDownstream: true },
  ],
};

export const COMPILERS: readonly Compiler[] = [
  LLVM,
  {
    family: "rustc",
    names: ["rustc", "rust"],
    repo: "rust-lang/rust",
    tracker: "https://github.com/rust-lang/rust/issues/new/choose",
    // rustc 1.80.0-nightly (ada5e2c7b 2024-05-31) running on x86_64-unknown-linux-gnu
    banner: /\brustc (\d+\.\d+\.\d+(?:-(?:nightly|beta|dev)(?:\.\d+)?)?)/,
    isTrunk: (version) => /nightly|dev/.test(version),
    // /rustc/HASH/compiler/rustc_middle/src/ty/mod.rs
    sourcePath: /(?:^|\/)((?:compiler\/rustc_\w+|library\/\w+)\/src\/.+\.rs)$/,
    tag: (version) => version,
    tools: [
      {
        name: "rustc",
        libraries: /^(?:lib)?rustc_driver/,
        reads: ["rust"],
        explorer: [{ languages: ["rust"], editor: "rust", trunk: "nightly" }],
      },
      { programs: /^(?:rustdoc|clippy-driver)$/, reads: ["rust"] },
    ],
  },
  {
    family: "gcc",
    names: ["gcc", "g++", "gfortran"],
    repo: "gcc-mirror/gcc",
    tracker: "https://gcc.gnu.org/bugs/",
    // gcc version 14.0.1 20240301 (experimental)      gcc (Debian 12.2.0-14) 12.2.0      GNU Fortran (GCC) 14.1.0
    banner:
      /\b(?:(?:gcc|GCC|gfortran|g\+\+) [Vv]ersion:?|(?:gcc|g\+\+|GNU Fortran)(?:-\d+|\.exe)? \([^()]{1,80}(?:\([^()]{1,40}\)[^()]{0,40})?\)) (\d+\.\d+\.\d+)/,
    isTrunk: (version, line) => /^\d+\.0\./.test(version) || line.includes("experimental"),
    // ../../src/gcc/cp/pt.cc
    sourcePath: /^(?:\.\.\/)+(?:[\w.-]+\/)?(gcc\/.+\.(?:cc|c|h))$/,
    tagPrefix: "releases/gcc-",
    // X.Y.1 is a snapshot of the release branch.
    tag: (version) => (version.endsWith(".0") ? `releases/gcc-${version}` : null),
    tools: [
      {
        name: "gcc",
        // g++      arm-none-eabi-gcc      f951
        programs:
          /^(?:(?:[\w.]+-){0,4}(?:gcc|g\+\+|gfortran|gdc|gccgo)|xgcc|xg\+\+|cc1|cc1plus|cc1obj|lto1|f951|gnat1|d21)$/,
        reads: ["c", "fortran"],
        explorer: [
          { languages: ["cpp"], editor: "c++", trunk: "gsnapshot" },
          { languages: ["c"], editor: "c", trunk: "cgsnapshot" },
          { languages: ["fortran"], editor: "fortran", trunk: "gfortransnapshot" },
        ],
      },
    ],
  },
  {
    family: "swift",
    names: ["swift"],
    repo: "swiftlang/swift",
    tracker: "https://github.com/swiftlang/swift/issues/new/choose",
    // Apple Swift version 6.0.3 (swift-6.0.3-RELEASE)
    banner: /\bSwift version (\d+\.\d+(?:\.\d+)?(?:-dev)?)/,
    isTrunk: (version) => version.endsWith("-dev"),
    // On macOS, swift.org's toolchains say "Apple" too. Xcode's say `swiftlang-`.
    upstreamBanner: /\(swift-[\w.-]+-RELEASE\)|-dev\b/,
    tagPrefix: "swift-",
    tag: (version) => `swift-${version}-RELEASE`,
    tools: [{ name: "swift", programs: /^(?:swift|swiftc|swift-frontend)$/, reads: ["swift"] }],
  },
  {
    family: "julia",
    names: ["julia"],
    repo: "JuliaLang/julia",
    tracker: "https://github.com/JuliaLang/julia/issues/new",
    banner: /\b[Jj]ulia [Vv]ersion (\d+\.\d+\.\d+(?:-[\w.]+)?)/,
    isTrunk: (version) => version.includes("DEV"),
    tag: (version) => `v${version}`,
    tools: [{ name: "julia", libraries: /^libjulia/, reads: ["julia"] }],
  },
  {
    family: "zig",
    names: ["zig"],
    repo: "ziglang/zig",
    tracker: "https://codeberg.org/ziglang/zig/issues",
    // Zig Version: 0.14.0-dev.1+0a1b2c3d4
    banner: /\b[Zz]ig [Vv]ersion:? (\d+\.\d+\.\d+(?:-dev\.\d+)?)/,
    isTrunk: (version) => version.includes("-dev"),
    tag: (version) => version,
    tools: [{ name: "zig", reads: ["zig", "c"] }],
  },
  {
    family: "dxc",
    names: ["dxc"],
    repo: "microsoft/DirectXShaderCompiler",
    tracker: "https://github.com/microsoft/DirectXShaderCompiler/issues/new/choose",
    // dxcompiler.dll: 1.7 - 1.7.2308.7 (69e54e290)      libdxcompiler.so: 1.8(dev;4662-416fab6b)
    banner: /\b(?:lib)?dxcompiler\.\w+: (?:\d+\.\d+ - )?(\d+(?:\.\d+){1,3})/,
    isTrunk: (_, line) => /\((?:dev|main)[;,]/.test(line),
    tools: [{ name: "dxc", libraries: /^(?:lib)?dxcompiler/, reads: ["c"] }],
  },
  {
    family: "halide",
    names: ["halide"],
    repo: "halide/Halide",
    tracker: "https://github.com/halide/Halide/issues/new",
    tag: (version) => `v${version}`,
    tools: [{ name: "halide", libraries: /^(?:lib)?Halide\d*(?:\.|$)/, reads: [] }],
  },
  {
    family: "igc",
    names: ["igc"],
    repo: "intel/intel-graphics-compiler",
    tracker: "https://github.com/intel/intel-graphics-compiler/issues/new",
    tools: [
      {
        name: "igc",
        libraries: /^(?:libigc\.|libocloc|igc(?:32|64))/,
        programs: /^(?:igc|ocloc)$/,
        reads: ["c"],
      },
    ],
  },
];
