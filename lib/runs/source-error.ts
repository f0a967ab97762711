import { diagnosingOf } from "@/lib/compilers";

const LONGEST_LINE = 2_000;

/** The first error that a tool printed, if its errors are the code's fault. */
export function sourceErrorIn(output: string, tool: string): string | null {
  const row = diagnosingOf(tool);
  const errors = output.split("\n").filter((line) => row?.sourceError.test(line.slice(0, LONGEST_LINE)));
  const [first] = errors.some((line) => row?.limitError?.test(line)) ? [] : errors;
  return first?.slice(Math.max(first.indexOf("error"), 0)) ?? null;
}
