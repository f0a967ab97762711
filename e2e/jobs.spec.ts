import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "./fixtures";
import { importTracker, log, panel, paste, reportUrl, TITLES } from "./tracker";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("the five jobs that people come to do", async ({ page, crashdex }) => {
  test.slow();
  const { selectFix, unrollFix } = await importTracker(crashdex);
  const main = page.getByRole("main");

  await test.step("someone whose compiler crashed learns to upgrade", async () => {
    await page.goto("/");
    await paste(page, log("cannot-select-llvm-19"));
    await page.getByLabel("Which version or LLVM commit do you have?").fill("19.1.0");
    await page.getByRole("button", { name: "Check" }).click();
    await expect(main).toContainText(/You have 19\.1\.0: upgrade to 19\.1\.3/);

    await page.reload();
    await expect(page.getByLabel("Your version")).toHaveValue("19.1.0");
    await paste(page, `${log("cannot-select-llvm-19")}clang version 19.1.3\n`);
    await expect(main).toContainText(/should have (this|the) fix/i);
    await page.getByRole("button", { name: "Answer for 19.1.0 instead" }).click();
    await expect(main).toContainText("You have 19.1.0");
  });

  await test.step("a downstream maintainer finds the upstream report and the commit to pick", async () => {
    await paste(page, log("mlir-unroll"));
    await panel(page, "Matches").getByRole("link", { name: TITLES.unroll }).click();
    await page
      .getByRole("region", { name: "Status" })
      .getByRole("link", { name: unrollFix.slice(0, 7) })
      .click();
    await expect(page.getByRole("heading", { name: "Refuse an unroll factor of zero" })).toBeVisible();
    await expect(main).toContainText(TITLES.unroll);
  });

  await test.step("a release manager lists the fixes that a branch lacks", async () => {
    await page.getByRole("link", { name: "Backports", exact: true }).click();
    await page.getByLabel("Release line, branch, tag or commit").fill("release/19.x");
    await page.getByRole("button", { name: "List missing fixes" }).click();
    await expect(page).toHaveURL(/target=/);
    await expect(main).toContainText(TITLES.unroll);
    await expect(main).not.toContainText(selectFix.slice(0, 7));
    await page.getByRole("button", { name: "Copy command" }).click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
      `git cherry-pick -x ${unrollFix}`,
    );
  });

  await test.step("someone with 500 logs learns which are new", async () => {
    const folder = path.join(crashdex.place.CRASHDEX_DATA, "logs");
    mkdirSync(folder);
    for (let n = 0; n < 500; n++) {
      const name = n < 3 ? "cannot-select-nvptx" : "mlir-unroll";
      writeFileSync(path.join(folder, `${n}.log`), log(name).replaceAll("0x0000", `0x0${n + 100}`));
    }
    const { stdout, status } = await crashdex.run(["match", folder, "--fail-on", "new"]);
    expect(stdout).toContain("2 distinct crashes in 500 logs, 1 new.");
    expect(stdout).toMatch(/clusterid.* 3 +new /);
    expect(status).toBe(3);
  });

  await test.step("a triager finds a new report's duplicate and merges them", async () => {
    await page.goto(/http\S+welcome\S+/.exec(crashdex.output())?.[0] ?? "");
    await page.getByLabel("Name").fill("triager");
    await page.getByLabel("Email").fill("triager@example.org");
    await page.getByLabel("Password").fill("a long enough password");
    await page.getByRole("button", { name: "Save and sign in" }).click();
    await expect(page.getByRole("link", { name: "Account" })).toBeVisible();

    await page.goto("/reports?q=is:open");
    await page.getByRole("link", { name: TITLES.again }).click();
    const similar = panel(page, "Similar reports").getByRole("listitem").filter({ hasText: TITLES.select });
    await similar.getByRole("link", { name: "Compare" }).click();
    await expect(main).toContainText("in different groups");
    await page.goBack();
    await similar.getByRole("button", { name: "Confirm" }).click();
    await panel(page, "Group").getByRole("link", { name: "2 reports" }).click();
    await expect(page).toHaveURL(reportUrl(1).replace("reports", "groups"));
    await expect(panel(page, "Reports")).toContainText(TITLES.again);
    await expect(panel(page, "Reports")).toContainText("A duplicate mark ties it to");
    await page.goto(reportUrl(1));
    await expect(panel(page, "Group")).toContainText("1 other report is this bug");
  });
});
