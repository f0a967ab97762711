import { keyFromUrl, parseIssueKey } from "@/lib/model/keys";

/** A query that names one thing. A bare number may also be the start of a hash. */
export type Jump = { key?: string; number?: number; hash?: string };

// "07a3da9fe", "https://github.com/llvm/llvm-project/commit/07a3da9fe"
const COMMIT = /^(?:https?:\/\/\S+\/commits?\/)?([\da-f]{7,40})(?:[?#/]\S*)?$/i;
// "12345", "#12345", "GH12345"
const NUMBER = /^(?:#|gh-?)?(\d{1,9})$/i;
// "https://bugs.llvm.org/show_bug.cgi?id=123"
const BUGZILLA_URL = /^https?:\/\/([^/\s]+)\/(?:\S*\/)?show_bug\.cgi\?id=(\d+)\S*$/;

export function readJump(query: string): Jump {
  const text = query.trim();
  const [, host, bug] = BUGZILLA_URL.exec(text) ?? [];
  const isKey = parseIssueKey(text) !== null || /^(?:bugzilla|mail|local):\S+$/.test(text);
  const number = NUMBER.exec(text)?.[1];
  return {
    key: isKey ? text : host ? `bugzilla:${host}/${bug}` : (keyFromUrl(text) ?? undefined),
    number: number ? Number(number) : undefined,
    hash: COMMIT.exec(text)?.[1]?.toLowerCase(),
  };
}
