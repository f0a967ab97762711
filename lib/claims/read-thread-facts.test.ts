import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ThreadEvent } from "@/lib/model/thread";
import { post, thread } from "@/lib/sources/testing/threads";
import { readThreadFacts } from "./read-thread-facts";

type Fields = Parameters<typeof thread>[0];

const KEY = "llvm/llvm-project#70000";
const facts = (fields: Fields) => readThreadFacts(thread({ key: KEY, ...fields }));
const claims = (fields: Fields) =>
  facts(fields).claims.map(
    ({ certainty, kind, target }) => `${certainty} ${kind} ${target.replace("llvm/llvm-project", "")}`,
  );
const when = { at: null, actor: null };

describe("statements", () => {
  test.each([
    ["Duplicate of #61000", ["firm duplicate-of #61000"]],
    [
      "Closing as a dup of [that one](https://github.com/llvm/llvm-project/issues/61000).",
      ["firm duplicate-of #61000"],
    ],
    ["Duplicate of #61000, which only differs in its flags.", ["firm duplicate-of #61000"]],
    ["Duplicate of:\nhttps://github.com/llvm/llvm-project/issues/61000", ["firm duplicate-of #61000"]],
    ["Might be a duplicate of #61000", ["hedged duplicate-of #61000"]],
    ["Duplicate of #61000?", ["hedged duplicate-of #61000"]],
    ["Duplicate of #61000 or #62000", ["hedged duplicate-of #61000", "hedged duplicate-of #62000"]],
    ["#62000 is a duplicate of #61000", ["hedged duplicate-of #61000", "firm related #62000"]],
    ["I have a patch for #61000", ["firm related #61000"]],
    ["I have a patch for this in #61000", ["hedged fixed-by #61000"]],
    ["This is not a duplicate of #61000.", []],
    ["> Duplicate of #61000\n\nWhy?", []],
    ["~~Duplicate of #61000~~", []],
    ['The bot wrote "duplicate of #61000" here.', ["firm related #61000"]],
    ["The message is the same as #61000.", ["firm related #61000"]],
    ["Perhaps related to #61000", ["hedged related #61000"]],
    ["Fixed by `0a1b2c3` and #61000.", ["firm fixed-by 0a1b2c3", "firm fixed-by #61000"]],
    ["Resolved on main with D123456", ["firm fixed-by D123456"]],
    ["#61000 fixed this.", ["firm fixed-by #61000"]],
    ["I am working on #61000. #61000 fixes this too.", ["expected fixed-by #61000", "firm related #61000"]],
    ["For the record, the fixing commit was 0a1b2c3.", ["firm fixed-by 0a1b2c3"]],
    ["The fix in #61000 is wrong.", []],
    ["Fixed by 1234567", ["firm fixed-by 1234567"]],
    ["See 1234567, which was fixed in 20250301.", []],
    ["Practically identical to #61000.", ["expected duplicate-of #61000"]],
    ["The output is identical to #61000.", ["firm related #61000"]],
    ["It regressed with llvmorg-19-init-123-g0a1b2c3d", ["firm introduced-by 0a1b2c3d"]],
    ["git bisect points to this one as the source: 0a1b2c3", ["firm introduced-by 0a1b2c3"]],
    ["Should be fixed in 0a1b2c3", ["expected fixed-by 0a1b2c3"]],
    ["Gone at head, and the fix bisected to D123456.", ["hedged fixed-by D123456"]],
    ["No longer crashes, bisects to 0a1b2c3", ["hedged fixed-by 0a1b2c3"]],
    ["The other crash was fixed by 0a1b2c3.", ["hedged fixed-by 0a1b2c3"]],
    ["Partially fixed by 0a1b2c3", ["hedged fixed-by 0a1b2c3"]],
    ["It wasn't fixed by 0a1b2c3.", []],
    ["0a1b2c3 does not fix this.", []],
    ["Reverting 0a1b2c3 fixes the crash.", ["firm introduced-by 0a1b2c3"]],
    ["Bisected to 0a1b2c3", ["firm introduced-by 0a1b2c3"]],
    ["That helper was introduced in 0a1b2c3", []],
    ["Tested at 0a1b2c3.", []],
    ["clang version 19.0.0 (https://github.com/llvm/llvm-project 0a1b2c3d)", []],
    ["Frame #12 is null, and so is #3; see operand #1500.", []],
    ["#1200 0x000055aa00001a2b main\nattributes #1300 = { nounwind }", []],
    ["```\nFixed by 0a1b2c3\n```", []],
  ])("%j", (comment, expected) => {
    expect(claims({ comments: [comment, "Thanks."] })).toEqual(expected);
  });

  test.each(["#61000 is a separate issue.", "#61000 seems unrelated.", "This is different from #61000."])(
    "“%s” answers a guess at a duplicate, and leaves a firm mark standing",
    (reply) => {
      expect(claims({ comments: ["Maybe a duplicate of #61000?", reply] })).toEqual([]);
      expect(claims({ comments: ["Duplicate of #61000", reply] })).toEqual(["firm duplicate-of #61000"]);
    },
  );

  test("a later post takes a statement back", () => {
    expect(claims({ comments: ["Duplicate of #61000", "Sorry, not a duplicate of #61000"] })).toEqual([]);
    expect(claims({ comments: ["Fixed by 0a1b2c3", "It still crashes."] })).toEqual([
      "hedged fixed-by 0a1b2c3",
    ]);
  });

  test.each([
    [["0a1b2c3 was reverted."], "reverted"],
    [["Revert #62000 of the earlier attempt at fixing."], "reverted"],
    [["Please reopen: the fix was reverted and it still crashes on trunk."], "reverted"],
    [["I had to revert it, as it broke the bots."], "reverted"],
    [["Reverted in 4e5f6a7."], "reverted"],
    [["Bisected to 9f8e7d6", "My fix has been backed out."], "reverted"],
    [["The patch was reverted."], "hedged"],
    [["I think 0a1b2c3 was reverted."], "hedged"],
    [["The fix was reverted.", "Relanded with a test."], "hedged"],
    [["The fix was reverted.", "Now really fixed by 0a1b2c3"], "hedged"],
    [["Bisected to 9f8e7d6", "The patch was reverted."], "firm"],
    [["The offending commit was reverted."], "firm"],
    [["It was reverted in 0a1b2c3."], "firm"],
    [["The fix was reverted on the release branch."], "hedged"],
    [["The crash returns if the fix is reverted."], "firm"],
    [["Should the fix be reverted?"], "firm"],
    [["I reverted the commit 9f8e7d6."], "firm"],
  ])("a fix followed by %j is %s", (later, expected) => {
    const [fix] = facts({ comments: ["Fixed by 0a1b2c3", ...later] }).claims;
    expect(fix?.revertedBy ? "reverted" : fix?.certainty).toBe(expected);
  });

  test("a revert of the fix leaves a later fix alone", () => {
    const comments = [
      "Fixed by #61000",
      "/cherry-pick 0a1b2c3",
      "I reverted the fix.",
      "/cherry-pick 4e5f6a7",
    ];
    expect(facts({ comments }).claims.map(({ target, revertedBy }) => [target, revertedBy?.text])).toEqual([
      ["llvm/llvm-project#61000", "I reverted the fix."],
      ["0a1b2c3", "I reverted the fix."],
      ["4e5f6a7", undefined],
    ]);
  });

  test("the tracker bears out a hedged duplicate", () => {
    const comments = ["Looks like a duplicate of #61000"];
    expect(claims({ comments, labels: ["duplicate"] })).toEqual(["firm duplicate-of #61000"]);
    expect(claims({ comments, state: "closed" })).toEqual(["firm duplicate-of #61000"]);
    expect(claims({ comments: [...comments, "No, it is new."], state: "closed" })).toEqual([
      "hedged duplicate-of #61000",
    ]);
  });

  test("any text is read without failing, and each claim has its words", () => {
    const words = fc.constantFrom(
      "fixed by",
      "duplicate of",
      "#61000",
      "0a1b2c3",
      "(",
      ")",
      "§",
      "\n",
      "`",
      '"',
      "[",
      "not",
      "?",
    );
    fc.assert(
      fc.property(fc.array(fc.oneof(words, fc.string())), (parts) =>
        facts({ comments: [parts.join(" ")] }).claims.every(({ evidence }) => evidence.text !== ""),
      ),
      { seed: 5 },
    );
  });
});

