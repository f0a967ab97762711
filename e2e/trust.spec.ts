import { expect, test } from "./fixtures";
import { fenced, issue, log, paste, reportUrl } from "./tracker";

const MARKUP = `"></script><img src="/planted" id="planted">`;

test("markup in every field stays text, and the policy stops a script", async ({ page, crashdex }) => {
  const trace = log("cannot-select-llvm-19")
    .replace("intrinsic %", `${MARKUP} %`)
    .replace("aes.ll", `${MARKUP} aes.ll`)
    .replace("Instruction Selection", MARKUP)
    .replace("llvm::Function const&", MARKUP);
  const body = [
    MARKUP,
    `![plot](${crashdex.url}/planted) [link](javascript:location="/planted")`,
    `<iframe src="/planted"></iframe><style>@import "/planted";</style>`,
    fenced(`; ${MARKUP}\ndefine void @f() {\n  ret void\n}`, "llvm"),
    fenced(trace),
  ].join("\n\n");
  const fields = {
    author: { login: MARKUP },
    labels: [{ name: MARKUP }],
    milestone: { title: MARKUP },
    comments: [
      { author: { login: MARKUP }, body: `${MARKUP} Similar to #2`, url: "javascript:location='/planted'" },
    ],
  };
  await crashdex.importIssues([issue(1, MARKUP, body, fields), issue(2, MARKUP, body, fields)]);

  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(new URL(request.url()).pathname));
  async function expectOnlyText() {
    await expect(page.getByRole("main")).toContainText(MARKUP);
    await expect(page.locator("#planted, main :is(img, iframe, style), [href^='javascript' i]")).toHaveCount(
      0,
    );
  }

  const compare = "/compare?left=llvm/llvm-project%231&right=llvm/llvm-project%232";
  for (const url of [
    reportUrl(1),
    "/groups/llvm/llvm-project/1",
    compare,
    "/reports",
    "/groups",
    "/overview",
    "/",
  ]) {
    await page.goto(url);
    await test.step(url, expectOnlyText);
  }
  await paste(page, trace);
  await page.getByRole("button", { name: "Compare" }).first().click();
  await expect(page.getByText("Your paste")).toBeVisible();
  await expectOnlyText();
  expect(fetched).not.toContain("/planted");

  const refused = await page.evaluate(
    () =>
      new Promise<string>((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.insertAdjacentHTML(
          "beforeend",
          `<i onclick="this.dispatchEvent(new Event('ran'))"></i>`,
        );
        const planted = document.body.lastElementChild as HTMLElement;
        planted.addEventListener("ran", () => resolve("nothing"));
        planted.click();
      }),
  );
  expect(refused).toBe("script-src-attr");
});
