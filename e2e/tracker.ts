import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Page } from "@playwright/test";
import { type Crashdex, expect } from "./fixtures";

const REPO = "llvm/llvm-project";

/** What one of Debian's compilers printed. */
export const log = (name: string) =>
  readFileSync(path.join(import.meta.dirname, "logs", `${name}.log`), "utf8");

export const fenced = (text: string, language = "") => `\`\`\`${language}\n${text.trim()}\n\`\`\``;

export const reportUrl = (number: number) => `/reports/${REPO}/${number}`;

export const SELECT_IR = `declare <16 x i8> @llvm.aarch64.crypto.aesmc(<16 x i8>)
define <16 x i8> @mix(<16 x i8> %state) {
  %mixed = call <16 x i8> @llvm.aarch64.crypto.aesmc(<16 x i8> %state)
  ret <16 x i8> %mixed
}`;

const UNROLL_MLIR = `func.func @walk(%buffer: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %value = affine.load %buffer[%i] : memref<8xf32>
    affine.store %value, %buffer[%i] : memref<8xf32>
  }
  return
}`;

export const TITLES = {
  select: "[AArch64] aesmc cannot be selected without the aes feature",
  unroll: "[mlir] Unrolling by zero divides by zero",
  parser: "[clang] The parser dies on a debug pragma",
  again: "llc gives up on my cipher",
};

export function issue(number: number, title: string, body: string, fields: object = {}) {
  return {
    number,
    title,
    body,
    url: `https://github.com/${REPO}/issues/${number}`,
    state: "OPEN",
    author: { login: "reporter" },
    labels: [{ name: "crash" }],
    createdAt: `2024-10-0${number}T09:00:00Z`,
    comments: [],
    ...fields,
  };
}

export const ISSUES = [
  issue(1, TITLES.select, `${fenced(SELECT_IR, "llvm")}\n\n${fenced(log("cannot-select-llvm-19"))}`, {
    state: "CLOSED",
  }),
  issue(2, TITLES.unroll, `${fenced(UNROLL_MLIR, "mlir")}\n\n${fenced(log("mlir-unroll"))}`, {
    state: "CLOSED",
  }),
  issue(
    3,
    TITLES.parser,
    `${fenced("#pragma clang __debug parser_crash", "c")}\n\n${fenced(log("clang-parser"))}`,
  ),
  issue(4, TITLES.again, `It only prints:\n\n${fenced(log("cannot-select-llvm-19").split("\n")[0] ?? "")}`),
];

/** Report 1's fix is backported to 19.1.3. Report 2's is only on main. */
function writeHistory(folder: string) {
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=committer", "-c", "user.email=committer@example.org", ...args], {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" },
    }).trim();
  const commit = (message: string) => {
    git("commit", "--allow-empty", "-m", message);
    return git("rev-parse", "HEAD");
  };
  git("init", "--initial-branch=main");
  commit("Start");
  git("branch", "release/19.x");
  const selectFix = commit("[AArch64] Diagnose aesmc without the feature\n\nFixes #1");
  const unrollFix = commit("[mlir] Refuse an unroll factor of zero\n\nFixes #2");
  git("switch", "--quiet", "release/19.x");
  commit("Set the version to 19.1.0");
  git("tag", "llvmorg-19.1.0");
  commit(
    `[AArch64] Diagnose aesmc without the feature\n\nFixes #1\n\n(cherry picked from commit ${selectFix})`,
  );
  git("tag", "llvmorg-19.1.3");
  git("switch", "--quiet", "main");
  return { selectFix, unrollFix };
}

export async function importTracker(crashdex: Crashdex) {
  await crashdex.importIssues(ISSUES);
  const folder = mkdtempSync(path.join(tmpdir(), "crashdex-history-"));
  try {
    const fixes = writeHistory(folder);
    expect(await crashdex.run(["import", folder, "--repo", REPO])).toMatchObject({ status: 0 });
    return fixes;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function paste(page: Page, text: string) {
  await page.getByLabel("Crash log").fill(text);
  await page.getByRole("button", { name: "Find matches" }).click();
}

export const panel = (page: Page, title: string) =>
  page
    .locator("section")
    .filter({ has: page.getByRole("heading", { name: title, exact: true }) })
    .last();
