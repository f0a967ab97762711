import { expect, it } from "vitest";
import type { PostedCrash } from "@/lib/crash/types";
import { signCrash } from "@/lib/signature/sign-crash";
import { draftReport } from "./draft-report";
import { crashWith } from "./testing/crashes";

function draft(fields: Partial<PostedCrash>, stated = "") {
  const crash = crashWith({ tool: "llc", ...fields });
  return draftReport({ ...crash, signature: signCrash(crash) }, stated);
}

it("has a title, the version, the command and the trace", () => {
  const build = { version: "19.1.7", isTrunk: false, revision: null, vendor: null };
  const result = draft(
    { message: "out of registers", pass: "greedy", build, command: "llc a.ll", log: "#0 f()" },
    "18",
  );
  expect(result.title).toBe("[llc] out of registers in greedy");
  expect(result.body).toContain("- Version: 19.1.7");
  expect(result.body).toContain("```\nllc a.ll\n```");
  expect(result.body).toContain("```\n#0 f()\n```");
  expect(result.tracker).toBe("https://github.com/llvm/llvm-project/issues/new");
});

it("uses the stated version when the log has none, and else asks for it", () => {
  expect(draft({}, "18.1.8").body).toContain("- Version: 18.1.8");
  expect(draft({}).body).toContain("`llc --version`");
});

it.each([
  ["/home/reporter/src/a.c:1", "~/src/a.c:1"],
  ["-I/Users/reporter/include", "-I~/include"],
  ["(/usr/home/reporter)", "(~)"],
  ["C:\\Users\\First Last\\a.c", "~\\a.c"],
  ['"C:\\\\Users\\\\reporter\\\\a.c"', '"~\\\\a.c"'],
  ["/mnt/c/Users/First Last/a.c", "~/a.c"],
])("removes the home folder from %s", (path, expected) => {
  const { title, body } = draft({ message: path, command: path, log: path });
  expect(title).toBe(`[llc] ${expected}`);
  expect(body).toContain(`\n${expected}\n`);
  expect(body).not.toMatch(/reporter|Last/);
});

it("keeps a log with a fence of its own inside the block", () => {
  expect(draft({ log: "a\n```\nb" }).body).toContain("````\na\n```\nb\n````");
});

it("does not send a vendor's build upstream", () => {
  const build = { version: "15.0.0", isTrunk: false, revision: null, vendor: "Apple" };
  expect(draft({ tool: "clang", build }).tracker).toBeNull();
});
