import {
  button,
  cell,
  download,
  expect,
  field,
  heading,
  inspect,
  press,
  test,
  upload,
} from "./support";

test("answers go in by tapping, and the position is in the link and in a file", async ({
  page,
}) => {
  await page.goto("./#assist");
  await expect(page.getByText("15,046,987,768")).toBeVisible();
  const answers = page.getByRole("dialog").getByRole("button");
  await press(cell(page, "E5"));
  await expect(answers).toHaveText(["Miss", "Hit", "Cancel"]);
  await press(button(page, "Hit"));
  await expect(heading(page)).toHaveText(/Shoot at (D5|F5|E4|E6)/);
  await press(cell(page, "E6"));
  await expect(answers).toHaveText(["Miss", "Hit", "Sunk: Patrol Boat", "Cancel"]);
  await inspect(page, "answer");
  await press(button(page, "Miss"));
  await expect(page).toHaveURL(/#assist\?rules=classic&shots=E5\+hit,E6\+miss$/);
  await inspect(page, "assist");

  const file = await download(page, "Save the shots");
  await press(button(page, "Undo"));
  await expect(page).toHaveURL(/shots=E5\+hit$/);
  await upload(
    page,
    "Open a shots file",
    Buffer.from(`\ufeff${file.replaceAll(",", ";")}`, "utf16le"),
  );
  await expect(cell(page, "E6")).toHaveAccessibleName(/miss/);
  await page.reload();
  await expect(cell(page, "E6")).toHaveAccessibleName(/miss/);
});

test("the advice goes by how the opponent hides, and a fleet is suggested", async ({ page }) => {
  await page.goto("./#assist?rules=classic");
  await field(page, "Your opponent hides").selectOption("edge");
  await expect(cell(page, "E5")).toHaveAccessibleName("E5, 0%");
  await expect(heading(page)).toHaveText(/Shoot at ([AJ]\d+|.1|.10)$/);
  await field(page, "Your opponent hides").selectOption("infer");
  await expect(page.getByText("adaptive", { exact: true }).first()).toBeVisible();
  await press(page.getByText("Where to hide your own fleet"));
  await press(button(page, "Suggest a layout"));
  await expect(page.getByRole("gridcell", { name: /ship/ })).toHaveCount(17);
  await press(page.getByText("Rules of your game"));
  await inspect(page, "hideout");
  await field(page, "Rules").selectOption("compact");
  await press(button(page, "Start with these rules"));
  await expect(page.getByRole("gridcell")).toHaveCount(64);
});

test("a bad link or file gets a message, and the position is kept", async ({ page }) => {
  await page.goto("./#assist?rules=classic&shots=B2+miss");
  await expect(cell(page, "B2")).toHaveAccessibleName(/miss/);
  for (const [query, cause] of [
    ["rules=<img>", "<img>"],
    ["shots=K1+hit", "K1"],
    ["shots=A1+sunk+5", "A1"],
    ["board=0", "26"],
    ["expect=../x", "no habit"],
    ["shot=A1+hit", "unknown part"],
  ]) {
    await page.goto("about:blank");
    await page.goto(`./#assist?${query}`);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(cell(page, "B2")).toHaveAccessibleName(/miss/);
  }
  await press(button(page, "Dismiss"));
  await upload(page, "Open a shots file", "cell,result\nA1,splash\n");
  await expect(page.getByRole("alert")).toContainText("splash");
  await expect(page).toHaveURL(/shots=B2\+miss$/);
});
