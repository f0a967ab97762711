import { expect, test } from "vitest";
import { bugOf, findingOf } from "./finding";
import type { FixStatus, Witness } from "./fix-status";
import { listReleases } from "./list-releases";
import { projectOfRepo } from "./project";
import { findReleaseTarget, stateInTarget } from "./release-target";
import { historyOf } from "./testing/history-of";
import { change, fixed, known, LLVM, runs, says, step, words } from "./testing/statuses";

type Known = Partial<FixStatus & Witness>;

const [SAME, NONE] = ["same-crash", "no-crash"] as const;
const FIX_IN_22 = { steps: [step("2025-10-01")] };
const began = (version: string, more = {}) => says("crashes", version, { to: null, isStart: true, ...more });
const causedOn = (day: string): Known => ({ causes: [change({ steps: [step(day)] })] });
const stateIn = (name: string, status: FixStatus) =>
  stateInTarget(status, findReleaseTarget({ ...projectOfRepo(LLVM), repo: LLVM }, name)!).state;

test.each<[string, Known, string]>([
  ["19.1.7", {}, "unknown"],
  ["19.1.7", { version: "19.1.2" }, "affected"],
  ["19.1.x", { version: "19.1.2" }, "affected"],
  ["19.1.0", { version: "19.1.2" }, "affected"],
  ["19.1.7", { version: "17.0.6" }, "affected"],
  ["19.1.7", { version: "19.0.0git" }, "affected"],
  ["19.1.7", { version: "20.0.0git" }, "unknown"],
  ["22.1.0", { version: "19.1.2" }, "fixed"],
  ["19.1.7", { version: "1.80.0", tool: "rustc" }, "unknown"],
  ["19.1.7", { version: "1.95.0-nightly", tool: "opt" }, "unknown"],
  ["19.1.7", { statements: [began("20")] }, "unaffected"],
  ["20.1.x", { statements: [began("20")] }, "affected"],
  ["19.1.7", { statements: [says("crashes", "20")] }, "unknown"],
  ["19.1.7", { statements: [says("works", "17"), says("crashes", "21")] }, "unknown"],
  ["19.1.7", { statements: [says("works", "20.1.0")] }, "unaffected"],
  ["19.1.7", { statements: [says("works", "20.1.0", { lacksAssertions: true })] }, "unknown"],
  ["19.1.0", { statements: [began("19.1.3")] }, "unaffected"],
  ["19.1.x", { statements: [began("19.1.3")] }, "affected"],
  ["19.1.7", { statements: [began("main")], filedAfter: "2025-03-01" }, "unaffected"],
  ["19.1.7", { statements: [began("main")] }, "unknown"],
  ["19.1.7", { statements: [began("14", { family: "gcc" })] }, "unknown"],
  ["19.1.7", causedOn("2024-05-01"), "affected"],
  ["19.1.7", causedOn("2024-10-01"), "unaffected"],
  ["19.1.7", runs({ "18.1.8": SAME }), "affected"],
  ["19.1.x", runs({ "19.1.7": NONE, "20.1.8": SAME }), "unaffected"],
  ["19.1.7", runs({ "19.1.7": NONE }), "unknown"],
  ["19.1.7", runs({ "19.1.7": "cannot-tell", "20.1.8": SAME }), "unknown"],
  ["19.1.7", runs({ "18.1.8": SAME, "19.1.7": NONE, "20.1.8": SAME }), "unknown"],
  ["19.1.7", runs({ "19.1.7": NONE, "20.1.8": SAME }, { reportedAssertion: true }), "unknown"],
])("with a fix in 22, %s given %j is %s", (name, given, expected) => {
  expect(stateIn(name, fixed(FIX_IN_22, given)).state).toBe(expected);
});

test("only a run that clearly gives the crash settles a conflict, and both sides are kept", () => {
  const statements = [says("works", "19")];
  const judge = (isClear: boolean) =>
    stateIn("19.1.7", fixed(FIX_IN_22, { statements, ...runs({ "19.1.7": SAME }, { isClear }) }));
  const sides = { because: [{ basis: "run" }], against: [{ basis: "thread" }] };
  expect(judge(true)).toMatchObject({ state: "affected", ...sides });
  expect(judge(false)).toMatchObject({ state: "unknown", need: "agreement", ...sides });
});

