/** How a tool spells its flags. Of an `unknown` tool's, only the few in `PLAIN` are kept. */
export type FlagStyle = "driver" | "llvm" | "rustc" | "unknown";

/**
 * What becomes of a flag. One that is `needless` says where to write or search, or how to link or print. One that
 * is `missing` loads code, starts a program or reads a file of the reporter's, so the crash may depend on it.
 */
export type FlagEffect = "kept" | "needless" | "missing";

/** A whole flag, with one dash or two, up to its `=`. */
const named = (...names: string[]): RegExp => new RegExp(`^--?(?:${names.join("|")})(?:=|$)`);

const LOADS_CODE = [
  "load(?:-(?:pass|dialect)-plugin)?|f(?:pass-)?plugin|(?:add-)?plugin|shared-libs|dlopen|extra-\\w+",
  "wrapper|specs|ccc-gcc-name|exec-on-ir-change|run-reproducer|config|[\\w-]+-(?:plugin|tool|distributor)",
  // GCC starts the first as a program, and gives the others' values to a second compiler as flags.
  "fmodule-mapper|fcompare-debug|foffload(?:-options)?",
];
const READS_A_FILE = [
  "include|imacros|include-pch|chain-include|mlink-(?:builtin-bitcode|bitcode-file)|fmodule-(?:map-)?file",
  "fprofile-(?:instr-|sample-)?use|(?:sample-|pgo-test-)?profile-file|irdl-file|ast-merge|extern",
];
const NAMES_A_FOLDER = [
  "[IBFL]|i(?:system|system-after|quote|dirafter|framework|sysroot|prefix|withprefix\\w*|withsysroot|msvc)",
  "internal-[\\w-]+|(?:c|cxx|objc|objcxx|stdlib\\+\\+)-isystem|sysroot|resource-dir|i?vfsoverlay|working-directory",
];
const WRITES = [
  "o|output|out-dir|M[FTQJ]|F[a-z]|dumpdir|dumpbase|aux-info|dependency-(?:file|dot)|serialize-diagnostics",
  "[\\w-]*main-file-name|coverage(?:-\\w+)?-file|split-dwarf-\\w+|fdebug-compilation-dir|dwarf-debug-flags",
];
const LINKS = ["[lzu]|Xlinker|framework|rpath|target-linker-version|stdlib|arch"];

const NEEDED = named(...LOADS_CODE, ...READS_A_FILE);
const NEEDLESS = named(
  ...[...NAMES_A_FOLDER, ...WRITES, ...LINKS],
  // Only a build with assertions knows the first two. The others stop before the crash, or judge the output.
  "debug|debug-only|v|###|version|help|verify|check-prefix(?:es)?|Werror|Wfatal-errors|pedantic-errors",
  "f(?:no-)?(?:color-diagnostics|diagnostics-color|crash-diagnostics)|x86-asm-syntax|fno-verbose-asm",
);
/** Drivers and rustc also take a value with nothing between: -oout.o, -MF.deps, -Iinclude, -lm, -Wl,-s. */
const NEEDLESS_JOINED =
  /^-(?:o(?!bjc-|paque-)|[MIBFL]|l\w+$|Wl,|i(?:system|quote|dirafter|msvc|nclude.)|cxx-isystem|clang:|fuse-ld|-?ld-path)/;

/** Tools have thousands of options, but those that name a place or a program say so in their last word. */
const NAMES_A_PLACE =
  /(?:[-_]|^)(?:files?|file-?name|paths?|dir|directory|output|prefix|toolchain|linker|assembler|summary|export|reproducer|to|\w*list|map|channel-base|filter)$/;
const NUMBER_OR_SWITCH = /^(?:-?[\d.]+|true|false)$/;
/** A value without these can name nothing outside the folder. */
const LEAVES_THE_FOLDER = /[/\\~]|\.\.|^@/;

/** A macro may hold a path, but the flag before it may take the whole word as one. */
const CLIMBS = /[/\\]\.\.(?:[/\\]|$)/;

