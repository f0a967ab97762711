import { describe, expect, test } from "vitest";
import type { Remark } from "@/lib/claims";
import type { Step } from "@/lib/history";
import { History } from "@/lib/history/history";
import {
  bugOf,
  familyOfStated,
  findingOf,
  type FixStatus,
  readBuild,
  UNKNOWN_USER_BUILD,
} from "@/lib/releases";
import { fixed, HASH, KEY, known, LLVM, runs, says, step, words } from "@/lib/releases/testing/statuses";
import { summarizeRuns } from "@/lib/runs";
import { adviseOnReport, answer } from "./answer";

const [OLD_COMMIT, NEW_COMMIT] = ["1111aaaa", "2222bbbb"];

/** Main is chain 0. Line 19 forks from it at position 10, and line 20 at 30. The fix is at 20. */
const HISTORY = new History(
  { repo: LLVM, mainBranch: "main", readAt: "", branchPattern: null, tagPattern: null },
  Object.entries({
    main: [0, 50],
    "release/19.x": [1, 9],
    "llvmorg-19.1.0": [1, 1],
    "llvmorg-19.1.3": [1, 4],
    "llvmorg-19.1.7": [1, 8],
    "release/20.x": [2, 5],
    "llvmorg-20.1.0": [2, 1],
  }).map(([name, [chain = 0, position = 0]]) => ({
    name,
    isTag: name.startsWith("llvmorg"),
    date: null,
    chain,
    position,
  })),
  [10, 30].map((parentPosition, index) => ({
    chain: index + 1,
    position: 0,
    parentChain: 0,
    parentPosition,
  })),
);
const PLACES: Record<string, number> = { [OLD_COMMIT]: 15, [NEW_COMMIT]: 25 };

const said = (status: Remark["status"], text: string, version?: string) =>
  known({ status, remark: { status, evidence: words(text), version }, closedAt: "2024-10-01T00:00:00.000Z" });
const backport = (release: string | null, state: "landed" | "failed" = "landed") => ({
  steps: [step("2024-09-27")],
  reportedBackports: [
    { fixes: [], ref: "3333cccc", state, branch: "release/19.x", release, evidence: words("Picked") },
  ],
});
const ON_MAIN = step("2024-09-27", { place: { chain: 0, position: 20 } });
const PICKED = step("2024-10-10", {
  hash: "3333cccc",
  role: "release",
  branch: "release/19.x",
  place: { chain: 1, position: 3 },
});
const GONE = runs({ "18.1.8": "same-crash", "19.1.0": "same-crash", "20.1.0": "no-crash" });
const DATED = fixed({ steps: [step("2024-09-27")] });

const KNOWLEDGE = {
  clone: fixed({ steps: [ON_MAIN] }, {}, HISTORY),
  "clone, backported": fixed({ steps: [ON_MAIN, PICKED] }, {}, HISTORY),
  "clone against the calendar": fixed(
    { steps: [{ ...ON_MAIN, place: { chain: 0, position: 40 } }] },
    {},
    HISTORY,
  ),
  dated: DATED,
  "dated by its closing": fixed({ closedIssue: { at: "2024-09-27T12:00:00.000Z", isExact: true } }),
  "before the closing": fixed({ closedIssue: { at: "2024-09-27T12:00:00.000Z", isExact: false } }),
  "dated, backported": fixed(backport("19.1.3")),
  "backport in some release": fixed(backport(null)),
  "near a branch": fixed({ steps: [step("2025-01-26")] }),
  "in no release yet": fixed({ steps: [step("2050-03-01")] }),
  "landed twice": fixed({
    steps: [step("2024-09-27"), step("2024-10-01", { applies: false }), step("2025-02-20")],
  }),
  "in a fork": fixed({ repo: "example/llvm-project", steps: [step("2024-09-27")] }),
  undated: fixed({}),
  "undated, tested": fixed({}, GONE),
  "contradicted by a run": fixed(
    { steps: [step("2024-09-27")] },
    runs({ "19.1.0": "same-crash", "20.1.0": "same-crash" }),
  ),
  "tested gone": known(GONE),
  "tested, still there": known(runs({ "19.1.0": "same-crash", "20.1.0": "same-crash" })),
  "said fixed in 20": said("reported-fixed", "Fixed in 20", "20"),
  "said gone on trunk": said("gone-on-trunk", "No longer crashes."),
  closed: known({ status: "closed", closedAt: "2024-10-01T00:00:00.000Z", lastWord: words("Closing.") }),
  open: known({}),
};
type Knowledge = keyof typeof KNOWLEDGE;

