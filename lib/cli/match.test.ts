import { once } from "node:events";
import { readFile, symlink } from "node:fs/promises";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { Readable } from "node:stream";
import { json, text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { matchRequestSchema, type MatchRequest } from "@/lib/contract/match";
import { crashLog } from "@/lib/ingest/testing/crash-log";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { lookUp } from "@/lib/queries/look-up";
import { importFixed } from "@/lib/queries/matching/testing/import-fixed";
import { folderOf, tarOf, XZ } from "@/lib/sources/logs/testing/pack";
import { thread } from "@/lib/sources/testing/threads";
import { lookUpLogs } from "./matching/look-up-logs";
import { useCli } from "./testing/run-cli";

const { db, run } = useCli();

beforeEach(() => importThreads(db, thread({ title: "Sink \u001b[31mcrashes", body: crashLog("Sink") })));

async function listen(server: Server) {
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function serve(answer: (request: MatchRequest, response: ServerResponse, url?: string) => unknown) {
  const server = createServer((request, response) => {
    void json(request).then((body) => answer(matchRequestSchema.parse(body), response, request.url));
  });
  return listen(server);
}

test("a known crash shows its match and reasons, and passes --fail-on new", async () => {
  const { status, stdout } = await run(["match", "-", "--fail-on", "new"], { input: crashLog("Sink") });
  expect(stdout).toMatch(/duplicate +example\/compiler#1 +Sink crashes\n/);
  expect(stdout).toContain("Same assertion: “Sink has no width”");
  expect(status).toBe(0);
});

test("a folder gives one row for each distinct crash, however its logs were saved", async () => {
  const folder = await folderOf({
    "a.log": crashLog("Sink"),
    "deep/b.log.gz": gzipSync(crashLog("Sink")),
    "deep/c.txt": Buffer.from(`\uFEFF${crashLog("Sink").replaceAll("\n", "\r\n")}`, "utf16le"),
    "new.log": crashLog("Hoist"),
    "new.ll": "define void @f() {\n  ret void\n}",
    "passed.log": "All tests passed.",
  });
  await symlink(folder, path.join(folder, "loop"));
  const { status, stdout } = await run(["match", folder, "--fail-on", "new"]);
  const [, fresh, known] = stdout.split("\n");
  expect(fresh).toMatch(/^Hoist has no width.* 1 +new +- .*new\.log$/);
  expect(known).toMatch(/^Sink has no width.* 3 +known +example\/compiler#1 /);
  expect(stdout).toContain("2 distinct crashes in 5 logs, 1 new. 1 log has no crash.");
  expect(stdout).toContain("is indexed");
  expect(status).toBe(3);
});

test("a crash whose build has the fix is new, in the table and the exit status", async () => {
  await importFixed(db, 2, crashLog("Hoist"), "2024-09-27");
  const folder = await folderOf({ "a.log": crashLog("Hoist") });
  const { status, stdout } = await run(["match", folder, "--build", "20.1.0", "--fail-on", "new"]);
  expect(stdout).toMatch(/ 1 +new +same place as llvm\/llvm-project#2, whose fix this build has /);
  expect(status).toBe(3);
});

test("JSON has a line a file, and a file that cannot be read loses no other", async () => {
  const folder = await folderOf({
    "a.log": crashLog("Sink"),
    "b.log": "",
    "c.log.xz": XZ,
  });
  const { status, stdout, stderr } = await run(["match", "--json", path.join(folder, "absent.log"), folder]);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line): unknown => JSON.parse(line)),
  ).toMatchObject([
    {
      file: path.join(folder, "a.log"),
      crashes: [{ kind: "assertion", matches: [{ report: "example/compiler#1" }] }],
    },
    { file: path.join(folder, "b.log"), crashes: [] },
  ]);
  expect(stderr).toMatch(/absent\.log: no such file or directory\n.*c\.log\.xz: It is packed with xz/);
  expect(status).toBe(1);
});

test("an archive's hidden folders are read, and one with no log fails where an empty folder does not", async () => {
  const folder = await folderOf({
    "ci.tar": await tarOf({ "./.ci/logs/a.log": crashLog("Hoist"), ".git/index": XZ }),
    "none.tar": await tarOf({ ".git/HEAD": "ref: main" }),
  });
  const archives = await run(["match", path.join(folder, "ci.tar"), path.join(folder, "none.tar")]);
  expect(archives.stdout).toContain("1 distinct crash in 1 log, 1 new.");
  expect(archives.stderr.trim()).toMatch(/^.*none\.tar: It holds no log\.$/);
  expect(archives.status).toBe(1);
  const empty = await run(["match", await folderOf({})]);
  expect(empty.stderr).toContain("It holds no log.");
  expect(empty.status).toBe(0);
});

test("a wrong limit is wrong usage", async () => {
  expect(await run(["match", "-", "--limit", "0"])).toMatchObject({ status: 2, stdout: "" });
});

test("--server gives the local answer, under a path and after a rate limit", async () => {
  const asked: unknown[] = [];
  const url = await serve(async (request, response, route) => {
    if (asked.push([route, request.limit, request.build]) === 1)
      response.writeHead(429, { "retry-after": "0" }).end();
    else response.end(JSON.stringify(await lookUp(db, request)));
  });
  const args = ["match", "-", "--json", "--limit", "3", "--build", "19.1.0"];
  const input = crashLog("Sink");
  expect(await run([...args, "--server", `${url}/crashes`], { input })).toEqual(await run(args, { input }));
  expect(asked.at(-1)).toEqual(["/crashes/api/v1/match", 3, "19.1.0"]);
});

test("--server sends the token with a lookup, and asks once for a repeated crash", async () => {
  const tokens: unknown[] = [];
  const url = await serve(async (request, response) => {
    tokens.push(response.req.headers.authorization);
    response.end(JSON.stringify(await lookUp(db, request)));
  });
  const folder = await folderOf({
    "a.log": crashLog("Sink"),
    "b.log": crashLog("Sink").replace("opt input.ll", "opt -o b.bc input.ll"),
    "c.log": crashLog("Hoist"),
  });
  const asked = await run(["match", folder, "--json", "--server", url], { env: { CRASHDEX_TOKEN: "cdx_a" } });
  expect(tokens).toEqual(["Bearer cdx_a", "Bearer cdx_a"]);
  const alone = await lookUp(db, { text: await readFile(path.join(folder, "b.log"), "utf8") });
  expect(JSON.parse(asked.stdout.split("\n")[1] ?? "")).toEqual({
    ...alone,
    file: path.join(folder, "b.log"),
  });
});

test.each([[["--record", "ci"]], [[]]])(
  "a server gets no file that has no crash in it (%j)",
  async (flags) => {
    const sent: string[] = [];
    const server = createServer((request, response) => {
      void text(request).then(async (body) => {
        sent.push(body);
        response.end(JSON.stringify(body ? await lookUp(db, { text: "" }) : { buckets: [], unmatched: 0 }));
      });
    });
    const folder = await folderOf({ ".env": "SECRET", "a.c": "SECRET", "stderr.txt": crashLog("Sink") });
    const args = ["match", folder, "--server", await listen(server), ...flags];
    expect(await run(args, { env: { CRASHDEX_TOKEN: "cdx_a" } })).toMatchObject({ status: 0, stderr: "" });
    expect(sent.join()).toContain("Sink has no width");
    expect(sent.join()).not.toMatch(/SECRET|base64/);
  },
);

test("--record asks again after a 429 or a 503, and not after an answer that may have been lost", async () => {
  const refusals = [429, 503, 502];
  const url = await serve((_, response) =>
    response.writeHead(refusals.shift() ?? 200, { "retry-after": "0" }).end(),
  );
  const options = { input: crashLog("Sink"), env: { CRASHDEX_TOKEN: "cdx_a" } };
  const { status, stderr } = await run(["match", "-", "--record", "ci", "--server", url], options);
  expect(stderr).toContain("status 502");
  expect(status).toBe(1);
});

test("a crash that is only likely known fails --fail-on new", async () => {
  const url = await serve(async (request, response) =>
    response.end(
      JSON.stringify(await lookUp(db, request)).replace('"novelty":"known"', '"novelty":"likely"'),
    ),
  );
  const args = ["match", "-", "--server", url, "--fail-on", "new"];
  expect((await run(args, { input: crashLog("Sink") })).status).toBe(3);
});

test("a recorded crash fails every run under its name until it is marked as seen", async () => {
  const folder = await folderOf({
    "1/a.log": crashLog("Hoist"),
    "1/a.ll": "its input",
    "2/b.log": crashLog("Sink"),
  });
  const record = (shard: string, ...flags: string[]) =>
    run(["match", path.join(folder, shard), "--record", "ci", "--fail-on", "new", ...flags]);
  expect(await record("1", "--build", "19.1.7")).toMatchObject({
    status: 3,
    stdout: expect.stringContaining("new, first in this run"),
    stderr: expect.stringMatching(/a\.log: recording with its input, .*a\.ll/),
  });
  expect(await record("1")).toMatchObject({ status: 3, stdout: expect.stringContaining("new, also before") });
  expect(await record("2")).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/Still new, from other runs:\n.*\n.*Hoist/),
  });
  expect((await run(["buckets", "ci", "--seen"])).stdout).toContain("2 buckets, 0 new.");
  const { status, stdout } = await record("2", "--build", "21.1.8", "--export", "markdown");
  expect(stdout).toMatch(/\| Logs \| `21.1.8` \|[^]*Sink[^]*### Stopped crashing[^]*Hoist/);
  expect(stdout).not.toContain("indexed");
  expect(status).toBe(0);
  expect((await run(["buckets", "--export", "markdown"])).stdout).toMatch(
    /`19.1.7` \| `21.1.8`[^]*Sink.* - \| crashed [^]*### Stopped crashing[^]*Hoist.* crashed \| - /,
  );
  expect((await run(["match", path.join(folder, "1/a.log")])).stdout).toContain("seen in ci, 2 times.");
});

