/** The page while its engine is on the way, and what older browsers need of it. */

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

test("the page says that it is loading, and that a download failed", async ({ page }) => {
  const request = new Promise((resolve) => page.route("**/engine-*", resolve, { times: 1 }));
  await page.goto("./");
  await expect(page.getByRole("status")).toHaveText("Loading the engine…");
  await (await request).abort();
  await expect(page.getByRole("alert")).toHaveText(/could not download its engine\. Check your/);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("heading", { name: "A game of Battleship" })).toBeVisible();
});

test("the styles are within what Safari 16.4 knows", () => {
  const html = readFileSync("dist/index.html", "utf8");
  expect(html).not.toContain("light-dark(");
  expect(html.match(/[{;]-webkit-user-select/g)).toHaveLength(
    html.match(/[{;]user-select/g).length,
  );
});

test("each download has its media type", async ({ page }) => {
  const save = readFileSync("../tests/data/format-2/save.json", "utf8");
  await page.addInitScript((text) => localStorage.setItem("battlesim.game", text), save);
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto("./");
  await page.getByRole("button", { name: "Save" }).waitFor();
  const types = await page.evaluateHandle(() => {
    const { createObjectURL } = URL;
    const seen: string[] = [];
    URL.createObjectURL = (blob: Blob) => seen.push(blob.type) && createObjectURL(blob);
    return seen;
  });
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("link", { name: "Assist" }).click();
  await page.getByRole("button", { name: "Save the shots" }).click();
  expect(await types.jsonValue()).toEqual(["application/json", "text/csv"]);
});
