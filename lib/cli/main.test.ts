import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { crashLog } from "@/lib/ingest/testing/crash-log";
import { useCli } from "./testing/run-cli";

const { run } = useCli();
const issue = (number: number, fields = {}) =>
  JSON.stringify({
    number,
    url: `https://github.com/example/compiler/issues/${number}`,
    title: "A crash",
    body: crashLog("Shift"),
    ...fields,
  });

test("import names what failed, keeps the rest, and exits 1", async () => {
  const input = gzipSync([issue(1), '{"number": 2, oops}', issue(3)].join("\n"));
  const { status, stdout, stderr } = await run(["import", "-", "missing.json", "--json"], { input });
  expect(JSON.parse(stdout)).toMatchObject({ added: 2, updated: 0, unchanged: 0, failed: 2 });
  expect(stderr).toMatch(/standard input.*\n.*missing\.json: No such file/);
  expect(status).toBe(1);
  expect(JSON.parse((await run(["reindex", "--json"])).stdout)).toEqual({
    reports: 2,
    crashes: 2,
    groups: 1,
  });
});

test("a report's text cannot drive the terminal", async () => {
  const title = "red\u001b[31m \u001b]0;title\u0007 \u009b2J \u202Ereversed\r";
  await run(["import", "-"], { input: issue(1, { title }) });
  const [shown, json] = [
    await run(["show", "example/compiler#1"]),
    await run(["show", "example/compiler#1", "--json"]),
  ];
  expect(shown.stdout).toContain("llvm::ShiftFolder::foldShift");
  expect(shown.stdout + json.stdout).not.toMatch(/[^\P{Cc}\n]|\u202E/u);
  expect(JSON.parse(json.stdout).title).toContain("\u009b2J");
});

test("parse needs no database, and a log with no crash is no error", async () => {
  const result = await run(["parse", "-", "--json"], {
    input: "all is well",
    env: { CRASHDEX_DATA: "/dev/null/none" },
  });
  expect(result).toEqual({ status: 0, stdout: '{"file":"-","crashes":[]}\n', stderr: "" });
});

test.each([
  [["--help"], 0],
  [["nonsense"], 2],
  [["import"], 2],
  [["import", "-", "--repo", "llvm"], 2],
  [["show", "example/compiler#9"], 1],
])("%j exits %i", async (args, status) => {
  expect((await run(args)).status).toBe(status);
});
