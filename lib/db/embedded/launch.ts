import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync, statSync } from "node:fs";
import { connect } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CrashdexError } from "@/lib/model/errors";
import { PACKAGE_ROOT, RUNS_FROM_SOURCE } from "@/lib/package-root";
import type { DataFolder } from "./folder";
import { START_UP } from "./wire";

const START_TIMEOUT_MS = 180_000;
const SILENCE_MS = 10_000;
const POLL_MS = 15;
const RELAUNCH_MS = 500;

const PROGRAM = RUNS_FROM_SOURCE
  ? ["--import", "tsx", "lib/db/embedded/main.ts"]
  : [path.join("dist", "database.js")];

/** It must greet: a process that is ending still accepts connections for a moment. */
function knock(socket: string): Promise<"greets" | "silent" | "absent"> {
  return new Promise((resolve) => {
    const probe = connect(socket, () => probe.write(START_UP));
    probe.on("error", () => probe.destroy()).on("close", () => resolve("absent"));
    probe.setTimeout(SILENCE_MS, () => {
      resolve("silent");
      probe.destroy();
    });
    probe.once("data", () => {
      resolve("greets");
      probe.destroy();
    });
  });
}

/** Detached and without our pipes, so that it outlives us and never keeps a shell pipeline open. */
function launch(folder: DataFolder, flags: string[] = []): ChildProcess {
  const log = openSync(folder.log, "a", 0o600);
  const child = spawn(process.execPath, [...PROGRAM, folder.root, ...flags], {
    cwd: PACKAGE_ROOT,
    detached: true,
    stdio: ["ignore", log, log],
  });
  closeSync(log);
  child.unref();
  return child;
}

const logSize = ({ log }: DataFolder): number => statSync(log, { throwIfNoEntry: false })?.size ?? 0;

const launchedEarly = new Map<string, { child: ChildProcess; loggedBefore: number }>();

/** Lets the database start while a command still loads its code. `isBrief` is for one with only a few queries. */
export function launchEarly(folder: DataFolder, { isBrief }: { isBrief: boolean }): void {
  if (existsSync(folder.socket)) return;
  const loggedBefore = logSize(folder);
  launchedEarly.set(folder.root, { loggedBefore, child: launch(folder, isBrief ? ["--brief"] : []) });
}

function failure(folder: DataFolder, reason: string): CrashdexError {
  return new CrashdexError("unavailable", `The database in ${folder.root} did not start. ${reason}`);
}

/** Returns once the folder's database process answers, and starts one if there is none. */
export async function ensureRunning(folder: DataFolder, onSilence: () => void): Promise<void> {
  const deadline = Date.now() + START_TIMEOUT_MS;
  const early = launchedEarly.get(folder.root);
  launchedEarly.delete(folder.root);
  const loggedBefore = early?.loggedBefore ?? logSize(folder);
  let child = early?.child;
  for (let answer; (answer = await knock(folder.socket)) !== "greets";) {
    if (child?.exitCode) {
      // The last line is the reason. Those before it are PostgreSQL's own words.
      const said = readFileSync(folder.log).toString("utf8", loggedBefore).trim().split("\n").at(-1);
      throw failure(folder, said || "It could write no reason, so the disk may be full.");
    }
    if (Date.now() > deadline) throw failure(folder, `The process named in ${folder.lock} does not answer.`);
    if (answer === "silent") {
      // A process that is frozen or busy holds the lock, so a second one could do nothing.
      onSilence();
    } else if (child && (child.exitCode === 0 || child.signalCode)) {
      // One that ends quietly found the lock taken, by a process that is starting or stopping.
      child = undefined;
      await sleep(RELAUNCH_MS);
    } else {
      child ??= launch(folder);
      await sleep(POLL_MS);
    }
  }
}
