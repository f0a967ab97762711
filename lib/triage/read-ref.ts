import { parseFixRef } from "@/lib/fixes";
import { CrashdexError } from "@/lib/model/errors";
import { parseIssueKey } from "@/lib/model/keys";

/** The ref in what someone pasted as a fix for the report `key`. It need not be imported yet. */
export function readRef(text: string, key: string): string {
  const ref = parseFixRef(text, parseIssueKey(key)?.repo ?? null);
  if (ref) return ref;
  throw new CrashdexError(
    "invalid-input",
    `"${text}" names no fix. Give a commit hash, a commit or pull request URL, owner/repo#N or D123456.`,
  );
}
