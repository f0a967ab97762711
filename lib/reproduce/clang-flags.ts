import type { Crash } from "@/lib/crash";
import type { NamedFile } from "./file-names";
import type { Invocation } from "./read-invocation";

const STOPS_BEFORE_LINKING =
  /^-(?:[cSE]|fsyntax-only|-analyze|-precompile|emit-ast|cc1(?:as)?|fc1|-driver-mode=(?:dxc|cpp))$/;
const NAMES_A_TARGET = /^-(?:-?target|triple|arch$|cc1|-driver-mode=(?:cl|dxc))/;
const SYSTEM_HEADER =
  /^\s*#\s*(?:include|import)\s*<(?!std(?:int|def|bool|arg)\.h|\w*intrin\.h|(?:arm|riscv)_)/m;

/** What the driver adds to every `-cc1` line. It differs between versions, and other versions refuse it. */
const DRIVER_ADDED =
  /^-(?:disable-free|clear-ast-before-backend|fskip-odr-check-in-gmf|fdefine-target-os-macros|faddrsig|fdwarf2-cfi-asm|masm-verbose|mdisable-fp-elim|munwind-tables|fuse-init-array|dwarf-column-info|fdiagnostics-show-option|-?mrelax-relocations|enable-tlsdesc|fbuiltin-headers-in-system-modules|(?:complex-range|target-sdk-version|fmessage-length)=.*)$/;

/** `-cc1` flags for Clang's driver, which hands on what follows `-Xclang`. */
export function forDriver(cc1Flags: string[]): string[] {
  return cc1Flags.flatMap((flag, index) => {
    if (/^-(?:cc1|triple|emit-obj)$/.test(flag)) return [];
    if (cc1Flags[index - 1] === "-triple" || flag.startsWith("-triple="))
      return `--target=${flag.replace("-triple=", "")}`;
    return flag === "-x" || cc1Flags[index - 1] === "-x" || /^-(?:std=|O|S$)/.test(flag)
      ? flag
      : ["-Xclang", flag];
  });
}

/** The target that the reporter's Clang had by default, where that is not the usual one. */
function defaultTarget(program: string, crash: Crash | null): string | null {
  const target = /^(\w+-[\w.-]+)-clang/.exec(program)?.[1] ?? crash?.target ?? "";
  return /^\w+-[\w.-]+$/.test(target) && !/^x86_64-.*linux/.test(target) ? target : null;
}

/** A driver's flags, made to compile for the reporter's target and to stop before linking. */
export function completeDriverFlags(
  { program, tool, args }: Invocation,
  files: NamedFile[],
  crash: Crash | null,
): string[] {
  if (!/^(?:clang|flang|gcc)$/.test(tool)) return args;
  // Only the driver finds the system's headers, and only for this machine's target.
  const needsHeaders = files.some(({ text }) => SYSTEM_HEADER.test(text));
  const own = args.includes("-cc1") ? args.filter((arg) => !DRIVER_ADDED.test(arg)) : args;
  const flags = (own.includes("-cc1") && needsHeaders ? forDriver(own) : own).filter((arg) => arg !== "--");
  const has = (pattern: RegExp): boolean => flags.some((flag) => pattern.test(flag));
  const isPlainClang = tool === "clang" && !/-(?:cl|dxc)$/.test(program);
  const target = isPlainClang && !needsHeaders && !has(NAMES_A_TARGET) && defaultTarget(program, crash);
  return [
    ...(target ? [`--target=${target}`] : []),
    ...flags,
    ...(files.length > 1 ? ["-I."] : []),
    ...(has(STOPS_BEFORE_LINKING) || program.endsWith("-dxc") ? [] : ["-c"]),
  ];
}