function ask(knowledge: Knowledge | FixStatus, stated: string, isSure = true) {
  const build = stated ? readBuild(stated) : { version: null, isTrunk: false, revision: null, vendor: null };
  const position = PLACES[build?.revision ?? ""];
  const status = typeof knowledge === "string" ? KNOWLEDGE[knowledge] : knowledge;
  const placeIn = () => (position && status.fixes[0]?.history ? { chain: 0, position } : null);
  const asked = build
    ? { build, family: build.family ?? null, placeIn }
    : { ...UNKNOWN_USER_BUILD, isUnreadable: true };
  return answer(findingOf(bugOf(status), asked), { isSure });
}

const OUTCOMES = { "+": "has-fix", "-": "lacks-fix", "?": "cannot-tell", ".": "no-fix" };
const COLUMNS: Knowledge[] = Object.keys(KNOWLEDGE) as Knowledge[];

/** One letter for each kind of knowledge, in the order above: clones, dates, backports, odd dates, runs, words. */
// prettier-ignore
const TABLE: [build: string, outcomes: string][] = [
  ["18.1.3-1ubuntu1",    "--- --? -- ---? ? ---. -..."],
  ["19.1.0",             "--- --? -? ---? ? ---. -..."],
  ["19.1.7",             "-+- --? +? ---? ? ?-?. -..."],
  ["19",                 "-?- --? ?? ---? ? ?-?. -..."],
  ["20.1.0",             "++- +++ ++ ?-?? ? +?+. ++.."],
  ["21.1.0",             "++? +++ ++ +-+? ? +?+. ++.."],
  ["30.1.0",             "++? +++ ++ +-+? ? +?+. ++.."],
  ["2024.03.01",         "??? ??? ?? ???? ? ???. ?..."],
  ["2024.2.1",           "??? ??? ?? ???? ? ???. ?..."],
  ["19.0.0git",          "--- --? -- ---? ? ---. -..."],
  ["20.0.0git",          "??- ??? ?? ?-?? ? ???. ?..."],
  ["22.0.0git",          "++? +++ ++ +-+? ? +?+. ++.."],
  ["2024-05-01",         "--- --? -- ---- ? ---. -..."],
  ["2024-09-27",         "??- ??? ?? --?? ? ???. ?..."],
  ["2025-09-01",         "+++ +++ ++ +-++ ? +?+. ++.."],
  [OLD_COMMIT,           "--- ??? ?? ???? ? ???. ?..."],
  [NEW_COMMIT,           "++- ??? ?? ???? ? ???. ?..."],
  ["trunk",              "??? ??? ?? ???? ? ???. ?..."],
  ["",                   "??? ??? ?? ???? ? ???. ?..."],
  ["Apple clang 16.0.0", "??? ??? ?? ???? ? ???. ?..."],
  ["rustc 1.80.0",       "??? ??? ?? ???? ? ???. ?..."],
  ["banana",             "??? ??? ?? ???? ? ???. ?..."],
];

test.each(TABLE)("the build %j against each kind of knowledge", (build, row) => {
  const letters = [...row.replaceAll(" ", "")] as (keyof typeof OUTCOMES)[];
  const answers = COLUMNS.map((knowledge) => ask(knowledge, build));
  expect(answers.map(({ outcome }, index) => `${COLUMNS[index]}: ${outcome}`)).toEqual(
    letters.map((letter, index) => `${COLUMNS[index]}: ${OUTCOMES[letter]}`),
  );
  for (const { sentence, lines, outcome, cherryPick } of answers) {
    expect([sentence, ...lines].join(" ")).not.toMatch(/null|undefined|NaN|fix is unknown/);
    if (outcome === "has-fix")
      expect([lines[0], cherryPick]).toEqual([expect.stringMatching(/^May be new/), null]);
  }
});

