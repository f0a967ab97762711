import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { machine } from "node:os";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { CLANG, CODEC, lacksClang, makeProject } from "@/lib/diagnose/testing/project";
import { writeStandIn } from "@/lib/sandbox/testing/real-tools";
import { resultOf } from "./testing/built-cli";

const FILLER = Array.from({ length: 20 }, (_, n) => `int step${n}(int v) {\n  return v * ${n};\n}\n`).join(
  "",
);

describe.skipIf(lacksClang())("diagnose --reduce", () => {
  const CANNOT_SELECT =
    'int id(void) __asm__("llvm.nvvm.read.ptx.sreg.tid.x");\nint f(void) { return id(); }\n';

  // llc's verifier stops the first of these before its crash, unless it is turned off.
  test.each([
    ["llc -disable-verify repro.ll", CODEC],
    ["llc repro.ll", CANNOT_SELECT],
  ])(
    "goes down to IR, drops needless flags, and gives the same crash with %s",
    { timeout: 400_000 },
    async (command, source) => {
      const project = makeProject({ "codec.c": FILLER + source });
      const { found } = await project.diagnose([
        "--reduce",
        "--",
        CLANG,
        "-O2",
        "-Wall",
        "-fwrapv",
        "-c",
        "codec.c",
      ]);
      const [{ reduced, crash }] = found;
      expect(reduced).toMatchObject({ command, files: [expect.stringMatching(/repro\.ll$/)] });
      expect(reduced.lines).toBeLessThanOrEqual(40);
      expect(readFileSync(reduced.files[0], "utf8")).not.toContain("step1");
      const [tool, ...flags] = command.split(" ").slice(0, -1);
      const log = project.compile(
        [...flags, reduced.files[0], "-o", "/dev/null"],
        `/usr/lib/llvm-19/bin/${tool}`,
      );
      expect(log).toContain(crash.pass);
    },
  );

  test("drops the passes of opt's pipeline that the crash does not need", async () => {
    const project = makeProject({ "a.ll": "define void @f() {\n  ret void\n}\n" });
    const command = [
      "/usr/lib/llvm-19/bin/opt",
      "-passes=default<O1>,trigger-crash-module",
      "-disable-output",
      "a.ll",
    ];
    const { found } = await project.diagnose(["--reduce", "--", ...command]);
    expect(found[0].reduced.command).toBe("opt -passes=trigger-crash-module -disable-output repro.ll");
  });

  test("keeps a back end's target, though it is this machine's own", async () => {
    const call = "call i32 @llvm.nvvm.read.ptx.sreg.tid.x()";
    const project = makeProject({ "a.ll": `define i32 @f() {\n  %id = ${call}\n  ret i32 %id\n}\n` });
    const target = `-mtriple=${machine()}`;
    const { found } = await project.diagnose([
      "--reduce",
      "--",
      "/usr/lib/llvm-19/bin/llc",
      target,
      "-O1",
      "a.ll",
    ]);
    expect(found[0].reduced.command).toBe(`llc ${target} repro.ll`);
  });

  test("keeps valid code valid with cvise, and keeps its best at Ctrl-C", async () => {
    // Clang accepts this, and dies when it makes IR for it.
    const crashing =
      "int first(int n, __builtin_va_list list) {\n  return __builtin_va_arg(list, int[n])[0];\n}\n";
    const project = makeProject({ "a.c": FILLER + crashing });
    const child = project.start(["diagnose", "--json", "--reduce", "--", CLANG, "-c", "a.c"]);
    const ended = resultOf(child);
    const sizeSoFar = () => {
      const scratch = readdirSync(project.root).find((name) => name.startsWith("crashdex-reduce-"));
      return (
        statSync(path.join(project.root, scratch ?? "", "repro.c"), { throwIfNoEntry: false })?.size ||
        Infinity
      );
    };
    await expect.poll(sizeSoFar, { timeout: 100_000 }).toBeLessThan(FILLER.length / 2);
    child.kill("SIGINT");
    const { reduced, stage, isValid, notes } = JSON.parse((await ended).stdout);
    expect({ stage, isValid, notes }).toMatchObject({
      stage: "front-end",
      isValid: true,
      notes: expect.arrayContaining([expect.stringContaining("best so far")]),
    });
    expect(project.compile(["-w", "-fsyntax-only", reduced.files[0]])).toBe("");
    expect(project.compile(["-c", reduced.files[0], "-o", "/dev/null"])).toContain("LLVM IR generation");
  });

  test("does not call an input reduced if its crash stays away from the reducer", async () => {
    const project = makeProject({ "a.c": "int a;\n" });
    // Only a reducer's sandbox has its test.
    const fickle = writeStandIn(path.join(project.root, "fickle"), "clang version 98.1.0", {
      clang: "[ -e /scratch/test.sh ] || kill -SEGV $$",
    });
    const { found } = await project.diagnose(["--reduce", "--", `${fickle}/bin/clang`, "-c", "a.c"]);
    expect(found[0]).toMatchObject({
      reduced: null,
      notes: expect.arrayContaining([expect.stringContaining("chance")]),
    });
  });

  test("names a missing reducer, and how to install it", async () => {
    const project = makeProject({ "parser.c": "#pragma clang __debug parser_crash\n" });
    const bin = path.join(project.root, "bin");
    mkdirSync(bin);
    symlinkSync("/usr/bin/bwrap", path.join(bin, "bwrap"));
    const { found, status } = await project.diagnose(["--reduce", "--", CLANG, "-c", "parser.c"], {
      PATH: bin,
    });
    expect(status).toBe(1);
    expect(found[0]).toMatchObject({
      reduced: null,
      notes: expect.arrayContaining(["cvise is missing. To get it: apt install cvise."]),
    });
  });
});
