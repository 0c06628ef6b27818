import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Browser, Page, WebSocketRoute } from "@playwright/test";
import {
  answerQuestions,
  test as base,
  battlesim,
  button,
  COMMAND,
  customise,
  download,
  expect,
  field,
  goTo,
  heading,
  inspect,
  noteClicks,
  press,
} from "./support";

/** The browser takes this for 127.0.0.1, but does not trust it as it does loopback. */
const HOME_NAME = "battlesim.test";
const PHONE = { viewport: { width: 360, height: 740 } };
const DESKTOP = { viewport: { width: 1280, height: 860 } };
const TINY = { Board: "3x2", Fleet: "Tug:2,Raft:1" };
const OVER = /wins?,|draw|no result/;

const test = base.extend<{ port: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  port: async ({}, use) => {
    const server = spawn(COMMAND, ["serve", "--bind=127.0.0.1:0", "--page=dist/battlesim.html"]);
    for await (const line of createInterface(server.stdout)) {
      if (!line.includes("http:")) continue;
      await use(new URL(line).port);
      break;
    }
    server.kill();
  },
});

test.use({
  launchOptions: {
    executablePath: process.env.CHROMIUM,
    args: [`--host-resolver-rules=MAP ${HOME_NAME} 127.0.0.1`, "--no-proxy-server"],
  },
});

test.afterEach(({ browser }) => Promise.all(browser.contexts().map((device) => device.close())));

/** A browser with storage of its own. */
async function device(browser: Browser, screen: typeof PHONE): Promise<Page> {
  const page = await browser.newPage(screen);
  await page.addInitScript(noteClicks);
  page.on("dialog", (dialog) => dialog.accept());
  page.on("pageerror", (error) => expect.soft(error).toBeUndefined());
  return page;
}

/** Stands between a page and the server, where it can cut the connection or change what is sent. */
async function intercept(page: Page) {
  const sockets: WebSocketRoute[] = [];
  const network = {
    sent: [] as string[],
    isDown: false,
    /** An empty line is lost. */
    alter: (line: string) => line,
    cut: () => Promise.all(sockets.splice(0).map((socket) => socket.close())),
  };
  await page.routeWebSocket(/./, (socket) => {
    if (network.isDown) return socket.close();
    const server = socket.connectToServer();
    sockets.push(server, socket);
    socket.onMessage((message) => {
      const line = network.alter(`${message}`);
      network.sent.push(line);
      if (line) server.send(line);
    });
  });
  return network;
}

/** Gives the link. */
async function invite(page: Page, port: string, fields: Record<string, string>): Promise<string> {
  await page.goto(`http://${HOME_NAME}:${port}/`);
  await field(page, "Opponent").selectOption("A friend, on another device");
  await field(page, "Your name").fill("Ann");
  await customise(page, fields);
  await press(button(page, "Invite your friend"));
  return field(page, "The link").inputValue();
}

async function join(page: Page, link: string, name: string): Promise<void> {
  await page.goto(link);
  await field(page, "Your name").fill(name);
  await press(button(page, "Join the game"));
}

/** Fires at the first open cells, and waits until that shows. */
async function fire(page: Page, until = /./): Promise<void> {
  await expect(heading(page)).toHaveText(/Your turn/);
  const due = Number((await heading(page).innerText()).match(/pick (\d+)/)?.[1] ?? 1);
  const before = await page.locator(".battle").innerText();
  for (let nth = 0; nth < due; nth++) await press(page.locator(".active .live").nth(nth));
  if (due > 1) await press(button(page, /^Fire/));
  await expect(page.locator(".battle")).not.toHaveText(before, { useInnerText: true });
  await expect(heading(page)).toHaveText(until);
}

async function playOut(page: Page): Promise<void> {
  for (;;) {
    await expect(heading(page)).toHaveText(new RegExp(`Your turn|${OVER.source}`));
    if (OVER.test(await heading(page).innerText())) return;
    await fire(page);
  }
}

test("two browsers play a whole game through a reload and a lost connection, and then a rematch", async ({
  browser,
  port,
}, info) => {
  const [ann, bob] = [await device(browser, DESKTOP), await device(browser, PHONE)];
  const network = await intercept(bob);
  const link = await invite(ann, port, { Board: "4x2", Fleet: "Tug:2,Raft:1", Land: "D2" });
  await inspect(ann, "invite");
  await join(bob, link, "<i>Bob</i>");
  await expect(heading(ann)).toHaveText("Place your fleet against <i>Bob</i>");
  await press(button(ann, "Ready"));
  await expect(heading(ann)).toHaveText("<i>Bob</i> is placing a fleet");
  await press(button(bob, "Ready"));
  await fire(ann, /is aiming/);

  // Bob's shot is lost on its way, and then so is his connection.
  network.alter = () => "";
  await fire(bob, /Waiting for the answer/);
  network.isDown = true;
  await network.cut();
  await expect(heading(bob)).toHaveText("Connecting again…");
  await expect(heading(ann)).toHaveText(/to come back/);
  await ann.reload();
  await expect(heading(ann)).toHaveText(/to come back/);

  const eve = await device(browser, PHONE);
  await join(eve, link, "Eve");
  await expect(eve.getByRole("alert")).toHaveText("This game already has its two players.");
  await eve.close();

  Object.assign(network, { isDown: false, alter: (line: string) => line });
  await expect(heading(ann)).toHaveText(/Your turn/);
  expect(network.sent.join()).not.toContain("layout");
  await Promise.all([playOut(ann), playOut(bob)]);
  await expect(bob.getByText("Every answer of Ann’s was true.")).toBeVisible();
  await inspect(bob, "remote-verdict");
  const save = await download(ann, "Save");
  expect(await download(bob, "Save")).toBe(save);
  expect(JSON.parse(save).game.shots[1]).toMatch(/^A1 B1 C1/);
  writeFileSync(info.outputPath("save.json"), save);
  expect(battlesim(["play", "--load", info.outputPath("save.json")])).toContain("Loaded");

  await press(button(bob, "Rematch"));
  await press(bob.getByRole("link", { name: "Review the game" }));
  await expect(bob.locator("#review-screen").getByRole("grid").first()).toBeVisible();
  await bob.goBack();
  await expect(ann.getByText("asks for a rematch")).toBeVisible();
  await press(button(ann, "Rematch"));
  for (const page of [ann, bob]) await press(button(page, "Ready"));
  await fire(bob, /Ann is aiming/);
  await press(button(bob, "Leave the game"));
  await expect(ann.getByRole("alert")).toContainText("has left");
  await expect(heading(bob)).toHaveText("A game of Battleship");
});

