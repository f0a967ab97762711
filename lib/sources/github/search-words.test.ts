import { expect, test } from "vitest";
import { readPaste } from "@/lib/match";
import { planSearches } from "./search-words";

const termsFor = (log: string) =>
  readPaste(log).crashes.flatMap(({ profile }) => planSearches(profile).map(({ terms }) => terms));
const stack = (...names: string[]) =>
  ["Stack dump:", ...names.map((name, n) => `#${n} 0x000055aa00001000 ${name}() (/usr/bin/opt+0x1000)`)].join(
    "\n",
  );

test("the user's names, paths and numbers are left out of a message", () => {
  const log = "LLVM ERROR: Don't know how to lower %secret.addr in function 'payroll' at /home/ann/a.c:12";
  expect(termsFor(log)).toEqual([["Don't know how to lower", "in function", "at"]]);
});

test("an operation that a back end lacks is sought for any type first", () => {
  const [crash] = readPaste("LLVM ERROR: Cannot select: t7: v2f64 = fsin t1").crashes;
  expect(crash && planSearches(crash.profile)).toEqual([
    { terms: ["Cannot select", "fsin"], narrower: ["v2f64"] },
  ]);
});

test("the top frame comes first, then the longest names near it, without helpers", () => {
  const log = stack(
    "llvm::sys::PrintStackTrace",
    "llvm::Sinker<llvm::Loop>::sink",
    "llvm::Sinker<llvm::Loop>::run",
    "llvm::sinkRegionForLoopNest",
    "main",
  );
  expect(termsFor(log).slice(0, 3)).toEqual([
    ["Sinker", "sink"],
    ["sinkRegionForLoopNest"],
    ["Sinker", "run"],
  ]);
});
