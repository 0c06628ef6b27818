/** Prints the figures of `docs/reference/performance.md`. They are timings, so nothing here passes or fails by them. */

import { spawnSync } from "node:child_process";
import { battlesim, button, COMMAND, expect, field, heading, rows, test } from "./support";

test("Assist, over every position of some classic games", async ({ page }) => {
  await page.goto("./#assist?shots=A1+hit");
  await expect(heading(page)).toHaveText(/Shoot at/);
  const untilShown = async (shots: string[]) => {
    const start = performance.now();
    location.hash = `#assist?${new URLSearchParams({ shots: shots.join(",") })}`;
    while (document.querySelectorAll(".facts dd")[1].textContent !== `${shots.length}`) {
      await new Promise(requestAnimationFrame);
    }
    return performance.now() - start;
  };
  const times: number[] = [];
  for (const game of [1, 2, 3, 4, 5]) {
    const replay = battlesim(["replay", "--strategy=lookahead", `--game=${game}`, "--format=csv"]);
    const shots = rows(replay).map(({ cell, result, ship }) => `${cell} ${result} ${ship}`);
    for (let count = 0; count <= shots.length; count++) {
      times.push(await page.evaluate(untilShown, shots.slice(0, count)));
    }
  }
  times.sort((one, other) => one - other);
  const [median, longest] = [times[times.length >> 1], times.at(-1)].map(Math.round);
  console.log(`Assist: ${times.length} positions, median ${median} ms, longest ${longest} ms`);
});

test("the Lab's hunt, beside the command's portable code, each on one thread", async ({ page }) => {
  const games = 10_000_000;
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }),
  );
  await page.goto("./#lab");
  for (const name of [/^random /, /^parity /, /^density /]) {
    await page.getByRole("checkbox", { name }).uncheck();
  }
  await field(page, "Games").fill(`${games}`);
  await button(page, "Run").click();
  const seconds = (text: string) => Number(text.match(/in ([\d.]+) s/)[1]);
  const inPage = seconds(await page.getByText(/games each/).innerText());
  const env = { ...process.env, BATTLESIM_SIMD: "portable" };
  const flags = ["--strategy=hunt", `--games=${games}`, "--threads=1"];
  const native = seconds(spawnSync(COMMAND, flags, { env, encoding: "utf8" }).stderr);
  console.log(
    `Lab: ${Math.round(games / inPage)} a second, ${(native / inPage).toFixed(2)} of the command`,
  );
});
