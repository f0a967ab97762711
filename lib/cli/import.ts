import { Command } from "commander";
import { type ImportCounts, importItems } from "@/lib/ingest/import-items";
import { readInputs } from "@/lib/sources/read-input";
import { adoptPublicSetting } from "@/lib/sync/private-sources";
import { openDatabase } from "./open-database";
import { print, printJson, progress, warn } from "./output";
import { parseRepo } from "./parse-repo";
import { addFetchOptions, toRemoteOptions } from "./source-options";

type Flags = Parameters<typeof toRemoteOptions>[0] & { repo?: string; json?: boolean };

function inWords({ added, updated, unchanged, failed }: ImportCounts): string {
  return `${added} added, ${updated} updated, ${unchanged} unchanged, ${failed} failed`;
}

async function importInputs(inputs: string[], flags: Flags): Promise<void> {
  const options = {
    ...toRemoteOptions(flags),
    repo: flags.repo,
    onWait: (wait: string | null) => void (wait && warn(wait)),
  };
  const db = await openDatabase();
  await adoptPublicSetting(db);
  const summary = await importItems(db, readInputs(inputs, options), {
    onProgress: (counts) => progress(`Importing: ${inWords(counts)}`),
  });
  for (const { name, reason } of summary.failures) warn(`Failed: ${name}: ${reason}`);
  if (flags.json) printJson(summary);
  else print(`${inWords(summary)}.`);
  if (summary.failed > 0) process.exitCode = 1;
}

export const command = addFetchOptions(
  new Command("import")
    .description("Import reports and git history. The content tells the format")
    .argument("<path|url...>", "files, folders, git clones, URLs, or - for standard input")
    .option("--repo <owner/repo>", "the repository, where the input does not say", parseRepo),
)
  .option("--json", "print the counts as JSON")
  .action(importInputs);
