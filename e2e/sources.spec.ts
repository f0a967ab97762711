import AxeBuilder from "@axe-core/playwright";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { mbox } from "@/lib/sources/archives/testing/mail";
import { expect, test } from "./fixtures";

test("the server syncs a new list, and the Sources page follows it", async ({ crashdex, page }) => {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  const index = ["March", "February", "January"]
    .map((month) => `<a href="2024-${month}.txt">Text</a>`)
    .join("");
  const archive = createServer(({ url = "" }, response) => {
    if (url.endsWith("/")) response.end(index);
    else if (url.includes("March")) response.end(mbox([{ id: "march", date: "2024-03-01" }]));
    else if (url.includes("February"))
      void released.then(() => response.end(mbox([{ id: "february", date: "2024-02-01" }])));
    else response.writeHead(404).end();
  });
  await once(archive.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(archive.address() as AddressInfo).port}/pipermail/dev/`;

  await page.goto("/sources");
  await expect(page.getByText("Nothing is kept in sync")).toBeVisible();
  expect((await crashdex.run(["source", "add", url])).status).toBe(0);
  await page.reload();
  await expect(page.getByText("Volumes (2024-February): 1 of 3")).toBeVisible({ timeout: 60_000 });
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  release();
  await expect(page.getByText("Some items failed")).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText("2 added, 0 updated, 0 unchanged, 1 failed")).toBeVisible();
  await expect(page.getByText(`${url}2024-January.txt`)).toBeVisible();
  await expect(page.getByRole("button", { name: /Remove/ })).toHaveCount(0);
  archive.close().closeAllConnections();
});
