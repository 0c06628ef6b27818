import {
  button,
  expect,
  field,
  finishedGame,
  heading,
  inspect,
  press,
  test,
  upload,
} from "./support";

test("a finished game is stepped through, with its costly shots and its luck", async ({
  page,
}, info) => {
  await page.goto("./#review");
  await expect(heading(page)).toHaveText("Review a game");
  await inspect(page, "no-review");
  await upload(page, "Open a saved game", finishedGame(info.outputPath("save.json")));
  await expect(page.getByText(/You fired \d+ shots\. (Good|Bad) luck/)).toBeVisible();
  await expect(heading(page)).toHaveText(/Turn 1 of \d\d/);
  await press(button(page, "Next"));
  await expect(heading(page)).toHaveText(/Turn 2 of/);

  const worst = button(page, /^Turn \d+$/).first();
  await press(worst);
  await expect(heading(page)).toContainText(`${await worst.innerText()} of`);
  const chance = async (state: RegExp) =>
    Number(await page.getByRole("gridcell", { name: state }).getAttribute("data-chance"));
  const lost = (await chance(/suggested/)) - (await chance(/chosen/));
  await expect(page.locator(".costly small").first()).toContainText(lost.toFixed(2));
  await inspect(page, "review");

  await field(page, "Whose shots").selectOption("1");
  await expect(heading(page)).toHaveText(/Turn 1 of/);
});
