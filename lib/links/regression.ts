import type { Thread } from "@/lib/sources/thread";

export type Quoted = { value: string; quote: string; url: string | null };

/** When a thread says that the crash began. Versions are as written: "17", "18.1.0" or "trunk". */
export type Regression = { firstBad: Quoted | null; lastGood: Quoted | null; commits: Quoted[] };

export function readRegression(thread: Thread): Regression | null {
  const label = thread.labels?.find((name) => /^regression:\d+$/.test(name));
  if (!label) return null;
  return { firstBad: { value: label.slice(11), quote: label, url: thread.url }, lastGood: null, commits: [] };
}
