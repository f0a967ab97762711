// Retakes the pictures in docs/screenshots, from a real crash and real runs of it. Build first.
import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium, type Page } from "@playwright/test";
import { runBuilt, serveBuilt } from "@/lib/cli/testing/built-cli";
import { MANUAL_TOOLCHAINS } from "@/lib/cli/testing/manual";
import { reportPath } from "@/lib/contract/paths";
import { removePlace } from "@/lib/db/testing/place";
import { exampleKey } from "@/lib/demo/example-thread";
import { CHROMIUM_FLAGS, findChromium } from "./find-chromium";

const DOCS = path.join(import.meta.dirname, "../docs");
if (MANUAL_TOOLCHAINS.length === 0) throw new Error("Set MANUAL_TOOLCHAINS, as CONTRIBUTING.md says.");

const place = { CRASHDEX_DATA: mkdtempSync(path.join(tmpdir(), "crashdex-screenshots-")) };
const log = spawnSync("clang-19", ["-O2", "-c", "codec.c"], {
  cwd: path.join(DOCS, "examples"),
  env: { ...process.env, TMPDIR: place.CRASHDEX_DATA },
  encoding: "utf8",
}).stderr.replaceAll(place.CRASHDEX_DATA, "/tmp");

const COMMANDS = [
  ["import", path.join(DOCS, "examples/issue.json")],
  ...["/usr/lib/llvm-19", ...MANUAL_TOOLCHAINS].map((folder) => ["toolchain", "add", folder]),
  ["retest", "--diagnose"],
];

const SCENES: Record<string, (page: Page) => Promise<unknown>> = {
  async paste(page) {
    await page.goto("/", { waitUntil: "networkidle" });
    await page.locator("textarea").fill(log);
    await page.keyboard.press("Control+Enter");
    await page.getByRole("heading", { name: "Matches" }).waitFor();
  },
  async report(page) {
    await page.emulateMedia({ colorScheme: "dark" });
    await page.goto(reportPath(exampleKey(30)), { waitUntil: "networkidle" });
  },
};

const server = await serveBuilt(place);
try {
  for (const command of COMMANDS) {
    const { status, stderr } = await runBuilt(place, command);
    if (status !== 0) throw new Error(stderr);
  }
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  for (const [name, play] of Object.entries(SCENES)) {
    const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1200, height: 900 } });
    await play(page);
    await page.mouse.move(0, 0);
    await page.screenshot({ path: path.join(DOCS, "screenshots", `${name}.png`) });
  }
  await browser.close();
} finally {
  await server.stop();
  await removePlace(place);
}
