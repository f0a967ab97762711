import type { BackportsJson, BackportsRequest, MissingFixJson } from "@/lib/contract/backports";
import type { Database } from "@/lib/db/client";
import { type TracedFix, commitToPick, homeSteps, isPlaced, lastingStep } from "@/lib/history";
import { landingOf, type ReleaseTarget } from "@/lib/releases";
import { wordMissingFixes } from "@/lib/wording";
import { cachedBriefly } from "../search/cached-briefly";
import { type Checked, checkFixes, dateOf } from "./check-fixes";
import { findTarget } from "./find-target";
import { loadFixedReports, selectFixes } from "./load-fixed-reports";
import { loadPickTrials } from "./load-pick-trials";
import { byRank } from "./rank-fix";

/** `titles` are by report key. `wrongCodeLabel` is the label that would add fixed miscompilations. */
export type MissingFixes = BackportsJson & { titles: Record<string, string>; wrongCodeLabel: string | null };

type Options = {
  q?: string;
  /** How long to spend on trying picks. By default, as long as someone waits for a page. */
  pickSeconds?: number;
  /** Only these reports, by slug. */
  among?: string[];
};

const PICK_SECONDS = 3;
/** A status holds its witnesses and their runs, so only this many fixes' are in memory at once. */
const FIXES_A_BATCH = 500;

/** Dates in a clone may be out of order, and commit ids never are. */
function byLanding(a: TracedFix, b: TracedFix): number {
  const idOf = (change: TracedFix): number =>
    isPlaced(change) ? (lastingStep(homeSteps(change))?.id ?? 0) : Number.MAX_SAFE_INTEGER;
  const dayOf = (change: TracedFix): string => dateOf(change) ?? landingOf(change).earliest ?? "";
  return idOf(a) - idOf(b) || dayOf(a).localeCompare(dayOf(b));
}

/** `commit` is the one to try on the target, where a clone has it. */
type RankedList = Omit<MissingFixes, "fixes"> & {
  target: ReleaseTarget;
  fixes: { row: Omit<MissingFixJson, "pick">; commit: string | null }[];
};

/** Every fix must be judged before any can be ranked, so the pages of one list share this work. */
const rankMissingFixes = cachedBriefly(
  async (
    db: Database,
    name: string,
    repo: string | undefined,
    q: string,
    among: string[] | undefined,
  ): Promise<RankedList> => {
    const target = await findTarget(db, name, repo);
    const selected = await selectFixes(db, await loadFixedReports(db, target, among), q);
    const doubtful = selected.fixes.filter((reports) => !reports.some(({ isInTarget }) => isInTarget));
    const batches: Checked[] = [];
    for (let start = 0; start < doubtful.length; start += FIXES_A_BATCH)
      batches.push(await checkFixes(db, target, doubtful.slice(start, start + FIXES_A_BATCH)));

    const missing = batches
      .flatMap((batch) => batch.missing)
      .sort((a, b) => byLanding(a.change, b.change))
      .map((fix, index) => ({ ...fix, order: index + 1 }))
      .sort((a, b) => byRank(a.rank, b.rank));
    const notChecked = batches.flatMap((batch) => batch.notChecked);
    const had = batches.reduce((sum, { has }) => sum + has, selected.fixes.length - doubtful.length);
    const { summary, notes } = wordMissingFixes(target, {
      checked: had + missing.length,
      missing: missing.length,
      notChecked: notChecked.length,
      byCalendar: missing.filter(({ change }) => !isPlaced(change)).length,
      isFiltered: q.trim() !== "",
      hasWrongCode: selected.hasWrongCode,
      wrongCode: selected.wrongCode,
    });
    return {
      target,
      checked: target.name,
      repo: target.repo,
      summary,
      fixesChecked: had + missing.length,
      notes: [...notes, ...selected.notes],
      fixes: missing.map(({ row, order, change }) => ({
        row: { ...row, order },
        commit: (isPlaced(change) && commitToPick(change)) || null,
      })),
      notChecked,
      titles: Object.fromEntries(doubtful.flat().map(({ key, title }) => [key, title])),
      wrongCodeLabel: selected.wrongCode?.label ?? null,
    };
  },
);

/** The confirmed fixes on main that a release line, branch, tag or commit lacks, the most pressing first. */
export async function listMissingFixes(
  db: Database,
  request: Pick<BackportsRequest, "target" | "repo"> & Options,
): Promise<MissingFixes> {
  const { q = "", pickSeconds = PICK_SECONDS, among } = request;
  const repo = request.repo?.toLowerCase() || undefined;
  const { target, fixes, ...list } = await rankMissingFixes(db, request.target.trim(), repo, q, among);
  const commits = fixes.flatMap(({ commit }) => commit ?? []);
  const picks = await loadPickTrials(db, target, commits, pickSeconds);
  return {
    ...list,
    notes: [...list.notes, ...picks.notes],
    fixes: fixes.map(({ row, commit }) => ({ ...row, pick: picks.trials.get(commit ?? "") ?? null })),
  };
}
