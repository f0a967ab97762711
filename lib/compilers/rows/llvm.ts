import { LLVM_PROJECT } from "../projects/llvm";
import type { Compiler, ExplorerBuilds } from "../types";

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
  project: LLVM_PROJECT,
  // Debian clang version 19.1.7 (3)      LLVM version 22.0.0git      LLD 18.1.3 (compatible with GNU linkers)
  banner:
    /(?:\b(?:[Cc]langd?|[Ff]lang(?:-new)?|LLVM|llvm|clang-format|clang-tidy|clang-cl|clang\+\+) [Vv]ersion:?|^(?:\w+ )?LLD) +(\d+\.\d+(?:\.\d+)?(?:git|svn|-?rc\d)?)/,
  isTrunk: isLlvmTrunk,
  vendors: [
    {
      name: "Apple",
      banner: /\b(?:Apple|Xcode)\b|github\.com[/:](?:apple|swiftlang)\//,
      path: /Xcode[\w.-]{0,40}\.app|CommandLineTools|developer\.apple\.com/,
    },
    {
      name: "Android",
      banner: /\b(?:Android|NDK)\b|android\.googlesource\.com/,
      path: /toolchains[/\\]+llvm[/\\]+prebuilt|prebuilts[\w-]{0,20}\/clang\/host|android[-/]ndk/,
    },
    {
      name: "AMD",
      banner: /\b(?:AMD|ROCm|RadeonOpenCompute|AOMP|AOCC)(?:\b|_)/,
      path: /(?:[/\\]_?|\w{32}-)(?:rocm|ROCm|aocc|aomp)[\w.-]{0,40}[/\\]|libamd_comgr/,
    },
    {
      name: "Intel",
      banner: /\bIntel\b|github\.com[/:]intel\//,
      path: /[/\\]one(?:api|API)[/\\]|github\.com\/intel\/llvm|software\.intel\.com/,
    },
    { name: "IBM", banner: /\bIBM\b/, path: /\/openxl[CF]\//i },
    { name: "Arm", banner: /\bArm\b/, path: /arm-linux-compiler|[/\\]armclang/ },
    { name: "Qualcomm", banner: /\b(?:Snapdragon|QuIC)\b/, path: /HEXAGON_Tools/ },
    { name: "OpenHarmony", banner: /\bOHOS\b/, path: /openharmony[/\\]native[/\\]/i },
    { name: "Espressif", banner: /\b[Ee]spressif\b/, path: /[/\\]esp-clang[/\\]/ },
    { name: "NVIDIA", path: /\/nvidia\/hpc_sdk\// },
  ],
  versionedPaths: [
    // /opt/compiler-explorer/clang-assertions-20.1.0/      /opt/homebrew/Cellar/llvm/19.1.7/      clang+llvm-17.0.6-x86_64
    /(?:compiler-explorer\/(?:clang|llvm|mlir)(?:-assertions)?-|Cellar\/llvm(?:@\d+)?\/|clang\+llvm-)(\d+\.\d+\.\d+)/,
    // Nix, Guix and Spack: /nix/store/HASH-clang-19.1.7/      /llvm-17.0.6-HASH/
    /\/store\/\w{32}-(?:clang|flang|llvm|lld|mlir)(?:-[a-z]+)?-(\d+\.\d+\.\d+(?:-rc\d)?)(?!-unstable)|\/llvm-(\d+\.\d+\.\d+)-\w{32}\//,
    // libLLVM.so.19.1      libLLVMCore.so.14git      libclang-cpp.so.22.0git
    // Many packages have kept the name libclang.so.13 for later versions.
    /\blib(?!clang(?:-\d+)?\.so\.13)(?:LLVM|clang|MLIR)[\w-]{0,60}\.so\.([1-9]\d(?:\.\d)?(?:git)?)(?!\d)/,
    // libLLVM-15jl.so
    /\blibLLVM-(\d{1,2}(?:\.\d)?(?:git)?)(?!\d)/,
    // /usr/lib/llvm-19/bin/llc      /usr/bin/clang-14
    /\/lib\/llvm[-/]?(\d\d)\/|(?:^|[/\\])(?:clang(?:\+\+)?|flang|opt|llc|mlir-opt)-(\d\d)(?:\.exe)?$/m,
  ],
  trunkPath: /compiler-explorer\/[\w-]{1,60}-trunk/,
  // (++20250301042202+0a1b2c3d4e5f-1~exp1)      21.0.0~pre20250301.g0a1b2c3d      clang-trunk-20250301/
  buildDay: /(?:\+\+|pre|compiler-explorer\/[\w-]{1,60}-trunk-)(20\d\d)(\d\d)(\d\d)/,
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
      explorer: [{ languages: ["fortran"], editor: "fortran", trunk: "flangtrunk" }],
    },
    {
      name: "mlir-opt",
      reads: ["mlir"],
      explorer: [{ languages: ["mlir"], editor: "mlir", trunk: "mliropttrunk" }],
    },
    {
      name: "mlir-translate",
      reads: ["mlir"],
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
    { name: "clang-repl", reads: ["c"], runsInput: true },
    { programs: /^clang-(?:format|query|scan-deps)$/, reads: ["c"] },
    { programs: /^(?:llvm|clang|mlir)-tblgen$/, reads: ["tablegen"] },
    { programs: /^llvm-(?:mc|mca|ml)$/, reads: ["asm"] },
    { name: "lli", reads: ["llvm"], runsInput: true },
    { programs: /^mlir-(?:[a-z]+-)*runner$/, reads: ["mlir"], runsInput: true },
    { programs: /^llvm-(?!project|config)[a-z-]+$/, reads: ["llvm"] },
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
