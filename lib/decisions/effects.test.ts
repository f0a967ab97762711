import { expect, test } from "vitest";
import type { Action } from "@/lib/model/decisions";
import { effectsOf } from "./effects";

const effects = (...actions: Action[]) =>
  effectsOf(
    actions.map((action, id) => ({ id, action, actor: "triager", reason: null, createdAt: new Date(0) })),
  );

const split: Action = { kind: "separate", report: "c", others: ["a", "b"] };
const merge: Action = { kind: "merge", report: "a", other: "c" };
const duplicate = { report: "a", link: "duplicate-of", target: "B" } as const;
const backport = {
  kind: "tag-backport",
  report: "a",
  fix: "f",
  ref: "g",
  branch: null,
  release: "19.1.3",
} as const;

test("of a split and a merge across it, the later counts, for grouping and for each report", () => {
  const merged = effects(split, merge);
  expect(merged.grouping.separations).toEqual([]);
  expect(merged.on("b")).toMatchObject({ separatedFrom: new Map(), differentFrom: new Set() });
  const parted = effects(merge, split);
  expect(parted.grouping.separations).toHaveLength(2);
  expect(parted.on("b")).toMatchObject({
    separatedFrom: new Map([["c", "triager"]]),
    differentFrom: new Set("c"),
  });
});

test("a rejected duplicate is not suggested from either side, and parts no group", () => {
  const rejected = effects({ kind: "reject-link", ...duplicate });
  expect(rejected.on("b")).toMatchObject({ separatedFrom: new Map(), differentFrom: new Set("a") });
  expect(rejected.on("a").links).toMatchObject([{ ref: "B", isConfirmed: false }]);
  expect(rejected.grouping.separations).toEqual([]);
});

test("confirming a duplicate takes back a rejection, but not a split", () => {
  const confirm: Action = { kind: "confirm-link", ...duplicate };
  expect(effects({ kind: "reject-link", ...duplicate }, confirm).on("a").differentFrom).toEqual(new Set());
  expect(effects(split, { ...confirm, target: "c" }).on("a").differentFrom).toEqual(new Set("c"));
});

test("a status outranks only the fixes tagged before it", () => {
  const status: Action = { kind: "set-status", report: "a", status: "still-crashes" };
  const fix: Action = { kind: "tag-fix", report: "a", ref: "f" };
  expect(effects(fix, status).on("a").status?.outranksFix).toBe(true);
  expect(effects(status, fix).on("a").status?.outranksFix).toBe(false);
});

test("only a backport tag of the old form confirms its fix", () => {
  expect(effects({ ...backport, confirmsFix: false }).on("a").fixes).toEqual([]);
  expect(effects(backport).on("a").fixes).toMatchObject([{ ref: "f", isConfirmed: true }]);
});
