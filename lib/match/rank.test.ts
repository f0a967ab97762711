import { describe, expect, test } from "vitest";
import type { Reproducer } from "@/lib/crash";
import { assertion, crashIn, type LogParts } from "@/lib/signature/testing/logs";
import { featuresOf } from "./features";
import { countedTerms } from "./index-terms";
import { profileOf } from "./profile";
import { type Candidate, rank } from "./rank";
import { EVERY_PROFILE } from "./terms";
import { reproducerOf } from "./testing/reproducer";

type Known = Partial<Pick<Candidate, "group" | "contest" | "fix" | "isSetApart">> & {
  log: LogParts;
  reproducers?: Reproducer[];
};

const fix = (ref: string, buildHasFix: boolean | null = false) => ({ ref, date: "2025-03-01", buildHasFix });

/** `indexed` is the size of the index that the known reports are taken to be part of. */
function ranked(
  query: string | LogParts,
  known: Record<string, Known>,
  { indexed = 1_000, reproducers = [] as Reproducer[] } = {},
) {
  const candidates = Object.entries(known).map(([report, { log, reproducers: inputs, ...rest }]) => ({
    ...{ report, group: report, contest: null, ...rest },
    features: featuresOf(profileOf(crashIn(log), "A crash", inputs)),
  }));
  const counts = new Map<number, number>();
  for (const term of candidates.flatMap(({ features }) => [...countedTerms(features)]))
    counts.set(term, (counts.get(term) ?? 0) + 1);
  counts.set(EVERY_PROFILE, indexed);
  return rank(featuresOf(profileOf(crashIn(query), null, reproducers)), candidates, counts);
}

