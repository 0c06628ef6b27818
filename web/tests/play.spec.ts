import { readFileSync, writeFileSync } from "node:fs";
import {
  battlesim,
  button,
  cell,
  customise,
  download,
  expect,
  field,
  heading,
  inspect,
  playOut,
  press,
  test,
  upload,
} from "./support";

test("a game against the computer has hints, survives a reload, and passes to the command", async ({
  page,
}, info) => {
  await page.goto("./");
  await expect(heading(page)).toHaveText("A game of Battleship");
  await inspect(page, "setup");
  await press(button(page, "Place your fleet"));
  await expect(button(page, /^Carrier/)).toBeVisible();
  await inspect(page, "placement");
  await press(button(page, "Ready"));
  const enemy = page.getByRole("grid", { name: "Enemy waters" });
  for (const name of ["E5", "F6", "D4", "G7"]) {
    await press(cell(enemy, name));
    await expect(cell(enemy, name)).toHaveAccessibleName(/miss|hit|sunk/);
    await expect(heading(page)).toHaveText(/Your turn/);
  }
  await press(button(page, "Hint"));
  await expect(enemy.getByRole("gridcell", { name: /%, suggested/ })).toHaveCount(1);
  await inspect(page, "battle");
  const save = await download(page, "Save");
  await page.reload();
  await expect(heading(page)).toHaveText(/Your turn/);
  expect(await download(page, "Save")).toBe(save);

  const path = info.outputPath("save.json");
  writeFileSync(path, save);
  battlesim(["play", "--load", path], "A1\nsave\n");
  await press(button(page, "New game"));
  await upload(page, "Open a saved game", readFileSync(path));
  await expect(cell(enemy, "A1")).toHaveAccessibleName(/miss|hit|sunk/);
});

test("ships move by dragging and by keys, and a clash is shown", async ({ page }) => {
  await page.goto("./");
  await customise(page, { Board: "6", Fleet: "Big:3,Small:2" });
  await press(button(page, "Place your fleet"));
  const [big, small] = [button(page, /^Big/), button(page, /^Small/)];
  for (const ship of [small, big]) {
    for (const key of Array(5).fill(["ArrowUp", "ArrowLeft"]).flat()) await ship.press(key);
  }
  await expect(big).toHaveAccessibleName(/A1 to .., too close/);
  await expect(button(page, "Ready")).toBeDisabled();
  if (/A3/.test(await big.getAttribute("aria-label"))) await big.press("Enter");
  await big.dragTo(cell(page, "D5"));
  await expect(big).toHaveAccessibleName("Big, C5 to E5");
  await press(big);
  await expect(big).toHaveAccessibleName("Big, C4 to C6");
  await press(button(page, "Ready"));

  const enemy = page.getByRole("grid", { name: "Enemy waters" });
  await expect(cell(page.getByRole("grid", { name: "Your fleet" }), "C6")).toHaveAccessibleName(
    /ship/,
  );
  await cell(enemy, "A1").focus();
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(cell(enemy, "B2")).toHaveAccessibleName(/miss|hit/);
});

test("two friends play a salvo to its end, and names stay text", async ({ page }) => {
  await page.goto("./");
  await field(page, "Opponent").selectOption("human");
  await field(page, "First player").fill("<b>Ann</b>");
  await field(page, "Rules").selectOption("salvo");
  await customise(page, { Board: "5", Fleet: "a<i>x</i>:3,y:2,z:2" });
  await press(button(page, "Place your fleet"));
  await press(button(page, "Ready"));
  await expect(heading(page)).toHaveText("Pass the device to Player 2");
  await inspect(page, "handover");
  await press(button(page, "Place the second fleet"));
  await press(button(page, "Ready"));
  await expect(heading(page)).toHaveText("<b>Ann</b>’s turn: pick 3 cells");
  await expect(page.locator(".battle .hull, .battle b, .battle i")).toHaveCount(0);
  await playOut(page);
  await inspect(page, "ending");
  await press(page.getByRole("link", { name: "Review the game" }));
  await expect(page.getByRole("heading", { name: "Luck" })).toBeVisible();
});

test("a bad setting or file gets a message, and the game is kept", async ({ page }) => {
  await page.goto("./");
  await press(button(page, "Place your fleet"));
  await press(button(page, "Ready"));
  const save = await download(page, "Save");
  await press(button(page, "New game"));
  await upload(page, "Open a saved game", save.replace('"You"', '"Me"'));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await press(button(page, "Dismiss"));
  await customise(page, { Board: "27" });
  await press(button(page, "Place your fleet"));
  await expect(page.getByRole("alert")).toContainText("26");
  await inspect(page, "problem");
  await press(button(page, "Dismiss"));
  await press(button(page, "Back to the game"));
  expect(await download(page, "Save")).toBe(save);
});
