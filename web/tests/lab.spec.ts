import { execSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import {
  button,
  COMMAND,
  customise,
  download,
  expect,
  field,
  inspect,
  press,
  test,
} from "./support";

test("an experiment gives the file that its command does", async ({ page }, info) => {
  await page.goto("./#lab");
  await expect(button(page, "Run")).toBeVisible();
  await inspect(page, "empty-lab");
  await customise(page, { Board: "9x8", Fleet: "Ann's Ship:4,3,2", Land: "A1 E5:F6" });
  await field(page, "Fleets are hidden").selectOption("apart");
  await field(page, "Games").fill("20,000");
  await press(button(page, "Run"));
  await expect(page.getByText("Played 20,000 games each")).toBeVisible();
  await expect(page.getByRole("rowheader")).toHaveText(["density", "parity", "hunt", "random"]);
  await inspect(page, "lab");

  mkdirSync(info.outputPath(), { recursive: true });
  const line = (await page.locator("code").innerText()).replace("battlesim", `"${COMMAND}"`);
  execSync(line, { cwd: info.outputPath(), stdio: "pipe" });
  const expected = readFileSync(info.outputPath("results.csv"), "utf8");
  expect(await download(page, "Download the results")).toBe(expected);
});

test("a long run fills in and can be stopped, and a bad one is refused", async ({ page }) => {
  await page.goto("./#lab");
  await field(page, "Games").fill("1000000000");
  await press(button(page, "Run"));
  await expect(page.getByText(/^Played [\d,]+ of 1,000,000,000/)).toBeVisible();
  await press(button(page, "Stop"));
  await expect(page.getByText(/^Stopped after/)).toBeVisible();
  await field(page, "Games").fill("many");
  await press(button(page, "Run"));
  await expect(page.getByRole("alert")).toContainText("whole number");
  await expect(page.getByRole("rowheader")).toHaveCount(4);
});
