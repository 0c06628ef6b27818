/** Fingers, and the small screen of a phone. */

import type { Locator } from "@playwright/test";
import {
  button,
  cell,
  choose,
  doubleTap,
  enter,
  expect,
  expectShots,
  field,
  firedCells,
  goTo,
  heading,
  playOut,
  press,
  startGame,
  test,
} from "./support";

/** Whether it is on the screen, with nothing over its middle. */
function isInSight(target: Locator): Promise<boolean> {
  return target.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

test("two friends always see whose turn it is, what the shot did and who won", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("./");
  await startGame(page, "human", "classic", {
    Board: "3x10",
    Fleet: "10,10,10",
    "Shots in a turn": "10",
  });
  await playOut(page, async () => {
    for (const waters of await page.locator(".active").all()) {
      await expect(waters.locator(".board")).toBeInViewport({ ratio: 0.9 });
    }
    expect(await isInSight(heading(page))).toBe(true);
    expect(await isInSight(page.locator(".news"))).toBe(true);
  });
});

test("Back with the answer sheet open leaves a page that takes taps", async ({ page }) => {
  await page.goto("./#lab");
  await goTo(page, "Assist");
  await press(cell(page, "A1"));
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.goBack();
  await goTo(page, "Assist");
  await enter(page, "B2", "Miss");
  await expectShots(page, ["B2 miss"]);
});

test("a double tap on Ready fires no shot", async ({ page }) => {
  await page.goto("./");
  await choose(page, "random", "classic");
  await button(page, "Ready").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await button(page, "Ready").boundingBox();
  await doubleTap(button(page, "Ready"), async () => {
    await expect(heading(page)).toHaveText(/Your turn/);
    const under = ([x, y]: number[]) => document.elementFromPoint(x, y).className;
    expect(await page.evaluate(under, [x + width / 2, y + height / 2])).toContain("live");
  });
  await press(cell(page.getByRole("grid", { name: "Enemy waters" }), "E5"));
  await expect.poll(async () => (await firedCells(page))[0]).toEqual(["E5"]);
});

test("a double tap on a cell chooses no answer", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await page.goto("./#assist");
  await press(cell(page, "A1"));
  const miss = await button(page, "Miss").boundingBox();
  await press(button(page, "Cancel"));
  const under = ({ x, y, width, height }) =>
    document.elementFromPoint(x + width / 2, y + height / 2).ariaLabel;
  const [name] = (await page.evaluate(under, miss)).split(",");
  await doubleTap(cell(page, name), () => button(page, "Miss").waitFor());
  await press(button(page, "Hit"));
  await expectShots(page, [`${name} hit`]);
});

test("a second finger changes no ship during a drag", async ({ page, context }) => {
  await page.goto("./");
  await choose(page, "random", "classic", { Fleet: "Big:5,Small:2" });
  const [big, small] = [button(page, /^Big/), button(page, /^Small/)];
  for (let step = 0; step < 9; step++) {
    for (const key of ["ArrowUp", "ArrowLeft"]) await big.press(key);
    await small.press("ArrowDown");
  }
  const placeOf = async (ship: Locator) => (await ship.getAttribute("aria-label")).split(", ")[1];
  const [isAcross, smallPlace] = [(await placeOf(big)) === "A1 to E1", await placeOf(small)];
  async function finger(id: number, target: Locator): Promise<object> {
    const { x, y, width, height } = await target.boundingBox();
    return { id, x: x + width / 2, y: y + height / 2 };
  }
  const [first, second] = [await finger(1, cell(page, "A1")), await finger(2, small)];
  const moved = await finger(1, cell(page, "B2"));
  const session = await context.newCDPSession(page);
  for (const [type, touchPoints] of [
    ["touchStart", [first]],
    ["touchStart", [first, second]],
    ["touchMove", [moved, second]],
    ["touchEnd", [second]],
    ["touchEnd", []],
  ]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expect.poll(() => placeOf(big)).toBe(isAcross ? "B2 to F2" : "B2 to B6");
  expect(await placeOf(small)).toBe(smallPlace);
});

test("Run and Stop stay in reach, and cover neither an error nor the focus", async ({ page }) => {
  await page.goto("./#lab");
  await field(page, "Games").fill("many");
  await press(button(page, "Run"));
  expect(await isInSight(page.getByRole("alert"))).toBe(true);
  expect(await isInSight(button(page, "Run"))).toBe(true);
  await page.getByRole("checkbox").first().focus();
  for (let step = 0; step < 16; step++) {
    await page.keyboard.press("Tab");
    expect(await isInSight(page.locator(":focus"))).toBe(true);
  }
  await field(page, "Games").fill("1e9");
  await press(button(page, "Run"));
  await button(page, "Download the results").scrollIntoViewIfNeeded();
  expect(await isInSight(button(page, "Stop"))).toBe(true);
  await press(button(page, "Stop"));
});

test("with large text, every job's link is on the screen", async ({ page }) => {
  await page.goto("./");
  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  const { x, width } = await page.getByRole("link", { name: "Lab" }).boundingBox();
  expect(x + width).toBeLessThanOrEqual(360);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});
