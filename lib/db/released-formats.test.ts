// Data from every release must open whole in every later one. These fixtures are never made again.
import { execFileSync } from "node:child_process";
import { createReadStream, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { verifyPassword } from "better-auth/crypto";
import { expect, onTestFinished, test } from "vitest";
import { tokenViewer } from "@/lib/auth/tokens";
import { catchUp } from "@/lib/ingest/reindex";
import { restore } from "@/lib/ingest/restore";
import { crashLog } from "@/lib/ingest/testing/crash-log";
import { groupNumbers } from "@/lib/ingest/testing/derived-state";
import { getReport, getReportJson } from "@/lib/queries/get-report";
import { lookUp } from "@/lib/queries/look-up";
import { searchReports } from "@/lib/queries/search-reports";
import { listSources } from "@/lib/store/list-sources";
import type { Database } from "./client";
import { connect } from "./connect";
import { createPlace, removePlace, type TestPlace } from "./testing/place";

const fixture = (name: string) => path.join(import.meta.dirname, "fixtures", name);

async function open(place: TestPlace) {
  const db = await connect(place);
  onTestFinished(() => db.$disconnect().then(() => removePlace(place)));
  return db;
}

async function expectWhole(db: Database) {
  expect(await getReportJson(db, "example/old#9")).toMatchObject({
    key: "example/compiler#1",
    title: "A shift crashes",
    labels: ["crash"],
    workaround: "Use -O1.",
    fixes: [
      {
        status: "confirmed",
        subject: "Widen the shift",
        backports: [{ branch: "release/1.x", release: "v1.0.1" }],
      },
    ],
  });
  expect((await getReportJson(db, "example/compiler#4")).fixes).toMatchObject([{ ref: "a1".repeat(20) }]);
  expect((await getReport(db, "mail:b@example.org"))?.thread.posts).toMatchObject([
    { body: "Mail a" },
    { body: "Mail b" },
  ]);
  expect(await getReport(db, "example/compiler#5")).toBeNull();
  expect(await groupNumbers(db)).toEqual([[1, 2], [3], [4]]);
  expect((await lookUp(db, { text: crashLog("Rotate") })).crashes[0]?.matches[0]?.report).toBe(
    "example/compiler#4",
  );
  expect((await searchReports(db, { q: "foldShift" })).total).toBe(3);
  expect(await listSources(db)).toMatchObject([{ kind: "git" }]);
  expect(await tokenViewer(db, "cdx_example")).toMatchObject({ name: "admin", role: "admin" });
  const { password } = await db.account.findFirstOrThrow();
  expect(await verifyPassword({ hash: password ?? "", password: "a long enough password" })).toBe(true);
}

test("a data folder in the first format opens whole", async () => {
  const folder = mkdtempSync(path.join(tmpdir(), "crashdex-test-"));
  execFileSync("tar", ["-xf", "-", "-C", folder], {
    input: brotliDecompressSync(readFileSync(fixture("format-1.data.tar.br"))),
  });
  const db = await open({ CRASHDEX_DATA: folder });
  await catchUp(db);
  await expectWhole(db);
});

test("a backup in the first format restores whole", async () => {
  const db = await open(await createPlace());
  await restore(db, createReadStream(fixture("format-1.backup.jsonl.gz")));
  await expectWhole(db);
});