describe("events", () => {
  const pull = (state: "open" | "closed" | "merged", baseBranch = "main"): ThreadEvent => ({
    ...when,
    type: "pull-request-mention",
    closes: true,
    pullRequest: { key: "llvm/llvm-project#71000", title: "Fix it", state, baseBranch },
  });

  test("only a pull request that was merged to main is a firm fix", () => {
    expect(claims({ events: [pull("merged")] })).toEqual(["firm fixed-by #71000"]);
    expect(claims({ events: [pull("open")], comments: ["Fixed by #71000"] })).toEqual(
      Array(2).fill("hedged fixed-by #71000"),
    );
    expect(claims({ events: [pull("closed")] })).toEqual(["firm related #71000"]);
    expect(claims({ events: [pull("merged", "release/19.x")] })).toEqual([]);
  });

  test("an unmarked duplicate is none", () => {
    const target = "llvm/llvm-project#61000";
    const events: ThreadEvent[] = [
      { ...when, type: "marked-duplicate", target },
      { ...when, type: "unmarked-duplicate", target },
    ];
    expect(claims({ events })).toEqual([]);
  });

  test("a closed backport request has not landed until its pull request is merged", () => {
    const request = {
      state: "closed",
      milestone: "LLVM 19.1.3 Release",
      comments: ["/cherry-pick 0a1b2c3", "/pull-request llvmbot/llvm-project#9"],
    } satisfies Fields;
    const copy = (repo: string, hash: string): ThreadEvent => ({
      ...when,
      type: "commit-mention",
      repo,
      hash,
      message: "Fix it\n\n(cherry picked from commit 0a1b2c3)",
    });
    const copies = [copy("llvmbot/llvm-project", "1111aaa"), copy("someone/llvm-project", "2222bbb")];
    const merged: ThreadEvent = {
      ...when,
      type: "pull-request-mention",
      closes: false,
      pullRequest: { key: "llvmbot/llvm-project#9", title: null, state: "merged" },
    };
    expect(facts({ ...request, events: copies }).backports).toMatchObject([
      { state: "requested", branch: "release/19.x" },
    ]);
    expect(facts({ ...request, events: [...copies, merged] }).backports).toMatchObject([
      { state: "requested" },
      { state: "landed", ref: "1111aaa", release: "19.1.3" },
    ]);
  });

  const failure = (hash: string) =>
    `<!--IGNORE-->\nFailed to cherry-pick: ${hash}\n\nhttps://github.com/llvm/llvm-project/actions/runs/1234\n\nPlease manually backport the fix.`;
  const asked = "/cherry-pick 0a1b2c3";

  test.each([
    [{ comments: [asked, failure("0a1b2c3")] }, ["failed"]],
    [{ comments: [asked, failure("0a1b2c3"), failure("0a1b2c3)")] }, ["failed"]],
    [{ comments: [asked, "/cherry-pick: 4e5f6a7", failure("0a1b2c3")] }, ["failed", "requested"]],
    [{ comments: [asked, failure("0a1b2c3"), "/pull-request llvm/llvm-project#71000"] }, ["requested"]],
    [{ comments: [failure("0a1b2c3")] }, ["failed"]],
    [
      { comments: [asked, `<!--IGNORE-->\n>${asked}\n\nError: Command failed due to missing milestone.`] },
      ["failed"],
    ],
    [{ comments: [`<!--IGNORE-->\n${asked}`] }, []],
    [{ labels: ["release:cherry-pick-failed", "release:backport"] }, ["failed"]],
  ] satisfies [Fields, string[]][])("the backport requests in %j", (fields, states) => {
    expect(facts(fields).backports.map(({ state }) => state)).toEqual(states);
  });
});

