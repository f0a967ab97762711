import { Command } from "commander";
import { getStats } from "@/lib/queries/get-stats";
import { openDatabase } from "./open-database";
import { printJson, printTable } from "./output";

export const command = new Command("stats")
  .description("Count reports, crashes and groups")
  .option("--json", "print the counts as JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const stats = await getStats(await openDatabase());
    if (json) printJson(stats);
    else printTable(Object.entries(stats).map(([name, count]) => [name, String(count)]));
  });
