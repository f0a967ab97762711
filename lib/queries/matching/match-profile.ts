import type { MatchJson } from "@/lib/contract/match";
import type { Reader } from "@/lib/db/client";
import {
  countedTerms,
  featuresOf,
  findParting,
  type KnownFix,
  planProbes,
  type Profile,
  rank,
  type Ranked,
  shortlist,
  type TestedRun,
} from "@/lib/match";
import { loadRunSummaries } from "@/lib/store/load-runs";
import { type CrashedBuild, fixesForBuild } from "../answer-for-build";
import { countTerms } from "./count-terms";
import { findCandidates, type Exclusions } from "./find-candidates";
import type { CandidateRow } from "./load-candidates";
import { LookupMemory } from "./lookup-memory";

/** How many profiles are scored roughly, and how many of those in full. More are only for a longer list. */
const CANDIDATES = { rough: 180, full: 30 };

/** `group` and `slugs` are left out. */
type Circumstances = Partial<Exclusions> & {
  crashed?: CrashedBuild;
  /** Stands for the day of a trunk or unknown build. */
  date?: Date | null;
  /** What the input that crashed does on each toolchain. */
  runs?: TestedRun[];
  memory?: LookupMemory;
};

export type Match = MatchJson & Pick<Ranked<unknown>, "verdictIgnoringFix" | "isClose"> & { fix?: KnownFix };

export function toMatchJson(match: Match): MatchJson {
  const { report, group, score, reasons, verdict, title, state, status, buildHasFix, groupSize, crash, run } =
    match;
  return { report, group, score, reasons, verdict, title, state, status, buildHasFix, groupSize, crash, run };
}

async function loadFixes(
  db: Reader,
  memory: LookupMemory,
  rows: CandidateRow[],
  { crashed, date }: Circumstances,
): Promise<Map<string, KnownFix>> {
  const slugs = rows.filter(({ status }) => status === "fixed").map(({ slug }) => slug);
  if (!crashed || slugs.length === 0) return new Map();
  const fixes = [...(await fixesForBuild(db, slugs, crashed, date, memory))];
  return new Map(
    fixes.map(([slug, fix]) => [slug, { ...fix, date: fix.date?.toISOString().slice(0, 10) ?? null }]),
  );
}

/**
 * The reports that are like one crash, best first, in a few queries whose work does not grow with the index.
 * There may be more than `wanted`.
 */
export async function rankReports(
  db: Reader,
  profile: Profile,
  wanted: number,
  circumstances: Circumstances = {},
): Promise<Match[]> {
  const except = { group: null, slugs: [], ...circumstances };
  const { memory = new LookupMemory() } = circumstances;
  const query = featuresOf(profile);
  const counts = await countTerms(db, countedTerms(query));
  const found = await findCandidates(
    db,
    memory,
    planProbes(query, counts),
    Math.max(CANDIDATES.rough, 2 * wanted),
    except,
  );
  const finalists = shortlist(query, found, counts, Math.max(CANDIDATES.full, 2 * wanted));

  const fixes = await loadFixes(db, memory, finalists, circumstances);
  const setApart = new Set(finalists.filter(({ isSetApart }) => isSetApart).map(({ group }) => group));
  const { runs: ours = [] } = circumstances;
  const tested = await loadRunSummaries(db, ours.length > 0 ? finalists.map(({ slug }) => slug) : []);
  const candidates = finalists.map((row) => ({
    ...row,
    fix: fixes.get(row.slug),
    parting: findParting(ours, tested.get(row.slug)?.runs ?? []),
    isSetApart: setApart.has(row.group),
  }));

  return rank(query, candidates, counts).map(({ candidate, ...judged }) => {
    const { key, group, title, state, status, groupSize, position, fix } = candidate;
    // A run's crash has a negative position, and is not among the report's own.
    const crash = position !== null && position >= 0 ? position : null;
    return {
      ...judged,
      report: key,
      group,
      title,
      state,
      status,
      groupSize,
      crash,
      run: candidate.features.profile.run ?? null,
      fix,
      buildHasFix: fix?.buildHasFix ?? false,
    };
  });
}

/** The best reports for one crash. */
export async function matchProfile(
  db: Reader,
  profile: Profile,
  limit: number,
  circumstances?: Circumstances,
): Promise<MatchJson[]> {
  return (await rankReports(db, profile, limit, circumstances)).slice(0, limit).map(toMatchJson);
}
