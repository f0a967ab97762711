import { expect, test } from "vitest";
import { periodsOf } from "./periods";

test("months with no report are kept, and reports with no date are not", () => {
  const all = [
    { month: "202312", count: 3 },
    { month: "202402", count: 1 },
    { month: "", count: 9 },
  ];
  expect(periodsOf(all, [{ month: "202312", count: 2 }])).toMatchObject([
    { range: "2023-12", count: 3, open: 2 },
    { range: "2024-01", count: 0, open: 0 },
    { range: "2024-02", count: 1, open: 0 },
  ]);
});

test.each([
  ["201805", { label: "2018 Q2", range: "2018-04..2018-06" }],
  ["200305", { label: "2003", range: "2003" }],
  ["197001", { label: "1970–1979", range: "1970-01..1979-12" }],
])("a chart from %s has longer periods", (month, first) => {
  const all = [month, "202402"].map((one) => ({ month: one, count: 1 }));
  expect(periodsOf(all, [])[0]).toMatchObject({ ...first, count: 1 });
});
