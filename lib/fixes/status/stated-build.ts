import { type Build, readStatedBuild, UNKNOWN_BUILD } from "@/lib/crash";
import { findRefs, isHash } from "../refs";

// 19.1.3, llvmorg-19.1.0-rc1, v14.0.11, clang-19, LLVM 22.0.0git, Apple clang 15.0.0
const VERSION =
  /^(?:([a-z]+) )??(?:(?:clang|flang|llvm|llvmorg|mlir|rustc|julia|swift|gcc)[ -]?)?v?(\d{1,4}(?:\.\d{1,4}){0,3})(?:\.x)?(git|svn|-?rc\d+|-\d{1,3}|-(?:dev|nightly))?$/i;
const VENDOR = /\b(?:apple|xcode|android|ndk|amd|rocm|intel|ibm|arm|fuchsia|nvidia)\b/i;
// llvmorg-20-init-1234-g0a1b2c3d, as `git describe` prints it
const DESCRIBED = /-\d+-g([0-9a-f]{7,40})(?:-dirty)?$/;

/** A build as someone gives it: a version, a commit, or the whole line that `--version` prints. */
export function readBuild(stated: string): Build | null {
  const text = stated.trim().slice(0, 500);
  const linked = /^https?:/.test(text) ? findRefs(text, null)[0]?.ref : undefined;
  const revision = DESCRIBED.exec(text)?.[1] ?? linked ?? text.toLowerCase();
  if (isHash(revision)) return { ...UNKNOWN_BUILD, revision };
  if (/^(?:trunk|main|head|tot)$/i.test(text)) return { ...UNKNOWN_BUILD, isTrunk: true };
  const vendor = VENDOR.exec(text)?.[0] ?? null;
  const [, , numbers, suffix = ""] = VERSION.exec(text) ?? [];
  if (numbers)
    return {
      version: numbers + suffix,
      isTrunk: /git|svn|dev|nightly/i.test(suffix),
      revision: null,
      vendor,
    };
  return readStatedBuild(text.split("\n")[0] ?? "")?.build ?? (vendor ? { ...UNKNOWN_BUILD, vendor } : null);
}
