/** No game, position or setting is lost to another tab, a link, Back or a reload. */

import {
  answerQuestions,
  button,
  cell,
  choose,
  download,
  enter,
  expect,
  expectShots,
  field,
  firedCells,
  goTo,
  heading,
  holdEngines,
  press,
  startGame,
  stored,
  test,
} from "./support";

const SMALL = { Board: "6", Fleet: "3,2" };
const POSITION = "./#assist?rules=classic&board=6&fleet=3,2";

test("a tab catches up with the game of another, and overwrites none of it", async ({
  page,
  context,
}) => {
  async function fire(tab: typeof page, name: string): Promise<void> {
    const enemy = tab.getByRole("grid", { name: "Enemy waters" });
    await press(cell(enemy, name));
    await expect(cell(enemy, name)).toHaveAccessibleName(/miss|hit|sunk/);
    await expect(heading(tab)).toHaveText(/Your turn/);
  }
  await page.goto("./");
  await startGame(page, "random", "classic");
  await fire(page, "A1");
  const other = await context.newPage();
  await other.goto("./");
  for (const name of ["B1", "B2", "B3", "B4", "B5"]) await fire(other, name);
  await expect(page.locator(".waters h3")).toContainText(["in 6 shots", "in 6 shots"]);
  await fire(page, "C1");

  // This tab's engine answers only after the other has played on.
  const release = await holdEngines(page);
  await press(cell(page.getByRole("grid", { name: "Enemy waters" }), "D1"));
  await fire(other, "E1");
  await release();
  await expect(page.locator(".waters h3")).toContainText(["in 8 shots", "in 8 shots"]);
  expect((await firedCells(page))[0].join(" ")).toBe("A1 B1 B2 B3 B4 B5 C1 E1");
});

test("Back does not bring an old position, and two tabs share one", async ({ page, context }) => {
  const shots = ["A1", "B2", "C3", "D4", "E5"].map((name) => `${name} miss`);
  await page.goto(POSITION);
  for (const name of ["A1", "B2"]) await enter(page, name, "Miss");
  await expectShots(page, shots.slice(0, 2));
  await goTo(page, "Lab");
  await goTo(page, "Assist");
  for (const name of ["C3", "D4", "E5"]) await enter(page, name, "Miss");
  const questions = answerQuestions(page, "accept");
  await page.goBack();
  await page.goBack();
  await expectShots(page, shots);
  const other = await context.newPage();
  await other.goto("./#assist");
  await enter(other, "F6", "Miss");
  await expectShots(page, [...shots, "F6 miss"]);
  expect(questions).toEqual([]);
});

test("a link replaces a position only once the user agrees", async ({ page }) => {
  await page.goto(`${POSITION}&shots=A1+miss`);
  await expectShots(page, ["A1 miss"]);
  const questions = answerQuestions(page, "dismiss");
  await page.goto("./#assist?");
  await expectShots(page, ["A1 miss"]);
  await page.goto(`${POSITION}&shots=B2+hit`);
  await expectShots(page, ["A1 miss"]);
  await expect.poll(() => questions).toEqual([expect.stringContaining("those of the link")]);
  answerQuestions(page, "accept");
  await page.goto(`${POSITION}&shots=B2+hit`);
  await expectShots(page, ["B2 hit"]);
});

test("a new game asks before it replaces one under way", async ({ page }) => {
  await page.goto("./");
  await startGame(page, "random", "classic", SMALL);
  const save = await stored(page, "game");
  const questions = answerQuestions(page, "dismiss");
  await press(button(page, "New game"));
  await press(button(page, "Place your fleet"));
  await expect.poll(() => questions).toEqual(["Replace the game that is under way?"]);
  await press(button(page, "Back to the game"));
  expect(await download(page, "Save")).toBe(save);
});

test("a reload keeps the choice of game, a fleet being placed, and a volley's cells", async ({
  page,
}) => {
  await page.goto("./");
  await choose(page, "hunt", "salvo", SMALL);
  const ships = page.locator("button.hull");
  const places = () => ships.evaluateAll((all) => all.map((ship) => ship.ariaLabel));
  await ships.first().press("Enter");
  await expect(page.locator(".waiting")).toHaveCount(0);
  const before = await places();
  await page.reload();
  await expect.poll(places).toEqual(before);
  await press(button(page, "Back"));
  await expect(field(page, "Opponent")).toHaveValue("hunt");
  await expect(page.getByText(/^Board 6, fleet 3, 2\./).first()).toBeVisible();
  await press(button(page, "Place your fleet"));
  await press(button(page, "Ready"));
  const picked = cell(page.getByRole("grid", { name: "Enemy waters" }), "B2");
  await press(picked);
  await page.reload();
  await expect(picked).toHaveAccessibleName("B2, chosen");
});

test("a reload keeps Assist's suggested layout, and an answer that is not yet assessed", async ({
  page,
}) => {
  await page.goto(POSITION);
  await press(page.getByText("Where to hide your own fleet"));
  await press(button(page, "Suggest a layout"));
  const hideout = page.getByRole("grid", { name: "A place for your fleet" });
  const before = await hideout.ariaSnapshot();
  await press(cell(page, "A1").first());
  await button(page, "Miss").waitFor();
  await holdEngines(page);
  await press(button(page, "Miss"));
  await page.reload();
  await expectShots(page, ["A1 miss"]);
  expect(await hideout.ariaSnapshot()).toBe(before);
});

test("a mistake in the Lab leaves its run going, and a reload keeps what it found", async ({
  page,
}) => {
  await page.goto("./#lab");
  await field(page, "Games").fill("1e9");
  await press(button(page, "Run"));
  const progress = page.getByText(/^Played [\d,]+ of 1,000,000,000/);
  await expect(progress).toBeVisible();
  await field(page, "Games").fill("1,5");
  await press(button(page, "Run"));
  await expect(page.getByRole("alert")).toContainText("whole number");
  await expect(progress).not.toHaveText(await progress.innerText());
  await expect(progress).toBeVisible();
  await page.reload();
  await expect(page.getByText(/^Stopped after [\d,]+ of 1,000,000,000/)).toBeVisible();
  await expect(field(page, "Games")).toHaveValue("1,5");
  await expect(page.getByRole("rowheader")).toHaveCount(4);
});

test("the links and the stored position of the release open whole", async ({ page }) => {
  const rules =
    "rules=hasbro&board=8x7&fleet=Big%3A4,3&touch=none&reveal=wrecks&salvo=2&letters=columns";
  const link = `#assist?${rules}&expect=apart&shots=A1+hit,B1+hit,C1+sunk+3+A1-C1,E5+miss`;
  const shots = ["A1 hit", "B1 hit", "C1 sunk 3 A1-C1", "E5 miss"];
  await page.goto(`./${link}`);
  await expectShots(page, shots);
  expect(await stored(page, "position")).toBe(link);
  await page.goto("about:blank");
  await page.goto("./#assist");
  await expectShots(page, shots);
  await expect(field(page, "Your opponent hides")).toHaveValue("apart");
});

test("the page works where the browser keeps nothing", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("refused", "SecurityError");
      },
    });
  });
  await page.goto("./");
  await startGame(page, "random", "classic", SMALL);
  await expect(page.getByRole("alert")).toContainText("keeps nothing");
  await page.goto(POSITION);
  await enter(page, "A1", "Miss");
  await expect(page).toHaveURL(/A1\+miss$/);
  await page.reload();
  await expect(cell(page, "A1")).toHaveAccessibleName(/miss/);
});
