import type { Page } from "@playwright/test";
import { button, cell, customise, expect, field, inspect, press, test } from "./support";

async function openDrawer(page: Page, title: string): Promise<void> {
  await press(page.getByText(title, { exact: true }).filter({ visible: true }));
}

test("a ship is drawn and land is marked, and both come into the game", async ({ page }) => {
  await page.goto("./");
  await customise(page, { Board: "6x5", Fleet: "Tug:2" });
  await openDrawer(page, "Draw a ship");
  const grid = page.getByRole("grid", { name: "Drawing of a ship" });
  for (const name of ["B2", "B2", "B4", "C4"]) await press(cell(grid, name));
  await press(button(page, "Add to the fleet"));
  await expect(page.getByRole("alert")).toContainText(
    "'H./../XX' is not a ship: its cells are not",
  );
  await cell(grid, "B4").focus();
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await field(page, "Ship’s name").fill("Hook");
  await field(page, "Ship’s name").press("Enter");
  await expect(field(page, "Fleet")).toHaveValue("Hook:HXX/..X,Tug:2");
  await openDrawer(page, "Mark land");
  const chart = page.getByRole("grid", { name: "Land and water" });
  for (const name of ["C1", "F5", "E5", "E5"]) await press(cell(chart, name));
  await expect(field(page, "Land")).toHaveValue("C1 F5");
  await inspect(page, "variant");
  await press(button(page, "Remove Tug"));
  await press(button(page, "Place your fleet"));

  const hook = button(page, /^Hook/);
  await hook.focus();
  for (let step = 0; step < 8; step++)
    await page.keyboard.press(step % 2 ? "ArrowUp" : "ArrowLeft");
  const seen = new Set<string>();
  for (let step = 0; step < 8; step++) {
    seen.add((await hook.getAttribute("aria-label")).replace(", on land", ""));
    await (step === 3 ? press(button(page, "Mirror")) : press(hook.locator(".cap")));
  }
  expect(seen.size).toBe(8);
  const isPlaced = async () => /A1, B1, C1, C2, head at A1/.test(await hook.ariaSnapshot());
  for (let step = 0; step < 8 && !(await isPlaced()); step++) {
    await hook.press(step === 3 ? "m" : "Enter");
  }
  await expect(hook).toHaveAccessibleName("Hook, A1, B1, C1, C2, head at A1, on land");
  await expect(button(page, "Ready")).toBeDisabled();
  await hook.locator(".cap").dragTo(cell(page, "B3"));
  await expect(hook).toHaveAccessibleName("Hook, B3, C3, D3, D4, head at B3");
  await press(button(page, "Ready"));

  const enemy = page.getByRole("grid", { name: "Enemy waters" });
  await press(cell(enemy, "C1"));
  await press(cell(enemy, "A1"));
  await expect(cell(enemy, "A1")).toHaveAccessibleName(/miss|hit|sunk/);
  await page.reload();
  await expect(page.getByText(/^\d hits? in 1 shot$/).first()).toBeVisible();
  await expect(cell(enemy, "C1")).toHaveAccessibleName("C1, land");
  const own = page.getByRole("grid", { name: "Your fleet" });
  await expect(cell(own, "B3")).toHaveAccessibleName(/ship, head/);
  await expect(page.locator(".battle .legend")).toContainText(/Head.*Land/);
});
