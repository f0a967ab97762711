import { slugOf } from "@/lib/model/keys";
import { isHash, isKey } from "./refs";

/** A token is what a ref is indexed under. Every spelling of one hash has the same. */
export function tokenOf(ref: string): string {
  return isHash(ref) ? ref.slice(0, 7) : isKey(ref) ? slugOf(ref) : ref;
}

/** News that the refs of a repository moved, which matters to commits that are not on its main branch. */
export const refsMovedToken = (repo: string): string => `refs-moved ${repo}`;

/** News that any commit of a repository may now be on another branch. */
export const rewrittenToken = (repo: string): string => `rewritten ${repo}`;