describe("the sentence", () => {
  test.each<[Knowledge, string, string]>([
    [
      "clone, backported",
      "19.1.0",
      "in 20.1.0 and 19.1.3: “Check the width”. You have 19.1.0: upgrade to 19.1.3",
    ],
    ["clone", OLD_COMMIT, "You have 1111aaaa: upgrade to 20.1.0"],
    ["clone against the calendar", "20.1.0", "on main, in no release yet"],
    ["dated", "20.1.0", "Your build, 20.1.0, should have this fix: report yours as a new bug"],
    ["dated", "19.1.7", "upgrade to 20.1.0, or cherry-pick the fix. No backport to 19 is known."],
    [
      "dated",
      "2024-05-01",
      "You have main as of 2024-05-01: upgrade to 20.1.0, use a build of main from after",
    ],
    ["dated", "", "Give your version or commit"],
    [
      "dated",
      "Apple clang 16.0.0",
      "Use a compiler that is based on 20.1.0 or later. Apple numbers its own builds",
    ],
    ["dated", "banana", "is not a version, a commit or a date."],
    [
      "before the closing",
      "19.1.7",
      "Only a clone of llvm/llvm-project can tell whether 19.1.7 has the fix.",
    ],
    ["dated, backported", "19.1.0", "You have 19.1.0: upgrade to 19.1.3"],
    [
      "near a branch",
      "20.1.0",
      "in 21.1.0 and later, and perhaps in 20.1.0, which branched at about that time",
    ],
    ["in no release yet", "22.1.0", "on main on 2050-03-01, in no release yet"],
    ["contradicted by a run", "20.1.0", "disagrees: 20.1.0 crashes on the reproducer, but it has the fix"],
    [
      "tested gone",
      "19.1.0",
      "Gone since 20.1.0, as tested; open, and the commit that ended it is not known.",
    ],
    ["tested gone", "19.1.7", "Only a run can tell whether 19.1.7 still has this bug."],
    [
      "said fixed in 20",
      "19.1.7",
      "Reported fixed in 20: “Fixed in 20”. You have 19.1.7: upgrade to 20.1.0.",
    ],
    ["closed", "", "Closed on 2024-10-01 with no fix named. Try 20.1.0 or later"],
    ["open", "19.1.7", `Known as ${KEY}. Open, and no fix is known.`],
  ])("for %s and %j", (knowledge, build, expected) =>
    expect(ask(knowledge, build).sentence).toContain(expected),
  );

  test("is hedged for a likely match", () => {
    expect(ask("clone, backported", "19.1.0", false).sentence).toMatch(/^Probably known as/);
  });
});

test("three lines say known, fixed and what to do, and the command applies the fix", () => {
  expect(ask(fixed(backport(null, "failed")), "19.1.7")).toMatchObject({
    lines: [
      `Known as ${KEY}.`,
      "Fixed by 0a1b2c3d0 in 20.1.0 and later: “Check the width”.",
      "You have 19.1.7: upgrade to 20.1.0, or cherry-pick the fix.",
    ],
    notes: ["A backport to release/19.x was tried, and failed."],
    cherryPick: `git cherry-pick -x ${HASH}`,
    asksForBuild: false,
  });
});

test("a build is asked for only where one would tell more", () => {
  const asks = COLUMNS.filter((knowledge) => !ask(knowledge, "").asksForBuild);
  expect(asks).toEqual(["undated", "tested, still there", "said gone on trunk", "closed", "open"]);
});

test("a report's page shows both a fix and the run that contradicts it", () => {
  const advice = adviseOnReport(findingOf(bugOf(KNOWLEDGE["contradicted by a run"])), {
    groupSize: 2,
    seenAgain: false,
    nearby: [],
  });
  expect(advice.lines[1]).toMatch(/^Fixed by 0a1b2c3d0 in 20\.1\.0/);
  expect(advice.notes).toEqual(["The reproducer still crashes on 20.1.0, which should have the fix."]);
});

