import { expect, test } from "vitest";
import { crashIn } from "@/lib/signature/testing/logs";
import { featuresOf } from "./features";
import { profileOf } from "./profile";
import { shortlist } from "./shortlist";

const featuresIn = (...names: string[]) =>
  featuresOf(profileOf(crashIn({ frames: names.map((name) => `llvm::Folder::${name}`) }), null));

const query = featuresIn("fold", "visit", "run");
const candidate = (report: string, group: string, features = query) => ({
  report,
  group,
  features,
  contest: null,
});
const reportsOf = (candidates: ReturnType<typeof candidate>[], places: number) =>
  shortlist(query, candidates, new Map(), places).map(({ report }) => report);

test("the likest come first, whatever order the index gave them in", () => {
  const candidates = [
    candidate("far", "far", featuresIn("print", "emit")),
    candidate("near", "near", featuresIn("fold", "run")),
    candidate("same", "same"),
  ];
  expect(reportsOf(candidates, 2)).toEqual(["same", "near"]);
});

test("a group with more copies than there are places leaves room for its rival", () => {
  const copies = Array.from({ length: 20 }, (_, index) => candidate(`copy${index}`, "large"));
  const chosen = reportsOf([...copies, candidate("rival", "rival", featuresIn("fold", "run"))], 6);
  expect(chosen).toHaveLength(6);
  expect(chosen).toContain("rival");
});
