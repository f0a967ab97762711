import { versionName } from "@/lib/compilers";
import type { BackportsJson, MissingFixJson } from "@/lib/contract/backports";
import type { Database } from "@/lib/db/client";
import { type TracedFix, cherryPickCommand, homeSteps, landedBackports } from "@/lib/history";
import {
  confirmedFixes,
  findingOf,
  type FixStatus,
  isOnLine,
  landingOf,
  type ReleaseTarget,
  stateInTarget,
  storedRef,
} from "@/lib/releases";
import { loadFixStatuses } from "@/lib/store/load-fix-statuses";
import { type FixRank, releaseSummaries, wordRank, wordState } from "@/lib/wording";
import type { FixedReport } from "./load-fixed-reports";
import { loadValidity } from "./load-validity";
import { rankFix, type Sighting } from "./rank-fix";

function sightingsOf(
  target: ReleaseTarget,
  reports: FixedReport[],
  statuses: Map<string, FixStatus>,
): Sighting[] {
  return reports.flatMap((report) => {
    const status = statuses.get(report.slug);
    const fix = status && confirmedFixes(status).find(({ change }) => storedRef(change) === report.ref);
    return fix ? { report, change: fix.change, ...stateInTarget(status, target) } : [];
  });
}

/** Null if it cannot be told. A target that has the crash needs the fix, though no date may show that it lacks it. */
function hasFix(sightings: Sighting[]): boolean | null {
  if (sightings.some(({ state, change }) => state.has.includes(change.ref) || state.state === "fixed"))
    return true;
  const isLacking = ({ state, change }: Sighting): boolean =>
    state.lacks.includes(change.ref) || state.state === "affected";
  return sightings.some(isLacking) ? false : null;
}

export function dateOf(change: TracedFix): string | null {
  const { at, latest, earliest } = landingOf(change);
  return at ?? latest ?? (change.steps.length > 0 ? earliest : null);
}

type RankedFix = ReturnType<typeof rankFix> & { change: TracedFix; sightings: Sighting[] };

function toMissingFix(
  target: ReleaseTarget,
  { change, sightings, speaker, rank }: RankedFix,
): Missing["row"] {
  const request = change.reportedBackports.findLast(({ branch }) => isOnLine(target, branch))?.state ?? null;
  const backports = landedBackports(change, target.history);
  const { state, bug } = speaker;
  return {
    ref: change.ref,
    subject: change.subject,
    date: dateOf(change),
    reports: [...new Set([speaker, ...sightings].map(({ report }) => report.key))],
    affected: state.state === "unknown" ? null : state.state === "affected",
    reason: wordState(state, bug),
    isSeen: rank.seen !== null,
    isValid: rank.validity?.isValid ?? null,
    optIn: rank.optIn,
    rankedBy: wordRank(rank),
    releases: releaseSummaries(findingOf(bug)),
    request: request === "landed" ? null : request,
    backportedTo: [
      ...new Set(
        backports.flatMap(({ release, branch }) => (release ? versionName(release) : (branch ?? []))),
      ),
    ],
    command: cherryPickCommand(change, target.history),
  };
}

/** A fix that the target lacks, without the statuses that it was judged by. */
type Missing = { change: TracedFix; rank: FixRank; row: Omit<MissingFixJson, "pick" | "order"> };

/** `has` counts the fixes that the target has. */
export type Checked = { has: number; missing: Missing[]; notChecked: BackportsJson["notChecked"] };

/** Which of these fixes, each given as its reports, the target has and lacks. */
export async function checkFixes(
  db: Database,
  target: ReleaseTarget,
  fixes: FixedReport[][],
): Promise<Checked> {
  const statuses = await loadFixStatuses(
    db,
    fixes.flat().map(({ slug }) => slug),
  );
  const judged = fixes.flatMap((reports) => {
    const sightings = sightingsOf(target, reports, statuses);
    const [first] = sightings;
    // A fix that was made on a release branch alone has nothing on main to pick.
    if (!first || homeSteps(first.change)[0]?.role === "release") return [];
    const change = {
      ...first.change,
      reportedBackports: sightings.flatMap((one) => one.change.reportedBackports),
    };
    return { sightings, change, has: hasFix(sightings) };
  });
  const lacked = judged.filter(({ has }) => has === false);
  const reports = lacked.flatMap(({ sightings }) => sightings.map(({ report }) => report));
  const validity = await loadValidity(db, reports, statuses);
  return {
    has: judged.filter(({ has }) => has).length,
    missing: lacked.map(({ change, sightings }) => {
      const ranked = rankFix(target, sightings, validity);
      return { change, rank: ranked.rank, row: toMissingFix(target, { ...ranked, change, sightings }) };
    }),
    notChecked: judged.flatMap(({ has, change, sightings }) =>
      has === null ? { ref: change.ref, reports: sightings.map(({ report }) => report.key) } : [],
    ),
  };
}
