import { existsSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { describe, expect, test, type TestContext } from "vitest";
import { OTHER_COMPILERS } from "@/lib/diagnose/testing/other-compilers";
import { makeProject } from "@/lib/diagnose/testing/project";
import { lacks, writeStandIn } from "@/lib/sandbox/testing/real-tools";

const [GCC, RUSTC] = OTHER_COMPILERS;

const SIZES = "module sizes\n  integer, parameter :: width = 4\nend module\n";
// Flang 19 accepts this, and crashes when it lowers the component's default.
const GRID = `module grid
  use sizes
  type cell(bits)
    integer, kind :: bits
    integer :: weight
  end type
  type row(bits, cells)
    integer, kind :: bits
    integer, len :: cells
    type(cell(2)) :: first(1) = [cell(2)(width)]
  end type
  type(row(2, width)) :: top
end module
`;

function crashing({ command, source }: typeof GCC, skip: TestContext["skip"]) {
  const [name, ...args] = command.split(" ");
  skip(!existsSync(`/usr/bin/${name}`), `For this test: apt install ${name}`);
  const project = makeProject({ [args.at(-1)!]: source });
  const log = project.compile(args, `/usr/bin/${name}`);
  skip(!log.includes("internal compiler error"), `This machine's ${name} has the fix.`);
  project.write("build.log", `${command}\n${log}`);
  return project;
}

describe.skipIf(lacks("bubblewrap"))("diagnose", () => {
  test("finds a way round a crash of GCC, from its log and from its -freport-bug file", async ({ skip }) => {
    const project = crashing(GCC, skip);
    const expected = {
      crash: { tool: "gcc", message: expect.stringContaining("extract_insn") },
      stage: "back-end",
      workarounds: expect.arrayContaining([expect.objectContaining({ flags: ["-fno-tree-vectorize"] })]),
    };
    expect((await project.diagnose(["build.log"])).found).toMatchObject([expected]);

    // GCC writes the file only if the crash prints the same addresses three times.
    project.compile(["-R", "gcc", "-freport-bug", "-O2", "-c", "a.c"], "/usr/bin/setarch");
    const left = readdirSync(project.left).find((name) => name.endsWith(".out"));
    skip(!left, "This machine does not let a program turn off address randomization.");
    rmSync(path.join(project.folder, "a.c"));
    expect((await project.diagnose([path.join(project.left, left!)])).found).toMatchObject([
      { ...expected, repeated: { input: expect.stringContaining("the file that the compiler left") } },
    ]);
  });

  test("reads Fortran's modules where the command has them, and writes its own elsewhere", async ({
    skip,
  }) => {
    const flang = "/usr/lib/llvm-19/bin/flang-new";
    skip(!existsSync(flang), "For this test: apt install flang-19");
    const project = makeProject({ "sizes.f90": SIZES, "grid.f90": GRID, "modules/.keep": "" });
    expect(project.compile(["-Jmodules", "-c", "sizes.f90"], flang)).toBe("");
    const args = ["-J", "modules", "-c", "grid.f90"];
    // With no files left, the log has only the front end's own command.
    project.write("build.log", project.compile(args, flang).replaceAll(project.left, "/gone"));
    rmSync(path.join(project.folder, "modules/grid.mod"));
    const before = project.listing();
    const { found } = await project.diagnose(["build.log", "--", flang, ...args]);
    const expected = { crash: { tool: "flang" }, stage: "front-end", isValid: true };
    expect(found).toMatchObject([expected, expected]);
    expect(project.listing()).toEqual(before);
  });

  test("compares a cross compiler with no GCC for another target", async () => {
    const project = makeProject({ "a.c": "int a;\n" });
    const cross = writeStandIn(path.join(project.root, "cross"), "", {
      gcc: `[ "$1" = -v ] && printf 'Target: m68k-linux-gnu\\ngcc version 9.1.0 (GCC)\\n' && exit
        echo 'a.c:1:1: internal compiler error: in emit_move, at expr.c:12' >&2; exit 1`,
    });
    const { found } = await project.diagnose(["--", `${cross}/bin/gcc`, "-c", "a.c"]);
    expect(found).toMatchObject([{ runs: [{ version: "9.1.0" }] }]);
  });

  test("does not blame GCC's front end for a silent death that comes after it", async () => {
    const project = makeProject({ "a.c": "int a;\n" });
    const dying = writeStandIn(path.join(project.root, "dying"), "", {
      gcc: 'case "$*" in -v) echo "gcc version 9.1.0 (GCC)" ;; *-fsyntax-only*) ;; *) kill -SEGV $$ ;; esac',
    });
    const { found } = await project.diagnose(["--", `${dying}/bin/gcc`, "-c", "a.c"]);
    expect(found).toMatchObject([{ repeated: { version: "9.1.0" }, stage: null }]);
  });

  test("repeats a crash of rustc through a proxy such as rustup's, finds its stage, and writes nothing", async ({
    skip,
  }) => {
    const project = crashing(RUSTC, skip);
    const before = project.listing();
    const proxy = writeStandIn(path.join(project.root, "proxy"), "", {
      rustc: '[ "$SETTINGS" ] && exec /usr/bin/rustc "$@"',
    });
    const { found } = await project.diagnose(["--", ...RUSTC.command.split(" ")], {
      PATH: `${proxy}/bin:/usr/bin:/bin`,
      SETTINGS: "1",
    });
    expect(found).toMatchObject([
      {
        crash: { tool: "rustc" },
        stage: "front-end",
        isValid: expect.toBeOneOf([true, null]),
        runs: [{ outcome: "same-crash" }],
        workarounds: [],
      },
    ]);
    expect(project.listing()).toEqual(before);
  });
});
