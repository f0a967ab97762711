import { once } from "node:events";
import path from "node:path";
import { expect, test } from "vitest";
import { crashLog } from "@/lib/ingest/testing/crash-log";
import { BITCODE, folderOf, XZ, zipOf } from "@/lib/sources/logs/testing/pack";
import { readLogs } from "./read-logs";
import { startBuilt } from "./testing/built-cli";

const RUN = {
  "seed1.log": crashLog("Sink"),
  "seed1.ll": "the whole module",
  "seed1.bc": BITCODE,
  "seed10.ll": "another seed's",
  "seed2.ll.stderr": "opt /tmp/work/input.ll",
  "seed2.ll": "named like the log",
  "input.ll": "in the log",
  "none.log": "passed",
  "case/stderr.txt": "crashed",
  "case/reduced.c": "int a;",
  "case/original.c": "int a, b, c;",
};

test.each([
  ["folder", RUN],
  ["zip", { "run.zip": zipOf(RUN) }],
])("a log in a %s knows the inputs that lay beside it, the smallest first", async (_, files) => {
  const beside: Record<string, string[]> = {};
  for await (const log of readLogs([await folderOf(files)])) {
    if ("problem" in log) throw new Error(log.problem);
    beside[path.basename(log.file)] = (await log.inputsBeside()).map(
      ({ name, bytes }) => `${name}: ${bytes.toString("latin1")}`,
    );
  }
  expect(beside).toMatchObject({
    "seed1.log": [
      "input.ll: in the log",
      `seed1.bc: ${BITCODE.toString("latin1")}`,
      "seed1.ll: the whole module",
    ],
    "seed2.ll.stderr": ["input.ll: in the log", "seed2.ll: named like the log"],
    "none.log": [],
    "stderr.txt": ["reduced.c: int a;", "original.c: int a, b, c;"],
  });
});

test("a closed pipe does not hide a file that cannot be read", async () => {
  const folder = await folderOf({ "a.log": crashLog("Sink"), "b.log": crashLog("Hoist"), "c.log.xz": XZ });
  const child = startBuilt({ CRASHDEX_DATA: folder }, ["parse", folder]);
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, "close")).toEqual([1, null]);
});
