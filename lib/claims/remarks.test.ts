import { expect, test } from "vitest";
import { llvmLog } from "@/lib/signature/testing/logs";
import { thread } from "@/lib/sources/testing/threads";
import { readProse } from "./prose";
import { readThreadFacts } from "./read-thread-facts";
import { readLastWord, readRemark } from "./remarks";

function remarkOf(comments: string[], key = "llvm/llvm-project#1") {
  const given = thread({ key, comments });
  const remark = readRemark(given, readProse(given));
  return remark && (remark.version ?? remark.status);
}

test.each([
  ["Fixed in 19", "19"],
  ["fixed in 18 https://godbolt.org/z/abc", "18"],
  ["This has been fixed since 13.", "13"],
  ["Closing, it was fixed in Clang 15: see the link", "15"],
  ["Appears to be fixed in llvm-18.1.2.", "18.1.2"],
  ["Resolved in the 17.x release.", "17"],
  ["It no longer crashes as of `clang-16`", "16"],
  ["It still crashes on 18, but is fixed in 19.", "19"],
  ["Fixed in 19, but it still crashes on trunk.", "still-crashes"],
  ["This is not fixed in 19.", "still-crashes"],
  ["Fixed on post-18 trunk.", "gone-on-trunk"],
  ["No assertion on trunk now, so can this be closed?", "gone-on-trunk"],
  ["Cannot reproduce on 0a1b2c3d4e5f", "gone-on-trunk"],
  ["It is not reproducing at HEAD, please reopen if needed.", "gone-on-trunk"],
  ["I thought this was fixed in 17, but it crashes on 19.1.0 too.", null],
  ["Fixed in 17, but it crashes on 19.1.0.", null],
  ["Fixed in 17. It crashes on 19 too.", null],
  ["Fixed in 17. It crashes on 16.", "17"],
  ["A similar crash was fixed in 17.", null],
  ["The other assertion is gone on trunk.", null],
  ["It was supposedly fixed in 17.", null],
  ["Is this fixed in 19?", null],
  ["Is it gone on trunk, or only hidden?", null],
  ["This will be fixed in 20.", null],
  ["It may be fixed in 19.", null],
  ["It is unlikely to be fixed in 21.x.", null],
  ["We need to get it fixed in 22.x.", null],
  ["I fixed in 12 places, and it was resolved in 10 minutes.", null],
  ["That was fixed in GCC 13.", null],
  ["Fixed in Xcode 15.3.", null],
  ["It was fixed in 2021.", null],
  ["It no longer crashes, with this patch.", null],
  ["I don't think that this was really fixed on trunk.", null],
  ["I doubt this is fixed in 20.", null],
  ["I am not sure this is fixed in 20.", null],
  ["I am not sure by what, but it is fixed in 20.", "20"],
  ["Maybe fixed on trunk.", null],
  ["We want this fixed in 21.", null],
  ["It can be fixed in 21.1.3.", null],
  ["It was fixed in 19 but came back in 20.", null],
  ["It works on GCC trunk.", null],
  ["GCC had the same bug, fixed in 13.", null],
  ["Like GCC, Clang no longer crashes on trunk.", "gone-on-trunk"],
  ["Fixed in 13.2.", null],
  ["Fixed in version 5.1 of our library.", null],
])("%s", (comment, expected) => expect(remarkOf([comment])).toBe(expected));

test("a release is read in the numbering of the thread's own compiler", () => {
  expect(remarkOf(["Fixed in Rust 1.80.0"], "rust-lang/rust#1")).toBe("1.80.0");
  expect(remarkOf(["Fixed in LLVM 19"], "rust-lang/rust#1")).toBeNull();
});

test("a named release outlasts a later 'gone on trunk', but not a later 'still crashes'", () => {
  expect(remarkOf(["Fixed in 19", "No longer crashes."])).toBe("19");
  expect(remarkOf(["Fixed in 19", "Still crashes for me.", "No longer crashes."])).toBe("gone-on-trunk");
});

test("the last word is that of the last comment with prose", () => {
  const given = thread({ body: "It crashes.", comments: ["Closing.\nNot our bug.", "```\nlog\n```"] });
  expect(readLastWord(given, readProse(given))?.text).toBe("Closing. Not our bug.");
  expect(
    readLastWord(thread({ body: "It crashes." }), readProse(thread({ body: "It crashes." }))),
  ).toBeNull();
});

const LOG = llvmLog({ command: "llc a.ll", frames: ["llvm::Sink::fold", "llvm::Sink::visit"] });

test.each([
  ["You need an assertions build. It crashes on trunk for me.", null],
  ["I can reproduce it on Windows.", null],
  ["We are hitting this too.", null],
  [`\`\`\`\n${LOG}\n\`\`\``, null],
  [LOG.replaceAll(/^/gm, "> "), "gone-on-trunk"],
  ["Please reopen if it crashes.", "gone-on-trunk"],
  ["Right, it is not reproducible.", "gone-on-trunk"],
])("only later proof of the crash ends 'cannot reproduce' (%#)", (later, expected) => {
  expect(remarkOf(["Cannot reproduce on trunk.", later])).toBe(expected);
  expect(remarkOf([later, "Cannot reproduce on trunk."])).toBe("gone-on-trunk");
});

test("a remark tells whether its issue is still open", () => {
  const isOpen = (state: "open" | "closed") =>
    readThreadFacts(thread({ state, comments: ["Fixed in 19"] })).remark?.isIssueOpen;
  expect([isOpen("open"), isOpen("closed")]).toEqual([true, undefined]);
});
