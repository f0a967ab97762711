import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { bugOf, findingOf } from "@/lib/releases";
import { known, runs, says } from "@/lib/releases/testing/statuses";
import { writeComment } from "./comment";
import { wordConfirmation } from "./word-confirmation";

function confirm(facts: Parameters<typeof known>[0]) {
  const status = known(facts);
  const confirmation = wordConfirmation(findingOf(bugOf(status)), status.runs.runs);
  return { text: confirmation?.sentences.join(" "), regression: confirmation?.regression };
}

test("a release that could not be tested makes no regression", () => {
  expect(confirm(runs({ "17.0.6": "cannot-tell", "19.1.7": "same-crash", "21.1.8": "same-crash" }))).toEqual({
    text: "Confirmed on 19.1.7 and 21.1.8, without assertions. It could not be tested on 17.0.6, so the bug may be older.",
    regression: null,
  });
});

test.each([
  ["20.1.8", { line: "21" }],
  ["19.1.7", { line: null }],
])("after a pass on %s, the regression's line is named only if none lies between", (good, regression) => {
  expect(confirm(runs({ [good]: "no-crash", "21.1.8": "same-crash" })).regression).toEqual(regression);
});

test("a pass without assertions shows neither the start nor the end of an assertion", () => {
  const outcomes = { "19.1.7": "no-crash", "20.1.8": "same-crash", "21.1.8": "no-crash" } as const;
  const { text, regression } = confirm(runs(outcomes, { reportedAssertion: true }));
  expect(regression).toBeNull();
  expect(text).toContain("does not crash on 19.1.7 or 21.1.8, but without assertions");
});

test("a pass makes no regression where the thread knows of an older crash", () => {
  const tested = runs({ "20.1.8": "no-crash", "21.1.8": "same-crash" });
  expect(confirm({ ...tested, statements: [says("crashes", "15", { to: null })] }).regression).toBeNull();
});

test("a crash on a release that the thread calls good says that they differ", () => {
  const { text } = confirm({ ...runs({ "21.1.8": "same-crash" }), statements: [says("works", "21.1.8")] });
  expect(text).toContain("That differs from what was reported of 21.1.8");
});

test("labels alone make no comment", () => {
  expect(writeComment({ reproduction: null, duplicates: [], labels: ["clang:frontend"] })).toBeNull();
});

test("whatever a stranger wrote stays inside code", () => {
  const unit = fc.constantFrom(
    ..."`\\\n\r <>|*![]()".split(""),
    "@quokka",
    "https://quokka.org",
    "``",
    "<img src=quokka>",
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
      const duplicate = {
        key: `mail:${text}`,
        title: text,
        status: "Open",
        fix: { ref: text, release: text },
      };
      const findings = {
        ...{ stage: null, isValid: null, passAtFault: text, pipeline: [] },
        ...{ workarounds: [{ flags: [text], cost: "slower code" }], removals: [[text]] },
      };
      const reproduction = {
        ...{
          sentences: [],
          commenter: text,
          command: text,
          explorerUrl: null,
          printed: null,
          causes: [text],
        },
        uncheckedAssertion: text,
        rejection: { version: "19.1.7", error: text },
        diagnosis: { version: "19.1.7", findings },
      };
      const markdown = writeComment({ duplicates: [duplicate], reproduction, labels: [text, text] });
      const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, markdown));
      expect(html.replace(/<code>[^<]*<\/code>/g, "")).not.toMatch(/quokka|<a|<img/);
    }),
    { seed: 1, numRuns: 40 },
  );
});
