import { createPool } from "@/lib/db/connect";
import { LIMITS } from "@/lib/model/limits";
import { expect, test } from "./fixtures";
import { ISSUES, log, paste, reportUrl } from "./tracker";

test("loading, empty, missing and failed states say what to do next", async ({ page, crashdex }) => {
  await crashdex.importIssues(ISSUES);
  const main = page.getByRole("main");

  await test.step("unknown addresses answer 404", async () => {
    const missing = {
      [reportUrl(99)]: "This report is not here",
      "/groups/llvm/llvm-project/99": "This report is not here",
      "/reports/100%25": "This report is not here",
      "/nowhere": "There is no such page",
    };
    for (const [url, heading] of Object.entries(missing)) {
      expect((await page.goto(url))?.status(), url).toBe(404);
      await expect(page.getByRole("heading", { name: heading })).toBeVisible();
    }
    await page.goto("/compare?left=llvm/llvm-project%231&right=nothing");
    await expect(main).toContainText("There is no report nothing.");
  });

  await test.step("text with no crash offers a search", async () => {
    await page.goto("/");
    await paste(page, "a.c:1:1: error: unknown type name");
    await expect(main).toContainText("No crash found in this text");
    await expect(main.getByRole("link", { name: "Search reports for “unknown type name”" })).toBeVisible();
  });

  await test.step("a new crash gets the coverage and a draft report", async () => {
    await paste(page, log("cannot-select-nvptx").replaceAll("a.ll", "/home/reporter/a.ll"));
    await expect(main).toContainText(/No (confident )?match/);
    await expect(main).toContainText("4 reports from llvm/llvm-project are indexed");
    await expect(page.getByLabel("Title")).toHaveValue(/^\[NVPTX\] Cannot select intrinsic llvm.nvvm/);
    await expect(page.getByLabel("Description")).toHaveValue(/llc-19 -mcpu=sm_75 a.ll/);
  });

  await test.step("a file over the limit is refused by name", async () => {
    const buffer = Buffer.alloc(LIMITS.pasteBytes + 1, "a");
    await page.getByLabel("Open files").setInputFiles({ name: "big.log", mimeType: "text/plain", buffer });
    await expect(main.getByRole("alert")).toContainText("5 MB");
  });

  await test.step("a log that PowerShell saved reads like any other", async () => {
    const buffer = Buffer.from(`\ufeff${log("mlir-unroll").replaceAll("\n", "\r\n")}`, "utf16le");
    await page.getByLabel("Open files").setInputFiles({ name: "a.log", mimeType: "text/plain", buffer });
    await expect(main).toContainText("llvm/llvm-project#2");
  });

  await test.step("a slow lookup shows that it is working, and a lost one keeps the paste", async () => {
    await page.route("/api/v1/match", () => undefined);
    await paste(page, log("clang-parser"));
    await expect(main.getByText("looking for matches")).toBeVisible();
    await page.route("/api/v1/match", (route) => route.abort());
    await page.getByRole("button", { name: "Find matches" }).click();
    await expect(main.getByRole("alert")).toContainText("Try again");
    await expect(page.getByLabel("Crash log")).toHaveValue(log("clang-parser"));
  });

  await test.step("a slow page shows a bar", async () => {
    await page.route(/\/overview/, () => undefined);
    await page.getByRole("link", { name: "Overview" }).click();
    await expect
      .poll(() => page.evaluate(() => getComputedStyle(document.body, "::before").position))
      .toBe("fixed");
  });

  await test.step("a page that fails says so inside the shell", async () => {
    const pool = createPool(crashdex.place);
    await pool.query(`UPDATE "Copy" SET content = 'damaged', digest = 'damaged'`).finally(() => pool.end());
    expect((await page.goto(reportUrl(1)))?.status()).toBe(500);
    await expect(page.getByRole("heading", { name: "This page could not be shown" })).toBeVisible();
    await expect(page.getByRole("navigation", { name: "Main" })).toBeVisible();
  });
});