test("a log with more crashes than one lookup takes is looked up whole", async () => {
  const input = Array.from(
    { length: 23 },
    (_, n) => `f${n}.c:1: confused by earlier errors, bailing out`,
  ).join("\n");
  const { status, stdout } = await run(["match", "-", "--json"], { input });
  expect(JSON.parse(stdout)).toMatchObject({ crashes: { length: 23 }, crashesCut: 0 });
  expect(status).toBe(0);
});

test("two crashes with no symbols in a log over 5 MB stay two", async () => {
  const crash = (offset: string) =>
    `Stack dump:\n0.\tProgram arguments: opt a.ll\n #0 0x000055d001a2b3c4 (/bin/opt+0x${offset})\n`;
  const parts = [crash("1111"), crash("2222")].map((text, index) => ({
    ...{ file: "a.log", text, isContinued: index === 0 },
    findInput: () => Promise.resolve(null),
  }));
  const found = [];
  for await (const one of lookUpLogs(Readable.from(parts), ({ text }) => lookUp(db, { text }), 2))
    found.push(one);
  expect(found).toMatchObject([{ lookup: { crashes: [{ count: 1 }, { count: 1 }] } }]);
});

test("a server that is not Crashdex fails the run, and is not taken to know the crash", async () => {
  const url = await serve((_, response) => response.end("<html>Sign in</html>"));
  const { status, stderr } = await run(["match", "-", "--server", url, "--fail-on", "new"], {
    input: crashLog("Sink"),
  });
  expect(stderr).toContain("did not answer as Crashdex does");
  expect(status).toBe(1);
});
