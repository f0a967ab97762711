import { groupPath, reportPath } from "@/lib/contract/paths";
import type { Database } from "@/lib/db/client";
import { searchReports } from "@/lib/queries/search-reports";
import { REPO } from "../support/made-up-reports";
import { p95 } from "../support/measure";
import { Random } from "../support/random";
import { get } from "../support/requests";

const SAMPLES = 110;
const DEEP_PAGE = 1_000;

async function cursorOfDeepPage(db: Database): Promise<string> {
  let cursor = "";
  for (let page = 1; page < DEEP_PAGE; page++) {
    const { next } = await searchReports(db, { cursor });
    if (!next) break;
    cursor = next;
  }
  return cursor;
}

/** Whole pages over HTTP. Each report and group page is another one, so no cache has it. */
export async function measurePages(
  db: Database,
  url: string,
  reports: number,
): Promise<Record<string, number>> {
  const random = new Random(9);
  const same = (path: string): string[] => random.times(SAMPLES, () => path);
  const keys = (): string[] => random.times(SAMPLES, () => `${REPO}#${1 + random.below(reports)}`);
  const time = (paths: string[]): Promise<number> => p95(paths, (path) => get(url + path));

  const deep = `/reports?${new URLSearchParams({ cursor: await cursorOfDeepPage(db) })}`;
  return {
    "Reports list": await time(same("/reports")),
    "Reports list, a deep page": await time(same(deep)),
    "Groups list": await time(same("/groups")),
    "Home page": await time(same("/")),
    "Report page": await time(keys().map(reportPath)),
    "Group page": await time(keys().map(groupPath)),
  };
}
