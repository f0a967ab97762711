import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { Command } from "commander";
import type { Withheld } from "@/lib/db/backup/public-rows";
import { type BackupSummary, writeBackup } from "@/lib/db/backup/write-backup";
import type { Database } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { findWithheld } from "@/lib/sync/find-withheld";
import { connectDatabase } from "./open-database";
import { print, printJson, warn } from "./output";

type Options = { public?: boolean; without?: string[]; json?: boolean };

/** Written aside first, so that a backup that fails never replaces a good one. A full one holds password hashes. */
async function backUpToFile(db: Database, file: string, withheld?: Withheld): Promise<BackupSummary> {
  const draft = `${file}.${process.pid}.partial`;
  try {
    const stream = createWriteStream(draft, { mode: withheld ? 0o644 : 0o600, flush: true });
    const summary = await writeBackup(db, stream, withheld);
    await rename(draft, file);
    return summary;
  } finally {
    await rm(draft, { force: true });
  }
}

function tellContents({ projects }: BackupSummary, withheld: Withheld): void {
  if (withheld.projects.size > 0) warn(`Left out as private: ${[...withheld.projects].join(", ")}.`);
  for (const repo of withheld.histories)
    warn(`Left out the git history of ${repo}, which was read from a fork.`);
  if (projects.length === 0) return;
  warn(`It holds the reports or commits of: ${projects.join(", ")}.`);
  warn("Files and clones do not say whether they are private. If one of these is, add --without NAME.");
}

async function backup(file: string, options: Options): Promise<void> {
  if (options.without && !options.public)
    throw new CrashdexError("invalid-input", "--without needs --public.");
  const db = await connectDatabase();
  const withheld = options.public ? await findWithheld(db, options.without) : undefined;
  const summary = await (file === "-"
    ? writeBackup(db, process.stdout, withheld)
    : backUpToFile(db, file, withheld));
  if (withheld) tellContents(summary, withheld);
  if (file === "-") return;
  const counts = Object.entries(summary.counts).map(([name, count]) => `${name}: ${count}`);
  if (options.json) printJson(summary.counts);
  else print(`Saved ${file}. ${counts.join(", ")}.`);
}

export const command = new Command("backup")
  .description("Save everything that was imported, run, recorded or decided. The server may be running")
  .argument("<file>", "the file to write, such as crashdex.jsonl.gz, or - for standard output")
  .option(
    "--public",
    "leave out people, secrets, private repositories, saved pastes, deleted reports and buckets",
  )
  .option(
    "--without <name>",
    "with --public, also leave out this OWNER/NAME or Bugzilla host, or `mail`; may be repeated",
    (name, names: string[] = []) => [...names, name],
  )
  .option("--json", "print the counts as JSON")
  .action(backup);
