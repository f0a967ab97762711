// npx tsx bench/ask.ts [--every N] [--misses] SET: scores `match --ask` on labelled lookups, each from an empty
// database, against a stand-in for GitHub's search on loopback. docs/syncing.md has the figures.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { connect } from "@/lib/db/connect";
import { emptyDatabase } from "@/lib/db/testing/database";
import { parseIssueKey } from "@/lib/model/keys";
import { settings } from "@/lib/settings";
import { searchOver } from "@/lib/sources/github/testing/search";
import { askGithub } from "@/lib/sync/ask-github";
import { readLabelledSet } from "./matching/labelled-set";
import { withScratchDatabase } from "./support/scratch";

const REPO = "llvm/llvm-project";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { every: { type: "string", default: "1" }, misses: { type: "boolean" } },
});
if (!positionals[0]) throw new Error("Name a folder with index.jsonl.gz and queries.jsonl.gz.");
const { reports, rounds } = readLabelledSet(positionals[0]);

// The newest first, which favours no report for being the right one.
const newestFirst = reports.toSorted((a, b) => b.number - a.number);
const search = searchOver(newestFirst, ({ title, body }) => `${title}\n${body}`);
let hidden = new Set<number>();
let searches = 0;

/** A set has titles and bodies only, so every timeline is empty. */
function answer({ pathname, searchParams }: URL): unknown {
  if (pathname !== "/search/issues") return [];
  searches++;
  const found = search(searchParams.get("q") ?? "").filter(({ number }) => !hidden.has(number));
  const items = found
    .slice(0, Number(searchParams.get("per_page")))
    .map((report) => ({ ...report, html_url: `https://github.com/${REPO}/issues/${report.number}` }));
  return { total_count: found.length, items };
}

const server = createServer(({ url = "" }, response) =>
  response
    .setHeader("content-type", "application/json")
    .end(JSON.stringify(answer(new URL(url, "http://127.0.0.1")))),
);
await once(server.listen(0, "127.0.0.1"), "listening");
const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
Object.assign(settings(), {
  GITHUB_API_URL: address,
  GITHUB_GRAPHQL_URL: undefined,
  GITHUB_TOKEN: undefined,
});

const scored: Record<string, boolean[]> = {};
const score = (figure: string, holds: boolean): number => (scored[figure] ??= []).push(holds);
const cases = rounds
  .flatMap(({ leftOut, queries }) => queries.map((query) => ({ leftOut, ...query })))
  .filter((_, index) => index % Number(values.every) === 0);

await withScratchDatabase(async (place) => {
  const db = await connect(place);
  for (const { leftOut, id, text, right, different } of cases) {
    hidden = leftOut;
    await emptyDatabase(db);
    const { crashes, asked } = await askGithub(db, { repo: REPO, request: { text } });
    if (asked.problem) throw new Error(asked.problem);
    const matches = (crashes[0]?.matches ?? []).map(({ report, verdict }) => ({
      number: parseIssueKey(report)?.number ?? 0,
      verdict,
    }));
    const duplicates = matches.filter(({ verdict }) => verdict === "duplicate").map(({ number }) => number);
    const isFirst = right?.includes(matches[0]?.number ?? 0);
    const isWrong = duplicates.some((number) => different?.includes(number));
    if (right) {
      const isCaught = duplicates.some((number) => right.includes(number));
      score("first", isFirst ?? false);
      score("caught", isCaught);
      score("misplaced", duplicates.length > 0 && !isCaught);
    } else score("wrong", isWrong);
    if (values.misses && (isFirst === false || isWrong))
      console.log(id, JSON.stringify([asked.searches, matches[0]]));
  }
  await db.$disconnect();
});
server.close();

for (const [figure, outcomes] of Object.entries(scored)) {
  const held = outcomes.filter(Boolean).length;
  console.log(`${figure}: ${((100 * held) / outcomes.length).toFixed(1)}% (${held} of ${outcomes.length})`);
}
console.log(`searches a lookup: ${(searches / cases.length).toFixed(1)}`);
