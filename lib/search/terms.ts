import { fold } from "./words";

/** Every entry has this term, so that a search made only of negations still starts from the index. */
export const EVERY_REPORT = ":";

// Line, column and value numbers, and offsets: "1234", "0x1c". Issue numbers have five to seven digits.
const NOISY_NUMBER = /^(?:\d{1,4}|\d{8,}|0x[\da-f]{1,4}|0000[\da-f]+)$/;
// "07a3da9fe"
const HASH = /^(?=[a-f]*\d)[\da-f]{8,40}$/;
// "value" and "gettype" in "llvm::value::gettype"
const PAIR = /::(?<!(?<![a-z\d])(?:llvm|clang|mlir|std|detail)::)(?<=([a-z\d]+)::)(?=([a-z\d]+))/g;
const SHORTEST_HASH = 7;
const LONGEST_TERM = 300;

/** The term for a word: a hash's first digits, and nothing for a number that would bloat it. */
export function wordTerm(word: string): string | null {
  // Most words start with a letter that no number or hash does.
  if (word.charAt(0) > "f") return word;
  if (NOISY_NUMBER.test(word)) return null;
  return HASH.test(word) ? word.slice(0, SHORTEST_HASH) : word;
}

/** No word starts with a colon, so the start of a word never matches one of these. */
export function fieldTerm(field: string, value: string): string {
  return `:${field}:${value.replace(/[\s\0]+/g, " ")}`.slice(0, LONGEST_TERM).toWellFormed();
}

/**
 * A term for each `Class::member`. Both words are often common and the pair rare, which checking a phrase in
 * report after report would be slow to learn. What follows a project's own namespace is telling by itself.
 */
export function pairTerms(text: string): string[] {
  if (!text.includes("::")) return [];
  const pairs = new Set(Array.from(fold(text).matchAll(PAIR), ([, scope, member]) => `${scope} ${member}`));
  return [...pairs].map((pair) => fieldTerm("pair", pair));
}

/** The scopes of a qualified name, outermost first. Anonymous namespaces are spelled too many ways to count. */
export function scopesOf(name: string): string[] {
  return fold(name)
    .replace(/\(anonymous namespace\)|`anonymous namespace'|\{anonymous\}/g, "")
    .split("::")
    .map((scope) => scope.trim())
    .filter(Boolean);
}

/** Innermost first, so that `run`, `DSEPass::run` and `llvm::DSEPass::run` are all starts of one term. */
export const frameKey = (scopes: string[]): string => `${scopes.toReversed().join("::")}::`;

/** "instcombine" for `InstCombinePass`, `llvm::InstCombinePass` and `instcombine<max-iterations=1>`. */
export function passKey(pass: string): string {
  const name = scopesOf(pass.split("<", 1)[0] || pass).at(-1) ?? "";
  return name.replace(/[^\p{L}\p{N}]/gu, "").replace(/(?<=.)pass$/, "");
}

/** "22.0.0.git." for 22.0.0git. The last dot keeps 1 from being a start of 19. */
export function versionKey(version: string): string {
  const parts = fold(version.replace(/^(?:llvmorg-|v(?=\d))/i, "")).match(/\d+|[a-z]+/g) ?? [];
  return `${parts.filter((part) => part !== "x").join(".")}.`;
}

const LANGUAGE_ALIASES = new Map([
  ["c++", "cpp"],
  ["cxx", "cpp"],
  ["ir", "llvm"],
  ["ll", "llvm"],
  ["llvm-ir", "llvm"],
  ["fortran-free-form", "fortran"],
]);

export const languageKey = (language: string): string =>
  LANGUAGE_ALIASES.get(fold(language)) ?? fold(language);

const TARGET_ALIASES = new Map([
  ["x86-64", "x86_64"],
  ["amd64", "x86_64"],
  ["x64", "x86_64"],
  ["arm64", "aarch64"],
  ["risc-v", "riscv"],
  ["ppc", "powerpc"],
  ["wasm", "webassembly"],
]);

export const targetKey = (target: string): string => TARGET_ALIASES.get(fold(target)) ?? fold(target);