test.each([
  [{ comments: ["Cannot reproduce on trunk."] }, "gone-on-trunk"],
  [{ comments: ["Seems fixed on main; reopen if it still crashes."], state: "closed" }, "gone-on-trunk"],
  [{ comments: ["Fixed on trunk.", "No, this still asserts."] }, "still-crashes"],
  [{ comments: ["Does it still crash?"], state: "open" }, "open"],
  [{ comments: ["Could you attach a reproducer?"] }, "needs-reproducer"],
  [{ comments: ["Could you attach a reproducer?", "Here."] }, "unknown"],
  [{ comments: ["Still crashes."], state: "closed" }, "closed"],
  [{ state: "closed", stateReason: "not-planned" }, "wont-fix"],
] satisfies [Fields, string][])("the status of %j", (fields, status) => {
  expect(facts(fields).status).toBe(status);
});

test.each([
  ["This goes back to clang-12.", "12", undefined],
  ["It has crashed since version 16.0.0, with 3 flags.", "16.0.0", undefined],
  ["A regression from LLVM 16 to LLVM 17.", "17", "16"],
  ["It broke between 18 and 20.", "20", "18"],
  ["A trunk regression, as it works with 21.1.8.", "trunk", "21.1.8"],
  ["Started in Clang 14, and works in 20.", "14", undefined],
  ["Since 8 + 8 is 16, it fails.", undefined, undefined],
  ["It crashes since 2 operands are null.", undefined, undefined],
  ["Is this a regression in 19?", undefined, undefined],
])("the regression range in %j", (body, firstBad, lastGood) => {
  const { regression } = facts({ body });
  expect([regression?.firstBad?.value, regression?.lastGood?.value]).toEqual([firstBad, lastGood]);
  if (firstBad) expect(regression?.firstBad?.quote).toBe(body);
});

test.each([
  ["ana", "> Probably fixed by #61000.\n\nSorry, I misread the log.", []],
  ["ana", "> > Probably fixed by #61000.\n> Is it?\n\nIt seems I was wrong.", []],
  ["ana", "> Probably fixed by #61000.\n\nSorry for the delay. It has landed.", ["hedged fixed-by #61000"]],
  ["ana", "> Please add a test.\n\nSorry, I forgot.", ["hedged fixed-by #61000"]],
  ["ben", "> Probably fixed by #61000.\n\nSorry, I had missed that.", ["hedged fixed-by #61000"]],
])("only its author takes back a claim, by quoting it: %s says %j", (author, reply, expected) => {
  const posts = [
    post("It crashes."),
    post("Probably fixed by #61000.", { author: "ana" }),
    post(reply, { author }),
  ];
  expect(claims({ posts })).toEqual(expected);
});
