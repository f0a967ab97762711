import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { Command } from "commander";
import type { BackupCounts } from "@/lib/db/backup/format";
import { writeBackup } from "@/lib/db/backup/write-backup";
import type { Database } from "@/lib/db/client";
import { connectDatabase } from "./open-database";
import { print, printJson } from "./output";

/** Written aside first, so that a backup that fails never replaces a good one. It holds password hashes. */
async function backUpToFile(db: Database, file: string): Promise<BackupCounts> {
  const draft = `${file}.${process.pid}.partial`;
  try {
    const counts = await writeBackup(db, createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, file);
    return counts;
  } finally {
    await rm(draft, { force: true });
  }
}

export const command = new Command("backup")
  .description("Save everything that was imported or decided. The server may be running")
  .argument("<file>", "the file to write, such as crashdex.jsonl.gz, or - for standard output")
  .option("--json", "print the counts as JSON")
  .action(async (file: string, { json }: { json?: boolean }) => {
    const db = await connectDatabase();
    if (file === "-") return void (await writeBackup(db, process.stdout));
    const counts = await backUpToFile(db, file);
    if (json) printJson(counts);
    else
      print(
        `Saved ${file}. ${Object.entries(counts)
          .map(([name, count]) => `${name}: ${count}`)
          .join(", ")}.`,
      );
  });
