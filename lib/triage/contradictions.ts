import {
  branchNumbers,
  isReleaseBranch,
  isReleaseTag,
  parseVersion,
  startsWithNumbers,
} from "@/lib/compilers";
import type { Transaction } from "@/lib/db/client";
import type { Action } from "@/lib/model/decisions";
import { CrashdexError } from "@/lib/model/errors";
import { slugOf } from "@/lib/model/keys";
import { loadEffects } from "@/lib/store/active-decisions";
import { groupMembers, lookUpReports } from "./find-report";
import { isSameCommit } from "./read-ref";

const USUAL_NAMES = { branchPattern: null, tagPattern: null };

const invalid = (message: string): CrashdexError => new CrashdexError("invalid-input", message);

/** Grouping never unites separated reports, so such a join would be logged and do nothing, or push one out. */
async function refuseJoinOfSeparated(tx: Transaction, keys: string[], isMerge: boolean): Promise<void> {
  const [left, right] = await lookUpReports(tx, keys);
  if (!left || !right) return;
  const lefts = (await groupMembers(tx, left)).map(({ slug }) => slug);
  const rights = new Set((await groupMembers(tx, right)).map(({ slug }) => slug));
  const effects = await loadEffects(tx, lefts);
  // Whoever merges the very reports that were separated means to take that back.
  if (isMerge && effects.on(left.slug).separatedFrom.has(right.slug)) return;
  for (const slug of lefts) {
    const [other, actor] = [...effects.on(slug).separatedFrom].find(([each]) => rights.has(each)) ?? [];
    if (other)
      throw new CrashdexError(
        "conflict",
        `${actor} marked ${slug} and ${other} as different bugs. Undo that first.`,
      );
  }
}

/** Duplicates that form a circle have no original. */
async function refuseCircle(tx: Transaction, duplicate: string, original: string): Promise<void> {
  const circle = await tx.$queryRaw<unknown[]>`
    WITH RECURSIVE originals(slug) AS (
      SELECT ${slugOf(original)}::text
      UNION SELECT "targetSlug" FROM "Link" JOIN originals USING (slug) WHERE kind = 'duplicate-of' AND status = 'confirmed')
    SELECT slug FROM originals WHERE slug = ${slugOf(duplicate)}`;
  if (circle.length > 0)
    throw invalid(
      `${original} is already a duplicate of ${duplicate}. To turn that round, reject its link first.`,
    );
}

async function refuseBadBackport(
  tx: Transaction,
  { report, fix, ref, branch, release }: Extract<Action, { kind: "tag-backport" }>,
): Promise<void> {
  if (await isSameCommit(tx, report, ref, fix))
    throw invalid(
      `${ref} is the fix itself. Name the commit or pull request that copied it to a release branch.`,
    );
  const namings = [USUAL_NAMES, ...(await tx.repository.findMany())];
  if (branch && !parseVersion(branch) && !namings.some((names) => isReleaseBranch(branch, names)))
    throw invalid(`"${branch}" is no release branch. Give one such as release/19.x, or leave it blank.`);
  if (!release) return;
  if (!namings.some((names) => isReleaseTag(release, names)))
    throw invalid(`"${release}" is no release. Give a version such as 19.1.3, or leave it blank.`);
  const line = branch && isReleaseBranch(branch, USUAL_NAMES) ? branchNumbers(branch) : null;
  if (line && !startsWithNumbers(parseVersion(release)?.numbers ?? line, line))
    throw invalid(`${release} is not a release of ${branch}.`);
}

/** Refuses an action that cannot be true, or could not take effect. */
export async function refuseContradictions(tx: Transaction, action: Action): Promise<void> {
  const others =
    "others" in action
      ? action.others
      : "other" in action
        ? [action.other]
        : "target" in action
          ? [action.target]
          : [];
  if (others.map(slugOf).includes(slugOf(action.report)))
    throw invalid(`That is ${action.report} itself. Name another report.`);
  if (action.kind === "merge") await refuseJoinOfSeparated(tx, [action.report, action.other], true);
  if (action.kind === "tag-backport") await refuseBadBackport(tx, action);
  if (action.kind === "confirm-link" && action.link === "duplicate-of") {
    await refuseCircle(tx, action.report, action.target);
    await refuseJoinOfSeparated(tx, [action.report, action.target], false);
  }
}
