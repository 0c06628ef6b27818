import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import axe from "axe-core";

export { expect };

/** Fails on an error in the page, and on any request that leaves it. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("dialog", (dialog) => dialog.accept());
    page.on("request", (request) => {
      const isOwn = [baseURL, "blob:", "data:", "file:"].some((own) =>
        request.url().startsWith(own),
      );
      if (!isOwn) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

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

/** With a finger where there is one. */
export async function press(target: Locator): Promise<void> {
  await (test.info().project.use.hasTouch ? target.tap() : target.click());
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
  for (const [label, value] of Object.entries(fields)) await field(page, label).fill(value);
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
export async function playOut(page: Page): Promise<void> {
  const isOver = /wins?,|draw/;
  for (;;) {
    await expect(heading(page)).toHaveText(/turn: pick|wins?,|draw/);
    if (isOver.test(await heading(page).innerText())) return;
    const due = Number((await heading(page).innerText()).match(/pick (\d+)/)?.[1] ?? 1);
    const before = await page.locator(".waters h3").allInnerTexts();
    for (let nth = 0; nth < due; nth++) await press(page.locator(".active .live").nth(nth));
    if (due > 1) await press(button(page, /^Fire/));
    await expect(page.locator(".waters h3")).not.toHaveText(before, { useInnerText: true });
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
