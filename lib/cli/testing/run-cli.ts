import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { useTestDatabase } from "@/lib/db/testing/database";
import { environmentFor, type TestPlace } from "@/lib/db/testing/place";
import { PACKAGE_ROOT } from "@/lib/package-root";

type RunOptions = { input?: string | Buffer; env?: Record<string, string> };

export function startCli(place: TestPlace, args: string[], env?: Record<string, string>) {
  return spawn(process.execPath, ["--import", "tsx", "lib/cli/main.ts", ...args], {
    cwd: PACKAGE_ROOT,
    env: environmentFor(place, env),
  });
}

export async function runCli(place: TestPlace, args: string[], { input, env }: RunOptions = {}) {
  const child = startCli(place, args, env);
  child.stdin.on("error", () => undefined).end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status: status as number, stdout, stderr };
}

/** The real CLI, on a database that the test can read as `db`. */
export function useCli(options?: Parameters<typeof useTestDatabase>[0]) {
  const { db, place } = useTestDatabase(options);
  return { db, place, run: (args: string[], runOptions?: RunOptions) => runCli(place, args, runOptions) };
}
