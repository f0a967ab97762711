import type { LanguageInput } from "shiki/core";
import { mlirGrammar } from "./mlir-grammar";

/** Each is loaded when it is first needed. */
const GRAMMARS: Record<string, LanguageInput> = {
  asm: () => import("shiki/langs/asm.mjs"),
  c: () => import("shiki/langs/c.mjs"),
  cpp: () => import("shiki/langs/cpp.mjs"),
  diff: () => import("shiki/langs/diff.mjs"),
  "fortran-free-form": () => import("shiki/langs/fortran-free-form.mjs"),
  hlsl: () => import("shiki/langs/hlsl.mjs"),
  julia: () => import("shiki/langs/julia.mjs"),
  llvm: () => import("shiki/langs/llvm.mjs"),
  mlir: mlirGrammar,
  "objective-c": () => import("shiki/langs/objective-c.mjs"),
  python: () => import("shiki/langs/python.mjs"),
  rust: () => import("shiki/langs/rust.mjs"),
  shellscript: () => import("shiki/langs/shellscript.mjs"),
  swift: () => import("shiki/langs/swift.mjs"),
  zig: () => import("shiki/langs/zig.mjs"),
};

/** Languages with no grammar of their own, or with another name for it. */
const STAND_INS: Record<string, string> = {
  cuda: "cpp",
  fortran: "fortran-free-form",
  hip: "cpp",
  mir: "llvm",
  "objective-cpp": "cpp",
  opencl: "c",
  shell: "shellscript",
  sycl: "cpp",
  tablegen: "cpp",
};

export function grammarFor(language: string): { name: string; input: LanguageInput } | null {
  const name = Object.hasOwn(STAND_INS, language) ? STAND_INS[language] : language;
  const input = name && Object.hasOwn(GRAMMARS, name) && GRAMMARS[name];
  return name && input ? { name, input } : null;
}
