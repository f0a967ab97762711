import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { signCrash } from "@/lib/signature/sign-crash";
import { readCrashes } from "../read-crashes";
import { cutAt, DAMAGE, foldAt, LAYOUTS, PREFIXES, wrapAt } from "../testing/copied-forms";
import { fixture, FIXTURE_NAMES } from "../testing/fixtures";

const SEEDED = { seed: 20_240_501, numRuns: 150 };

const LOGS = [
  "llc-cannot-select",
  "llc-without-symbolizer",
  "clang-parser-entries",
  "clang-error-in-backend",
  "opt-ir-verifier",
  "llc-machine-verifier",
  "macos-assertion",
  "unreachable-with-inlined-and-lost-frames",
  "gdb-backtrace",
  "lldb-backtrace",
].map(fixture);

function essentials(text: string) {
  return readCrashes(text).map((crash) => ({
    signature: signCrash(crash).text,
    message: crash.message,
    tool: crash.tool,
    pass: crash.pass,
    functions: crash.frames.map((frame) => frame.function),
  }));
}

const oneOf = (forms: Record<string, (log: string) => string>) =>
  fc
    .option(fc.constantFrom(...Object.keys(forms)))
    .map((name) => ({ name, apply: forms[name ?? ""] ?? String }));

describe("a log reads the same however it was copied", () => {
  test.each(Object.entries({ ...LAYOUTS, ...PREFIXES, ...DAMAGE }))("%s", (_name, copy) => {
    for (const log of LOGS) expect(essentials(copy(log))).toEqual(essentials(log));
  });

  test("a layout, a prefix and damage together", () => {
    const copies = fc.tuple(fc.constantFrom(...LOGS), oneOf(LAYOUTS), oneOf(PREFIXES), oneOf(DAMAGE));
    fc.assert(
      fc.property(copies, ([log, layout, prefix, damage]) => {
        // Spaces added to a line that was cut in mid-word cannot be told from its own.
        fc.pre(!(layout.name?.startsWith("cut") && damage.name === "trailing spaces"));
        expect(essentials(damage.apply(prefix.apply(layout.apply(log))))).toEqual(essentials(log));
      }),
      SEEDED,
    );
  });

  test("any width of terminal or mail", () => {
    const copies = fc.oneof(
      fc.integer({ min: 80, max: 140 }).map(cutAt),
      fc.integer({ min: 70, max: 90 }).map(wrapAt),
    );
    const log = fixture("llc-cannot-select");
    fc.assert(
      fc.property(copies, (copy) => {
        expect(essentials(copy(log))).toEqual(essentials(log));
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  test.each(FIXTURE_NAMES.filter((name) => !/^no-crash|neovim/.test(name) && /\n.*\n/.test(fixture(name))))(
    "%s, under each prefix that a build system adds",
    (name) => {
      const log = fixture(name);
      const expected = essentials(log);
      for (const [form, copy] of Object.entries(PREFIXES))
        expect(essentials(copy(log)), form).toEqual(expected);
    },
  );
});

test("a path that fold cuts in two does not lose its frame", () => {
  const log = fixture("llc-cannot-select").replaceAll("(/", `(/${"long-folder-name/".repeat(4)}`);
  expect(foldAt(80)(log)).toMatch(/^\(\S{79}$/m);
  expect(essentials(foldAt(80)(log))).toEqual(essentials(log));
});

test("an assertion that a person broke over several lines is one message", () => {
  const text = 'opt: /src/Foo.cpp:12:\nvoid llvm::Foo::run():\nAssertion `N > 0 &&\n"empty"\' failed.';
  expect(readCrashes(text)).toMatchObject([
    { message: 'N > 0 && "empty"', location: { file: "/src/Foo.cpp", line: 12, function: "llvm::Foo::run" } },
  ]);
});

test("lines that a terminal padded with spaces come apart", () => {
  const padded = fixture("llc-cannot-select")
    .split("\n")
    .map((line) => line.padEnd(line.length + 9))
    .join("");
  expect(essentials(padded)).toEqual(essentials(fixture("llc-cannot-select")));
});

test("any text at all is read without an exception", () => {
  const pieces = LOGS.flatMap((log) => log.split(/(?<=[ \n(<])/).slice(0, 150));
  const jumble = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 4 })), {
    maxLength: 120,
    size: "max",
  });
  fc.assert(
    fc.property(jumble, (parts) => {
      for (const crash of readCrashes(parts.join(""))) expect(crash.log).not.toBe("");
    }),
    SEEDED,
  );
});
