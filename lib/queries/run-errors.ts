import { sourceErrorIn, type StoredRun } from "@/lib/runs";

export type RunWithOutput = StoredRun & { output: string; ending: string };

/** The newest release's error, unless some release compiles the code. An older one may only lack a feature. */
export function rejectionIn(runs: RunWithOutput[], tool: string): { version: string; error: string } | null {
  const newest = runs.findLast(({ outcome }) => outcome !== "cannot-tell");
  const error = newest && sourceErrorIn(newest.output, tool);
  return error && !runs.some(({ ending }) => ending === "exit 0") ? { version: newest.version, error } : null;
}
