import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";

export { expect };

/** Runs in the page, for `press`. */
export function noteClicks(): void {
  addEventListener(
    "click",
    ({ x, y }) => Object.assign(window, { lastClick: [x, y, performance.now()] }),
    true,
  );
}

/** Fails on an error in any tab, and on any request that leaves the page. It says yes to questions. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    await context.addInitScript(noteClicks);
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("page", (page) => page.on("dialog", (dialog) => dialog.accept()));
    context.on("request", (request) => {
      const isOwn = [baseURL, "blob:", "data:", "file:"].some((own) =>
        request.url().startsWith(own),
      );
      if (!isOwn) faults.push(request.url());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

/** Gives this answer from now on, and lists the questions as they come. */
export function answerQuestions(page: Page, answer: "accept" | "dismiss"): string[] {
  const questions: string[] = [];
  page.removeAllListeners("dialog").on("dialog", async (dialog) => {
    await dialog[answer]();
    questions.push(dialog.message());
  });
  return questions;
}

/** Keeps every request from the engines, as if they were slow, until the result is called. */
export async function holdEngines(page: Page): Promise<() => Promise<void>> {
  const release = await page.evaluateHandle(() => {
    const { postMessage } = Worker.prototype;
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (message) {
      held.push(() => postMessage.call(this, message));
    };
    return () => {
      Worker.prototype.postMessage = postMessage;
      for (const post of held) post();
    };
  });
  return () => release.evaluate((call) => call());
}

export function stored(page: Page, name: string): Promise<string | null> {
  return page.evaluate((key) => localStorage.getItem(key), `battlesim.${name}`);
}

export const COMMAND = resolve(process.env.BATTLESIM ?? "../target/release/battlesim");

export function battlesim(words: string[], input = ""): string {
  return execFileSync(COMMAND, words, { input, encoding: "utf8", stdio: "pipe" });
}

export function rows(csv: string): Record<string, string>[] {
  const [names, ...lines] = csv.trim().split("\n");
  const keys = names.split(",");
  return lines.map((line) => Object.fromEntries(line.split(",").map((own, at) => [keys[at], own])));
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function field(page: Page, label: string): Locator {
  return page.getByLabel(label, { exact: true }).filter({ visible: true });
}

export function cell(within: Page | Locator, name: string): Locator {
  return within.getByRole("gridcell", { name: new RegExp(`^${name}(,|$)`) });
}

export function heading(page: Page): Locator {
  return page.getByRole("heading", { level: 2 }).first();
}

/** Runs in the page. Two quick presses in one place would be a double tap. */
async function waitOutDoubleTap(target: Element): Promise<void> {
  target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = target.getBoundingClientRect();
  const [lastX, lastY, time] = window.lastClick ?? [0, 0, 0];
  if (Math.hypot(x + width / 2 - lastX, y + height / 2 - lastY) > 25) return;
  await new Promise((resolve) => setTimeout(resolve, time + 500 - performance.now()));
}

/** With a finger where there is one. */
export async function press(target: Locator): Promise<void> {
  await target.evaluate(waitOutDoubleTap);
  await (test.info().project.use.hasTouch ? target.tap() : target.click());
}

/** By their timestamps the taps are 150 ms apart, however long the page takes `between` them. */
export async function doubleTap(target: Locator, between: () => Promise<unknown>): Promise<void> {
  await target.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
  const { x, y, width, height } = await target.boundingBox();
  const page = target.page();
  await page.waitForFunction(() => performance.now() > (window.lastClick?.[2] ?? 0) + 500);
  const session = await page.context().newCDPSession(page);
  async function tap(timestamp: number): Promise<void> {
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await session.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp,
    });
  }
  const start = Date.now() / 1000;
  await tap(start);
  await between();
  await tap(start + 0.15);
}

export function goTo(page: Page, job: string): Promise<void> {
  return press(page.getByRole("link", { name: job, exact: true }));
}