test("a thread's word places a fix that has no date", () => {
  expect(ask(fixed({}, { statements: [says("fixed", "20")] }), "19.1.7")).toMatchObject({
    sentence: expect.stringContaining("Fixed by 0a1b2c3d0 in 20, as its thread says."),
    upgradeTo: "20.1.0",
  });
});

test("a duplicate is answered by what is said of its original", () => {
  const original = { key: `${LLVM}#2`, status: KNOWLEDGE["said fixed in 20"] };
  expect(ask(known({ status: "duplicate", original }), "20.1.0").outcome).toBe("has-fix");
});

test("several fixes are picked in the order that they landed", () => {
  const picks = (...steps: Step[]) => {
    const fixes = steps.flatMap((one) => fixed({ ref: one.hash, steps: [one] }, {}, HISTORY).fixes);
    return ask(known({ status: "fixed", fixes }), "19.1.7").cherryPick?.match(/\w{8}\b/g);
  };
  const [late, early] = [step("2024-09-26", { hash: OLD_COMMIT }), step("2024-09-20", { hash: NEW_COMMIT })];
  expect(picks(late, early)).toEqual([NEW_COMMIT, OLD_COMMIT]);
  const at = (one: Step, position: number): Step => ({ ...one, place: { chain: 0, position } });
  expect(picks(at(early, 21), at(late, 20))).toEqual([OLD_COMMIT, NEW_COMMIT]);
});

test("runs without assertions do not show that an assertion is gone", () => {
  const status = known(runs({ "19.1.0": "same-crash", "20.1.0": "no-crash" }, { reportedAssertion: true }));
  const caveat = expect.stringContaining("Gone since 20.1.0, as tested without assertions");
  expect(ask(status, "21.1.0")).toMatchObject({ outcome: "cannot-tell", sentence: caveat, upgradeTo: null });
  expect(ask(status, "19.1.0")).toMatchObject({
    outcome: "lacks-fix",
    sentence: caveat,
    upgradeTo: "20.1.0",
  });
});

test("nobody is sent to a release that they have passed, or that crashes", () => {
  expect(ask("closed", "19.1.7").upgradeTo).toBe("20.1.0");
  expect(ask("closed", "22.1.0")).toMatchObject({
    upgradeTo: null,
    sentence: expect.stringContaining("closed before your build, 22.1.0, so the crash may be new"),
  });
  const crashing = known({
    status: "closed",
    closedAt: "2024-10-01T00:00:00.000Z",
    ...runs({ "21.1.8": "same-crash" }),
  });
  expect(ask(crashing, "19.1.7").upgradeTo).toBeNull();
  expect(ask("contradicted by a run", "19.1.0").upgradeTo).toBeNull();
});

test("a tested flag is offered, and an older release if there is none to upgrade to", () => {
  const findings = {
    stage: null,
    pass: null,
    workarounds: [{ flags: ["-fno-slp-vectorize"], cost: "one pass off" }],
  };
  const [pass, crash] = runs({ "17.0.6": "no-crash", "19.1.7": "same-crash" }).runs.runs;
  const status = known({ runs: summarizeRuns([pass!, { ...crash!, findings }]) });
  expect(ask(status, "19.1.7").lines[2]).toContain(
    "Its reproducer compiles with `-fno-slp-vectorize`, tested on 19.1.7. 17.0.6 compiles its reproducer.",
  );
  const later = runs({ "17.0.6": "no-crash", "19.1.7": "same-crash", "21.1.8": "no-crash" }).runs.runs;
  const gone = known({ runs: summarizeRuns(later.with(1, { ...later[1]!, findings })) });
  expect(ask(gone, "19.1.7").lines[2]).toMatch(/21\.1\.8.*`-fno-slp-vectorize`, tested on 19\.1\.7\.$/);
});

