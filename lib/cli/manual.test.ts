import { spawn } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { createEmbeddedPlace, environmentFor, removePlace } from "@/lib/db/testing/place";
import { lacksClang } from "@/lib/diagnose/testing/project";
import { PACKAGE_ROOT } from "@/lib/package-root";
import { resultOf } from "./testing/built-cli";
import { MANUAL_TOOLCHAINS, readSteps, shows } from "./testing/manual";

/** Each page, and the folder in which its reader types. */
const PAGES = {
  "README.md": ".",
  "docs/my-compiler-crashed.md": "docs/examples",
  "docs/triage.md": "docs/examples",
  "docs/downstream.md": "docs/examples",
  "docs/backports.md": "docs/examples",
  "docs/test-runs.md": "docs/examples",
};

/** A shell in a copy of the examples, with `crashdex` on its path and no reports. */
function openTerminal(folder: string) {
  const place = createEmbeddedPlace();
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "crashdex-manual-")));
  onTestFinished(async () => {
    rmSync(root, { recursive: true });
    await removePlace(place);
  });
  const bin = path.join(root, "bin");
  cpSync(path.join(PACKAGE_ROOT, "docs/examples"), path.join(root, "docs/examples"), { recursive: true });
  mkdirSync(bin);
  const cli = `"${process.execPath}" "${path.join(PACKAGE_ROOT, "bin/crashdex.js")}"`;
  writeFileSync(path.join(bin, "crashdex"), `#!/bin/sh\nexec ${cli} "$@"\n`, { mode: 0o755 });
  writeFileSync(path.join(bin, "npx"), `#!/bin/sh\nexec "$@"\n`, { mode: 0o755 });
  const cwd = path.join(root, folder);
  const env = environmentFor(place, { PATH: `${bin}:/usr/bin:/bin`, TMPDIR: root, LC_ALL: "C.UTF-8" });
  let lastStatus = 0;
  return async (command: string) => {
    const script = `exec 2>&1; (exit ${lastStatus}); ${command}`;
    const { stdout, status } = await resultOf(spawn("bash", ["-c", script], { cwd, env }));
    lastStatus = status;
    // Without the shell's own notice of a crash, which a terminal words differently.
    return { status, output: stdout.replace(/^bash: line \d+: +\d+ .*\n/gm, "").replaceAll(cwd, "/tmp/try") };
  };
}

test("a page may leave output out with an ellipsis, and in no other way", () => {
  expect(shows("a\n…\nd … f", "a\nb\nc\nd e f\n")).toBe(true);
  expect(shows("a\n…\nb  2025-01-01", "a\nb 2026-12-30")).toBe(true);
  expect(shows("a\nc", "a\nb\nc")).toBe(false);
  expect(shows("a", "a\nb")).toBe(false);
  expect(shows("a … c", "a b\nb c")).toBe(false);
  expect(shows("1.2", "122")).toBe(false);
});

test("every link between the manual's pages leads to a file and a heading", () => {
  const read = (page: string) => readFileSync(path.join(PACKAGE_ROOT, page), "utf8");
  const anchorsOf = (page: string) =>
    [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const pages = new Set(["README.md"]);
  const broken: string[] = [];
  for (const page of pages)
    for (const [link, file, anchor] of read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = file ? path.join(path.dirname(page), file) : page;
      const exists = existsSync(path.join(PACKAGE_ROOT, target));
      if (!exists || (anchor && !anchorsOf(target).includes(anchor))) broken.push(`${page}: ${link}`);
      if (exists && target.endsWith(".md")) pages.add(target);
    }
  expect(broken).toEqual([]);
  expect(pages).toContain("docs/architecture.md");
});

describe.skipIf(lacksClang())("the commands print what the manual shows", () => {
  test.for(Object.entries(PAGES))("%s", { timeout: 600_000 }, async ([page, folder]) => {
    const type = openTerminal(folder);
    const steps = readSteps(readFileSync(path.join(PACKAGE_ROOT, page), "utf8"));
    expect(steps.length).toBeGreaterThan(1);
    for (const toolchain of MANUAL_TOOLCHAINS)
      expect(await type(`crashdex toolchain add "${toolchain}"`)).toMatchObject({ status: 0 });
    for (const [index, { command, shown }] of steps.entries()) {
      const { status, output } = await type(command);
      if (!shows(shown, output)) expect.soft(output, command).toBe(shown);
      const statusIsShown = steps[index + 1]?.command === "echo $?";
      if (command.includes("crashdex ") && !statusIsShown) expect.soft(status, command).toBe(0);
    }
  });
});
