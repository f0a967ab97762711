import { expect, test } from "vitest";
import { thread } from "@/lib/sources/testing/threads";
import { findExcerpt } from "./find-excerpt";
import { findHits } from "./find-hits";
import { parseQuery } from "./parse-query";

test.each([
  ["crash", "It Crashes, and no flycrash", ["Crashes"]],
  ["ptx.sreg", "llvm.nvvm.read.ptx.sreg.tid or ptx", ["ptx.sreg"]],
  ["globalalias", "Verifier::visitGlobalAlias", ["GlobalAlias"]],
  ["cannot select", "Cannot select: t5", ["Cannot select"]],
  ["echec 崩溃", "Échec: 编译器崩溃了", ["Échec", "崩溃"]],
])("hits %s", (query, text, marked) => {
  expect(findHits(text, parseQuery(query).phrases).map(({ start, end }) => text.slice(start, end))).toEqual(
    marked,
  );
});

test("an excerpt is the place where the whole phrase stands", () => {
  const report = thread({
    body: "undef alone",
    comments: [`${"padding ".repeat(100)}\nit needs an undef\noperand here`],
  });
  expect(findExcerpt(report, { words: ["undef", "operand"], isStart: false })).toEqual({
    place: "Comment",
    text: "it needs an undef operand here",
  });
});