test("a crash met through another compiler is judged by the back end that its log names", () => {
  const build = { ...readBuild("rustc 1.85.0")!, basedOn: { family: "llvm", version: "19.1.7" } };
  const finding = findingOf(bugOf(DATED), { build, family: "rustc", placeIn: () => null });
  expect(answer(finding, { isSure: true })).toMatchObject({
    outcome: "lacks-fix",
    sentence: expect.stringContaining("You have LLVM 19.1.7"),
  });
});

test.each([said("reported-fixed", "Fixed in 20", "20"), said("gone-on-trunk", "No longer crashes.")])(
  "on an open issue, a comment that says $status is only quoted",
  ({ remark, ...status }) => {
    expect(ask({ ...status, remark: remark && { ...remark, isIssueOpen: true } }, "21.1.0")).toMatchObject({
      outcome: "cannot-tell",
      sentence: expect.stringContaining(`“${remark?.evidence.text}”`),
      asksForBuild: false,
    });
  },
);

test("a build from before the bug is first told that its crash may be another", () => {
  const status = fixed({ steps: [step("2025-03-11")] }, { statements: [says("works", "19")] });
  expect(ask(status, "19.1.7").lines[2]).toMatch(
    /^Yours may be another bug, since 19.1.7 should not have this one: .* Try 21.1.0; if that crashes too/,
  );
});

test.each([
  ["ispc", "1.25.3", "cannot-tell"],
  ["nvcc", "12.8", "cannot-tell"],
  ["triton-opt", "3.2.0", "cannot-tell"],
  ["triton-opt", "19.1.7", "lacks-fix"],
  ["rustc", "1.88.0", "cannot-tell"],
  ["rustc", "2025-06-01", "cannot-tell"],
  ["rustc", "20.1.5", "has-fix"],
  ["clang", "2025-06-01", "has-fix"],
  ["clang", "9.0.1", "lacks-fix"],
  ["clang", "1.88.0", "cannot-tell"],
])("for a crash of %s, the build %s is not taken for another compiler's", (tool, stated, outcome) => {
  const build = readBuild(stated)!;
  const asked = { build, family: familyOfStated(tool, build), isStated: true, placeIn: () => null };
  expect(answer(findingOf(bugOf(DATED), asked), { isSure: true }).outcome).toBe(outcome);
});

test("a release that refuses the reproducer is not said to compile it, nor offered as a way out", () => {
  const reason = "It gives a diagnostic: a.c:1:1: error: unknown type name";
  const tested = runs({ "17.0.6": "no-crash", "19.1.7": "same-crash" }, { reason });
  const { releases, sentence } = ask(known(tested), "19.1.7");
  expect(releases.find(({ release }) => release === "17.0.6")).toMatchObject({
    state: "unaffected",
    label: "rejects",
    reason: expect.stringContaining("17.0.6 rejects the reproducer"),
  });
  expect(sentence).not.toContain("17.0.6");
});

test.each([
  ["Fixed in 20.1.8", "20.1.7", "lacks-fix"],
  ["Fixed in 20.1.8", "20.1.8", "has-fix"],
  ["Fixed in 20.1.8", "21.0.0git", "cannot-tell"],
  ["Fixed in 20.1.8", "2025-02-10", "cannot-tell"],
  ["Fixed in 20.1.8", "22.1.0", "has-fix"],
  ["Fixed in 20.1.0", "21.0.0git", "has-fix"],
  ["Fixed in 20.1.0", "19.1.7", "lacks-fix"],
  ["Fixed in 20.1.0 and 19.1.7", "19.1.7", "cannot-tell"],
])("after %j, the build %s: %s", (text, build, outcome) => {
  const status = known({
    status: "reported-fixed",
    remark: { status: "reported-fixed", evidence: { ...words(text), at: null }, version: text.split(" ")[2] },
  });
  expect(ask(status, build).outcome).toBe(outcome);
});

test("advice to upgrade says so if the reproducer crashes there in another way", () => {
  const tested = runs({ "19.1.7": "same-crash", "20.1.0": "other-crash" });
  expect(ask(fixed({ steps: [step("2024-09-27")] }, tested), "19.1.7")).toMatchObject({
    upgradeTo: "20.1.0",
    notes: ["On 20.1.0 the reproducer crashes in another way."],
  });
});