test("a browser plays somebody at a terminal, and a second tab takes over", async ({
  browser,
  port,
}) => {
  const context = await browser.newContext(PHONE);
  const [first, second] = [await context.newPage(), await context.newPage()];
  const rules = { ...TINY, Land: "A2", "Shots in a turn": "2", "Lettered side": "rows" };
  const link = await invite(first, port, rules);
  const shown = await first.getByText(/^battlesim join/).innerText();
  await second.goto(link);
  await expect(first.getByRole("alert")).toContainText("open in another tab");

  const words = shown.replace(HOME_NAME, "127.0.0.1").split(" ").slice(1);
  const terminal = spawn(COMMAND, [...words, "--name=Cy"]);
  terminal.stdin.end("random\n\nA1\nA3\nB1\nB2\nB3\n");
  const [printed, exit] = [terminal.stdout.toArray(), once(terminal, "exit")];
  await press(button(second, "Ready"));
  await playOut(second);
  await expect(second.getByText("Every answer of Cy’s was true. Cy has left.")).toBeVisible();
  expect((await printed).join("")).toMatch(/land A2.*Every answer of Ann's was true/s);
  expect(await exit).toEqual([0, null]);
});

test("a friend who lies is caught", async ({ browser, port }) => {
  const [ann, eve] = [await device(browser, DESKTOP), await device(browser, PHONE)];
  const network = await intercept(eve);
  // Only her fleet can show that she names the wrong ship.
  network.alter = (line) => line.replace(/"ship":(\d)/, (_, ship) => `"ship":${1 - ship}`);
  const rules = { Board: "2x1", Fleet: "Raft:1,Buoy:1", "What is told": "names" };
  await join(eve, await invite(ann, port, rules), "Eve");
  await press(button(ann, "Ready"));
  await press(button(eve, "Ready"));
  await Promise.all([playOut(ann), playOut(eve)]);
  await expect(ann.getByRole("alert")).toContainText("Eve lied about the shot at A1");
  await expect(ann.getByRole("link", { name: "Review the game" })).toBeHidden();
});

test("links are copied over plain HTTP", async ({ browser, port }) => {
  const page = await device(browser, DESKTOP);
  async function copyAndPaste(): Promise<string> {
    await press(button(page, "Copy the link"));
    await expect(button(page, "Copied")).toBeFocused();
    await goTo(page, "Lab");
    await field(page, "Seed").clear();
    await page.keyboard.press("ControlOrMeta+V");
    return field(page, "Seed").inputValue();
  }
  const link = await invite(page, port, TINY);
  const lacking = await page.evaluate(() => [crypto.subtle, navigator.clipboard]);
  expect(lacking).toEqual([undefined, undefined]);
  expect(await copyAndPaste()).toBe(link);
  const position = new URL("#assist?rules=classic&board=4&fleet=2&shots=A1+miss", link).href;
  await page.goto(position);
  expect(await copyAndPaste()).toBe(position);
});

test("leaving asks until the fleets are shown, and reaches the friend without a seat", async ({
  browser,
  port,
}) => {
  const [ann, bob] = [await device(browser, DESKTOP), await device(browser, PHONE)];
  const [annsNetwork, bobsNetwork] = [await intercept(ann), await intercept(bob)];
  annsNetwork.alter = bobsNetwork.alter = (line) => (line.includes("layout") ? "" : line);
  await join(bob, await invite(ann, port, { Board: "2x1", Fleet: "2" }), "Bob");
  for (const page of [ann, bob]) await press(button(page, "Ready"));
  for (const page of [ann, bob, ann, bob]) await fire(page);
  await expect(heading(ann)).toHaveText("Waiting to see Bob’s fleet");

  // After a refusal the page does not connect again by itself.
  annsNetwork.alter = () => "x".repeat(40_000);
  await expect(heading(ann)).toHaveText("Not connected");
  annsNetwork.alter = (line) => line;
  const questions = answerQuestions(ann, "accept");
  await press(button(ann, "Leave the game"));
  await expect(bob.getByRole("alert")).toContainText("Ann left without showing their fleet");
  expect(questions).toEqual([expect.stringContaining("for good")]);
});
