/** Placing by drag, a reload and Assist, in the other two families of browsers. */

import { expect, test } from "@playwright/test";
import { type Point, startFirefox, startWebKit } from "./drivers";

/** Runs in the page: what is shown under a name that starts so, and where. */
function find(start: string): { name: string; middle: Point } | null {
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

for (const [browser, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`${browser} places by drag, keeps a game over a reload, and assists`, async ({
    baseURL,
  }) => {
    const driver = await start();
    const look = (name: string) =>
      driver.evaluate<ReturnType<typeof find>>(`(${find})(${JSON.stringify(name)})`);
    async function see(name: string): Promise<ReturnType<typeof find>> {
      await expect.poll(() => look(name), `“${name}” is shown`).not.toBeNull();
      return look(name);
    }
    const click = async (name: string) => driver.stroke([(await see(name)).middle]);
    try {
      await driver.open(baseURL);
      await see("Place your fleet");
      const rules = {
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
      const plan = JSON.stringify({ rules, opponent: "hunt", names: ["", ""] });
      await driver.evaluate(`localStorage.setItem("battlesim.plan", ${JSON.stringify(plan)})`);
      await driver.reload();
      await click("Place your fleet");
      const tug = await see("Tug");
      const isAcross = /(\d) to .\1/.test(tug.name);
      await driver.stroke([tug.middle, (await see("A1")).middle, (await see("E5")).middle]);
      const place = isAcross ? "Tug, D5 to F5" : "Tug, E4 to E6";
      await see(place);
      await driver.reload();
      await see(place);
      await click("Ready");
      await see("Your turn");
      await click("A1");
      await expect.poll(async () => (await see("A1")).name).toMatch(/miss|hit/);
      await driver.reload();
      expect((await see("A1")).name).toMatch(/miss|hit/);

      await driver.open(`${baseURL}#assist`);
      await see("15,046,987,768");
      await click("E5");
      await click("Hit");
      await see("E5, hit");
      await driver.reload();
      expect((await see("Shoot at")).name).toMatch(/D5|F5|E4|E6/);
      const water = `getComputedStyle(document.querySelector("#assist-screen .hit")).backgroundColor`;
      expect(await driver.evaluate(water)).not.toBe("rgba(0, 0, 0, 0)");
    } finally {
      await driver.quit();
    }
  });
}
