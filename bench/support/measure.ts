import { readFileSync } from "node:fs";

export async function timed<T>(work: () => Promise<T>): Promise<{ result: T; ms: number }> {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

const WARM_UP = 30;

/** The 95th percentile of `work`'s time in milliseconds, one input at a time. The first few only warm up. */
export async function p95<T>(inputs: T[], work: (input: T) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (const input of inputs) times.push((await timed(() => work(input))).ms);
  return percentile(times.slice(WARM_UP), 0.95);
}

/** A Linux process's resident memory in MB, now or at its peak. Zero once it has ended. */
export function residentMb(pid: number, when: "now" | "peak" = "now"): number {
  try {
    const field = when === "peak" ? /VmHWM:\s*(\d+)/ : /VmRSS:\s*(\d+)/;
    return Number(field.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** A figure with no target is only told. */
export type Figure = { name: string; value: string; target?: string; isMet?: boolean };

/** Fails the run if the figure misses its target. */
export function printFigure({ name, value, target = "", isMet }: Figure): void {
  const mark = isMet === undefined ? "" : isMet ? "ok" : "MISS";
  console.log(`${mark.padEnd(6)}${name.padEnd(46)}${value.padEnd(34)}${target}`);
  if (isMet === false) process.exitCode = 1;
}

export function figure(name: string, value: string, target: string, isMet: boolean): void {
  printFigure({ name, value, target, isMet });
}

export const ms = (time: number): string => `${time.toFixed(0)} ms`;

/** Machines differ twofold, so a time is judged only against a yardstick from the same run. */
export function timesAtMost(
  times: number,
  name: string,
  time: number,
  yardstick: string,
  base: number,
): Figure {
  const value = `${ms(time)}, ${(time / base).toFixed(1)}x ${ms(base)}`;
  return { name, value, target: `${times}x ${yardstick}`, isMet: time <= times * base };
}
