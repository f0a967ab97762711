import { open } from "node:fs/promises";
import { Readable } from "node:stream";
import { Command } from "commander";
import { restore } from "@/lib/ingest/restore";
import { getStats } from "@/lib/queries/get-stats";
import { DOWNLOAD_BYTES, spool } from "@/lib/sources/archives/spool";
import { download, notFound } from "@/lib/sources/remote/download";
import { parseWebUrl } from "@/lib/sources/remote/parse-url";
import { listSources } from "@/lib/store/list-sources";
import { adoptPublicSetting, refusePrivateData } from "@/lib/sync/private-sources";
import { onFinish } from "./finish";
import { connectDatabase, FAIL_ON_SET_ASIDE } from "./open-database";
import { print, printJson, progress, warn } from "./output";

const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

/** To a temporary file first, so that a slow link holds no transaction open. */
async function downloadBackup(url: URL): Promise<Readable> {
  progress("Downloading…");
  const reply = await download(url, spool, {
    // GitHub's releases and most file stores redirect to another host. No credentials are sent to either.
    scope: ({ origin, protocol }) => origin === url.origin || protocol === "https:",
    maxBytes: DOWNLOAD_BYTES,
    onWait: (wait) => void (wait && warn(wait)),
  });
  if (reply.status !== "ok") throw notFound();
  onFinish(reply.content.close);
  return Readable.from(reply.content.bytes(), { objectMode: false });
}

async function openSource(from: string): Promise<Readable> {
  if (from === "-") return process.stdin;
  return isUrl(from) ? downloadBackup(parseWebUrl(from)) : (await open(from)).createReadStream();
}

export const command = new Command("restore")
  .description("Fill an empty database from a backup. Its sources then sync on from where it stopped")
  .argument("<file|url>", "what `crashdex backup` wrote, or - for standard input")
  .option("--full", "accept a full backup from a URL, with its accounts and tokens")
  .option("--json", "print the counts as JSON")
  .action(async (from: string, { full, json }: { full?: boolean; json?: boolean }) => {
    const source = await openSource(from);
    const db = await connectDatabase();
    await adoptPublicSetting(db);
    const refusesFull = isUrl(from) && !full;
    await restore(db, source, { ...FAIL_ON_SET_ASIDE, refusesFull, checkRows: refusePrivateData });
    const stats = await getStats(db);
    if (json) printJson(stats);
    else print(`Restored. Reports: ${stats.reports}, crashes: ${stats.crashes}, groups: ${stats.groups}.`);

    const sources = (await listSources(db)).map(({ name }) => name);
    if (!json && sources.length > 0)
      print(`\`crashdex sync\` and the server go on with: ${sources.join(", ")}.`);
  });
