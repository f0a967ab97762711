import { writeFileSync } from "node:fs";
import path from "node:path";
import { reportPath } from "@/lib/contract/paths";
import type { TestPlace } from "@/lib/db/testing/place";
import { LIMITS } from "@/lib/model/limits";
import { longThread, pastedLogs, REPO } from "../support/made-up-reports";
import { type Figure, p95, timesAtMost } from "../support/measure";
import { get, paste } from "../support/requests";
import { measureImport } from "./measure-import";

const SAMPLES = 230;
/** In each of 1,000 comments. That comes near the limit for a thread. */
const MOST_PARAGRAPHS = 42;

/** What a long thread costs, and what the heaviest requests cost everyone else. */
export async function measureHeavyRequests(
  place: TestPlace,
  url: string,
  { seed, reports }: { seed: number; reports: number },
): Promise<Figure[]> {
  const [ordinary, long, longest] = [2 * reports + 1, 2 * reports + 2, 2 * reports + 3];
  const threads = [
    longThread(seed, ordinary, 3),
    longThread(seed, long, 1_000),
    longThread(seed, longest, 1_000, MOST_PARAGRAPHS),
  ];
  const file = path.join(place.CRASHDEX_DATA, "long.json");
  writeFileSync(file, JSON.stringify(threads));
  await measureImport(place, file);

  const view = (number: number): Promise<string> => get(url + reportPath(`${REPO}#${number}`));
  const timeViews = (number: number): Promise<number> => p95(Array<number>(SAMPLES).fill(number), view);
  const [longMs, ordinaryMs] = [await timeViews(long), await timeViews(ordinary)];

  const logs = pastedLogs(seed, reports, SAMPLES);
  const timePastes = (): Promise<number> => p95(logs, (log) => paste(url, log));
  const usual = await timePastes();
  const largestPaste = pastedLogs(seed + 1, reports, 2_000)
    .join("\n")
    .slice(0, LIMITS.pasteBytes);
  let isLoading = true;
  const load = (async (): Promise<void> => {
    while (isLoading) await Promise.all([view(longest), paste(url, largestPaste)]);
  })();
  const loaded = await timePastes().finally(() => (isLoading = false));
  await load;
  return [
    timesAtMost(3, "Report with 1,000 comments, p95", longMs, "an ordinary one", ordinaryMs),
    timesAtMost(2, "Lookup beside the heaviest requests, p95", loaded, "its usual", usual),
  ];
}
