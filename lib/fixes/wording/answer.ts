import { parseVersion } from "@/lib/compilers";
import type { Answer } from "@/lib/contract/links";
import type { Build } from "@/lib/crash";
import { isPlaced } from "../history/backports";
import { shortRef } from "../refs";
import { type UserBuild, type Doubt, isOwnFamily, judgeBuild } from "../status/judge-build";
import type { HeldFix } from "../types";
import { capitalized, whereFixed } from "./word-fix";
import { confirmedFixes, type FixStatus } from "../status/fix-status";
import { wordStatus } from "./word-status";

type Wording = Pick<Answer, "outcome" | "fix" | "asksForBuild"> & { words: string };

const nameOf = ({ version, revision }: Build): string => version ?? (revision ? shortRef(revision) : "trunk");

const DOUBTS: Record<Doubt, (build: Build, fix: HeldFix) => string> = {
  "no-version": () => "give your version or commit to learn whether your build has it",
  vendor: ({ vendor }) => `${vendor} numbers its own builds, so the version cannot tell whether yours has it`,
  "other-project": (_, { change }) =>
    `your log does not tell which version of ${change.repo ?? "that project"} you have`,
  "no-history": (_, { change, history }) =>
    history
      ? `the imported history lacks that fix, so there is no telling which builds have it`
      : `which builds have it cannot be told until a clone of ${change.repo ?? "its repository"} is imported`,
  "unknown-revision": (build) =>
    `${nameOf(build)} is not in the imported history, so there is no telling whether it has the fix`,
  trunk: (build) =>
    `yours is a trunk build${build.version ? ` (${build.version})` : ""}, and ${build.revision ? "its commit is not in the imported history, so there is no telling" : "only its commit can tell"} whether it has the fix`,
  "near-date": () => "your build is of about that date, so only its commit can tell whether it has the fix",
  "near-branch": () => "that is too near the day your release branched to tell without a clone",
  "past-calendar": () => "your release is newer than the release calendar, so only a clone can tell",
  "backport-release-unknown": () => "which release has the backport cannot be told without a clone",
  inexact: (build) => `"${nameOf(build)}" is not exact enough to tell whether your build has it`,
  "unknown-version": (build) =>
    `no release ${nameOf(build)} is in the imported history, so there is no telling whether it has the fix`,
};

/** `asked` is null when what was stated is neither a version nor a commit. */
function wordFixed(fixes: HeldFix[], asked: UserBuild | null): Wording | null {
  const judged = fixes.map((fix) => ({
    fix,
    judgement: asked ? judgeBuild(fix, asked) : ("no-version" as const),
  }));
  // A build needs every fix, so the one that it is furthest from having is the one to speak of.
  const worst =
    judged.findLast(({ judgement }) => judgement === "lacks") ??
    judged.find(({ judgement }) => judgement !== "has") ??
    judged[0];
  if (!worst) return null;
  const { fix, judgement } = worst;
  const { ref, repo } = fix.change;
  const fixed = (where: string): string =>
    `fixed ${where}${repo && !isOwnFamily("llvm", fix) && where.startsWith("in ") ? ` of ${repo}` : ""}`;
  if (!asked) {
    const words = `${fixed(whereFixed(fix))}; what you gave as your build is neither a version nor a commit`;
    return { outcome: "cannot-tell", fix: ref, asksForBuild: true, words };
  }
  const { build } = asked;
  if (judgement === "has") {
    return {
      outcome: "has-fix",
      fix: ref,
      asksForBuild: false,
      words: "your build should have this fix: it may be a new bug",
    };
  }
  if (judgement === "lacks") {
    const byRevision = build.revision && repo && asked.placeIn(repo) ? shortRef(build.revision) : null;
    const where = whereFixed(fix, byRevision || build.isTrunk ? null : parseVersion(build.version ?? ""));
    const yours = byRevision ? `your build, ${byRevision}, lacks the fix` : `you have ${nameOf(build)}`;
    return { outcome: "lacks-fix", fix: ref, asksForBuild: false, words: `${fixed(where)}; ${yours}` };
  }
  const canTell =
    isPlaced(fix.change) || fix.change.told.some(({ state, release }) => state === "landed" && release);
  const doubt =
    !canTell && judgement === "other-project"
      ? "no-history"
      : canTell && !build.version && judgement === "no-history"
        ? "no-version"
        : judgement;
  const words = `${fixed(whereFixed(fix))}; ${DOUBTS[doubt](build, fix)}`;
  return { outcome: "cannot-tell", fix: ref, asksForBuild: canTell, words };
}

/** One sentence on what a match means for the person who pasted the log. */
export function answer(fixStatus: FixStatus, isSure: boolean, asked: UserBuild | null): Answer {
  const { key, status, workaround } = fixStatus;
  const { words, ...rest } = (status === "fixed" ? wordFixed(confirmedFixes(fixStatus), asked) : null) ?? {
    outcome: "no-fix" as const,
    fix: null,
    asksForBuild: false,
    words: wordStatus(fixStatus),
  };
  const known = rest.outcome === "no-fix" ? `Known as ${key}: ${words}` : capitalized(words);
  return {
    ...rest,
    sentence: `${isSure ? known : `If this is ${key}, as seems likely: ${words}`}.`,
    report: key,
    workaround,
  };
}
