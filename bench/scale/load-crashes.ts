import { setImmediate as nextTurn } from "node:timers/promises";
import { readCrashes } from "@/lib/crash/read-crashes";
import type { Database } from "@/lib/db/client";
import { tidyTables } from "@/lib/db/tidy";
import { profileRows, storeCrashes } from "@/lib/ingest/store-crashes";
import { sortKeyOf } from "@/lib/model/keys";
import { type AnalyzedReport, RULES_VERSION } from "@/lib/signature/analyze-thread";
import { signCrash } from "@/lib/signature/sign-crash";
import { thread } from "@/lib/sources/testing/threads";
import { crashLog } from "../support/made-up-crash";
import { bugOf, REPO } from "../support/made-up-reports";
import { Random } from "../support/random";
import { sentence } from "../support/vocabulary";

const BATCH = 2_500;

function reportOf(seed: number, id: number): AnalyzedReport {
  const random = new Random(seed, id, 5);
  const [found, slug] = [bugOf(seed, id), `${REPO}#${id}`];
  const crashes = readCrashes(crashLog(found, random, random.chance(0.2)));
  return {
    id,
    slug,
    thread: thread({ key: slug, title: `[${found.pass}] ${sentence(random, 7)}` }),
    crashes: crashes.map((crash) => ({ ...crash, post: 0, signature: signCrash(crash) })),
    reproducers: [],
    pipelines: [],
  };
}

async function store(db: Database, reports: AnalyzedReport[]): Promise<void> {
  const rows = reports.map(({ id, slug, thread }) => ({
    id,
    slug,
    sortKey: sortKeyOf(slug),
    title: thread.title,
  }));
  await db.$executeRaw`
    INSERT INTO "Report" (id, slug, key, "sortKey", title, labels, "isExample", "rulesVersion")
    SELECT id, slug, slug, "sortKey", title, '{}', false, ${RULES_VERSION}::int
    FROM json_populate_recordset(NULL::"Report", ${JSON.stringify(rows)}::json)`;
  await storeCrashes(
    db,
    reports.map((report) => ({ ...report, profiles: profileRows(report) })),
  );
  await tidyTables(db);
}

/**
 * Stores a report's row and its crash as an import would, and leaves out the copies, search entries and
 * groups. That makes a million feasible in minutes, and it is the crash index whose size a lookup feels.
 */
export async function loadCrashes(db: Database, seed: number, count: number): Promise<void> {
  let storing = Promise.resolve();
  let batch: AnalyzedReport[] = [];
  for (let id = 1; id <= count; id++) {
    if (id % 50 === 0) await nextTurn();
    if (batch.push(reportOf(seed, id)) < BATCH && id < count) continue;
    await storing;
    storing = store(db, batch);
    batch = [];
  }
  await storing;
}
