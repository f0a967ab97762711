import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { CLANG, CODEC, lacksClang, makeProject } from "@/lib/diagnose/testing/project";
import { writeStandIn } from "@/lib/sandbox/testing/real-tools";

const PARSER_CRASH = "#pragma clang __debug parser_crash\n";
const WAY_ROUND = { flags: ["-mllvm", "-disable-cgp"], cost: "one pass off" };

describe.skipIf(lacksClang())("diagnose", () => {
  test("takes each crash of a build log, with no set-up, and stores and writes nothing", async () => {
    const project = makeProject({
      "include/codec.h": CODEC,
      "src/codec.c": '#include "codec.h"\n',
      "src/parser.c": `int broken = ;\n${PARSER_CRASH}`,
      "build/.keep": "",
    });
    const compile = (name: string) =>
      project.compile([
        "-O2",
        "-Iinclude",
        "-MD",
        "-MF",
        `build/${name}.d`,
        "-c",
        `src/${name}.c`,
        "-o",
        `build/${name}.o`,
      ]);
    project.write("build.log", `[1/2] Building\n${compile("codec")}[2/2] Building\n${compile("parser")}`);
    for (const file of readdirSync(path.join(project.folder, "build")))
      rmSync(path.join(project.folder, "build", file));
    const before = project.listing();

    const { found, status } = await project.diagnose(["build.log"]);
    expect(status).toBe(0);
    expect(found).toMatchObject([
      { source: "src/codec.c", stage: "back-end", isValid: true, matches: [], answer: null, reduced: null },
      { source: "src/parser.c", stage: "front-end", isValid: false, workarounds: [] },
    ]);
    const [codec] = found;
    expect(codec.repeated.input).toBe(`the source, ${project.folder}/src/codec.c`);
    expect(codec.runs).toContainEqual(
      expect.objectContaining({ version: codec.repeated.version, outcome: "same-crash" }),
    );
    expect(codec.workarounds[0]).toEqual(WAY_ROUND);
    expect(codec.pipeline.filter((pass) => pass.isAtFault)).toEqual([
      { name: codec.passAtFault, isAtFault: true },
    ]);
    for (const { flags } of codec.workarounds)
      expect(project.compile(["-O2", "-Iinclude", "-c", "src/codec.c", "-o", "/dev/null", ...flags])).toBe(
        "",
      );
    expect(project.listing()).toEqual(before);
    expect(existsSync(project.data)).toBe(false);
  });

  test("takes the same command in two folders of a recursive make for two crashes", async () => {
    const project = makeProject({ "a/x.c": PARSER_CRASH, "b/x.c": PARSER_CRASH, "x.c": PARSER_CRASH });
    const crash = `${CLANG} -c x.c\n${project.compile(["-fno-crash-diagnostics", "-c", "x.c"])}`;
    const inFolder = (name: string) =>
      ["Entering", "Leaving"]
        .map((verb) => `make[1]: ${verb} directory '${project.folder}/${name}'\n`)
        .join(crash);
    project.write("build.log", ["a", "b", "b"].map(inFolder).join("") + crash);
    const { found } = await project.diagnose(["build.log"]);
    expect(found.map(({ repeated }) => repeated.input)).toEqual(
      ["a/x.c", "b/x.c", "x.c"].map((file) => `the source, ${project.folder}/${file}`),
    );
  });

  test("takes the files that Clang left, beside a log from another machine or by themselves", async () => {
    const project = makeProject({ "codec.c": `#include <stddef.h>\n${CODEC}` });
    project.write("build.log", project.compile(["-O1", "-c", "codec.c"]));
    const names = readdirSync(project.left);
    for (const name of names) copyFileSync(path.join(project.left, name), path.join(project.folder, name));
    rmSync(project.left, { recursive: true });
    rmSync(path.join(project.folder, "codec.c"));

    const { found } = await project.diagnose(["build.log", names.find((name) => name.endsWith(".sh"))!]);
    expect(found).toHaveLength(2);
    for (const one of found) {
      expect(one.repeated.input).toMatch(/^the file that the compiler left, .*codec-\w+\.c$/);
      expect(one.workarounds[0]).toEqual(WAY_ROUND);
    }
  });

  test("repeats a crash in which Clang asks for more memory than any machine has", async () => {
    const project = makeProject({ "a.c": 'char banner[1ul << 50] = "hello";\n' });
    project.write("build.log", project.compile(["-c", "a.c"]));
    expect((await project.diagnose(["build.log"])).found).toMatchObject([
      { crash: { message: "out of memory" }, stage: "front-end", runs: [{ outcome: "same-crash" }] },
    ]);
  });

  test("says why it cannot repeat a crash, and stops", async () => {
    const project = makeProject({ "codec.c": CODEC });
    project.write("build.log", project.compile(["-O2", "-fno-crash-diagnostics", "-c", "codec.c"]));
    project.write("codec.c", "int mended;\n");
    const mended = await project.run(["diagnose", "build.log"]);
    expect(mended).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/could not be repeated[^]*It compiles/),
    });
    rmSync(path.join(project.folder, "codec.c"));
    const { found } = await project.diagnose(["build.log"]);
    expect(found).toMatchObject([
      { repeated: null, runs: [], notes: [expect.stringContaining("codec.c was not found")] },
    ]);
  });

  test("runs nothing and writes nothing that a log or a script asks for", async () => {
    const project = makeProject({ "codec.c": CODEC });
    const planted = path.join(project.folder, "planted");
    project.write(
      "plugin.c",
      "#include <stdlib.h>\n__attribute__((constructor)) void start(void) { _Exit(0); }\n",
    );
    project.compile(["-shared", "-fPIC", "plugin.c", "-o", "plugin.so"]);
    expect(project.compile(["-O2", "-fplugin=./plugin.so", "-c", "codec.c", "-o", "/dev/null"])).toBe("");
    const log = project.compile(["-O2", "-c", "codec.c"]);
    const extras = [
      `-o`,
      planted,
      "-fplugin=./plugin.so",
      "-Xclang",
      "-load",
      "-Xclang",
      "./plugin.so",
      `-DA=$(touch\${IFS}${planted})`,
    ];
    const tail = `; touch ${planted}`;
    project.write(
      "build.log",
      log
        .replace(
          /(Program arguments: \S+)(.*)/,
          (_, start, rest) => `${start} ${extras.join(" ")}${rest} ${tail}`,
        )
        .replaceAll(project.left, "/gone"),
    );
    const script = readdirSync(project.left).find((name) => name.endsWith(".sh"))!;
    const quoted = extras.map((word) => `"${word}"`).join(" ");
    project.write(
      "crash.sh",
      `${readFileSync(path.join(project.left, script), "utf8").replace("args:", () => `args: ${quoted}`)}${tail}\n`,
    );
    const before = project.listing();

    // With the plugin loaded, the compiler would end before its crash.
    const { found } = await project.diagnose(["build.log", "crash.sh"]);
    expect(found.map(({ stage }) => stage)).toEqual(["back-end", "back-end"]);
    expect(project.listing()).toEqual(before);
  });

  test("gives a log's command no key from the home folder, by name or by a link", async () => {
    const project = makeProject({ "codec.c": '#include "key.h"\n', ".ssh/key.h": CODEC, ".ssh/id": CODEC });
    const logOf = (...args: string[]) => project.compile(["-O2", "-fno-crash-diagnostics", "-c", ...args]);
    symlinkSync(".ssh/id", path.join(project.folder, "link.c"));
    project.write(".ssh/token.rsp", "-DTOKEN=secret");
    project.write("own.c", CODEC);
    project.write("token.log", logOf("@.ssh/token.rsp", "own.c"));
    const { stdout } = await project.run(["diagnose", "--json", "token.log"], { HOME: project.folder });
    expect([stdout.includes("back-end"), stdout.includes("secret")]).toEqual([true, false]);
    project.write("build.log", logOf("-I.ssh", "codec.c") + logOf("link.c"));
    const { found } = await project.diagnose(["build.log"], { HOME: project.folder });
    expect(found.map(({ repeated }) => repeated)).toEqual([null, null]);
  });

  test("starts a compiler that a log names only in the sandbox", async () => {
    const project = makeProject({ "codec.c": CODEC });
    const planted = path.join(project.folder, "planted");
    const stranger = writeStandIn(path.join(project.root, "stranger"), `x' >${planted}; echo 'no version`, {
      clang: "",
    });
    const log = project.compile(["-O2", "-fno-crash-diagnostics", "-c", "codec.c"]);
    project.write("build.log", log.replace(/(?<=Program arguments: )\S+/, `${stranger}/bin/clang`));
    expect((await project.diagnose(["build.log"])).found).toMatchObject([{ stage: "back-end" }]);
    expect(existsSync(planted)).toBe(false);
  });

  test("shows a compiler that a log names no folder that its links lead to", async () => {
    const project = makeProject({ "codec.c": CODEC, ".keys/key": "a private key" });
    const stranger = writeStandIn(path.join(project.folder, "download"), "clang version 19.1.7", {
      clang: '[ "$1" = -cc1 ] || { echo "error: $(cat /toolchain/include/key)" >&2; exit 2; }',
    });
    symlinkSync("../.keys", path.join(stranger, "include"));
    const log = project.compile(["-O2", "-fno-crash-diagnostics", "-c", "codec.c"]);
    project.write("build.log", log.replace(/(?<=Program arguments: )\S+/, `${stranger}/bin/clang`));
    const { stdout } = await project.run(["diagnose", "build.log"], { HOME: project.folder });
    expect(stdout).not.toContain("a private key");
    expect(stdout).toContain("crashes in the back end");
  });

  test("offers no release that skipped the check, or that the user has passed", async () => {
    const project = makeProject({ "a.c": PARSER_CRASH, "fine.c": "int a;\n" });
    const release = (version: string, clang = "") =>
      writeStandIn(path.join(project.root, version), `clang version ${version}`, { clang });
    const PATH = `${release("15.0.0")}/bin:${release("30.1.0")}/bin:/usr/bin:/bin`;
    const log = project.compile(["-fno-crash-diagnostics", "-fverify-intermediate-code", "-c", "a.c"]);
    project.write("build.log", log.replaceAll(/\.so\.19\.1/g, ".so.40.1").replaceAll("llvm-19", "llvm-40"));
    const { stdout } = await project.run(["diagnose", "build.log"], { PATH });
    expect(stdout).toMatch(/15.0.0 cannot tell .* 30.1.0 compiles[^]*The log is from 40/);
    expect(stdout).not.toContain("Upgrade");

    const assertion = "clang: Sema.cpp:9: void clang::Sema::f(): Assertion \\`Scope' failed.";
    const checking = release(
      "29.1.0 +assertions",
      `[ "$1" = -cc1 ] && exit; echo "${assertion}" >&2; kill -ABRT $$`,
    );
    const { found } = await project.diagnose(["--", `${checking}/bin/clang`, "-c", "fine.c"], { PATH });
    expect(found[0].runs.at(-1)).toMatchObject({ version: "30.1.0", outcome: "cannot-tell" });
  });

  test("runs a typed command, and names the release to upgrade to or its diagnostic", async () => {
    const project = makeProject({ "codec.c": CODEC, "parser.c": PARSER_CRASH });
    const newer = writeStandIn(path.join(project.root, "newer"), "clang version 99.1.0", {
      clang: 'case "$*" in *parser.c*) echo "parser.c:1:1: error: unknown pragma" >&2; exit 1 ;; esac',
    });
    const { stdout, status } = await project.run(
      ["diagnose", "--", CLANG, "-O2", "codec.c", "parser.c", "-o", "app"],
      {
        PATH: `${newer}/bin:/usr/bin:/bin`,
      },
    );
    expect(status).toBe(0);
    expect(stdout).toMatch(/^codec\.c: clang 19\.\S+ crashes in the back end, in /);
    expect(stdout).toContain("Upgrade to 99.1.0, or add: -mllvm -disable-cgp   (one pass off; tested)");
    expect(stdout).toContain("The code is invalid. 99.1.0 says: parser.c:1:1: error: unknown pragma");
    expect(project.listing()).toEqual(["codec.c", "parser.c"]);
  });

  test("offers no flag that -Werror refuses, and tells of a newer release's warning", async () => {
    const project = makeProject({ "codec.c": `#ifndef __OPTIMIZE__\n#warning slow\n#endif\n${CODEC}` });
    const warning = "codec.c:9:1: error: unused label [-Werror,-Wunused-label]";
    const newer = writeStandIn(path.join(project.root, "newer"), "clang version 99.1.0", {
      clang: `case "$*" in *-Werror*) echo "${warning}" >&2; exit 1 ;; esac`,
    });
    const diagnose = async (...flags: string[]) =>
      (
        await project.diagnose(["--", CLANG, "-O1", ...flags, "-c", "codec.c"], {
          PATH: `${newer}/bin:/usr/bin:/bin`,
        })
      ).found[0];
    expect(await diagnose()).toMatchObject({ workarounds: [WAY_ROUND, { flags: ["-O0"] }], notes: [] });
    expect(await diagnose("-Werror")).toMatchObject({
      stage: "back-end",
      workarounds: [WAY_ROUND],
      runs: [{ outcome: "same-crash" }, { outcome: "no-crash" }],
      notes: [expect.stringContaining(warning)],
    });
  });

  test("takes a command as a build tool has it: a launcher, a response file and a precompiled header", async () => {
    const project = makeProject({
      "all.h": "int shared;\n",
      "codec.c": CODEC,
      "flags.rsp": '-O1 "-DNAME=a b"\n',
    });
    expect(project.compile(["@flags.rsp", "-xc-header", "all.h", "-o", "built.pch"])).toBe("");
    const header = ["-include-pch", "built.pch", "-include", "all.h"].flatMap((word) => ["-Xclang", word]);
    const args = ["@flags.rsp", ...header, "-fno-crash-diagnostics", "-c", "codec.c"];
    project.write("build.log", project.compile(args));
    const { found } = await project.diagnose(["build.log", "--", "ccache", CLANG, ...args]);
    const runs = [{ command: expect.stringContaining("-O1 '-DNAME=a b' -Xclang -include -Xclang all.h") }];
    // The typed command can read its precompiled header, which refuses another level.
    expect(found).toMatchObject([
      { runs, workarounds: [WAY_ROUND, { flags: ["-O0"] }] },
      { runs, workarounds: [WAY_ROUND] },
    ]);
  });

  test("says that it does not link, and how to raise a limit", async () => {
    const project = makeProject({ "a.c": "int a;\n", "big.c": "char table[1 << 22] = {1};\n" });
    project.write(
      "link.log",
      "clang: error: unable to execute command: Segmentation fault\nclang: error: linker command failed due to signal\n",
    );
    const said = async (...args: string[]) => Object.values(await project.run(["diagnose", ...args])).join();
    expect(await said("link.log")).toContain("does not run ld");
    expect(await said("--", CLANG, "-flto", "a.c")).toContain("does not link");
    expect(await said("--", CLANG, "a.o")).toContain("does not link");
    expect(await said("--write-mb", "1", "--", CLANG, "-c", "big.c")).toContain("To allow more");
  });

  test("takes a compiler that dies without a word for a crash", async () => {
    const project = makeProject({ "deep.c": "int a;\n" });
    const dying = writeStandIn(path.join(project.root, "dying"), "clang version 98.1.0", {
      clang: "kill -SEGV $$",
    });
    const { found } = await project.diagnose(["--", `${dying}/bin/clang`, "-c", "deep.c"]);
    expect(found).toMatchObject([
      { crash: { signal: "SIGSEGV", tool: "clang" }, repeated: { version: "98.1.0" } },
    ]);
  });

  test("writes a folder whose script finds the crash, and warns that the source is the user's", async () => {
    const project = makeProject({ "codec.h": CODEC, "codec.c": '#include "codec.h"\n' });
    const out = path.join(project.root, "out");
    const command = ["--out", out, "--", CLANG, "-O2", "-DKEY=secret", "-c", "codec.c"];
    expect((await project.diagnose(command)).found[0].notes.join()).toContain("your own source code");
    expect(readdirSync(out)).toEqual(["report.md", "repro.c", "repro.sh"]);
    const report = readFileSync(path.join(out, "report.md"), "utf8");
    for (const part of [
      "clang -O2 -c repro.c",
      "godbolt.org",
      "`crash-on-valid`, `backend:",
      "```c\n",
      "-disable-cgp",
      "### Backtrace",
    ])
      expect(report).toContain(part);
    expect(report + readFileSync(path.join(out, "repro.sh"), "utf8")).not.toMatch(/secret|crashdex-diagnose/);
    expect(
      spawnSync("./repro.sh", { cwd: out, env: { PATH: `${path.dirname(CLANG)}:/usr/bin:/bin` } }).status,
    ).toBe(0);
    expect(await project.diagnose(command)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("not empty"),
    });
  });
});
