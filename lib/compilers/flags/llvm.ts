import { KEPT, meaningByName, meaningByValue, withValueAsFlag } from "./common-flags";
import { valueCountIn } from "./option-tables";
import type { FlagMeaning, FlagStyle } from "./types";

/** The options of `llc`, `opt` and the tools that are built like them. Builds with assertions have more. */
export const LLVM_FLAGS: FlagStyle = {
  valueCount: valueCountIn("llvm"),
  hasUnlistedOptions: true,
  meaningOf: withValueAsFlag((words) => meaningByName(words) ?? meaningByValue(words)),
};

// A driver also takes a value with nothing between: -Iinclude, -oout.o, -MF.deps, -lm, -Wl,-s
const SEARCHES_JOINED = /^-(?:[IFL]|i(?:system|quote|dirafter|msvc|sysroot)|cxx-isystem)(.+)/s;
const READS_JOINED = /^-i(?:nclude|macros)(.+)/s;
const WRITES_JOINED = /^-(?:o(?!bjc-|paque-)|M|F[a-z])/;
const NEEDLESS_JOINED = /^-(?:B|l\w+$|Wl,|clang:|fuse-ld|-?ld-path)/;
/** A macro may hold a path, but the flag before it may take the whole word as one. */
const CLIMBS = /[/\\]\.\.(?:[/\\]|$)/;

/** For the drivers of Clang, Flang and GCC. */
export function meaningToDriver(words: string[]): FlagMeaning {
  const [flag = "", next] = words;
  const byName = meaningByName(words);
  if (byName) return byName;
  if (WRITES_JOINED.test(flag)) return { role: "writes" };
  if (flag.startsWith("-J")) return { role: "writes", path: flag.slice("-J".length) };
  if (NEEDLESS_JOINED.test(flag)) return { role: "needless" };
  const [searched, read] = [SEARCHES_JOINED, READS_JOINED].map((joined) => joined.exec(flag)?.[1]);
  if (searched ?? read) return { role: "reads", path: searched ?? read, isOptional: searched !== undefined };
  const isMacro = /^-[DU]\w/.test(flag) || (/^-[DU]$/.test(flag) && /^\w+=/.test(next ?? ""));
  return isMacro && !CLIMBS.test(next ?? flag) ? KEPT : meaningByValue(words);
}

const FORWARDED_LISTS = new Map([
  ["-Wp", "-Xpreprocessor"],
  ["-Wa", "-Xassembler"],
]);
const TO_LLVM = /^--?m(?:llvm|mlir)$/;
const TO_DRIVER = /^-X(?!linker)[\w-]+$|^--?extra-arg(?:-before)?$/;

/** -Xclang=-load and -Wp,-MD,a.d, as a forwarder before each word. */
export function spellOutForwarded(word: string): string[] {
  const [head = "", ...listed] = word.split(",");
  const forwarder = FORWARDED_LISTS.get(head);
  if (forwarder) return listed.flatMap((item) => [forwarder, item]);
  const [name = "", value] = word.split(/=(.*)/s);
  const isJoined = value !== undefined && (TO_LLVM.test(name) || TO_DRIVER.test(name));
  return isJoined && name !== "-Xopenmp-target" ? [name, value] : [word];
}

export const CLANG_FLAGS: FlagStyle = {
  valueCount: valueCountIn("clang"),
  forwardsTo: (flag) => (TO_LLVM.test(flag) ? LLVM_FLAGS : TO_DRIVER.test(flag) ? CC1_FLAGS : undefined),
  spellOut: spellOutForwarded,
  meaningOf: withValueAsFlag(meaningToDriver),
};

/** The front end's flags come and go with each version. */
export const CC1_FLAGS: FlagStyle = { ...CLANG_FLAGS, hasUnlistedOptions: true };

const countInWindows = valueCountIn("clang", "clang-cl");

/** clang-cl and dxc take /O2 for -O2. A path has a second slash or an extension. */
export const windowsFlags = (mode: string): FlagStyle => ({
  ...CLANG_FLAGS,
  valueCount: (flag) => (mode === "dxc" && flag === "-E" ? 1 : countInWindows(flag)),
  spellOut: (word) =>
    spellOutForwarded(/^\/(?:[^/.]*|[A-Z].*|clang:.*)$/s.test(word) ? `-${word.slice(1)}` : word),
});
