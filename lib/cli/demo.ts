import { Command } from "commander";
import type { Database } from "@/lib/db/client";
import { writeLocked } from "@/lib/db/write-locked";
import { exampleThreads } from "@/lib/demo/examples";
import { importItems } from "@/lib/ingest/import-items";
import { removeReports } from "@/lib/ingest/remove-reports";
import { settle } from "@/lib/ingest/settle";
import { storeExampleRuns } from "@/lib/retest/store-example-runs";
import { openDatabase } from "./open-database";
import { print, printJson, warn } from "./output";

async function loadExamples(db: Database, json: boolean): Promise<void> {
  const summary = await importItems(
    db,
    exampleThreads().map((thread) => ({ type: "thread", thread })),
  );
  await storeExampleRuns(db);
  for (const { name, reason } of summary.failures) warn(`Failed: ${name}: ${reason}`);
  if (summary.failed > 0) process.exitCode = 1;
  if (json) return printJson(summary);
  const present = summary.added + summary.updated + summary.unchanged;
  print(
    `${present} example reports are loaded. Their logs and runs are real; their comments and fixes are invented.`,
  );
  print("Remove them with: crashdex demo --remove");
}

async function removeExamples(db: Database, json: boolean): Promise<void> {
  const removed = await writeLocked(db, async (tx) => {
    const examples = await tx.report.findMany({ where: { isExample: true }, select: { slug: true } });
    return removeReports(
      tx,
      examples.map(({ slug }) => slug),
    );
  });
  await settle(db);
  if (json) printJson({ removed });
  else print(`${removed} example reports removed.`);
}

export const command = new Command("demo")
  .description("Load a dozen example reports, to try Crashdex before importing any")
  .option("--remove", "remove the examples, and nothing else")
  .option("--json", "print the counts as JSON")
  .action(async ({ remove = false, json = false }: { remove?: boolean; json?: boolean }) => {
    await (remove ? removeExamples : loadExamples)(await openDatabase(), json);
  });
