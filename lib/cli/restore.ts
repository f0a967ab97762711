import { open } from "node:fs/promises";
import { Command } from "commander";
import { restore } from "@/lib/ingest/restore";
import { getStats } from "@/lib/queries/get-stats";
import { connectDatabase } from "./open-database";
import { print, printJson, progress } from "./output";

export const command = new Command("restore")
  .description("Fill an empty database from a backup")
  .argument("<file>", "what `crashdex backup` wrote, or - for standard input")
  .option("--json", "print the counts as JSON")
  .action(async (file: string, { json }: { json?: boolean }) => {
    const source = file === "-" ? process.stdin : (await open(file)).createReadStream();
    const db = await connectDatabase();
    await restore(db, source, (reports) => progress(`Reading reports: ${reports}`));
    const stats = await getStats(db);
    if (json) printJson(stats);
    else print(`Restored. Reports: ${stats.reports}, crashes: ${stats.crashes}, groups: ${stats.groups}.`);
  });
