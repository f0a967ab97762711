const MOST_FLAGS = 40;
const LONGEST_COMMAND = 20_000;
const LONGEST_FLAG = 200;

/** Flags that say nothing of what was compiled, as patterns for how they start. */
const IDLE_FLAGS = [
  // Files, macros, warnings and debug information.
  "[oScgxvw]$|[IDUWLM]|i(?:system|quote|nclude|sysroot)|g(?:dwarf|line|gdb|\\d|cc-)|.*[/\\\\]",
  // What build systems and Compiler Explorer add to every command.
  "mllvm$|pipe$|pthread$|fPI[CE]$|f(?:no-)?(?:crash-diag|color-diag|diagnostics-|verbose-asm)|x86-asm-syntax|disable-output",
  // What Clang's driver adds to every -cc1 command.
  "cc1$|triple$|emit-obj|dumpdir|disable-(?:free|llvm-verifier)|clear-ast|discard-value|main-file-name|pic-|target-|tune-cpu",
  "debug(?:ger|-info)-|dwarf-version|resource-dir|internal-|dependency-file|sys-header-deps|vectorize-(?:loops|slp)$",
  "m(?:relocation-model|frame-pointer|constructor-aliases|relax-all|unwind-tables)|f(?:cxx-)?exceptions|stack-protector",
  "f(?:math-errno|fp-contract=on|no-rounding-math|unwind-tables|deprecated-macro|error-limit|gnuc-version|skip-odr|addrsig)",
  "f(?:message-length|no-implicit-modules)",
];
const IDLE_FLAG = new RegExp(`^-(?:${IDLE_FLAGS.join("|")})`);
/** `-march=native` becomes a hundred of these, and a feature that is off reads like a flag. */
const TARGET_FEATURE = /(?:-Xclang )?-target-feature (?:-Xclang )?\S+/g;

/** The flags of a command that may bear on a crash, each with one dash. */
export function tellingFlags(command: string | null): string[] {
  const flags = (command ?? "")
    .slice(0, LONGEST_COMMAND)
    .replaceAll(/["']/g, "")
    .replaceAll(TARGET_FEATURE, "")
    .split(/\s+/)
    .filter((word) => /^--?\w/.test(word))
    .map((word) => word.replace(/^--/, "-").slice(0, LONGEST_FLAG))
    .filter((flag) => !IDLE_FLAG.test(flag));
  return [...new Set(flags)].slice(0, MOST_FLAGS);
}
