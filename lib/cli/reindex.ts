import { Command } from "commander";
import { reindex } from "@/lib/ingest/reindex";
import { getStats } from "@/lib/queries/get-stats";
import { connectDatabase } from "./open-database";
import { print, printJson, progress } from "./output";

export const command = new Command("reindex")
  .description("Rebuild crashes, signatures, links and groups from what was imported and decided")
  .option("--json", "print the counts as JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const db = await connectDatabase();
    await reindex(db, { onProgress: (reports) => progress(`Reading reports again: ${reports}`) });
    const stats = await getStats(db);
    if (json) printJson(stats);
    else print(`Rebuilt. Reports: ${stats.reports}, crashes: ${stats.crashes}, groups: ${stats.groups}.`);
  });
