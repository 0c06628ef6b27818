/** Firefox and WebKit as the system has them. Each takes WebDriver's commands in a way of its own. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { expect, test } from "@playwright/test";

/** The commands that the tests need, each with its path. */
const PATHS = {
  Navigate: "url",
  Refresh: "refresh",
  ExecuteScript: "execute/sync",
  PerformActions: "actions",
};

export type Send = (command: keyof typeof PATHS, parameters?: object) => Promise<unknown>;

type Script = (send: Send) => Promise<void>;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Ends the program afterwards, with all that it has started. */
async function whileRunning(
  [program, ...words]: string[],
  use: () => Promise<void>,
): Promise<void> {
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const group = spawn(program, words, { env, detached: true, stdio: "ignore" });
  await once(group, "spawn");
  await use().finally(() => process.kill(-group.pid));
}

/** Marionette sends JSON after its length in bytes and a colon. */
async function* messagesFrom(socket: Socket): AsyncGenerator {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    const start = unread.indexOf(":") + 1;
    const end = start + Number(unread.subarray(0, start - 1));
    if (start === 0 || unread.length < end) continue;
    yield JSON.parse(unread.subarray(start, end));
    unread = unread.subarray(end);
  }
}

/** By Marionette, which needs no driver between. */
export async function inFirefox(script: Script): Promise<void> {
  const [port, profile] = [await freePort(), test.info().outputPath("profile")];
  mkdirSync(profile, { recursive: true });
  writeFileSync(`${profile}/user.js`, `user_pref("marionette.port", ${port});`);
  const firefox = process.env.FIREFOX ?? "firefox-esr";
  await whileRunning([firefox, "--headless", "--marionette", "--profile", profile], async () => {
    let socket: Socket;
    await expect(async () => {
      socket = connect(port, "127.0.0.1");
      await once(socket, "connect");
    }).toPass();
    const messages = messagesFrom(socket);
    async function send(command: string, parameters = {}): Promise<unknown> {
      const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
      socket.write(`${Buffer.byteLength(text)}:${text}`);
      const [, , error, result] = (await messages.next()).value;
      if (error) throw new Error(`${command}: ${error.message}`);
      return result.value;
    }
    // Firefox speaks first.
    await messages.next();
    await send("NewSession");
    await script(send).finally(() => messages.return());
  });
}

/** On a display of its own, for WebKitGTK cannot do without one. */
export async function inWebKit(script: Script): Promise<void> {
  const port = await freePort();
  const driver = `http://127.0.0.1:${port}`;
  async function post(path: string, parameters = {}): Promise<unknown> {
    const response = await fetch(driver + path, {
      method: "POST",
      body: JSON.stringify(parameters),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await whileRunning(
    ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    async () => {
      await expect(() => fetch(`${driver}/status`)).toPass();
      const { sessionId } = await post("/session", { capabilities: {} });
      await script((command, parameters) =>
        post(`/session/${sessionId}/${PATHS[command]}`, parameters),
      );
    },
  );
}
