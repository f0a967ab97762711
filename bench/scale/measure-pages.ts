import { groupPath, reportPath } from "@/lib/contract/paths";
import type { Database } from "@/lib/db/client";
import { searchReports } from "@/lib/queries/search-reports";
import { REPO } from "../support/made-up-reports";
import { figure, ms, p95 } from "../support/measure";
import { Random } from "../support/random";
import { get } from "../support/requests";

const SAMPLES = 110;
const DEEP_PAGE = 1_000;

async function cursorOfDeepPage(db: Database): Promise<string> {
  let cursor = "";
  for (let page = 1; page < DEEP_PAGE; page++) cursor = (await searchReports(db, { cursor })).next ?? cursor;
  return cursor;
}

/** Whole pages over HTTP. Each report and group page is another one, so no cache has it. */
export async function measurePages(db: Database, url: string, reports: number): Promise<void> {
  const random = new Random(9);
  const same = (path: string): string[] => random.times(SAMPLES, () => path);
  const keys = (): string[] => random.times(SAMPLES, () => `${REPO}#${1 + random.below(reports)}`);
  const time = (paths: string[]): Promise<number> => p95(paths, (path) => get(url + path));

  const first = await time(same("/reports"));
  const deep = await time(same(`/reports?${new URLSearchParams({ cursor: await cursorOfDeepPage(db) })}`));
  const others = {
    "Groups list": await time(same("/groups")),
    "Home page": await time(same("/")),
    "Report page": await time(keys().map(reportPath)),
    "Group page": await time(keys().map(groupPath)),
  };
  figure("Reports list, p95", ms(first), "200 ms", first <= 200);
  figure("  page 1,000", `${ms(deep)}, ${(deep / first).toFixed(1)}x page 1`, "2x", deep <= 2 * first);
  for (const [name, time] of Object.entries(others)) figure(`${name}, p95`, ms(time), "200 ms", time <= 200);
}