/** rustc reads -OClinker=sh as -O -C linker=sh. */
const RUSTC_CLUSTER = /^-[OghvV]+[^OghvV]/;
const RUSTC_STARTS_CODE = /^(?:linker|link-args?|pre-link-args?|codegen-backend|llvm-plugins|dlltool)\b/;
const PLAIN = /^-(?:O\w?|[gcS]|D\w+(?:=\w+)?|-?(?:std|offload-arch|target)=[\w.+-]+)$/;

const KEPT_WITH_A_VALUE = [
  "[xDUT]|target|triple|aux-triple|(?:aux-)?target-(?:cpu|feature|abi)|tune-cpu|std|param",
  "mrelocation-model|mthread-model|mfloat-abi|mfpmath|meabi|mregparm|msmall-data-limit|pic-level",
  "stack-protector(?:-buffer-size)?|ferror-limit|fmessage-length|fvisibility|fdiagnostics-format|ftabstop",
  "analyzer-(?:checker|config|output|disable-checker)|exception-model|function-alignment|hlsl-entry",
  "code-completion-at|default-function-attr|backend-option|[CZ]|codegen|edition|crate-(?:type|name)|emit|cfg",
];
const TAKES_A_VALUE = named(
  ...[...LOADS_CODE, ...READS_A_FILE, ...NAMES_A_FOLDER, ...WRITES, ...LINKS, ...KEPT_WITH_A_VALUE],
);
/** These have a value only after `=`. */
const NEVER_TAKES_THE_NEXT = /^--?(?:fprofile-.*|run-reproducer|O\w?|S|f|disable-output)$/;

/** Whether the word after a flag is its value. Any of LLVM's own options may have one there. */
export function takesNextWord(flag: string, style: FlagStyle, isNextBare: boolean): boolean {
  if (flag.includes("=") || NEVER_TAKES_THE_NEXT.test(flag)) return false;
  return TAKES_A_VALUE.test(flag) || (isNextBare && (style === "llvm" || NAMES_A_PLACE.test(flag)));
}

function rustcOptionEffect(option: string): FlagEffect {
  const [name = "", value = ""] = option.replaceAll("_", "-").split(/=(.*)/s);
  if (RUSTC_STARTS_CODE.test(name)) return "missing";
  if (name === "incremental" || NAMES_A_PLACE.test(name) || LEAVES_THE_FOLDER.test(option)) return "needless";
  const forLlvm = name === "llvm-args" ? value.split(/\s+/) : [];
  return forLlvm.every((flag) => effectOf([flag], "llvm") === "kept") ? "kept" : "missing";
}

/** `words` are a flag, and its value if that is a word of its own. */
export function effectOf(words: string[], style: FlagStyle): FlagEffect {
  const [flag = "", next] = words;
  const [name = "", joined] = flag.split(/=(.*)/s);
  const value = next ?? joined;
  if (NEEDED.test(flag) || flag.startsWith("@")) return "missing";
  if (NEEDLESS.test(flag) || (style !== "llvm" && NEEDLESS_JOINED.test(flag))) return "needless";
  if (style === "unknown") return next === undefined && PLAIN.test(flag) ? "kept" : "missing";
  if (style === "driver" && /^-[DU]\w/.test(flag) && !CLIMBS.test(flag)) return "kept";
  if (style === "rustc" && RUSTC_CLUSTER.test(flag)) return "missing";
  const rustcOption = style === "rustc" && /^(?:-[CZ]|--codegen)[= ]?(.*)/s.exec(words.join(" "))?.[1];
  if (rustcOption) return rustcOptionEffect(rustcOption);
  if (value !== undefined && NAMES_A_PLACE.test(name) && !NUMBER_OR_SWITCH.test(value)) return "needless";
  if (words.some((word) => LEAVES_THE_FOLDER.test(word))) return "missing";
  // Should the tool not take it as a value, it is a flag.
  return next?.startsWith("-") ? effectOf([next], style) : "kept";
}
