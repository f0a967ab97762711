import { createHash } from "node:crypto";
import { inflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import type { PostedCrash, Reproducer } from "@/lib/crash/types";
import { explorerLink } from "./explorer-link";
import { planRun } from "./plan-run";
import { crashWith, reportWith, reproducerWith } from "./testing/crashes";

type Session = { language: string; source: string; compilers: { id: string; options: string }[] };

function sessionOf(reproducer: Reproducer, crash: Partial<PostedCrash> = {}) {
  const state = explorerLink(planRun(reproducer, reportWith([crashWith(crash)])))?.split("/clientstate/")[1];
  if (!state) return null;
  const json = inflateSync(Buffer.from(state, "base64url")).toString("ascii");
  return (JSON.parse(json) as { sessions: Session[] }).sessions[0];
}

describe("explorerLink", () => {
  it.each([
    ["opt -S -passes=sroa a.ll -o b.ll", "llvm", "opt-assertions-trunk", "-passes=sroa"],
    ["llc -mtriple=riscv64 -filetype=obj a.ll", "llvm", "llc-assertions-trunk", "-mtriple=riscv64"],
    ["mlir-opt a.mlir --cse", "mlir", "mliropttrunk", "--cse"],
    ["clang++ -c -std=c++20 -I/src/include a.cpp", "cpp", "clang_assertions_trunk", "-std=c++20"],
    ["clang -O2 a.c", "c", "clang_assertions_trunk", "-x c -O2"],
    [
      "clang -cc1 -triple aarch64 -emit-obj -target-feature +sve -O2 -x c a.c",
      "c",
      "clang_assertions_trunk",
      "--target=aarch64 -Xclang -target-feature -Xclang +sve -O2 -x c",
    ],
  ])("opens %s", (command, language, id, options) => {
    expect(sessionOf(reproducerWith(command, { language }))?.compilers).toEqual([{ id, options }]);
  });

  it("carries text beyond ASCII", () => {
    const text = "; naïve 😀\n";
    expect(sessionOf(reproducerWith("llc a.ll", { text }))?.source).toBe(text);
  });

  it("names the target that was the reporter's default", () => {
    const session = sessionOf(reproducerWith("clang++ a.cpp", { language: "cpp" }), {
      target: "aarch64-linux-gnu",
    });
    expect(session?.compilers[0]?.options).toBe("--target=aarch64-linux-gnu");
  });

  it.each([
    ["15.0.7", null, ["llc-assertions-trunk", "llc1500"]],
    ["17.0.6", null, ["llc-assertions-trunk", "llc1701"]],
    ["19.1.7", null, ["llc-assertions-trunk", "llc1910"]],
    ["15.0.0", "Apple", ["llc-assertions-trunk"]],
  ])("adds the release line of %s by %s", (version, vendor, ids) => {
    const build = { version, vendor, isTrunk: false, revision: null };
    expect(sessionOf(reproducerWith("llc a.ll", {}), { build })?.compilers.map(({ id }) => id)).toEqual(ids);
  });

  it.each([
    ["clang a.c", "c", "18.1.8", ["clang181assert"]],
    ["llc a.ll", "llvm", "22.1.0", ["llc2210assert"]],
    ["opt -O2 a.ll", "llvm", "19.1.7", ["opt1910"]],
    ["clang a.c", "c", "99.1.0", []],
  ])(
    "opens an assertion of %s (%s) on %s in a build that has them, if it is known",
    (command, language, version, ids) => {
      const build = { version, vendor: null, isTrunk: false, revision: null };
      const session = sessionOf(reproducerWith(command, { language }), { kind: "assertion", build });
      expect(session?.compilers.slice(1).map(({ id }) => id)).toEqual(ids);
    },
  );

  it("gives no link where the site could not run it", () => {
    const noise = Array.from({ length: 300 }, (_, n) => createHash("sha256").update(`${n}`).digest("hex"));
    expect(sessionOf(reproducerWith("triton-opt a.mlir --cse", { language: "mlir" }))).toBeNull();
    expect(sessionOf(reproducerWith("llc a.ll", {}, {}))).toBeNull();
    expect(sessionOf(reproducerWith("llc a.ll", { text: noise.join("\n") }))).toBeNull();
  });
});
