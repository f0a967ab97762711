import { beforeEach, describe, expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import type { Change } from "@/lib/decisions/change";
import { reindex } from "@/lib/ingest/reindex";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { getActivity, getDecisions, lastDecisionId } from "@/lib/queries/get-decisions";
import { getReport, getReportJson } from "@/lib/queries/get-report";
import { lookUp } from "@/lib/queries/look-up";
import { decide } from "./decide";
import { crashLog, crashReport, key } from "./testing/reports";
import { undo } from "./undo";

const HASH = "0a1b2c3d4e5f60718293a4b5c6d7e8f901234567";
const { db } = useTestDatabase();

const act = (change: Change, actor = "triager", seen?: number) =>
  decide(db, change, { actor, sight: seen === undefined ? undefined : { seen, own: [] } });

/** The number of each report's group. */
async function groups() {
  const reports = await db.report.findMany({ orderBy: { sortKey: "asc" } });
  return reports.map(({ groupSlug }) => Number(groupSlug?.split("#")[1]));
}

beforeEach(() =>
  importThreads(db, ...["alpha", "alpha", "alpha", "beta"].map((name, i) => crashReport(i + 1, name))),
);

describe("tagging a fix", () => {
  test.each([
    [HASH.toUpperCase(), HASH],
    [`https://github.com/example/compiler/commit/${HASH}`, HASH],
    ["https://github.com/example/compiler/pull/90/files", key(90)],
    ["#90", key(90)],
    ["D123456", "D123456"],
  ])("takes %s", async (typed, ref) => {
    await act({ kind: "tag-fix", report: "https://github.com/Example/Compiler/issues/4", ref: typed });
    expect(await getReportJson(db, key(4))).toMatchObject({
      status: "fixed",
      fixes: [{ ref, status: "confirmed" }],
    });
  });

  test("logs a repeat only when it says something new", async () => {
    const tag = { kind: "tag-fix", report: key(4), ref: HASH } as const;
    await act(tag);
    expect(await act(tag)).toEqual([]);
    await act({ kind: "reject-link", report: key(4), link: "fixed-by", target: HASH });
    expect((await getReportJson(db, key(4))).fixes).toEqual([]);
    expect(await act(tag)).toHaveLength(1);
  });

  test("on a group tags each report, and is one entry in the log", async () => {
    const ids = await act({ kind: "tag-group-fix", report: key(2), ref: HASH });
    expect(await db.report.count({ where: { status: "fixed" } })).toBe(3);
    expect((await getActivity(db, {})).entries).toMatchObject([{ ids, reports: [key(1), key(2), key(3)] }]);
    await undo(db, ids, { actor: "admin" });
    expect(await db.fix.count()).toBe(0);
    expect((await getDecisions(db, [key(3)])).entries).toMatchObject([
      { actor: "triager", undoneBy: "admin" },
    ]);
  });

  test("and a backport by hand shows both", async () => {
    await act({ kind: "tag-fix", report: key(4), ref: HASH });
    const backport = { ref: key(91), branch: "release/19.x", release: "19.1.3" };
    await act({ kind: "tag-backport", report: key(4), fix: HASH, ...backport, ref: "#91" });
    expect((await getReportJson(db, key(4))).fixes).toMatchObject([{ ref: HASH, backports: [backport] }]);
  });
});

test.each<[Change, string]>([
  [{ kind: "tag-fix", report: key(1), ref: "the next release" }, "names no fix"],
  [{ kind: "tag-fix", report: key(1), ref: "#1" }, "is the report, not its fix"],
  [{ kind: "tag-fix", report: key(99), ref: HASH }, "example/compiler#99"],
  [{ kind: "merge", report: key(1), other: "1" }, "itself"],
  [{ kind: "merge", report: key(1), other: "the\0other" }, "names no report"],
  [{ kind: "merge", report: key(1), other: "http://127.0.0.1/reports/%zz" }, "names no report"],
  [{ kind: "split", reports: [key(1), key(2), key(3)] }, "at least one"],
  [{ kind: "split", reports: [key(1), key(4)] }, "no longer in one group"],
])("%j is refused", async (change, message) => {
  await expect(act(change)).rejects.toThrow(message);
  expect(await db.decision.count()).toBe(0);
});

describe("groups", () => {
  test("are merged, split, and put back", async () => {
    const merge = await act({
      kind: "merge",
      report: key(4),
      other: "http://127.0.0.1:3000/groups/example/compiler/2",
    });
    expect(await groups()).toEqual([1, 1, 1, 1]);
    const split = await act({ kind: "split", reports: [key(1), key(3)] });
    expect(await groups()).toEqual([1, 2, 1, 2]);
    await undo(db, split, { actor: "triager" });
    await undo(db, merge, { actor: "triager" });
    expect(await groups()).toEqual([1, 1, 1, 4]);
  });

  test("come apart when the signature is marked broad", async () => {
    await act({ kind: "mark-broad", report: key(2) });
    expect(await groups()).toEqual([1, 2, 3, 4]);
  });

  test("refuse a join that a separation would void, and say whose it is", async () => {
    await act({ kind: "separate", report: key(4), others: ["#2"] }, "admin");
    const refusal = `admin marked ${key(4)} as a different bug from ${key(2)}`;
    await expect(act({ kind: "merge", report: key(1), other: key(4) })).rejects.toThrow(refusal);
    await expect(
      act({ kind: "confirm-link", report: key(4), link: "duplicate-of", target: "#3" }),
    ).rejects.toThrow(refusal);
    await act({ kind: "merge", report: key(2), other: key(4) });
    expect(await groups()).toEqual([1, 1, 1, 1]);
  });
});

describe("two people at once", () => {
  test("on one thing: one is saved, and the other is told who did what", async () => {
    const statuses = ["wont-fix", "still-crashes"] as const;
    const results = await Promise.allSettled(
      statuses.map((status) => act({ kind: "set-status", report: key(4), status }, "admin", 0)),
    );
    const refusal = results.find((result) => result.status === "rejected");
    expect(refusal?.reason).toMatchObject({
      code: "conflict",
      message: expect.stringMatching(`admin set ${key(4)} to “`),
    });
    expect(await db.decision.count()).toBe(1);
  });

  test("on different things: both are saved", async () => {
    await act({ kind: "set-status", report: key(4), status: "wont-fix" }, "admin", 0);
    await act({ kind: "workaround", report: key(4), text: "Use -O1." }, "triager", 0);
    await act({ kind: "set-status", report: key(3), status: "wont-fix" }, "triager", 0);
    expect(await db.decision.count()).toBe(3);
  });

  test("a split does not take in a merge that its page never showed", async () => {
    await act({ kind: "merge", report: key(4), other: key(2) }, "admin", 0);
    const split: Change = { kind: "split", reports: [key(1)] };
    await expect(act(split, "triager", 0)).rejects.toThrow("admin merged");
    await act(split, "triager", await lastDecisionId(db));
    expect(await groups()).toEqual([1, 2, 2, 2]);
  });

  test("whoever works on a report that was just deleted is told by whom", async () => {
    await act({ kind: "delete-report", report: key(4) }, "admin", 0);
    await expect(act({ kind: "merge", report: key(1), other: "#4" }, "triager", 0)).rejects.toThrow(
      `admin deleted ${key(4)}`,
    );
  });

  test("the second to undo is told", async () => {
    const ids = await act({ kind: "mark-broad", report: key(1) });
    await undo(db, ids, { actor: "admin" });
    await expect(undo(db, ids, { actor: "triager" })).rejects.toThrow("admin has undone this already");
  });
});

test("a paste is answered with the workaround", async () => {
  await act({ kind: "workaround", report: key(4), text: "Use -O1." });
  expect((await lookUp(db, { text: crashLog("beta") })).crashes[0]?.answer?.workaround).toBe("Use -O1.");
});

test("a deleted report shows nowhere and stays deleted, until that is undone", async () => {
  await importThreads(
    db,
    crashReport(5, "gamma", { comments: ["Related to #4"] }),
    crashReport(4, "beta", { title: "Confidential", comments: ["Confidential: duplicate of #1"] }),
  );
  const ids = await act({ kind: "delete-report", report: key(4) });
  await importThreads(db, crashReport(4, "beta", { title: "Confidential", origin: "api" }));
  await reindex(db);
  const shown = [
    await getReport(db, key(1)),
    await getReport(db, key(5)),
    await getActivity(db, {}),
    await lookUp(db, { text: crashLog("beta") }),
  ];
  expect(JSON.stringify(shown)).not.toContain("Confidential");
  expect(await getReport(db, key(4))).toBeNull();

  await undo(db, ids, { actor: "admin" });
  expect(await getReport(db, key(4))).toMatchObject({ title: "Confidential" });
});

test("the activity log pages through every decision once", async () => {
  const action = { kind: "mark-broad", report: key(1) };
  const rows = Array.from({ length: 210 }, (_, i) => ({
    kind: action.kind,
    slug: key(1),
    action,
    actor: "triager",
    createdAt: new Date(Math.floor(i / 7)),
  }));
  await db.decision.createMany({ data: rows });
  const first = await getActivity(db, {});
  const second = await getActivity(db, { before: first.next ?? 0 });
  expect([...first.entries, ...second.entries].map(({ ids }) => ids.length)).toEqual(Array(30).fill(7));
  expect(second.next).toBeNull();
});
