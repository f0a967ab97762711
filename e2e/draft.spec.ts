import { expect, test } from "./fixtures";
import { log, paste } from "./tracker";

test("what is typed into a draft outlasts a new version, and Back", async ({ page }) => {
  const [title, description] = [page.getByLabel("Title"), page.getByLabel("Description")];
  await page.goto("/");
  await paste(page, log("cannot-select-nvptx"));
  await expect(title).toHaveValue(/^\[NVPTX\] Cannot select intrinsic llvm.nvvm/);
  await title.fill("My title");
  await description.fill(`${await description.inputValue()}\nMy words`);

  await page.getByPlaceholder("19.1.7, a commit or a date").first().fill("19.1.7");
  const answered = page.waitForResponse("**/api/v1/match");
  await page.getByRole("button", { name: "Find matches" }).click();
  await answered;
  await expect(description).toHaveValue(/My words$/);

  await page.getByRole("navigation").getByRole("link", { name: "Reports" }).click();
  await page.waitForURL("**/reports");
  await page.goBack();
  await expect(title).toHaveValue("My title");
  await expect(description).toHaveValue(/My words$/);
});
