import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { prepareDataFolder } from "@/lib/db/embedded/folder";
import { environmentFor, type TestPlace } from "@/lib/db/testing/place";
import { PACKAGE_ROOT } from "@/lib/package-root";
import { type Figure, ms, percentile, timesAtMost } from "../support/measure";

export const DIFFERENT_LOGS = 400;
const [REPEATED_LOGS, REPEATED_CRASHES] = [1_000, 10];
const ROUNDS = 3;
const PROGRAM = process.env.CRASHDEX_PROGRAM ?? path.join(PACKAGE_ROOT, "bin/crashdex.js");

function writeLogs(folder: string, logs: string[]): string {
  mkdirSync(folder);
  logs.forEach((log, index) => writeFileSync(path.join(folder, `${index}.log`), log));
  return folder;
}

/** The median time of a command that finds no embedded database running. */
async function timeCold(place: TestPlace, args: string[]): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    // The database still holds its lock for a moment after it has closed its socket, hence the long pause.
    while (!place.DATABASE_URL && existsSync(prepareDataFolder(place.CRASHDEX_DATA).socket))
      await sleep(4_000);
    const start = performance.now();
    execFileSync(process.execPath, [PROGRAM, ...args], { env: environmentFor(place), stdio: "ignore" });
    times.push(performance.now() - start);
  }
  return percentile(times, 0.5);
}

/** `crashdex match` against `crashdex parse`, as CI runs them. Nothing else may have the database open. */
export async function measureCli(place: TestPlace, logs: string[]): Promise<Figure[]> {
  const scratch = mkdtempSync(path.join(tmpdir(), "crashdex-bench-"));
  // Each run of a compiler has its own addresses.
  const reruns = Array.from({ length: REPEATED_LOGS }, (_, run) =>
    (logs[run % REPEATED_CRASHES] ?? "").replaceAll(/0x0000[\da-f]{4}/g, `0x0000${5000 + run}`),
  );
  const compare = async (name: string, input: string, most: number): Promise<Figure> =>
    timesAtMost(
      most,
      name,
      await timeCold(place, ["match", input]),
      "parse",
      await timeCold(place, ["parse", input]),
    );
  try {
    const repeated = writeLogs(path.join(scratch, "repeated"), reruns);
    const different = writeLogs(path.join(scratch, "different"), logs);
    const differentMs = await timeCold(place, ["match", different]);
    return [
      await compare(`match, ${REPEATED_LOGS} logs of ${REPEATED_CRASHES} crashes`, repeated, 2),
      {
        name: `match, ${logs.length} different logs`,
        value: `${ms(differentMs)}, ${ms(differentMs / logs.length)} a log`,
      },
      await compare("match, one log", path.join(different, "0.log"), 4),
    ];
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
