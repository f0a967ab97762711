import type { Answer } from "@/lib/contract/links";
import type { HeldFix } from "@/lib/history";
import { covers } from "./axis";
import { toFixEvidence } from "./evidence/from-changes";
import { gatherEvidence } from "./evidence/gather-evidence";
import { placeInCommit, placeOnDay } from "./evidence/place-change";
import type { ReleaseEvidence } from "./evidence/types";
import { confirmedFixes, type FixStatus, tellingStatus } from "./fix-status";
import { landingOf } from "./landing";
import { locateBuild, type Location, UNKNOWN_USER_BUILD, type UserBuild } from "./locate-build";
import { type Project, projectOfBug } from "./project";
import { type BuildState, crashesDespiteFix, stateOf } from "./state-of";
import { testedEnd } from "./tested-span";

/** A bug with all that is known of its builds. */
export type Bug = { status: FixStatus; project: Project; evidence: ReleaseEvidence[] };

/** What is known of a bug for one build, before it is put into words. */
export type Finding = Bug & {
  asked: UserBuild;
  location: Location;
  state: BuildState;
  outcome: Answer["outcome"];
  /** The confirmed fix that the build is furthest from having, and all those that it may lack. */
  fix: HeldFix | null;
  missing: HeldFix[];
};

export function bugOf(status: FixStatus, project = projectOfBug(status)): Bug {
  return { status, project, evidence: gatherEvidence(project, status) };
}

/** What the build's own commit, or else its day on main, tells of each fix. */
function ownEvidence(
  { status, evidence }: Bug,
  { build, placeIn }: UserBuild,
  location: Location,
): ReleaseEvidence[] {
  const isOfMain =
    location.isMain || location.unplaced === "no-version" || location.unplaced === "unknown-revision";
  return confirmedFixes(status).flatMap((fix) => {
    const { ref, repo } = fix.change;
    const isKnown = evidence.some(
      (entry) => entry.fix === ref && entry.weight === "firm" && covers(entry.span, location.span),
    );
    const stretch =
      placeInCommit(fix, repo === null ? null : placeIn(repo), build.revision) ??
      (build.day && isOfMain && !isKnown ? placeOnDay(landingOf(fix.change), build.day) : null);
    return stretch ? toFixEvidence(ref, stretch) : [];
  });
}

function outcomeOf({ status, evidence }: Bug, state: BuildState): Answer["outcome"] {
  const { because, against, besides } = state;
  if (state.state === "fixed") return "has-fix";
  // A release that stopped crashing though it lacks the fix may have a backport that nobody told of.
  const mayBeBackported = state.need === "agreement" && because.some(({ says }) => says === "lacks-fix");
  if (state.lacks.length > 0) return mayBeBackported ? "cannot-tell" : "lacks-fix";
  const ending = tellingStatus(status).status;
  const hasEnded = ending === "fixed" || (ending !== "still-crashes" && testedEnd(evidence) !== null);
  const isUndisputed =
    state.state === "affected" && against.length === 0 && crashesDespiteFix(evidence).length === 0;
  if (hasEnded && isUndisputed) return "lacks-fix";
  // "Gone on trunk" does not say since when, so it claims nothing of older builds.
  const isSaidGone = [...besides, ...against].some(
    ({ says, source }) => says === "has-fix" && source.kind === "words",
  );
  return hasEnded || ending === "reported-fixed" || isSaidGone ? "cannot-tell" : "no-fix";
}

export function findingOf(bug: Bug, asked = UNKNOWN_USER_BUILD): Finding {
  const location = locateBuild(bug.project, asked);
  const state = stateOf(bug.evidence, { ...location, own: ownEvidence(bug, asked, location) });
  const fixes = confirmedFixes(bug.status);
  const missing = fixes.filter(({ change }) => !state.has.includes(change.ref));
  const fix =
    missing.findLast(({ change }) => state.lacks.includes(change.ref)) ?? missing[0] ?? fixes[0] ?? null;
  return { ...bug, asked, location, state, outcome: outcomeOf(bug, state), fix, missing };
}
