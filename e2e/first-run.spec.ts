import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, test } from "./fixtures";
import { fenced, issue, ISSUES, log, panel, paste, reportUrl, SELECT_IR, TITLES } from "./tracker";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("import, list, search, read a report, paste and match", async ({ page, crashdex }) => {
  await test.step("an empty Crashdex says how to fill it", async () => {
    await page.goto("/");
    await expect(panel(page, "No reports yet")).toContainText("crashdex demo");
    await expect(panel(page, "No reports yet")).toContainText("crashdex import");
    await paste(page, log("cannot-select-llvm-14"));
    await expect(page.getByText("Nothing is indexed yet.")).toBeVisible();
  });

  await test.step("imported reports are listed and found", async () => {
    await crashdex.importIssues(ISSUES);
    await page.getByRole("link", { name: "Reports", exact: true }).click();
    await expect(page.getByRole("link", { name: TITLES.unroll })).toBeVisible();
    await page.getByRole("combobox", { name: "Search reports" }).fill("SelectCodeCommon");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("link", { name: TITLES.unroll })).toBeHidden();
    await page.getByRole("link", { name: TITLES.select }).click();
  });

  await test.step("the report shows the cause, the reproducer and the backtrace", async () => {
    await expect(panel(page, "Crash")).toContainText("Cannot select: intrinsic %llvm.aarch64.crypto.aesmc");
    const reproducer = panel(page, "Reproducer");
    await expect(reproducer.locator(".t-f").last()).toHaveText("@llvm.aarch64.crypto.aesmc");
    await reproducer.getByRole("button", { name: "Copy command" }).click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("llc -mtriple=aarch64 repro.ll");
    const downloading = page.waitForEvent("download");
    await reproducer.getByRole("link", { name: "Download" }).click();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe("repro.zip");
    const files = unzipSync(readFileSync(await download.path()));
    expect(Object.keys(files)).toEqual(["repro.ll", "repro.sh"]);
    expect(new TextDecoder().decode(files["repro.ll"])).toBe(`${SELECT_IR}\n`);

    const backtrace = panel(page, "Backtrace");
    const handler = backtrace.getByRole("link", { name: "PrintStackTrace" });
    await expect(handler).toBeHidden();
    await backtrace.getByText("frames folded").first().click();
    await expect(handler).toBeVisible();
    await backtrace.locator("[data-role=signature]").first().getByRole("link").click();
    await expect(page).toHaveURL(/q=frame/);
    await expect(page.getByRole("link", { name: TITLES.select })).toBeVisible();
  });

  await test.step("another build's log matches, and stays out of every URL", async () => {
    const urls: string[] = [];
    page.on("request", (request) => urls.push(request.url()));
    await page.getByRole("combobox", { name: "Search reports" }).focus();
    await page.evaluate((text) => navigator.clipboard.writeText(text), log("cannot-select-llvm-14"));
    await page.keyboard.press("ControlOrMeta+V");
    const match = panel(page, "Matches").getByRole("listitem").filter({ hasText: TITLES.select });
    await expect(match).toContainText(/Duplicate|Likely/);
    await match.getByRole("button", { name: "Compare" }).click();
    await expect(match).toContainText(/\d+ frames in common/);
    expect(urls.join()).not.toContain("aesmc");
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("aesmc");

    await match.getByRole("link", { name: TITLES.select }).click();
    await expect(page).toHaveURL(reportUrl(1));
    await page.goBack();
    await expect(match).toBeVisible();
  });

  await test.step("a long reproducer is coloured to its end once it is opened", async () => {
    const source = Array.from({ length: 60 }, (_, n) => `define void @f${n}() {\n  ret void\n}`).join("\n");
    await crashdex.importIssues([
      issue(5, "Long", `${fenced(source, "llvm")}\n${fenced(log("cannot-select-nvptx"))}`),
    ]);
    await page.goto(reportUrl(5), { waitUntil: "networkidle" });
    await panel(page, "Reproducer").getByRole("button", { name: "Show all 180 lines" }).click();
    await expect(panel(page, "Reproducer").locator(".t-f").last()).toHaveText("@f59");
  });
});
