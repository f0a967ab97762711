import type { FlagMeaning } from "./types";

/** A whole flag, with one dash or two, up to its `=`. */
const named = (...names: string[]): RegExp => new RegExp(`^--?(?:${names.join("|")})(?:=|$)`);

const LOADS_CODE = named(
  "load(?:-(?:pass|dialect)-plugin)?|f(?:pass-)?plugin|(?:add-)?plugin|shared-libs|dlopen|extra-\\w+",
  "wrapper|specs|ccc-gcc-name|exec-on-ir-change|run-reproducer|config|[\\w-]+-(?:plugin|tool|distributor)",
  // GCC starts the first as a program, and gives the others' values to a second compiler as flags.
  "fmodule-mapper|fcompare-debug|foffload(?:-options)?",
);
/** A GPU toolkit has headers, but also programs that the driver starts, such as `ptxas`. */
const NAMES_A_TOOLKIT = named("(?:cuda|rocm|hip)-path");
const READS_A_FILE = named(
  "include|imacros|include-pch|chain-include|mlink-(?:builtin-bitcode|bitcode-file)|fmodule-(?:map-)?file",
  "f[\\w-]*profile-(?:[\\w-]+-)?use(?:-path)?|fauto-profile|fprofile-(?:list|remapping-file)|fthinlto-index",
  "(?:sample-|pgo-test-)?profile-file|irdl-file|ast-merge|fsanitize-(?:coverage-)?(?:ignore|black|allow)list",
  "fopenmp-host-ir-file-path|fcuda-include-gpubinary|fembed-offload-object",
);
const SEARCHES = named(
  "[IFL]|i(?:system|system-after|quote|dirafter|framework|sysroot|prefix|withprefix\\w*|withsysroot|msvc|multi\\w+)",
  "internal-[\\w-]+|(?:c|cxx|objc|objcxx|stdlib\\+\\+)-isystem|sysroot|resource-dir|i?vfsoverlay|include-directory",
  "gcc-(?:toolchain|install-dir)|(?:hip-device-lib|fprebuilt-module|fintrinsic-modules)-path",
  "fsanitize-system-(?:ignore|black)list",
);
const WRITES = named(
  "o|output|out-dir|M[FTQJ]|F[a-z]|dump(?:dir|base|base-ext)|aux-info|dependency-(?:file|dot)|serialize-diagnostics",
  "[\\w-]*main-file-name|coverage(?:-\\w+)?-file|split-dwarf-\\w+|fdebug-compilation-dir|dwarf-debug-flags",
);
/** A Fortran compiler writes its modules there, and looks there for those of other files. */
const NAMES_MODULE_FOLDER = named("J|module-dir");
const NEEDLESS = named(
  "[Blzu]|Xlinker|framework|rpath|target-linker-version|working-directory",
  // Only a build with assertions knows the first two. The others stop before the crash, or judge the output.
  "debug|debug-only|v|###|version|help|verify|check-prefix(?:es)?|Werror|Wfatal-errors|pedantic-errors",
  "f(?:no-)?(?:color-diagnostics|diagnostics-color|crash-diagnostics)|x86-asm-syntax|fno-verbose-asm",
);

/** Tools have thousands of options, but those that name a place or a program say so in their last word. */
export const NAMES_A_PLACE =
  /(?:[-_]|^)(?:files?|file-?name|paths?|dir|directory|output|prefix|toolchain|linker|assembler|summary|export|reproducer|to|\w*list|map|channel-base|filter)$/;
const NUMBER_OR_SWITCH = /^(?:-?[\d.]+|true|false)$/;
/** A value without these can name nothing outside the folder. */
export const LEAVES_THE_FOLDER = /[/\\~]|\.\.|^@/;

export const KEPT: FlagMeaning = { role: "kept" };

const valueOf = ([flag = "", next]: string[]): string | undefined => next ?? flag.split(/=(.*)/s)[1];

/** The flags that mean the same in every tool that has them. */
export function meaningByName(words: string[]): FlagMeaning | null {
  const [flag = ""] = words;
  if (LOADS_CODE.test(flag) || flag.startsWith("@")) return { role: "loads-code" };
  if (NAMES_A_TOOLKIT.test(flag)) return { role: "loads-code", isOptional: true };
  if (READS_A_FILE.test(flag)) return { role: "reads", path: valueOf(words) };
  if (SEARCHES.test(flag)) return { role: "reads", path: valueOf(words), isOptional: true };
  if (NAMES_MODULE_FOLDER.test(flag)) return { role: "writes", path: valueOf(words) };
  if (WRITES.test(flag)) return { role: "writes" };
  return NEEDLESS.test(flag) ? { role: "needless" } : null;
}

/** Any other flag is kept, unless its name or its value shows that it reaches outside the folder. */
export function meaningByValue(words: string[]): FlagMeaning {
  const [flag = ""] = words;
  const value = valueOf(words);
  if (value !== undefined && NAMES_A_PLACE.test(flag.split("=")[0] ?? "") && !NUMBER_OR_SWITCH.test(value))
    return { role: "writes" };
  if (words.some((word) => LEAVES_THE_FOLDER.test(word))) return { role: "reads", path: value };
  return KEPT;
}

/** Should a tool not take the word after a flag as its value, that word is a flag. */
export const withValueAsFlag =
  (meaningOf: (words: string[]) => FlagMeaning) =>
  (words: string[]): FlagMeaning =>
    [words, ...words.slice(1).flatMap((word) => (word.startsWith("-") ? [[word]] : []))]
      .map(meaningOf)
      .find(({ role }) => role !== "kept") ?? KEPT;
