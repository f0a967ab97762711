import { beforeAll, expect, test } from "vitest";
import { GET as exportRoute } from "@/app/api/v1/export/route";
import { GET as searchRoute } from "@/app/api/v1/reports/route";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { thread } from "@/lib/sources/testing/threads";
import { useCli } from "./testing/run-cli";

const { db, run } = useCli({ keepRows: true });

const get = (route: typeof searchRoute, parameters: Record<string, string>) =>
  route(new Request(`http://localhost/?${new URLSearchParams(parameters)}`), {});

beforeAll(() =>
  importThreads(
    db,
    thread({ key: "example/compiler#1", title: '=SUM(1,"2")', labels: ["good first issue"], state: "open" }),
    thread({ key: "example/compiler#2", title: "a;=1+1", labels: ["@team"], state: "closed" }),
  ),
);

test("prints the API's JSON, for a query whose quotes the shell took", async () => {
  const { stdout } = await run(["search", "label:good first issue", "-is:closed", "--json"]);
  const response = await get(searchRoute, { q: 'label:"good first issue" -is:closed' });
  expect(JSON.parse(stdout)).toEqual(await response.json());
  expect(JSON.parse(stdout)).toMatchObject({
    total: 1,
    totalIsCapped: false,
    next: null,
    reports: [{ key: "example/compiler#1", title: '=SUM(1,"2")' }],
  });
});

test("a mistyped filter is wrong usage", async () => {
  expect(await run(["search", "lable:x"])).toMatchObject({ status: 2, stdout: "" });
  expect((await get(searchRoute, { q: "lable:x" })).status).toBe(400);
  expect((await get(exportRoute, { q: "lable:x" })).status).toBe(400);
});

test("formulas stay text in CSV", async () => {
  const { stdout } = await run(["search", "--export", "csv"]);
  expect(stdout).toBe(await (await get(exportRoute, { format: "csv" })).text());
  expect(stdout.split("\n").map((line) => line.replace(/,+$/, ""))).toEqual([
    "key,title,state,status,labels,createdAt,closedAt,group,kind,message,topFrame,pass,tool,version,architecture",
    `example/compiler#2,"a;=1+1",closed,closed,'@team`,
    `example/compiler#1,"'=SUM(1,""2"")",open,open,good first issue`,
    "",
  ]);
});

test.each([
  ["", 2],
  ["absent", 0],
])("the JSON export of %j is one array", async (q, length) => {
  expect(await (await get(exportRoute, { q, format: "json" })).json()).toHaveLength(length);
});
