/** Seeded taps, double taps, reloads and Back presses, beside a list of the shots that were meant. */

import type { Locator, Page } from "@playwright/test";
import {
  button,
  cell,
  doubleTap,
  expect,
  expectShots,
  firedCells,
  goTo,
  heading,
  press,
  startGame,
  test,
} from "./support";

const STEPS = Number(process.env.STEPS ?? 30);
const SEED = Number(process.env.SEED ?? 1);
const CELLS = [..."ABCDEFGH"].flatMap((column) =>
  [1, 2, 3, 4, 5, 6, 7, 8].map((row) => column + row),
);

type Pick = <Item>(items: Item[]) => Item;

/** By the Lehmer generator of Park and Miller. */
function picker(seed: number): Pick {
  let state = seed;
  return (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
}

/** The second of two taps comes at once, or after the first has had its `effect`. */
async function tapSomehow(
  pick: Pick,
  target: Locator,
  effect: () => Promise<unknown>,
): Promise<void> {
  const between = pick([null, effect, async () => {}]);
  await (between ? doubleTap(target, between) : press(target));
  await effect();
}

/** Each ends in the `job` again. */
function interruptions(page: Page, job: string): (() => Promise<unknown>)[] {
  async function goBack(): Promise<void> {
    const hasEarlier = await page.evaluate(() => navigation.canGoBack);
    await (hasEarlier ? page.goBack() : page.reload());
    await expect(page).toHaveTitle(/·/);
    if (!page.url().includes(job.toLowerCase())) await goTo(page, job);
  }
  async function visitLab(): Promise<void> {
    await page.keyboard.press("Escape");
    await goTo(page, "Lab");
    await goTo(page, job);
  }
  return [() => page.reload(), goBack, goBack, visitLab];
}

test("Assist neither loses a shot nor invents one", async ({ page }) => {
  const pick = picker(SEED);
  const ship = ["C3", "C4", "C5", "C6"];
  const shots: string[] = [];
  const sheet = page.getByRole("dialog");
  // One cell of the ship is never shot, so the game goes on.
  const unshot = () => CELLS.filter((name) => name !== ship[0] && !shots.join().includes(name));
  async function shoot(): Promise<void> {
    const name = pick(unshot());
    const answer = ship.includes(name) ? "Hit" : "Miss";
    await tapSomehow(pick, cell(page, name), () => sheet.waitFor());
    await tapSomehow(pick, button(page, answer), () => sheet.waitFor({ state: "hidden" }));
    shots.push(`${name} ${answer.toLowerCase()}`);
  }
  async function undo(): Promise<void> {
    if (shots.pop()) await press(button(page, "Undo"));
  }
  async function leaveTheSheet(): Promise<void> {
    await press(cell(page, pick(unshot())));
    await sheet.waitFor();
    await pick(interruptions(page, "Assist"))();
    await page.keyboard.press("Escape");
  }
  await page.setViewportSize({ width: 360, height: 560 });
  await page.goto("./#assist?board=8&fleet=4");
  await goTo(page, "Lab");
  await goTo(page, "Assist");
  for (let step = 0; step < STEPS; step++) {
    await pick([
      shoot,
      shoot,
      shoot,
      shoot,
      undo,
      leaveTheSheet,
      ...interruptions(page, "Assist"),
    ])();
    await expectShots(page, shots);
  }
  expect(shots.length).toBeGreaterThan(3);
});

test("Play neither loses a shot nor invents one", async ({ page }) => {
  const pick = picker(SEED + 1);
  const fired: string[][] = [[], []];
  const counts = () => fired.map(({ length }) => `in ${length} shot`);
  const isShown = () => expect(page.locator(".waters h3")).toContainText(counts());
  async function shoot(): Promise<void> {
    const shots = fired[fired[0].length > fired[1].length ? 1 : 0];
    const name = pick(CELLS.filter((name) => !shots.includes(name)));
    // The page brings the shooter's board into view, and a finger waits for that.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)));
    shots.push(name);
    await tapSomehow(pick, cell(page.locator(".active"), name), isShown);
  }
  await page.goto("./#play");
  await startGame(page, "human", "classic", { Board: "8" });
  for (let step = 0; step < STEPS; step++) {
    await pick([shoot, shoot, shoot, shoot, ...interruptions(page, "Play")])();
    await isShown();
    await expect(heading(page)).toHaveText(/turn: pick/);
    expect(await firedCells(page)).toEqual(fired);
  }
  expect(fired[1].length).toBeGreaterThan(3);
});
