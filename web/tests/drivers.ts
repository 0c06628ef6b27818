/** Firefox and WebKit as a system has them, behind the few commands that their tests need. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, firefox } from "@playwright/test";

export type Point = { x: number; y: number };

export interface Driver {
  open(address: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate<Value>(expression: string): Promise<Value>;
  /** Presses the mouse at the first point, and lets it go at the last. */
  stroke(points: Point[]): Promise<unknown>;
  quit(): Promise<unknown>;
}

/** By WebDriver BiDi, which Firefox speaks itself. */
export async function startFirefox(): Promise<Driver> {
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  const page = await browser.newPage();
  return {
    open: (address) => page.goto(address),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    async stroke([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    quit: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** By WebDriver, on a display of its own, for WebKitGTK cannot do without one. */
export async function startWebKit(): Promise<Driver> {
  const port = await freePort();
  const words = ["--auto-servernum", "WebKitWebDriver", `--port=${port}`];
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const group = spawn("xvfb-run", words, { env, detached: true, stdio: "ignore" });
  const stop = () => process.kill(-group.pid);

  async function send(path: string, body?: object, method = "POST") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  let session: string;
  try {
    await expect(() => send("/status", undefined, "GET")).toPass({ timeout: 60_000 });
    session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
  } catch (cause) {
    stop();
    throw cause;
  }
  const move = (point: Point) => ({ type: "pointerMove", ...point });
  return {
    open: (url) => send(`${session}/url`, { url }),
    reload: () => send(`${session}/refresh`, {}),
    evaluate: (expression) =>
      send(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    stroke([first, ...rest]) {
      const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const actions = [move(first), down, ...rest.map(move), up];
      return send(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    quit: () => send(session, undefined, "DELETE").finally(stop),
  };
}
