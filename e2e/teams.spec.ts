import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { checkPage } from "./check-page";
import { expect, test } from "./fixtures";
import { fenced, issue, log, SELECT_IR } from "./tracker";

test("a team records two runs on its server, and files what is new", async ({ page, crashdex }, testInfo) => {
  await page.goto(/http\S+welcome\S+/.exec(crashdex.output())?.[0] ?? "");
  await page.getByLabel("Name").fill("admin");
  await page.getByLabel("Email").fill("admin@example.org");
  await page.getByLabel("Password").fill("a long enough password");
  await page.getByRole("button", { name: "Save and sign in" }).click();
  await expect(page.getByRole("link", { name: "Buckets" })).toBeVisible();
  const { secret } = await (await page.request.post("/api/tokens", { data: { name: "ci" } })).json();

  const folder = testInfo.outputPath("logs");
  mkdirSync(folder, { recursive: true });
  const record = (files: Record<string, string>, token: string) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
    const args = ["match", folder, "--record", "nightly", "--fail-on", "new", "--server", crashdex.url];
    return crashdex.run(args, { env: { CRASHDEX_TOKEN: token } });
  };
  expect((await record({ "a.log": log("mlir-unroll") }, "revoked")).stderr).toContain("unknown or revoked");
  expect((await record({}, secret)).status).toBe(3);
  const second = await record({ "b.log": log("cannot-select-llvm-19"), "b.ll": SELECT_IR }, secret);
  expect(second.stdout).toMatch(/aesmc[^]*1 new\. 1 seen before/);
  expect(second.stdout).not.toContain("a.log");

  await page.getByRole("link", { name: "Buckets" }).click();
  const rows = page.getByRole("list", { name: "Buckets" }).getByRole("listitem");
  await expect(rows).toContainText([/\[AArch64\] Cannot select.*New/, /2 times.*Seen before/]);
  await checkPage(page, "buckets");
  await rows.first().getByRole("link").click();
  await expect(page.getByLabel("Description")).toHaveValue(/define <16 x i8> @mix/);
  await page.getByLabel("The report that it was filed as").fill("llvm/llvm-project#7");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Known upstream")).toBeVisible();
  await checkPage(page, "a bucket");

  await page.context().clearCookies();
  await page.reload();
  await expect(page).toHaveURL(/sign-in/);
  expect((await page.request.get("/api/v1/buckets")).status()).toBe(401);
});

test("a new issue gets a comment, and a search is a feed", async ({ page, crashdex }) => {
  const [title, body] = ["<b>Unrolling</b> & \u0001 @everyone", fenced(log("mlir-unroll"))];
  await crashdex.importIssues([
    issue(1, title, body, { labels: [{ name: "mlir:affine" }] }),
    issue(2, "Again", body),
  ]);
  const comment = await (await page.request.get("/api/v1/comment?key=llvm/llvm-project%232")).json();
  expect(comment).toEqual({
    markdown: expect.stringContaining("llvm/llvm-project#1 `<b>"),
    labels: ["mlir:affine"],
  });

  await page.goto("/reports?q=tool:mlir-opt");
  await page.getByRole("button", { name: "Export" }).click();
  const address = await page.getByRole("link", { name: "Atom feed" }).getAttribute("href");
  const titles = await page.evaluate(
    (xml) =>
      [
        ...new DOMParser()
          .parseFromString(xml, "application/xml")
          .querySelectorAll("parsererror, entry > title"),
      ].map((node) => node.textContent),
    await (await page.request.get(address ?? "")).text(),
  );
  expect(titles).toEqual([
    "llvm/llvm-project#2: Again",
    expect.stringMatching(/#1: <b>Unrolling<\/b> & +@everyone/),
  ]);
});
