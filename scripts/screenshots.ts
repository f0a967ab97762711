// Retakes the pictures in docs/screenshots from the example reports. Build first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium, type Page } from "@playwright/test";
import { runBuilt, serveBuilt } from "@/lib/cli/testing/built-cli";
import { reportPath } from "@/lib/contract/paths";
import { exampleKey } from "@/lib/demo/example-thread";
import { CHROMIUM_FLAGS, findChromium } from "./find-chromium";

const FOLDER = path.join(import.meta.dirname, "../docs/screenshots");

const SCENES: Record<string, (page: Page) => Promise<unknown>> = {
  async paste(page) {
    await page.goto("/", { waitUntil: "networkidle" });
    await page.getByLabel("Your version").fill("19.1.7");
    await page.getByRole("button", { name: "Try an example" }).click();
    await page.getByRole("heading", { name: "Matches" }).waitFor();
  },
  async report(page) {
    await page.emulateMedia({ colorScheme: "dark" });
    await page.goto(reportPath(exampleKey(1)), { waitUntil: "networkidle" });
    await page.getByRole("heading", { name: "Similar reports" }).waitFor();
  },
};

const place = { CRASHDEX_DATA: mkdtempSync(path.join(tmpdir(), "crashdex-screenshots-")) };
const server = await serveBuilt(place);
try {
  const { status, stderr } = await runBuilt(place, ["demo"]);
  if (status !== 0) throw new Error(stderr);
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  for (const [name, play] of Object.entries(SCENES)) {
    const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1200, height: 900 } });
    await play(page);
    await page.mouse.move(0, 0);
    await page.screenshot({ path: path.join(FOLDER, `${name}.png`) });
  }
  await browser.close();
} finally {
  await server.stop();
  rmSync(place.CRASHDEX_DATA, { recursive: true, force: true, maxRetries: 3 });
}
