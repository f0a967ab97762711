import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { environmentFor, type TestPlace } from "@/lib/db/testing/place";
import { PACKAGE_ROOT } from "@/lib/package-root";

export type RunOptions = { input?: string | Buffer; env?: Record<string, string> };

export async function resultOf(child: ChildProcessWithoutNullStreams, input?: string | Buffer) {
  child.stdin.on("error", () => undefined).end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status: status as number, stdout, stderr };
}

export function startBuilt(place: TestPlace, args: string[], env?: Record<string, string>) {
  return spawn(process.execPath, [path.join(PACKAGE_ROOT, "bin/crashdex.js"), ...args], {
    env: environmentFor(place, env),
  });
}

export function runBuilt(place: TestPlace, args: string[], { input, env }: RunOptions = {}) {
  return resultOf(startBuilt(place, args, env), input);
}

/** Waits until a `crashdex serve` says where it is. */
export async function whenServing(child: ChildProcessWithoutNullStreams) {
  let output = "";
  const exited = once(child, "close");
  const url = await new Promise<string>((resolve, reject) => {
    let found: string | undefined;
    const read = (chunk: Buffer) => {
      output += chunk.toString();
      found ??= /Crashdex is at (\S+)\n/.exec(output)?.[1];
      if (found) resolve(found);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    void exited.then(() => reject(new Error(`The server ended:\n${output}`)));
  });
  return {
    url,
    pid: child.pid as number,
    output: () => output,
    stop: async (signal: NodeJS.Signals = "SIGTERM") => {
      child.kill(signal);
      return (await exited)[0] as number | null;
    },
  };
}

export function serveBuilt(place: TestPlace, env?: Record<string, string>) {
  return whenServing(startBuilt(place, ["serve", "--port", "0"], env));
}
