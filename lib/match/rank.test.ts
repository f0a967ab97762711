import { describe, expect, test } from "vitest";
import { assertion, crashIn, type LogParts } from "@/lib/signature/testing/logs";
import { featuresOf } from "./features";
import { countedTerms } from "./index-terms";
import { profileOf } from "./profile";
import { rank } from "./rank";

type Known = { log: LogParts; group?: string; contest?: string };

function ranked(query: string | LogParts, known: Record<string, Known>) {
  const candidates = Object.entries(known).map(([report, { log, group = report, contest = null }]) => ({
    report,
    group,
    contest,
    evidence: featuresOf(profileOf(crashIn(log), "A crash")),
  }));
  const counts = new Map<number, number>();
  for (const term of candidates.flatMap(({ evidence }) => [...countedTerms(evidence)]))
    counts.set(term, (counts.get(term) ?? 0) + 1);
  return rank(featuresOf(profileOf(crashIn(query), null)), candidates, counts, 10);
}

const verdicts = (query: string | LogParts, known: Record<string, Known>) =>
  ranked(query, known).map(({ candidate, verdict }) => `${candidate.report}: ${verdict}`);

const FOLD: LogParts = {
  cause: assertion('N && "empty list"'),
  command: "opt -passes=fold input.ll",
  entries: ['Running pass "fold" on function "f"'],
  frames: ["llvm::Folder::fold", "foldOperands", "llvm::Folder::visit", "llvm::FoldPass::run"],
};
const OTHER: LogParts = {
  command: "clang a.c",
  frames: ["clang::Sema::ActOnTag", "clang::Parser::ParseEnum"],
};

test("a clear winner is a duplicate, says why, and unrelated reports are left out", () => {
  const [first, ...rest] = ranked(FOLD, { fold: { log: FOLD }, other: { log: OTHER } });
  expect(first).toMatchObject({ verdict: "duplicate", candidate: { report: "fold" } });
  expect(first?.reasons).toEqual([
    "Same assertion: “empty list”",
    "Same top 4 functions: Folder::fold, foldOperands, Folder::visit, …",
    "Raised in the same file: Fold.cpp",
    "Same pass: fold",
    "Same flags: -passes=fold",
    "The stack dumps share a name or a place in the input: f",
  ]);
  expect(rest).toEqual([]);
});

test("a stripped release build that runs on past the assertion finds it", () => {
  const release = {
    ...FOLD,
    cause: undefined,
    frames: [
      "llvm::Value::getType",
      "llvm::Folder::fold",
      null,
      "llvm::Folder::visit",
      "llvm::FoldPass::run",
    ],
  };
  expect(verdicts(release, { other: { log: OTHER }, fold: { log: FOLD } })).toEqual(["fold: duplicate"]);
});

test("a lone assertion line is likely, and never a duplicate", () => {
  expect(verdicts(FOLD.cause ?? "", { other: { log: OTHER }, fold: { log: FOLD } })).toEqual([
    "fold: likely",
  ]);
});

describe("an equal signature alone is no duplicate", () => {
  test("where two bugs fit equally, both are likely", () => {
    const matches = ranked(FOLD, { b: { log: FOLD }, a: { log: FOLD } });
    expect(matches.map(({ candidate, verdict }) => [candidate.report, verdict])).toEqual([
      ["a", "likely"],
      ["b", "likely"],
    ]);
    expect(matches[0]?.reasons).toContain("But other bugs fit about as well");
  });

  test("but the reports of one group do not compete", () => {
    expect(verdicts(FOLD, { a: { log: FOLD }, b: { log: FOLD, group: "a" } })).toEqual([
      "a: duplicate",
      "b: duplicate",
    ]);
  });

  test("where the signature is contested", () => {
    const [match] = ranked(FOLD, { fold: { log: FOLD, contest: "It has had different fixes." } });
    expect(match?.verdict).toBe("likely");
    expect(match?.reasons.at(-1)).toBe("But the signature is broad. It has had different fixes.");
  });

  test("where another pass was running", () => {
    const [match] = ranked(
      { ...FOLD, entries: ['Running pass "sink" on function "f"'] },
      { fold: { log: FOLD } },
    );
    expect(match?.verdict).toBe("likely");
    expect(match?.reasons).toContain("But it crashed in another pass: fold");
  });

  test("where a verifier failed after other passes", () => {
    const after = (pass: string) => ({
      cause: "LLVM ERROR: Broken module found, compilation aborted!",
      command: `opt -passes=${pass} a.ll`,
      frames: ["llvm::VerifierPass::run", "llvm::runAll"],
    });
    expect(verdicts(after("sink"), { fold: { log: after("fold") } })).toEqual(["fold: likely"]);
  });
});

describe("in instruction selection", () => {
  const unselected = (what: string, triple: string) => ({
    cause: `LLVM ERROR: Cannot select: ${what}`,
    command: `llc -mtriple=${triple} a.ll`,
    frames: ["llvm::SelectionDAGISel::SelectCodeCommon", "llvm::SelectionDAGISel::DoInstructionSelection"],
  });
  const known = {
    x: { log: unselected("intrinsic %llvm.nvvm.tid.x", "nvptx64") },
    y: { log: unselected("intrinsic %llvm.nvvm.tid.y", "nvptx64") },
  };

  test("another operation is only related, and no rival", () => {
    expect(verdicts(known.y.log, known)).toEqual(["y: duplicate", "x: related"]);
    expect(verdicts(known.y.log, { x: known.x })).toEqual(["x: related"]);
  });

  test("another back end is no duplicate", () => {
    const on = (triple: string) => unselected("t1: i64 = vscale t0", triple);
    expect(verdicts(on("bpf"), { x86: { log: on("x86_64") } })).not.toContain("x86: duplicate");
  });
});

test("the same flags and input are no match where the crash is elsewhere", () => {
  const elsewhere = { ...FOLD, cause: undefined, frames: ["llvm::Printer::print", "llvm::Printer::flush"] };
  expect(verdicts(elsewhere, { fold: { log: FOLD } })).toEqual(["fold: related"]);
});

test("a pass's class in a debugger's frames stands for its flag", () => {
  const failing = (flag: string) => ({
    cause: "LLVM ERROR: bad system",
    command: `opt -passes=${flag} a.ll`,
    entries: [`Running pass "${flag}" on module "a.ll"`],
    frames: [null],
  });
  const query = {
    cause: "LLVM ERROR: bad system",
    frames: ["llvm::MemorySanitizerPass::run(llvm::Module&, llvm::AnalysisManager<llvm::Module>&)"],
  };
  expect(
    ranked(query, { dfsan: { log: failing("dfsan") }, msan: { log: failing("msan") } })[0]?.candidate.report,
  ).toBe("msan");
});