test("a thread is believed over weak runs", () => {
  const unclear = runs({ "17.0.6": SAME, "19.1.7": SAME }, { isClear: false });
  expect(stateIn("18.1.8", fixed(FIX_IN_22, { statements: [says("works", "18")], ...unclear })).state).toBe(
    "unaffected",
  );
  const blind = runs({ "19.1.7": NONE, "20.1.8": SAME }, { reportedAssertion: true });
  expect(stateIn("19.1.7", fixed(FIX_IN_22, { statements: [says("crashes", "19")], ...blind })).state).toBe(
    "affected",
  );
});

test("a release that passes because of a backport does not clear those before it", () => {
  const reportedBackports = [
    {
      fixes: [],
      ref: "4e5f6a7",
      state: "landed" as const,
      branch: null,
      release: "19.1.3",
      evidence: words("Merged"),
    },
  ];
  const status = fixed({ ...FIX_IN_22, reportedBackports }, runs({ "19.1.7": NONE, "20.1.0": SAME }));
  expect(["19.1.0", "19.1.3", "20.1.0"].map((name) => stateIn(name, status).state)).toEqual([
    "unknown",
    "fixed",
    "affected",
  ]);
});

test("a line to which a backport was requested lacks the fix", () => {
  const request = {
    fixes: [],
    ref: null,
    state: "requested" as const,
    branch: "release/21.x",
    release: null,
  };
  const status = fixed({ reportedBackports: [{ ...request, evidence: words("/cherry-pick") }] });
  expect(["21.1.8", "22.1.0"].map((name) => stateIn(name, status).lacks.length)).toEqual([1, 0]);
});

test("a fix is no older than its report, and an author's date is only a lower bound", () => {
  expect(stateIn("19.1.7", fixed({ notBefore: "2025-03-01" })).lacks).toHaveLength(1);
  const written = fixed({ steps: [step("2024-10-01", { isAuthorDate: true })] });
  expect(stateIn("19.1.7", written).lacks).toHaveLength(1);
  expect(stateIn("20.1.0", written)).toMatchObject({ state: "unknown", has: [], lacks: [], need: "clone" });
});

test("each of Rust's releases is a line of its own", () => {
  const report = { key: "rust-lang/rust#1", tool: "rustc", version: "1.78.0" };
  const status = fixed({ repo: "rust-lang/rust", steps: [step("2024-05-20")] }, report);
  const states = new Map(
    listReleases(findingOf(bugOf(status))).map(({ name, state }) => [name, state.state]),
  );
  expect(["1.78", "1.79", "1.80", "main"].map((name) => states.get(name))).toEqual([
    "affected",
    "affected",
    "fixed",
    "fixed",
  ]);
  expect(states.size).toBeLessThan(15);
});

test("the strip names tested releases, and a line whose releases agree by its number", () => {
  const status = known(runs({ "17.0.6": NONE, "19.1.7": SAME, "21.1.8": SAME }));
  const cells = listReleases(findingOf(bugOf(status))).map(({ name, state }) => `${name} ${state.state}`);
  expect([...cells.slice(0, 6), cells.at(-1)]).toEqual([
    "17.0.6 unaffected",
    "18 unknown",
    "19.1.7 affected",
    "20 affected",
    "21.1.8 affected",
    "22 unknown",
    "main unknown",
  ]);
});

test("a backport's release does not stand for a line that the clone has no tag on", () => {
  const backport = { fixes: [], ref: "4e5f6a7", branch: null, release: "20.1.2", evidence: words("Merged") };
  const status = fixed({
    steps: [step("2025-03-11")],
    reportedBackports: [{ ...backport, state: "landed" }],
  });
  const project = projectOfRepo(LLVM, historyOf(["release/19.x"], ["llvmorg-19.1.7"]));
  const cells = listReleases(findingOf(bugOf(status, project))).filter(({ name }) => name.startsWith("20"));
  expect(cells).toMatchObject([{ name: "20.1.2", state: { state: "fixed" } }]);
});
