import { COMPILERS } from "@/lib/compilers/browser";

const SEGMENT = String.raw`[^\s/\\:"'\x60()<>[\],;=]{1,255}`;
// A folder in the middle of a path may have a space in it: C:\Users\First Last\a.c
const SPACED_FOLDER = String.raw`${SEGMENT}(?: (?![-.~])${SEGMENT}){1,2}(?=[/\\])`;
const PATH = new RegExp(
  // After a space or a mark, after a flag as in -I/src, or in a file: address, but not in a web address.
  String.raw`(?<=^|[^\w/\\.:+~-]|(?:^|[\s"',])-[A-Za-z-]{1,20}|file://|[^\s/]{2}:(?!//))` +
    String.raw`(?:[A-Za-z]:|~[\w.-]{0,32}|\.\.)?(?:[/\\]{1,2}(?:(?<=(?:Users|[A-Z]:.{0,200})[/\\])${SPACED_FOLDER}|${SEGMENT})){1,100}`,
  "gm",
);

const SYSTEM = /^\/(?:usr\/(?:local\/)?)?(?:bin|lib(?:32|64|exec)?|include|dev|proc)\/|^\/rustc\//;
// bin/clang, lib/libLLVM.so, include/llvm/ADT/APInt.h, lib/Target/X86/X86GenDAGISel.inc
const IN_BUILD_TREE =
  /\/((?:bin|lib(?:64|exec)?)\/[^/]+|(?:include\/(?:llvm|clang|mlir|flang|c\+\+)|lib\/(?:Target|clang))\/.+|bin|lib|include)$/;
const HOLDS_HOMES = /(?:home|user)s?\d*$/i;
const FILE_NAME = /\.[\w+]{1,5}$|\.so\b|\+0x/;

function cutPath(path: string, tool: string | null): string {
  const parts = path.split(/[/\\]+/);
  const [name = "", parent = ""] = parts.toReversed();
  const normal = parts.join("/");
  // A lone /O2 or \n is no path.
  if (SYSTEM.test(normal) || (parts.length === 2 && parts[0] === "" && name !== "root")) return path;
  if (path.startsWith("\\") && !path.startsWith("\\\\")) return path;
  const inSources = COMPILERS.map(({ sourcePath }) => sourcePath?.exec(normal)?.[1]).find(Boolean);
  // A folder's name may be a person's.
  const isFile = (FILE_NAME.test(name) || name === tool) && !HOLDS_HOMES.test(parent);
  return inSources ?? IN_BUILD_TREE.exec(normal)?.[1] ?? (isFile ? name : ".");
}

/**
 * Cuts every path down to its part inside a source or build tree, or else to its file's name. Home folders are
 * in too many places to be looked for.
 */
export function cutPaths(text: string, tool: string | null): string {
  return text.replaceAll(PATH, (path) => cutPath(path, tool));
}