/** Chooses a game. The `fields` are those of Custom rules. */
export async function choose(
  page: Page,
  opponent: string,
  preset: string,
  fields = {},
): Promise<void> {
  await field(page, "Opponent").selectOption(opponent);
  await field(page, "Rules").selectOption(preset);
  await customise(page, fields);
  await press(button(page, "Place your fleet"));
}

/** From the choice of a game to its first turn. */
export async function startGame(
  page: Page,
  opponent: string,
  preset: string,
  fields = {},
): Promise<void> {
  await choose(page, opponent, preset, fields);
  await press(button(page, "Ready"));
  if (opponent === "human") {
    await press(button(page, "Place the second fleet"));
    await press(button(page, "Ready"));
  }
  await expect(heading(page)).toHaveText(/turn: pick/);
}

/** Each side's shots in the stored game. */
export async function firedCells(page: Page): Promise<string[][]> {
  const { game } = JSON.parse(await stored(page, "game"));
  return game.shots.map((cells: string) => cells.split(" ").filter(Boolean));
}

/** Gives Assist a shot and its answer. */
export async function enter(page: Page, name: string, answer: string): Promise<void> {
  await press(cell(page, name));
  await press(button(page, answer));
}

/** Waits until Assist shows just these shots, and has them in its address and in storage. */
export async function expectShots(page: Page, shots: string[]): Promise<void> {
  const shotsOf = (link: string | null) =>
    new URLSearchParams(link?.split("?")[1]).get("shots") ?? "";
  await expect(page.locator("dt:text-is('Shots') + dd")).toHaveText(`${shots.length}`);
  await expect(page).toHaveURL(
    (url) => url.hash.includes("?") && shotsOf(url.hash) === shots.join(),
  );
  expect(shotsOf(await stored(page, "position"))).toBe(shots.join());
}

export async function download(page: Page, label: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(button(page, label))]);
  return readFileSync(await file.path(), "utf8");
}

export async function upload(page: Page, label: string, content: string | Buffer): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(button(page, label)),
  ]);
  await chooser.setFiles({ name: "file", mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function customise(page: Page, fields: Record<string, string>): Promise<void> {
  await press(page.getByText("Custom rules").filter({ visible: true }));
  for (const [label, value] of Object.entries(fields)) {
    const isList = ["Touching", "What is told", "Turns", "Lettered side"].includes(label);
    await (isList ? field(page, label).selectOption(value) : field(page, label).fill(value));
  }
}

/** Checks the screen in both themes, and leaves a picture of each in `test-results`. */
export async function inspect(page: Page, name: string): Promise<void> {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    const path = `test-results/${name}-${test.info().project.name}-${colorScheme}.png`;
    await page.screenshot({ path, fullPage: true });
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize().width);
}

/** Fires at the first open cells until the game is over. */
export async function playOut(page: Page, afterTurn = async () => {}): Promise<void> {
  const isOver = /wins?,|draw/;
  for (;;) {
    await expect(heading(page)).toHaveText(/turn: pick|wins?,|draw/);
    if (isOver.test(await heading(page).innerText())) return;
    const due = Number((await heading(page).innerText()).match(/pick (\d+)/)?.[1] ?? 1);
    const before = await page.locator(".waters h3").allInnerTexts();
    for (let nth = 0; nth < due; nth++) await press(page.locator(".active .live").nth(nth));
    if (due > 1) await press(button(page, /^Fire/));
    await expect(page.locator(".waters h3")).not.toHaveText(before, { useInnerText: true });
    await afterTurn();
  }
}

/** The command's save of a whole game, in which the person shoots in reading order. */
export function finishedGame(path: string): string {
  const cells = [1, 2, 3, 4, 5].flatMap((row) => [..."ABCDEF"].map((column) => column + row));
  const typed = ["random", "", ...cells.filter((name) => name !== "C3"), `save ${path}`];
  const rules = ["--board=6x5", "--fleet=Hook:HX/.X,Tug:3", "--land=C3"];
  battlesim(["play", ...rules, "--opponent=random", "--seed=4"], `${typed.join("\n")}\n`);
  return readFileSync(path, "utf8");
}
