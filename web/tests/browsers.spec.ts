/** Placing by drag, a reload and Assist, in the other two families of browsers. */

import { expect, test } from "@playwright/test";
import { inFirefox, inWebKit, type Send } from "./drivers";

type Point = { x: number; y: number };
type Sight = { name: string; middle: Point };

const RULES = {
  preset: "classic",
  board: "6",
  fleet: "Tug:3",
  touch: "any",
  reveal: "names",
  turns: "rounds",
  salvo: "1",
  land: "",
  letters: "columns",
};

/** Runs in the page: what is shown under a name that starts so. */
function find(start: string): Sight | null {
  const nameOf = (element: Element) => element.getAttribute("aria-label") ?? element.textContent;
  const all = [...document.querySelectorAll<HTMLElement>("button, h2, dd, [role=gridcell]")];
  const found = all.find((element) => element.offsetWidth > 0 && nameOf(element).startsWith(start));
  if (!found) return null;
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return {
    name: nameOf(found),
    middle: { x: Math.round(x + width / 2), y: Math.round(y + height / 2) },
  };
}

async function tour(send: Send, address: string): Promise<void> {
  const evaluate = (code: (text: string) => unknown, text: string) =>
    send("ExecuteScript", { script: `return (${code})(...arguments)`, args: [text] });
  async function see(name: string): Promise<Sight> {
    await expect.poll(() => evaluate(find, name), `“${name}” is shown`).not.toBeNull();
    return evaluate(find, name);
  }
  /** Presses the mouse on the first of these, and lets it go on the last. */
  async function stroke(...names: string[]): Promise<void> {
    const actions: object[] = [];
    for (const name of names) actions.push({ type: "pointerMove", ...(await see(name)).middle });
    actions.splice(1, 0, { type: "pointerDown", button: 0 });
    actions.push({ type: "pointerUp", button: 0 });
    await send("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  await send("Navigate", { url: address });
  const plan = JSON.stringify({ rules: RULES, opponent: "hunt", names: ["", ""] });
  await evaluate((text) => localStorage.setItem("battlesim.plan", text), plan);
  await send("Refresh");
  await stroke("Place your fleet");
  const isAcross = /(\d) to .\1/.test((await see("Tug")).name);
  // A drag that went nowhere would be a tap.
  await stroke("Tug", "A1", "E5");
  const place = isAcross ? "Tug, D5 to F5" : "Tug, E4 to E6";
  await see(place);
  await send("Refresh");
  await see(place);
  await stroke("Ready");
  await see("Your turn");
  await stroke("A1");
  await expect.poll(async () => (await see("A1")).name).toMatch(/miss|hit/);
  await send("Refresh");
  expect((await see("A1")).name).toMatch(/miss|hit/);

  await send("Navigate", { url: `${address}#assist` });
  await see("15,046,987,768");
  await stroke("A1");
  await stroke("Hit");
  await see("A1, hit");
  await send("Refresh");
  expect((await see("Shoot at")).name).toMatch(/A2|B1/);
  const colourOf = (cell: string) => getComputedStyle(document.querySelector(cell)).backgroundColor;
  expect(await evaluate(colourOf, "#assist-screen .hit")).not.toBe("rgba(0, 0, 0, 0)");
}

for (const [browser, drive] of Object.entries({ Firefox: inFirefox, WebKit: inWebKit })) {
  test(`${browser} places by drag, keeps a game over a reload, and assists`, ({ baseURL }) =>
    drive((send) => tour(send, baseURL)));
}
