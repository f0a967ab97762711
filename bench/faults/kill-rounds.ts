import assert from "node:assert/strict";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { maintainerToken } from "@/lib/auth/testing/maintainer-token";
import { resultOf, runBuilt, serveBuilt, startBuilt } from "@/lib/cli/testing/built-cli";
import type { Database } from "@/lib/db/client";
import { connect } from "@/lib/db/connect";
import { databaseProcess, type TestPlace } from "@/lib/db/testing/place";
import { derivedState } from "@/lib/ingest/testing/derived-state";
import { tagFix } from "@/lib/triage/tag-fix";
import { REPO, writeReports } from "../support/made-up-reports";
import { timed } from "../support/measure";
import { Random } from "../support/random";
import { withScratchDatabase } from "../support/scratch";

type Plan = { rounds: number; reportsARound: number; seed: number; say?: (line: string) => void };
type Fix = { report: string; ref: string };

async function importFile(place: TestPlace, file: string): Promise<void> {
  const { status, stderr } = await runBuilt(place, ["import", file]);
  assert.equal(status, 0, stderr);
}

async function assertNoneHalfStored(db: Database): Promise<void> {
  const halves = await db.$queryRaw`
    SELECT slug FROM "Copy" c FULL JOIN "Report" r USING (slug)
    WHERE c.slug IS NULL OR r.id IS NULL
      OR NOT EXISTS (SELECT FROM "Crash" WHERE "reportId" = r.id)
      OR NOT EXISTS (SELECT FROM "Profile" WHERE "reportId" = r.id)
      OR NOT EXISTS (SELECT FROM "SearchEntry" WHERE "reportId" = r.id)`;
  assert.deepEqual(halves, []);
}

/** Two runs make the same decisions at different times, and evidence names the time. */
async function endState(db: Database): Promise<unknown> {
  const { links, fixes, ...rest } = await derivedState(db);
  return {
    ...rest,
    links: links.map(({ evidence: _evidence, ...link }) => link),
    fixes: fixes.map(({ change: _change, ...fix }) => fix),
  };
}

/** Tags fixes through the server until `stop`. Returns those that it acknowledged. */
async function tagFixes(url: string, token: string, nextFix: () => Fix, stop: AbortSignal): Promise<Fix[]> {
  const acknowledged: Fix[] = [];
  while (!stop.aborted) {
    const fix = nextFix();
    const request = {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(fix),
    };
    if ((await fetch(`${url}/api/v1/fixes`, request).catch(() => null))?.ok) acknowledged.push(fix);
    await sleep(250);
  }
  return acknowledged;
}

async function disturbedRun(
  place: TestPlace,
  files: string[],
  { reportsARound, seed, say }: Plan,
): Promise<{ state: unknown; fixes: Fix[] }> {
  const random = new Random(seed);
  const nextFix = (): Fix => ({ report: `${REPO}#${1 + random.below(reportsARound)}`, ref: random.hex(40) });
  const victims = place.DATABASE_URL ? ["importer", "server"] : ["importer", "server", "database"];
  let db = await connect(place);
  const token = await maintainerToken(db);
  let server = await serveBuilt(place);
  try {
    const [first = "", ...rest] = files;
    const { ms: importMs } = await timed(() => importFile(place, first));
    for (const [round, file] of rest.entries()) {
      const victim = victims[round % victims.length];
      const stop = new AbortController();
      const importer = startBuilt(place, ["import", file]);
      const work = Promise.all([resultOf(importer), tagFixes(server.url, token, nextFix, stop.signal)]);
      await sleep((0.2 + 0.8 * random.next()) * importMs);
      if (victim === "importer") importer.kill("SIGKILL");
      else if (victim === "server") await server.stop("SIGKILL");
      else process.kill(databaseProcess(place), "SIGKILL");
      stop.abort();
      const [{ status }, acknowledged] = await work;

      await db.$disconnect();
      db = await connect(place);
      await assertNoneHalfStored(db);
      const stored = await db.report.count();
      assert.ok(
        stored >= (round + (status === 0 ? 2 : 1)) * reportsARound,
        "an acknowledged import was lost",
      );
      const decided = new Set((await db.decision.findMany()).map(({ action }) => (action as Fix).ref));
      assert.deepEqual(
        acknowledged.filter(({ ref }) => !decided.has(ref)),
        [],
      );
      say?.(
        `Killed the ${victim} with ${stored} reports stored and ${acknowledged.length} more fixes acknowledged.`,
      );
      if (victim === "server") server = await serveBuilt(place);
      await importFile(place, file);
    }
    const decisions = await db.decision.findMany({ orderBy: { id: "asc" } });
    return { state: await endState(db), fixes: decisions.map(({ action }) => action as Fix) };
  } finally {
    await server.stop();
    await db.$disconnect();
  }
}

/** Kills a process in each round of importing and tagging, and throws unless it all ends like a calm run. */
export function killRounds(plan: Plan): Promise<void> {
  return withScratchDatabase(async (calm) => {
    const { rounds, reportsARound: size, seed } = plan;
    const files: string[] = [];
    for (let n = 0; n <= rounds; n++) {
      files.push(
        await writeReports(path.join(calm.CRASHDEX_DATA, `${n}.jsonl`), {
          seed,
          from: n * size + 1,
          to: (n + 1) * size,
        }),
      );
    }
    const { state, fixes } = await withScratchDatabase((place) => disturbedRun(place, files, plan));

    const db = await connect(calm);
    try {
      assert.equal((await runBuilt(calm, ["import", ...files])).status, 0);
      for (const { report, ref } of fixes) await tagFix(db, { report, ref }, "maintainer");
      assert.deepEqual(state, await endState(db));
    } finally {
      await db.$disconnect();
    }
  });
}
