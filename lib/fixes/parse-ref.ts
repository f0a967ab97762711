import { findRefs, isHash } from "./refs";

// https://github.com/llvm/llvm-project/pull/12/commits/0a1b2c3, on any host
const PULL_REQUEST_URL = /^https?:\/\/[^/]+\/([\w.-]+\/[\w.-]+)\/pull\/(\d{1,9})(?:[/?#]|$)/;

/** The ref of a fix as someone typed or pasted it, or null if the text is not exactly one. */
export function parseFixRef(text: string, project: string | null): string | null {
  const typed = text.trim().replace(/^d(?=\d{4,5}$)/, "D");
  // D123456 is also a hash in capitals, but nobody writes those.
  if (isHash(typed.toLowerCase()) && !/^D\d{1,6}$/.test(typed)) return typed.toLowerCase();
  const [, repo, number] = PULL_REQUEST_URL.exec(typed) ?? [];
  if (repo) return `${repo}#${Number(number)}`;
  const [found] = findRefs(typed, project);
  const isWhole = found?.start === 0 && /^(?:\.patch|\.diff|[/?#]\S*)?$/.test(typed.slice(found.end));
  return isWhole && found.type !== "issue" ? found.ref : null;
}
