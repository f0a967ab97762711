import { spawnSync } from "node:child_process";

export type Ran = { seconds: number; stdout: string; stderr: string };

/** Runs a program to its end, with no sandbox, and times it. */
export function run([program = "", ...args]: string[], cwd: string, env: Record<string, string> = {}): Ran {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}
