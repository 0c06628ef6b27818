/** What is on the screen is true of the game, the position or the run in hand. */

import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import {
  answerQuestions,
  battlesim,
  button,
  cell,
  choose,
  customise,
  download,
  enter,
  expect,
  expectShots,
  field,
  finishedGame,
  firedCells,
  goTo,
  heading,
  holdEngines,
  playOut,
  press,
  startGame,
  test,
  upload,
} from "./support";

function fact(page: Page, name: string): Locator {
  return page.locator(`dt:text-is('${name}') + dd`);
}

test("a run on several cores takes the old report away, and stops on the command's file", async ({
  page,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }),
  );
  await page.goto("./#lab");
  await field(page, "Games").fill("10k");
  await press(button(page, "Run"));
  await expect(page.getByText("Played 10,000 games each")).toBeVisible();
  await field(page, "Rules").selectOption("compact");
  await field(page, "Games").fill("1e9");
  // The check of the settings has its engine already, and the run's are new.
  const release = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const players = new Set();
    const { promise, resolve } = Promise.withResolvers();
    Worker.prototype.postMessage = async function (message) {
      if (message.request.startsWith('{"playPart"')) await promise.then(() => players.add(this));
      postMessage.call(this, message);
    };
    return { resolve, players };
  });
  await press(button(page, "Run"));
  await expect(page.getByText("Dealing the first games")).toBeVisible();
  await expect(button(page, "Download the results")).toHaveCount(0);
  await release.evaluate(({ resolve }) => resolve());
  await expect(page.getByText(/^Played [\d,]{5,} of/)).toBeVisible();
  await expect.poll(() => release.evaluate(({ players }) => players.size)).toBe(3);
  await press(button(page, "Stop"));
  await expect(page.getByText(/^Stopped after/)).toBeVisible();
  const [, ...words] = (await page.locator("code").innerText()).split(" ");
  expect(await download(page, "Download the results")).toBe(battlesim(words.with(-1, "-")));
});

test("Review the game shows Play's game, whatever Review had open", async ({ page }, info) => {
  await page.goto("./");
  await startGame(page, "human", "classic", { Board: "2", Fleet: "2" });
  await playOut(page);
  const players = field(page, "Whose shots");
  await goTo(page, "Review the game");
  await expect(players).toContainText("Player 1");
  await upload(page, "Open a saved game", finishedGame(info.outputPath("save.json")));
  await expect(players).toContainText("random");
  await goTo(page, "Play");
  await goTo(page, "Review the game");
  await expect(players).toContainText("Player 1");
});

test("a fleet leaves the screen at Ready, and Save warns two friends", async ({ page }) => {
  await page.goto("./");
  await choose(page, "human", "classic");
  await button(page, "Ready").waitFor();
  await expect(page.locator(".waiting")).toHaveCount(0);
  const release = await holdEngines(page);
  await press(button(page, "Ready"));
  await expect(heading(page)).toHaveText("Pass the device to Player 2");
  await expect(page.locator(".hull")).toHaveCount(0);
  await release();
  await press(button(page, "Place the second fleet"));
  await press(button(page, "Ready"));
  const questions = answerQuestions(page, "accept");
  await download(page, "Save");
  await expect.poll(() => questions).toEqual([expect.stringContaining("shows both fleets")]);
});

test("a habit that the answers rule out gives way, with a note", async ({ page }) => {
  await page.goto("./#assist?rules=russian&board=7&fleet=3,2&expect=edge");
  await enter(page, "D1", "Hit");
  await expectShots(page, ["D1 hit"]);
  await expect(page.getByRole("note")).toHaveCount(0);
  await enter(page, "D2", "Hit");
  await expectShots(page, ["D1 hit", "D2 hit"]);
  await expect(page.getByRole("note")).toContainText(
    "“Along the border” does not fit these answers",
  );
  await expect(heading(page)).toHaveText("Shoot at D3");
});

test("the layouts and the chances go by the habit, told or inferred", async ({ page }) => {
  await page.goto("./#assist?board=3&fleet=2");
  await expect(fact(page, "Layouts left")).toHaveText("12");
  await expect(cell(page, "B2")).toHaveAccessibleName(/33%/);
  await field(page, "Your opponent hides").selectOption("edge");
  await expect(fact(page, "Layouts left")).toHaveText("8");
  await field(page, "Your opponent hides").selectOption("infer");
  await expect(fact(page, "Advice from")).toHaveText("adaptive");
  // A tenth of all hiders keep to the border.
  expect(Number(await cell(page, "B2").getAttribute("data-chance"))).toBeLessThan(0.301);
  await expect(fact(page, "Layouts left")).toHaveText("12");
});

