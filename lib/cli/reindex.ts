import { Command } from "commander";
import { reindex } from "@/lib/ingest/reindex";
import { getStats } from "@/lib/queries/get-stats";
import { connectDatabase, FAIL_ON_SET_ASIDE } from "./open-database";
import { print, printJson } from "./output";

export const command = new Command("reindex")
  .description("Rebuild crashes, signatures, links and groups from what was imported and decided")
  .option("--json", "print the counts as JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const db = await connectDatabase();
    await reindex(db, FAIL_ON_SET_ASIDE);
    const stats = await getStats(db);
    if (json) printJson(stats);
    else print(`Rebuilt. Reports: ${stats.reports}, crashes: ${stats.crashes}, groups: ${stats.groups}.`);
  });
