import type { BackportMethod } from "@/lib/contract/links";
import type { MessageFacts } from "../read/commit-message";
import { isHash } from "../refs";
import type { KnownCommit } from "../types";
import { type CommitPool, NOT_IMPORTED } from "./commit-pool";

/** How a commit follows from an earlier one. */
export type Tie = {
  to: KnownCommit;
  kind: "copies" | "reverts" | "reapplies";
  method: BackportMethod | null;
};

const isRevert = (commit: KnownCommit): boolean => commit.facts.action === "revert";

function findAll(pool: CommitPool, commit: KnownCommit, refs: string[]): KnownCommit[] {
  const found = refs.flatMap((ref) => pool.find(ref, commit.repo) ?? []);
  return [...new Set(found)].filter((other) => other !== commit && other.repo === commit.repo);
}

function withSameSubject(pool: CommitPool, commit: KnownCommit): KnownCommit[] {
  const { coreToken } = commit.facts;
  return (coreToken ? pool.withToken(coreToken) : []).filter(
    (other) => other !== commit && other.repo === commit.repo,
  );
}

function isEarlier(pool: CommitPool, earlier: KnownCommit, later: KnownCommit): boolean {
  const history = pool.histories.get(later.repo);
  if (history && earlier.place && later.place) return history.contains(later.place, earlier.place);
  return (earlier.date ?? "") <= (later.date ?? "") && pool.locate(earlier).role === "main";
}

const wordsOf = (subject: string): string[] =>
  subject
    .toLowerCase()
    .replace(/\[[^\]]*\]|\S*(?:back-?port|release|cherry|#\d)\S*/g, "")
    .match(/[a-z]\w{3,}/g) ?? [];

/** A number in a subject may be mistyped, or quote the commit that this one only follows up. */
function isPlausibleCopy(copy: MessageFacts, original: MessageFacts): boolean {
  const number = original.names.map((name) => /#\d+$/.exec(name)?.[0]).find(Boolean);
  if (!number || !copy.subject.includes(number)) return true;
  if (!copy.isMarkedBackport && copy.action === "apply" && copy.subject.includes(`${number})"`)) return false;
  const [own, others] = [wordsOf(copy.subject), wordsOf(original.subject)];
  return own.length < 2 || own.some((word) => others.includes(word));
}

/** The originals of a commit that is not on main: by its trailer, else its pull request, else its subject. */
function originals(pool: CommitPool, commit: KnownCommit): Tie[] {
  const ties = (found: KnownCommit[], method: BackportMethod): Tie[] =>
    found.map((to) => ({ to, kind: "copies", method }));
  // What a branch has from before it forked cannot be what it copies.
  const isOriginal = (other: KnownCommit): boolean =>
    pool.locate(other).role === "main" &&
    isRevert(other) === isRevert(commit) &&
    !(commit.place && other.place && isEarlier(pool, other, commit));
  const picked = findAll(pool, commit, commit.facts.picks).filter(
    (other) => pool.locate(other).role !== "other",
  );
  if (picked.some(({ id }) => id !== NOT_IMPORTED)) return ties(picked, "trailer");
  const reviews = commit.facts.names.filter((name) => name.startsWith("D"));
  const numbered = findAll(pool, commit, [...commit.facts.pullRequests, ...reviews]).filter(
    (other) => isOriginal(other) && isPlausibleCopy(commit.facts, other.facts),
  );
  if (numbered.length > 0) return ties(numbered, "pull-request");
  const alike = withSameSubject(pool, commit).filter(isOriginal);
  // Two commits on main with this subject: nothing tells which, unless the second lands the first again.
  const isOne = alike.filter(({ facts }) => facts.action !== "reapply").length <= 1;
  return isOne && alike.length > 0 ? ties(alike.slice(0, 1), "subject") : ties(picked, "trailer");
}

function undoings(pool: CommitPool, commit: KnownCommit): Tie[] {
  const { action, reverts, reapplies, pullRequests } = commit.facts;
  const tie = (to: KnownCommit, kind: Tie["kind"]): Tie => ({ to, kind, method: null });
  // A reapply also says "This reverts commit": of the revert, or by mistake of the original.
  const reverted = findAll(pool, commit, reverts.some(isHash) ? reverts.filter(isHash) : reverts);
  const named = reverted
    .filter(({ id }) => action !== "reapply" || id !== NOT_IMPORTED)
    .map((to) =>
      tie(
        to,
        action === "reapply" && !isRevert(to) && to.facts.reverts.length === 0 ? "reapplies" : "reverts",
      ),
    );
  if (named.length > 0) return named;
  const again = findAll(pool, commit, reapplies).filter((other) => !isRevert(other));
  if (again.length > 0) return again.map((to) => tie(to, "reapplies"));

  const earlier = [
    ...withSameSubject(pool, commit),
    ...(action === "apply" ? [] : findAll(pool, commit, pullRequests)),
  ].filter((other) => isEarlier(pool, other, commit));
  if (action === "revert") {
    return earlier
      .filter((other) => !isRevert(other))
      .slice(-1)
      .map((to) => tie(to, "reverts"));
  }
  // A change often lands again under its old subject, with no word of the revert.
  const last = earlier.at(-1);
  if (last && isRevert(last)) return [tie(last, "reverts")];
  return last && action === "reapply" ? [tie(last, "reapplies")] : [];
}

const known = new WeakMap<KnownCommit, Tie[]>();

export function tiesOf(pool: CommitPool, commit: KnownCommit): Tie[] {
  let ties = known.get(commit);
  if (!ties) {
    const isWhole = !/\bpartial(?:ly)? (?:back-?port|(?:cherry.?)?pick)/i.test(commit.facts.subject);
    const copied = pool.locate(commit).role === "main" || !isWhole ? [] : originals(pool, commit);
    ties = [...copied, ...undoings(pool, commit).filter(({ to }) => !copied.some((tie) => tie.to === to))];
    known.set(commit, ties);
  }
  return ties;
}
