import { readCrashes } from "@/lib/crash/read-crashes";
import type { Database } from "@/lib/db/client";
import { compare, likenessOf, weighQuery } from "@/lib/match/compare";
import { featuresOf } from "@/lib/match/features";
import { gainedPoints, pointsOf } from "@/lib/match/points";
import { judge, type Contender, type Judged } from "@/lib/match/judge";
import { profileOf, type Profile } from "@/lib/match/profile";
import { rarityFrom, type Rarity } from "@/lib/match/terms";
import { matchProfile } from "@/lib/queries/matching/match-profile";
import { type Figure, ms, timed } from "../support/measure";

type Row = { id: bigint; content: string; key: string };
type Best = { contender: Contender; points: number };

const PAGE = 2_000;
const SAME_SCORE = 0.001;

async function* everyProfile(db: Database): AsyncIterable<Row[]> {
  for (let after = -(2n ** 63n); ;) {
    const rows = await db.$queryRaw<Row[]>`
      SELECT p.id, content, (SELECT key FROM "Report" WHERE id = "reportId") FROM "Profile" p
      WHERE p.id > ${after} ORDER BY p.id LIMIT ${PAGE}`;
    yield rows;
    const last = rows[PAGE - 1];
    if (!last) return;
    after = last.id;
  }
}

async function loadRarity(db: Database): Promise<Rarity> {
  const terms = await db.term.findMany({ where: { count: { gt: 1 } } });
  return rarityFrom(new Map(terms.map(({ hash, count }) => [hash, count])));
}

/** The first result for each profile when every crash is scored, and the time of the comparisons alone. */
async function scan(
  db: Database,
  profiles: Profile[],
): Promise<{ firsts: (Judged<Contender> | undefined)[]; comparingMs: number }> {
  const rarity = await loadRarity(db);
  const queries = profiles.map((profile) => ({
    evidence: weighQuery(featuresOf(profile), rarity),
    best: null as Best | null,
  }));
  let comparingMs = 0;
  for await (const rows of everyProfile(db)) {
    const others = rows.map(({ key, content }) => ({
      key,
      evidence: featuresOf(JSON.parse(content) as Profile),
    }));
    const start = performance.now();
    for (const { key, evidence } of others) {
      for (const query of queries) {
        if (query.best && gainedPoints(likenessOf(query.evidence, evidence)) <= query.best.points) continue;
        const comparison = compare(query.evidence, evidence);
        const points = pointsOf(comparison);
        if (query.best && points <= query.best.points) continue;
        query.best = { points, contender: { report: key, group: key, comparison, contest: null } };
      }
    }
    comparingMs += performance.now() - start;
  }
  const indexed = await db.profile.count();
  const firsts = queries.map(
    ({ evidence, best }) => [...judge(best ? [best.contender] : [], compare(evidence, evidence), indexed)][0],
  );
  return { firsts, comparingMs };
}

/** Holds the index against scoring every crash. A first result with the same score counts as the same: copies tie. */
export async function compareWithScan(
  db: Database,
  logs: string[],
  { reports, lookupMs }: { reports: number; lookupMs: number },
): Promise<Figure[]> {
  const profiles = logs.flatMap((log) => readCrashes(log).slice(0, 1)).map((crash) => profileOf(crash, null));
  const { result, ms: allMs } = await timed(() => scan(db, profiles));
  // The crashes were read once for all the logs. One lookup would read them all, and compare once.
  const scanMs = allMs - result.comparingMs + result.comparingMs / profiles.length;

  let [compared, same] = [0, 0];
  for (const [index, profile] of profiles.entries()) {
    const best = result.firsts[index];
    // Which of many merely related reports comes first does not matter.
    if (!best || best.verdict === "related") continue;
    const [first] = await matchProfile(db, profile, 1);
    compared++;
    if (Math.abs((first?.score ?? 0) - best.score) <= SAME_SCORE) same++;
  }
  return [
    {
      name: `Lookup against a scan of ${reports} reports`,
      value: `${(scanMs / lookupMs).toFixed(0)}x, ${ms(lookupMs)} and ${ms(scanMs)}`,
      target: "60x",
      isMet: scanMs >= 60 * lookupMs,
    },
    {
      name: "  the same first result, if more than related",
      value: `${same} of ${compared}`,
      target: "all",
      isMet: compared > 0 && same === compared,
    },
  ];
}
