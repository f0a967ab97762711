import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { searchOver } from "@/lib/sources/github/testing/search";
import { expect, test as base } from "./fixtures";
import { ISSUES, log, panel, paste, TITLES } from "./tracker";

const REPO = "llvm/llvm-project";
const FIX = "a1".repeat(20);
const search = searchOver(ISSUES, ({ title, body }) => `${title}\n${body}`);

function answer({ pathname, searchParams }: URL) {
  if (pathname.endsWith("/1/timeline")) return [{ event: "closed", commit_id: FIX }];
  if (pathname.endsWith("/timeline")) return [];
  if (pathname !== "/search/issues") return { full_name: REPO, private: false };
  const found = search(searchParams.get("q") ?? "");
  const items = found.map(({ number, url, title, body, state }) => ({
    number,
    html_url: url,
    title,
    body,
    state,
  }));
  return { total_count: items.length, items };
}

/** A GitHub on loopback. The server does not sync, so a source's first sync stays unfinished. */
const test = base.extend({
  serverEnv: async ({ serverEnv }, provide) => {
    const github = createServer(({ url = "" }, response) => {
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify(answer(new URL(url, "http://127.0.0.1"))));
    });
    await once(github.listen(0, "127.0.0.1"), "listening");
    const GITHUB_API_URL = `http://127.0.0.1:${(github.address() as AddressInfo).port}`;
    await provide({ ...serverEnv, GITHUB_API_URL, CRASHDEX_SYNC_MINUTES: "0" });
    github.close().closeAllConnections();
  },
});

test("an empty Crashdex gets a real answer from GitHub", async ({ page, crashdex, serverEnv: env }) => {
  await page.goto("/");
  await expect(panel(page, "No reports yet")).toContainText("crashdex source add llvm");
  expect(await crashdex.run(["source", "add", "llvm"], { env })).toMatchObject({ status: 0 });
  await page.reload();

  await paste(page, log("cannot-select-llvm-14"));
  await page.getByRole("button", { name: "Ask GitHub" }).click();
  await expect(page.getByText('"Cannot select" intrinsic "llvm.aarch64.crypto.aesmc"')).toBeVisible();
  await expect(panel(page, "Matches").getByRole("listitem").filter({ hasText: TITLES.select })).toContainText(
    "Fixed",
  );

  await test.step("so does the command", async () => {
    const { stdout, stderr } = await crashdex.run(["match", "-", "--ask", REPO], {
      input: log("mlir-unroll"),
      env,
    });
    expect(stderr).toContain(`Searched ${REPO} on GitHub for: `);
    expect(stdout).toContain(TITLES.unroll);
  });

  await test.step("the paste box opens what CI gives", async () => {
    const run = execFileSync("tar", ["-czf", "-", "mlir-unroll.log", "clang-parser.log"], {
      cwd: "e2e/logs",
    });
    await page.getByLabel("Open files").setInputFiles([
      { name: "run.tar.gz", mimeType: "application/gzip", buffer: run },
      { name: "c.log.xz", mimeType: "application/x-xz", buffer: Buffer.from("\xfd7zXZ\0", "latin1") },
    ]);
    await expect(page.getByText("Crash 2 of 2")).toBeVisible();
    await expect(page.getByText("c.log.xz: It is packed with xz")).toBeVisible();
  });
});
