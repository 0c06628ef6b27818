import { readFileSync } from "node:fs";
import {
  battlesim,
  button,
  expect,
  field,
  finishedGame,
  heading,
  inspect,
  press,
  rows,
  test,
  upload,
} from "./support";

/** Until `release` is called, the page hears only the first two grades of each worker. */
function holdBackGrades(): void {
  let isHeld = true;
  Object.assign(window, {
    release: () => {
      isHeld = false;
    },
  });
  window.Worker = class extends Worker {
    constructor(address: string) {
      super(address);
      let grades = 0;
      this.addEventListener("message", (event) => {
        if ("progress" in event.data) grades++;
        if (isHeld && grades > 2) event.stopImmediatePropagation();
      });
    }
  };
}

test("a review fills in, resumes, has the command's losses, and ends on the fleet", async ({
  page,
}, info) => {
  await page.addInitScript(holdBackGrades);
  await page.goto("./#review");
  await expect(heading(page)).toHaveText("Review a game");
  await inspect(page, "no-review");
  const path = info.outputPath("save.json");
  await upload(page, "Open a saved game", finishedGame(path));
  await expect(page.getByText(/^Graded 2 of \d+ turns/)).toBeVisible();
  await press(button(page, "Cancel"));
  await expect(page.getByText(/^Stopped after 2 of/)).toBeVisible();
  await press(button(page, "End"));
  await expect(heading(page)).toHaveText(/wins?, in \d+ shots/);
  await expect(page.getByRole("gridcell", { name: /ship/ })).toHaveCount(6);
  await page.evaluate("release()");
  await press(button(page, "Resume"));
  await expect(page.getByText(/You fired \d+ shots\. (Good|Bad) luck/)).toBeVisible();

  const perShot = info.outputPath("per-shot.csv");
  battlesim(["review", path, "--worst=0", `--per-shot=${perShot}`]);
  const shots = rows(readFileSync(perShot, "utf8"));
  const losses = shots.filter(({ player }) => player === "You").map(({ loss }) => Number(loss));
  const total = losses.reduce((sum, loss) => sum + loss);
  await expect(page.locator(".parts dd").last()).toContainText(`${total.toFixed(2)} ±`);
  await press(button(page, /^Turn \d+$/).first());
  const most = Math.max(...losses);
  await expect(heading(page)).toHaveText(`Turn ${losses.indexOf(most) + 1} of ${losses.length}`);
  await expect(page.locator("dt:text-is('Loss') + dd")).toContainText(most.toFixed(2));
  await inspect(page, "review");

  await field(page, "Whose shots").selectOption("1");
  await expect(heading(page)).toHaveText(/Turn 1 of/);
  await press(button(page, "Next"));
  await expect(heading(page)).toHaveText(/Turn 2 of/);
});