test("the advised volley stands while it is entered, and the next may be smaller", async ({
  page,
}) => {
  await page.goto("./#assist?rules=salvo&board=7&fleet=3,2,2");
  await expect(heading(page)).toHaveText(/^Shoot at \w+, \w+, \w+$/);
  const volley = (await heading(page).innerText()).match(/[A-G]\d/g);
  await enter(page, volley[0], "Hit: 3-cell ship");
  await expect(heading(page)).toHaveText(`Shoot at ${volley[1]}, ${volley[2]}`);
  await enter(page, volley[1], "Miss");
  await expect(heading(page)).toHaveText(`Shoot at ${volley[2]}`);
  await enter(page, volley[2], "Miss");
  await field(page, "Shots in this volley").selectOption("2");
  await expect(page).toHaveURL(/salvo=2&since=3/);
  await page.reload();
  await expect(heading(page)).toHaveText(/^Shoot at \w+, \w+$/);
  await expect(fact(page, "Shots")).toHaveText("3");
});

test("an earlier shot is corrected or removed, unless a later one rules that out", async ({
  page,
}) => {
  await page.goto("./#assist?board=6&fleet=3,2&shots=A1+miss,C3+hit,C4+sunk+2");
  await enter(page, "A1", "Hit");
  await expectShots(page, ["A1 hit", "C3 hit", "C4 sunk 2"]);
  await enter(page, "C3", "Miss");
  await expect(page.getByRole("alert")).toContainText("Shot 3 (C4 sunk 2) is impossible");
  await enter(page, "A1", "Remove this shot");
  await expectShots(page, ["C3 hit", "C4 sunk 2"]);
});

test("of two ships of one size, the one that was named is struck out", async ({ page }) => {
  const gone = page.locator(".gone");
  await page.goto("./#assist?shots=A1+hit,A2+hit");
  for (const name of ["Destroyer", "Submarine"]) {
    await enter(page, "A3", `Sunk: ${name}`);
    await expectShots(page, ["A1 hit", "A2 hit", `A3 sunk ${name}`]);
    await expect(gone).toHaveText(`${name}, 3 long, sunk`);
  }
  await page.goto("./#assist?shots=A1+hit,A2+hit,A3+sunk+3");
  await expect(gone).toHaveText("Destroyer or Submarine, 3 long, sunk");
});

test("a best shot that is not the likeliest is explained", async ({ page }) => {
  await page.goto("./#assist?shots=E5+miss");
  const reason = page.getByText(/is likelier to hit, at \d+%\. The best shot aims/);
  for (let shots = 1; ; shots++) {
    await expect(fact(page, "Shots")).toHaveText(`${shots}`);
    const best = page.locator(".board .suggested");
    const chances = await page.locator(".board .unshot").allInnerTexts();
    const highest = Math.max(...chances.map((text) => Number(text) || 0));
    const isLower = Number(await best.innerText()) < highest;
    await expect(reason).toHaveCount(isLower ? 1 : 0);
    if (isLower) break;
    await press(best);
    await press(button(page, "Miss"));
  }
});

test("every shot of a streak is told, logged, and marked with its ship", async ({ page }) => {
  // Only one end is water, so the strategy hits at least three times running.
  await page.goto("./");
  await choose(page, "density", "streak", {
    Board: "5x1",
    Fleet: "Barge:4",
    "What is told": "labels",
  });
  await press(button(page, "Ready"));
  await expect(heading(page)).toHaveText(/Your turn/);
  const { game } = JSON.parse(await download(page, "Save"));
  const enemy = page.getByRole("grid", { name: "Enemy waters" });
  await press(cell(enemy, "C1"));
  await expect(cell(enemy, "C1")).toHaveAccessibleName("C1, hit, latest, Barge");
  await press(cell(enemy, game.layouts[1].includes("A1") ? "E1" : "A1"));
  await expect(heading(page)).toHaveText(/is aiming/);
  await expect(heading(page)).toHaveText(/Your turn|wins/);
  const [, streak] = await firedCells(page);
  expect(streak.length).toBeGreaterThan(3);
  const told = streak.map((name) => `density fired at ${name}.`);
  await expect(page.locator(".news span")).toContainText(["Miss.", ...told]);
  await expect(page.locator(".own .latest")).toHaveCount(streak.length);
  await expect(cell(enemy, "C1").locator(".initials")).toHaveAttribute("data-initials", "Ba");
  await press(page.getByText("Log of shots"));
  await expect(page.locator(".log li")).toContainText([
    ...told.toReversed(),
    "Miss.",
    "You fired at C1. Hit the Barge.",
  ]);
});

