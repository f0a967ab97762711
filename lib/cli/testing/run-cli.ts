import { spawn } from "node:child_process";
import { useTestDatabase } from "@/lib/db/testing/database";
import { environmentFor, type TestPlace } from "@/lib/db/testing/place";
import { PACKAGE_ROOT } from "@/lib/package-root";
import { resultOf, type RunOptions } from "./built-cli";

export function startCli(place: TestPlace, args: string[], env?: Record<string, string>) {
  return spawn(process.execPath, ["--import", "tsx", "lib/cli/main.ts", ...args], {
    cwd: PACKAGE_ROOT,
    env: environmentFor(place, env),
  });
}

export function runCli(place: TestPlace, args: string[], { input, env }: RunOptions = {}) {
  return resultOf(startCli(place, args, env), input);
}

/** The real CLI, on a database that the test can read as `db`. */
export function useCli(options?: Parameters<typeof useTestDatabase>[0]) {
  const { db, place } = useTestDatabase(options);
  return { db, place, run: (args: string[], runOptions?: RunOptions) => runCli(place, args, runOptions) };
}