const verdicts = (...question: Parameters<typeof ranked>) =>
  ranked(...question).map(({ candidate, verdict }) => `${candidate.report}: ${verdict}`);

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
  test("where two bugs with different fixes fit equally, neither is even likely", () => {
    const matches = ranked(FOLD, { b: { log: FOLD, fix: fix("b") }, a: { log: FOLD, fix: fix("a") } });
    expect(matches.map(({ candidate, verdict }) => [candidate.report, verdict])).toEqual([
      ["a", "related"],
      ["b", "related"],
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

  test("and two doubts make it only related, each with its reason", () => {
    const query = { ...FOLD, entries: ['Running pass "sink" on function "f"'] };
    const [match] = ranked(query, { fold: { log: FOLD, contest: "It has had different fixes." } });
    expect(match?.verdict).toBe("related");
    expect(match?.reasons.slice(-2)).toEqual([
      "But it crashed in another pass: fold",
      "But the signature is broad. It has had different fixes.",
    ]);
  });

  test("where another pass was running", () => {
    const [match] = ranked(
      { ...FOLD, entries: ['Running pass "sink" on function "f"'] },
      { fold: { log: FOLD } },
    );
    expect(match?.verdict).toBe("likely");
    expect(match?.reasons).toContain("But it crashed in another pass: fold");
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

describe("an accessor's assertion", () => {
  const reaching = (file: string, callers: string): LogParts => ({
    cause: assertion(
      'isNarrow() && "not a narrow string"',
      `/src/${file}:9: StringRef clang::Literal::text() const`,
    ),
    frames: [
      "clang::Literal::text",
      ...["check", "visit", "run"].map((name) => `clang::${callers}::${name}`),
    ],
  });

  test("is another bug for each caller that trips it", () => {
    const known = { asm: { log: reaching("Expr.h", "AsmSema") } };
    expect(verdicts(known.asm.log, known)).toEqual(["asm: duplicate"]);
    const [match] = ranked(reaching("Expr.h", "PragmaSema"), known);
    expect(match?.verdict).not.toBe("duplicate");
    expect(match?.reasons).toContain("But it came there from another function: clang::AsmSema::check");
  });

  test("but a function with logic of its own may be at fault whoever calls it", () => {
    const [match] = ranked(reaching("Expr.cpp", "PragmaSema"), {
      asm: { log: reaching("Expr.cpp", "AsmSema") },
    });
    expect(match?.reasons.join()).not.toContain("came there");
  });
});

test("one place in the input excuses another stack, unless every small input has that place", () => {
  const at = (place: string, name: string): LogParts => ({
    command: "clang -fnew-evaluator a.c",
    entries: ["<eof> parser at end of file", `a.c:${place}: Generating code for declaration 'f'`],
    frames: [`${name}::inner`, `${name}::middle`, `${name}::outer`, "Emitter::call", "Emitter::run"].map(
      (frame) => `clang::${frame}`,
    ),
  });
  const verdictAt = (place: string) => verdicts(at(place, "Copy"), { find: { log: at(place, "Find") } });
  expect(verdictAt("41:17")).toEqual(["find: duplicate"]);
  expect(verdictAt("1:6")).not.toContain("find: duplicate");
});

test("logs that show nothing but one build system's flags are only related", () => {
  const blank = (entry: string): LogParts => ({
    command: "clang++ -fengine-exceptions -fengine-jumps -fno-engine-alias a.cpp",
    entries: [entry],
    frames: [null, null, null],
  });
  const known = { optimizer: { log: blank("Optimizer") } };
  expect(verdicts(blank("a.cpp:15:5: current parser token 'EVAL'"), known)).toEqual(["optimizer: related"]);
  const inPass = { pass: { log: blank('Running pass "fold" on function "f"') } };
  expect(verdicts(blank("a.cpp:15:5: current parser token 'EVAL'"), inPass)).toEqual(["pass: related"]);
});

describe("time is evidence", () => {
  test("a bug whose fix the build has is only related, and ranks below an open one that fits as well", () => {
    const [open, fixed] = ranked(FOLD, {
      a: { log: FOLD, fix: fix("a", true) },
      b: { log: FOLD, isSetApart: true },
    });
    expect(open).toMatchObject({ candidate: { report: "b" }, verdict: "duplicate" });
    expect(fixed).toMatchObject({ candidate: { report: "a" }, verdict: "related" });
    expect(fixed?.reasons.at(-1)).toBe(
      "Same place, but it was fixed on 2025-03-01, and this build has the fix",
    );
  });

  test("of two bugs with one signature, the one whose fix the build lacks is likely", () => {
    const bug = (name: string, buildHasFix: boolean) => ({
      log: FOLD,
      fix: fix(name, buildHasFix),
      contest: "It has had different fixes.",
    });
    expect(verdicts(FOLD, { a: bug("a", true), b: bug("b", false) })).toEqual(["b: likely", "a: related"]);
  });

  test("alone, it keeps the verdict that it would have had without the fix", () => {
    expect(ranked(FOLD, { a: { log: FOLD, fix: fix("a", true) } })).toMatchObject([
      { verdict: "related", verdictIgnoringFix: "duplicate" },
    ]);
  });
});

describe("in a pass that has had many bugs", () => {
  const inFold = (what: string, name: string, options = ""): LogParts => ({
    cause: assertion(`N && "${what}"`, `/src/Fold.cpp:1: void llvm::Folder::${what}()`),
    command: `opt -passes=fold ${options} input.ll`,
    entries: [`Running pass "fold" on function "${name}"`],
    frames: [
      `llvm::Folder::${what}`,
      `llvm::Folder::${name}Tree`,
      "llvm::Folder::visit",
      "llvm::FoldPass::run",
    ],
  });
  const crowd = Object.fromEntries(
    Array.from({ length: 20 }, (_, n) => [`other ${n}`, { log: inFold(`check${n}`, `g${n}`) }]),
  );
  const first = (...question: Parameters<typeof ranked>) => verdicts(...question)[0];

  test("the same assertion on another input is less sure than in a quiet pass", () => {
    const old = { log: inFold("erase", "a") };
    expect(first(inFold("erase", "b"), { old })).toBe("old: duplicate");
    expect(first(inFold("erase", "b"), { old, ...crowd })).toBe("old: likely");
    expect(ranked(inFold("erase", "b"), { old, ...crowd })[0]?.reasons.at(-1)).toBe(
      "But fold has had other bugs, and one assertion may catch several",
    );
  });

  test("an option that the others lack sets the two apart from the crowd", () => {
    const old = { log: inFold("erase", "a", "-fold-natively") };
    expect(first(inFold("erase", "b", "-fold-natively"), { old, ...crowd })).toBe("old: duplicate");
  });

  test("an index too small to show the crowd gives `duplicate` only to a copy", () => {
    const old = { log: inFold("erase", "a") };
    expect(first(inFold("erase", "b"), { old }, { indexed: 1 })).toBe("old: likely");
    expect(first(old.log, { old }, { indexed: 1 })).toBe("old: duplicate");
  });
});

describe("what every such crash shares is no evidence", () => {
  const broken = (passes: string, complaint = ""): LogParts => ({
    cause: `${complaint}\nLLVM ERROR: Broken module found, compilation aborted!`,
    command: `opt -passes=${passes} a.ll`,
    entries: ['Running pass "verify" on module "a.ll"'],
    frames: ["llvm::VerifierPass::run", "llvm::runAll"],
  });

  test("a verifier's failure goes by the passes that ran, even to a report of an assertion in one", () => {
    const known = {
      sink: { log: broken("sink") },
      fold: { log: { ...FOLD, command: "opt -passes=rotate,fold a.ll" } },
    };
    expect(ranked(broken("rotate,fold"), known).map(({ candidate }) => candidate.report)).toEqual(["fold"]);
  });

  test("and by the verifier's own words", () => {
    const [dominance, phi] = [
      "Instruction does not dominate all uses!",
      "PHI nodes not grouped at top of basic block!",
    ];
    const known = { dominance: { log: broken("fold", dominance) }, phi: { log: broken("fold", phi) } };
    const [match] = ranked(broken("fold", phi), known);
    expect(match?.reasons[0]).toBe(`Same complaint: “${phi}”`);
    expect(verdicts(broken("fold", phi), { dominance: known.dominance })).toEqual(["dominance: related"]);
  });

  test("instruction selection's frames do not make another message likely", () => {
    const failing = (message: string): LogParts => ({
      cause: `LLVM ERROR: ${message}`,
      command: "llc -mtriple=riscv64 -mattr=+v a.ll",
      entries: ["Running pass 'RISC-V DAG->DAG Pattern Instruction Selection' on function '@f'"],
      frames: ["llvm::SelectionDAG::LegalizeTypes", "llvm::SelectionDAGISel::CodeGenAndEmitDAG"],
    });
    const known = { widen: { log: failing("Unable to widen vector store") } };
    expect(verdicts(failing("Unable to expand fixed point multiplication."), known)).toEqual([
      "widen: related",
    ]);
  });
});

describe("a near copy of the log", () => {
  const release = {
    ...FOLD,
    cause: undefined,
    frames: ["llvm::Folder::fold", null, "llvm::Folder::visit", "llvm::FoldPass::run"],
  };

  test("is no rival of the report that it duplicates", () => {
    expect(verdicts(release, { copy: { log: release }, fixed: { log: FOLD, fix: fix("a") } })).toEqual([
      "copy: duplicate",
      "fixed: duplicate",
    ]);
  });

  test("unless a maintainer set the two apart", () => {
    const known = { copy: { log: release, isSetApart: true }, fixed: { log: FOLD, isSetApart: true } };
    expect(verdicts(release, known)).toContain("fixed: related");
  });
});

const calling = (intrinsic: string, caller = "f") => [
  reproducerOf("a.ll", `define void @${caller}() {\n  call void @llvm.${intrinsic}.v4i32()\n}`),
];

test("the same reproducer picks one of the bugs that a signature has had", () => {
  const bug = (name: string) => ({
    log: FOLD,
    reproducers: calling(name),
    fix: fix(name),
    contest: "It has had different fixes.",
  });
  const [first, second] = ranked(
    FOLD,
    { abs: bug("abs"), smax: bug("smax") },
    { reproducers: calling("smax") },
  );
  expect(first).toMatchObject({ candidate: { report: "smax" }, verdict: "duplicate" });
  expect(first?.reasons[0]).toBe("Same reproducer");
  expect(second?.verdict).toBe("related");
});

describe("words that two crashes share", () => {
  const failing = (check: string, frame: string): LogParts => ({
    cause: `LLVM ERROR: ${check} while hoisting speculative divisions`,
    frames: [`llvm::${frame}::run`, `llvm::${frame}::start`],
  });
  const story = "A variadic lambda captures a coroutine handle inside decltype.";
  const known = featuresOf(profileOf(crashIn(failing("lost a use", "Alpha")), "A crash", [], story));
  const reasons = (report?: string) =>
    rank(
      featuresOf(profileOf(crashIn(failing("bad type", "Beta")), null, [], report)),
      [{ report: "a", group: "a", contest: null, features: known }],
      new Map(),
    ).map((match) => match.reasons[0]);

  test("find a whole report's match, though the logs differ", () => {
    expect(reasons(story)).toEqual(["Its text has these words too: variadic, lambda, captures"]);
  });

  test("are no match between logs that disagree", () => {
    expect(reasons()).toEqual([]);
  });
});

test("what the inputs contain tells apart two bugs with one stack", () => {
  const known = {
    abs: { log: FOLD, reproducers: calling("abs") },
    smax: { log: FOLD, reproducers: calling("smax") },
  };
  const [first] = ranked(FOLD, known, { reproducers: calling("smax", "g") });
  expect(first?.candidate.report).toBe("smax");
  expect(first?.reasons).toContain("Both inputs use llvm.smax");
});
