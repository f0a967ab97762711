import { expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { crashLog, crashReport, key } from "@/lib/triage/testing/reports";
import { lookUp } from "../look-up";

const { db } = useTestDatabase();

const duplicate = crashReport(2, "alpha", { state: "closed", comments: ["Duplicate of #3"] });

test.each([
  ["open", []],
  ["closed", ["Fixed by 0a1b2c3d4e5f"]],
] as const)(
  "the answer is about the %s original, though its duplicate fits best",
  async (state, comments) => {
    await importThreads(db, duplicate, crashReport(3, "alpha", { state, comments: [...comments] }));
    const [crash] = (await lookUp(db, { text: crashLog("alpha") })).crashes;
    expect(crash?.matches[0]?.report).toBe(key(2));
    expect(crash?.answer).toMatchObject({ report: key(3), lines: { 0: `Known as ${key(3)}.` } });
  },
);

test("an original that shows another crash is named all the same", async () => {
  await importThreads(db, duplicate, crashReport(3, "beta"));
  const [crash] = (await lookUp(db, { text: crashLog("alpha") })).crashes;
  expect(crash?.answer?.lines[0]).toBe(`Known as ${key(3)}, through its duplicate ${key(2)}.`);
});
