import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import {
  battlesim,
  button,
  cell,
  customise,
  download,
  expect,
  field,
  heading,
  rows,
  test,
} from "./support";

const STRATEGIES = rows(battlesim(["strategies", "--format=csv"])).map((row) => row.strategy);
const FOR_ANY_BOARD = STRATEGIES.filter((name) => name !== "optimal");

for (const { strategies, preset = "classic", board, fleet, land = "", adjust = false } of [
  { strategies: FOR_ANY_BOARD },
  { strategies: STRATEGIES, board: "4", fleet: "3,2", adjust: true },
  { strategies: ["hunt", "tuned", "lookahead"], preset: "blind" },
  { strategies: ["parity", "tuned", "lookahead"], preset: "salvo" },
  { strategies: ["density", "tuned", "lookahead"], preset: "russian" },
  {
    strategies: ["hunt", "density"],
    preset: "planes",
    board: "9",
    fleet: "H./XX,3x2",
    land: "B2 E5:F6",
  },
]) {
  test(`the Lab's file is the command's under ${preset} ${board ?? ""}`, async ({ page }) => {
    await page.goto("./#lab");
    await field(page, "Rules").selectOption(preset);
    if (board) await customise(page, { Board: board, Fleet: fleet, Land: land });
    for (const name of STRATEGIES) {
      const box = page.getByRole("checkbox", { name: new RegExp(`^${name} `) });
      await box.setChecked(strategies.includes(name));
    }
    await page.getByLabel("Take the luck out").setChecked(adjust);
    await field(page, "Games").fill("200");
    await button(page, "Run").click();
    await expect(page.getByText("Played 200 games each")).toBeVisible();
    if (strategies.includes("adaptive") && board) {
      await expect(
        page.getByText("adaptive uses weights that were learned under other rules"),
      ).toBeVisible();
    }
    const flags = [`--rules=${preset}`, `--strategy=${strategies}`, "--games=200", "--output=-"];
    if (board) flags.push(`--board=${board}`, `--fleet=${fleet}`, `--land=${land}`);
    if (adjust) flags.push("--adjust");
    expect(await download(page, "Download the results")).toBe(battlesim(flags));
  });
}

for (const [rules, habit, shots] of [
  ["classic", "uniform", "E5 miss,F6 hit,F7 hit"],
  ["classic", "people", "E5 miss,B2 hit,B3 sunk 2"],
  ["russian", "uniform", "C3 hit,C4 miss"],
]) {
  test(`Assist's chances are those of analyze under ${rules}, ${habit}`, async ({ page }) => {
    await page.goto(`./#assist?${new URLSearchParams({ rules, expect: habit, shots })}`);
    await expect(heading(page)).toHaveText(/Shoot at/);
    const shown = await page
      .locator("[data-chance]")
      .evaluateAll((cells) =>
        cells.map((own) => [own.ariaLabel.split(",")[0], own.dataset.chance]),
      );
    const flags = [`--rules=${rules}`, `--expect=${habit}`, `--shots=${shots}`, "--format=csv"];
    const analysis = rows(battlesim(["analyze", ...flags]));
    expect(shown.length).toBeGreaterThan(90);
    for (const [name, chance] of shown) {
      const expected = analysis.find((row) => row.cell === name).probability;
      expect(Number(chance)).toBeCloseTo(Number(expected), 10);
    }
  });
}

test("lettered rows keep their places on a board that is not square", async ({ page }) => {
  await page.goto("./#assist?rules=hasbro&board=7x3&fleet=2&shots=B6+miss");
  await expect(page.getByRole("gridcell").nth(12)).toHaveAccessibleName(/^B6, miss/);
  await cell(page, "C1").click();
  await button(page, "Miss").click();
  await expect(page).toHaveURL(/B6\+miss,C1\+miss$/);
});

test("Assist takes shapes and land, on lettered rows, until the last head", async ({ page }) => {
  const rules = "rules=hasbro&board=5x3&fleet=Hook:HXX/..X&land=A5+B5&reveal=wrecks";
  await page.goto(`./#assist?${rules}&shots=B2+hit,B3+hit`);
  await expect(page.getByRole("gridcell").nth(9)).toHaveAccessibleName("B5, land");
  await cell(page, "B5").click();
  await cell(page, "B1").click();
  await expect(page.getByRole("dialog").getByRole("button", { name: /^Sunk/ })).toHaveCount(2);
  await button(page, "Sunk: Hook at B1* B2 B3 C3").click();
  await expect(page).toHaveURL(/&land=A5\+B5&shots=.*B1\+sunk/);
  await page.reload();
  await expect(heading(page)).toHaveText("The fleet is sunk");
  await expect(page.getByRole("gridcell").nth(5)).toHaveAccessibleName(/^B1, sunk, ship, head/);
  await expect(cell(page, "C3")).toHaveAccessibleName("C3, nothing afloat, ship");

  await page.goto("./#assist?board=3x1&fleet=HXX&reveal=hits&shots=A1+hit");
  await expect(heading(page)).toHaveText("Shoot at C1");
  await cell(page, "C1").click();
  await button(page, "Hit").click();
  await expect(heading(page)).toHaveText("The fleet is sunk");
});

test("a game that the release stored still opens", async ({ page }) => {
  const save = readFileSync("../tests/data/format-2/save.json", "utf8");
  await page.addInitScript((text) => localStorage.setItem("battlesim.game", text), save);
  await page.goto("./");
  await expect(page.locator(".waters").first()).toContainText(/in [1-9]\d* shots?/);
});

test("the single file works from disk, with no network", async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(pathToFileURL(resolve("dist/battlesim.html")).href);
  await button(page, "Place your fleet").click();
  await button(page, "Ready").click();
  await cell(page.getByRole("grid", { name: "Enemy waters" }), "E5").click();
  await expect(page.locator(".news")).toContainText("lookahead fired at");
  await page.getByRole("link", { name: "Assist" }).click();
  await expect(heading(page)).toHaveText(/Shoot at/);
});

test("the site and the single file are each under 1.35 MB gzipped", () => {
  const size = (name: string) => gzipSync(readFileSync(`dist/${name}`)).length;
  const site = readdirSync("dist").filter((name) => name !== "battlesim.html");
  expect(site.reduce((sum, name) => sum + size(name), 0)).toBeLessThan(1.35e6);
  expect(size("battlesim.html")).toBeLessThan(1.35e6);
});
