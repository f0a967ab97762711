import { expect, test } from "vitest";
import { placeReports } from "./place-reports";
import type { GroupingFacts, Member, Pair } from "./types";

const key = (n: number) => `o/r#${n}`;
const pair = (a: number, b: number): Pair => [key(a), key(b)];
const member = (n: number, signatureHash: string | null, ...fixes: string[]): Member => ({
  slug: key(n),
  key: key(n),
  signatureHash,
  broadByRule: null,
  fixes,
});
const place = (members: Member[], rest: Partial<GroupingFacts> = {}) =>
  placeReports({
    members,
    duplicates: [],
    merges: [],
    separations: [],
    keptTogether: [],
    markedBroad: [],
    ...rest,
  });
const groups = (...given: Parameters<typeof place>) =>
  [...place(...given).values()].map(({ groupSlug }) => groupSlug && Number(groupSlug.slice(4)));

test("equal signatures join under the lowest key, by number", () => {
  const placed = place([member(10, "a"), member(9, "a")]);
  expect(placed.get(key(10))).toEqual({
    groupSlug: key(9),
    firmSlug: key(10),
    groupReason: { kind: "signature", with: key(9) },
    broadReason: null,
  });
});

test("a report with no crash has a group only when something joins it", () => {
  expect(groups([member(1, null), member(2, null), member(3, "a")], { duplicates: [pair(2, 3)] })).toEqual([
    null,
    2,
    2,
  ]);
});

test("duplicates of a report that is not imported are one bug", () => {
  expect(groups([member(2, "a"), member(3, "b")], { duplicates: [pair(2, 1), pair(3, 1)] })).toEqual([2, 2]);
});

test("a fix joins only when it is the sole fix of both", () => {
  expect(groups([member(1, "a", "f"), member(2, "b", "f"), member(3, "c", "f", "g")])).toEqual([1, 1, 3]);
});

test("a signature seen with different fixes is broad, even for reports with none", () => {
  const members = [member(1, "a", "f"), member(2, "a", "g"), member(3, "a"), member(4, "a")];
  expect(groups(members)).toEqual([1, 2, 3, 4]);
  expect(place(members).get(key(3))?.broadReason).toContain("different fixes");
});

test("a signature does not unite different fixes through duplicates", () => {
  const members = [member(1, "a", "f"), member(2, "a"), member(3, "b", "g")];
  expect(groups(members, { duplicates: [pair(2, 3)] })).toEqual([1, 2, 2]);
});

test("a signature that a rule or a maintainer calls broad joins nothing", () => {
  expect(groups([1, 2].map((n) => ({ ...member(n, "a"), broadByRule: "A verifier." })))).toEqual([1, 2]);
  expect(groups([member(1, "a"), member(2, "a"), member(3, "a")], { markedBroad: [key(2)] })).toEqual([
    1, 2, 3,
  ]);
});

test("separated reports stay apart through any chain of joins", () => {
  const members = [member(1, "a"), member(2, "a"), member(3, "a"), member(4, "a")];
  expect(groups(members, { duplicates: [pair(3, 2)], separations: [pair(3, 1)] })).toEqual([1, 2, 2, 1]);
});

test("a merge holds its other members together when one is split off", () => {
  const members = [member(1, "a"), member(2, "b"), member(3, "c"), member(4, "d")];
  const separations = [pair(1, 2), pair(1, 3), pair(1, 4)];
  expect(groups(members, { merges: [[1, 3, 2, 4].map(key)], separations })).toEqual([1, 2, 2, 2]);
});