test("at the end, ships that sank unnamed are listed as sunk", async ({ page }) => {
  await page.goto("./");
  await startGame(page, "human", "blind", { Board: "3x1", Fleet: "2,1", Turns: "alternate" });
  await playOut(page);
  // The loser has hit A1 and B1, and so sunk just one of the two.
  await expect(page.locator(".waters").first().locator(".gone")).toHaveCount(2);
  await expect(page.locator(".waters").last().locator(".gone")).toHaveCount(1);
});

test("changed rules lose their name, and the summary and the legend are whole", async ({
  page,
}) => {
  await page.goto("./");
  await customise(page, { "Shots in a turn": "3", "What is told": "sinks" });
  await expect(field(page, "Rules").locator(":checked")).toHaveText("Custom");
  await expect(field(page, "Rules")).toHaveAccessibleDescription(
    /You are told that a ship sank\. 3 shots in a turn/,
  );
  await press(button(page, "Place your fleet"));
  await press(button(page, "Ready"));
  await press(button(page, "Hint"));
  await expect(page.locator(".battle .legend")).toContainText(
    /Last shot.*Picked.*Hint.*Chance.*Ship/,
  );
  await page.goto("./#assist?rules=russian&board=6&fleet=2,1&shots=B2+hit");
  await expect(page.locator(".stage .legend")).toContainText(/Best.*Last shot.*Nothing afloat/);
});

test("messages are in the page's words", async ({ page }) => {
  const alert = page.getByRole("alert");
  await page.goto("./");
  await upload(page, "Open a saved game", '{"battlesim');
  await expect(alert).toContainText("That is no saved game, or it is damaged or cut short.");
  await choose(page, "random", "streak", { "Shots in a turn": "2" });
  await expect(alert).toContainText("“The first to finish wins” or “Both in each round”");
  await expect(alert).not.toContainText("turns=");
  await goTo(page, "Lab");
  await field(page, "Fleets are hidden").selectOption("sequential");
  await page.getByLabel("Take the luck out").check();
  await press(button(page, "Run"));
  await expect(alert).toContainText(/^“Take the luck out” needs .* use “At random”/);
});

test("the manual's link opens, and a damaged one is refused aloud", async ({ page }) => {
  const [link] = readFileSync("../docs/guides/page.md", "utf8").match(/^#assist\?.*/m);
  await page.goto(`./${link}`);
  await expectShots(page, ["E5 miss", "F6 hit"]);
  await expect(page.getByRole("note")).toHaveCount(0);
  await page.goto("./#assist?rules=classic&board=8&expect=people&shots=E5+miss,F6+hit");
  await expect(page.getByRole("note")).toContainText("does not fit these rules");
  for (const damaged of ["#assist%3Frules=classic", "#assist&shots=A1+hit"]) {
    await page.goto(`./${damaged}`);
    await expect(page.getByRole("alert")).toContainText("it is damaged after “#assist”");
    await expectShots(page, ["E5 miss", "F6 hit"]);
  }
  await page.goto("./#asist?shots=A1+hit");
  await expect(page.getByRole("alert")).toContainText("leads to no part of this page");
});

test("Undo and a change of habit are taken while the engine works", async ({ page }) => {
  await page.goto("./#assist?board=6&fleet=3,2&shots=A1+miss,B2+miss,C3+miss");
  await expect(fact(page, "Shots")).toHaveText("3");
  const release = await holdEngines(page);
  await button(page, "Undo").click();
  await field(page, "Your opponent hides").selectOption("apart");
  await button(page, "Undo").click();
  await release();
  await expectShots(page, ["A1 miss"]);
  await expect(page).toHaveURL(/expect=apart/);
});

test("the focus outlasts Ready and a volley", async ({ page }) => {
  await page.goto("./");
  await choose(page, "random", "salvo", { Board: "6", Fleet: "3,2" });
  await button(page, "Ready").press("Enter");
  await expect(page.getByRole("heading", { name: /Your turn/ })).toBeFocused();
  const enemy = page.getByRole("grid", { name: "Enemy waters" });
  for (const name of ["A1", "F6"]) await cell(enemy, name).press("Enter");
  await button(page, /^Fire/).press("Enter");
  await expect(page.locator(".waters h3")).toContainText(["in 2 shots", "in 2 shots"]);
  await expect(cell(enemy, "F6")).toBeFocused();
});
