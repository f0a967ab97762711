import { Command, InvalidArgumentError } from "commander";
import { createSetupLink } from "@/lib/auth/setup-link";
import { shareDatabase } from "@/lib/db/client";
import { catchUp } from "@/lib/ingest/reindex";
import { needsUpgrade } from "@/lib/ingest/unread";
import { log } from "@/lib/server/log";
import { settings } from "@/lib/settings";
import { recordPublicSetting, refusePrivateData } from "@/lib/sync/private-sources";
import { startSyncSchedule } from "@/lib/sync/schedule";
import { finish } from "./finish";
import { connectDatabase } from "./open-database";
import { print } from "./output";

const UPGRADING = "Crashdex is being upgraded, and reads its stored reports again, once.";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

function stopRequested(): Promise<string> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}

async function serve({ host, port }: { host: string; port: number }): Promise<void> {
  // React chooses its build when it is first loaded.
  const mode = process.env.NODE_ENV === "development" ? "development" : "production";
  Object.assign(process.env, { NODE_ENV: mode, NEXT_TELEMETRY_DISABLED: "1" });
  const { startWebServer } = await import("@/lib/server/start-web-server");
  const db = await connectDatabase((notice) => log().warn(notice));
  shareDatabase(db);
  await refusePrivateData(db);
  // What older rules made would give wrong answers, so there are none until it is replaced.
  let upgrade = (await needsUpgrade(db)) ? UPGRADING : null;
  const server = await startWebServer(host, port, () => upgrade);
  const stopping = stopRequested();
  // Only now: a second server that finds the port taken must change nothing.
  await recordPublicSetting(db);

  const work = new AbortController();
  const schedule = catchUp(db, {
    signal: work.signal,
    onProgress: (reports) => (upgrade &&= `${UPGRADING} ${reports} are done.`),
    onSetAside: (report, problem) => log().warn({ report, problem }, "set aside"),
  })
    .then(
      (reports) => {
        if (reports > 0) log().info({ reports }, "read again with newer rules");
        if (!work.signal.aborted) upgrade = null;
      },
      (error: unknown) => {
        log().error({ err: error }, "could not bring derived data up to date");
        upgrade &&= "Crashdex's upgrade failed, and its log says why. Restart it to go on.";
      },
    )
    .then(() => (upgrade || work.signal.aborted ? null : startSyncSchedule(db, log())));

  const setupLink = await createSetupLink(db, settings().CRASHDEX_URL ?? server.url);
  if (setupLink) print(`Create the admin, once, at ${setupLink}`);
  print(`Crashdex is at ${server.url}`);
  log().info(
    { url: server.url, storage: settings().DATABASE_URL ? "postgresql" : settings().CRASHDEX_DATA },
    "started",
  );

  log().info({ signal: await stopping }, "stopping");
  work.abort();
  await Promise.all([server.stop(), schedule.then((started) => started?.stop())]);
  await finish();
  log().info("stopped");
  // Next leaves timers behind.
  process.exit(0);
}

export const command = new Command("serve")
  .description("Serve the pages and the API, and keep sources in sync")
  .option("--port <number>", "the port to listen on; 0 takes any that is free", parsePort, 3000)
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .action(serve);
