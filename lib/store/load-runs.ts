import type { Reader } from "@/lib/db/client";
import { groupBy } from "@/lib/model/group-by";
import { summarizeRuns, type RunSummary, type StoredRun } from "@/lib/reproduce";

type Row = Omit<StoredRun, "ranAt"> & { slug: string; ranAt: Date };

/** What each report's runs show. A report that has no run is left out. */
export async function loadRunSummaries(reader: Reader, slugs: string[]): Promise<Map<string, RunSummary>> {
  if (slugs.length === 0) return new Map();
  const rows = await reader.$queryRaw<Row[]>`
    SELECT slug, id, toolchain, version, "hasAssertions", reproducer, command, "ranAt", outcome, reason,
      "reportedAssertion", "reportedVersion",
      EXISTS (
        SELECT FROM "Decision" d
        WHERE d.slugs && ARRAY[r.slug] AND kind = 'disown-run' AND action->>'run' = r.id AND "undoneAt" IS NULL
      ) AS "isDisowned"
    FROM "Run" r WHERE slug = ANY(${slugs}::text[])`;
  return new Map(
    [...groupBy(rows, (row) => row.slug)].map(([slug, runs]) => [
      slug,
      summarizeRuns(runs.map((run) => ({ ...run, ranAt: run.ranAt.toISOString() }))),
    ]),
  );
}

export async function loadRunSummary(reader: Reader, slug: string): Promise<RunSummary> {
  return (await loadRunSummaries(reader, [slug])).get(slug) ?? summarizeRuns([]);
}

/** The output of each run that crashed and still counts, for indexing its crash with the report. */
export async function loadCrashingRuns(
  reader: Reader,
  slugs: string[],
): Promise<Map<string, (StoredRun & { output: string })[]>> {
  const counted = new Map(
    [...(await loadRunSummaries(reader, slugs))].flatMap(([slug, { runs }]) =>
      runs.map((run) => [`${slug} ${run.id}`, run] as const),
    ),
  );
  if (counted.size === 0) return new Map();
  const rows = await reader.$queryRaw<{ slug: string; id: string; output: string }[]>`
    SELECT slug, id, output FROM "Run"
    WHERE slug = ANY(${slugs}::text[]) AND outcome IN ('same-crash', 'other-crash') ORDER BY version, id`;
  const crashing = rows.flatMap(({ slug, id, output }) => {
    const run = counted.get(`${slug} ${id}`);
    return run ? [{ ...run, slug, output }] : [];
  });
  return groupBy(crashing, (run) => run.slug);
}
