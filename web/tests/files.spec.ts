import { download, expect, test, upload } from "./support";

const OPEN_SHOTS = "Open a shots file";

test("a value that is not in UTF-8 is refused only where it is used", async ({ page }) => {
  await page.goto("./#assist");
  await upload(page, OPEN_SHOTS, Buffer.from("cell,result,note\nE5,miss,café\n", "latin1"));
  await expect.poll(() => download(page, "Save the shots")).toContain("E5,miss");
  await upload(page, OPEN_SHOTS, Buffer.from("cell,result\nÀ5,miss\n", "latin1"));
  await expect(page.getByRole("alert")).toContainText("line 2: the value of 'cell' is not in");
});

test("a byte-order mark names the encoding", async ({ page }) => {
  await page.goto("./#assist");
  await upload(page, OPEN_SHOTS, Buffer.from("\ufeffcell,result\nF6,hit\n", "utf16le"));
  await expect.poll(() => download(page, "Save the shots")).toContain("F6,hit");
});

test("a saved game that is not in UTF-8 is refused with its line", async ({ page }) => {
  await page.goto("./#review");
  await upload(page, "Open a saved game", Buffer.from('{\n"name": "René"\n}', "latin1"));
  await expect(page.getByRole("alert")).toContainText("line 2: it is not in UTF-8");
});
