import {
  KEPT,
  LEAVES_THE_FOLDER,
  meaningByName,
  meaningByValue,
  NAMES_A_PLACE,
  withValueAsFlag,
} from "./common-flags";
import { LLVM_FLAGS } from "./llvm";
import { valueCountIn } from "./option-tables";
import type { FlagMeaning, FlagStyle } from "./types";

/** rustc reads -OClinker=sh as -O -C linker=sh. */
const CLUSTER = /^-[OghvV]+[^OghvV]/;
const STARTS_CODE = /^(?:linker|link-args?|pre-link-args?|codegen-backend|llvm-plugins|dlltool)\b/;
/** Any crate may be a procedural macro or bring one with it, and the compiler runs those. */
const FINDS_CRATES = /^-L|^--(?:extern|sysroot)(?:=|$)/;
/** With no file, as in `--extern proc_macro`, it is one of the compiler's own. */
const OWN_CRATE = /^--extern[= ][\w:]+$/;
/** Cargo adds these. */
const NEEDLESS =
  /^--(?:error-format|json|color|diagnostic-width|check-cfg|print|explain|verbose|remap-path-\w+)(?:=|$)|^-[lV]/;

/** Of what follows -C or -Z. */
function meaningOfOption(option: string): FlagMeaning {
  const [name = "", value = ""] = option.replaceAll("_", "-").split(/=(.*)/s);
  if (STARTS_CODE.test(name)) return { role: "loads-code" };
  if (/^profile-(?:sample-)?use$/.test(name)) return { role: "reads", path: option.split(/=(.*)/s)[1] };
  if (name === "incremental" || NAMES_A_PLACE.test(name) || LEAVES_THE_FOLDER.test(option))
    return { role: "writes" };
  const forLlvm = name === "llvm-args" ? value.split(/\s+/) : [];
  return forLlvm.every((flag) => LLVM_FLAGS.meaningOf([flag]).role === "kept")
    ? KEPT
    : { role: "loads-code" };
}

function meaningOf(words: string[]): FlagMeaning {
  const [flag = ""] = words;
  if (CLUSTER.test(flag)) return { role: "loads-code" };
  if (NEEDLESS.test(flag)) return { role: "needless" };
  if (flag.startsWith("-o")) return { role: "writes" };
  const line = words.join(" ");
  if (OWN_CRATE.test(line)) return { role: "reads", isOptional: true };
  if (FINDS_CRATES.test(flag)) return { role: "loads-code", isOptional: true };
  const option = /^(?:-[CZ]|--codegen)[= ]?(.*)/s.exec(line)?.[1];
  if (option) return meaningOfOption(option);
  // -F forbids a lint.
  return (flag === "-F" ? null : meaningByName(words)) ?? meaningByValue(words);
}

const countInHelp = valueCountIn("rustc");

export const RUSTC_FLAGS: FlagStyle = {
  // A release's help leaves -Z out.
  valueCount: (flag) => (flag === "-Z" ? 1 : countInHelp(flag)),
  meaningOf: withValueAsFlag(meaningOf),
};
