// Themes, small screens, the keyboard and axe-core.

import assert from "node:assert/strict";
import { assertAccessible, browserTest, eventually } from "./support.js";

const background = (app) => app.scope.locator(".crease").evaluate((root) => getComputedStyle(root).backgroundColor);

for (const [colorScheme, width] of [["light", 1440], ["dark", 1440], ["light", 375]]) {
  const check = async (app) => {
    await assertAccessible(app.page);
    assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), width);
  };
  browserTest(`${colorScheme}, ${width} px wide: every view fits and has no serious axe-core finding`, async (app, site) => {
    await app.visit(site, "broken");
    await app.button("Next break").click();
    await app.scope.locator(".line.added.faulty").first().click();
    await app.scope.locator(".attempts").waitFor();
    await check(app);
    await app.button("Graph").click();
    await app.scope.locator(".graph").waitFor();
    await check(app);
    for (const name of ["Examples", "Add a pass", "Built-in rules", "Share"]) {
      await app.button(name).click();
      if (name === "Built-in rules") await app.dialog.getByRole("searchbox").fill("pack");
      await check(app);
      await app.button("Close").click();
    }
    await app.paste("func.func @f(%x: i32) -> i64 {\n  return %x : i32\n}", "invalid-input");
    await check(app);
  }, { colorScheme, viewport: { width, height: 800 } });
}

browserTest("the theme follows the system until it is switched, which is remembered", async (app, site) => {
  await app.visit(site, "broken");
  const dark = await background(app);
  await app.button("Switch between light and dark").click();
  await app.page.reload();
  await app.verdict("broken");
  assert.equal(await background(app), "rgb(255, 255, 255)");
  await app.button("Switch between light and dark").click();
  await eventually(() => background(app), dark);
  assert.notEqual(dark, "rgb(255, 255, 255)");
}, { colorScheme: "dark" });

browserTest("the keyboard alone gets through the editor to an op's history and the dialogs", async (app, site) => {
  await app.visit(site, "broken");
  const { keyboard } = app.page;
  const tabTo = async (target) => {
    for (let presses = 0; presses < 80; presses++) {
      await keyboard.press("Tab");
      if (await target.evaluate((element) => element === document.activeElement)) return;
    }
    assert.fail(`Tab never reaches ${target}`);
  };
  await tabTo(app.editor);
  const first = await app.heading.textContent();
  await keyboard.press("ArrowRight");
  await tabTo(app.scope.getByRole("separator"));
  assert.equal(await app.heading.textContent(), first);
  const height = async () => (await app.scope.locator(".source").boundingBox()).height;
  const before = await height();
  await keyboard.press("ArrowDown");
  await eventually(async () => (await height()) > before, true);

  await keyboard.press("n");
  await app.shows(".step h2 code", "FoldTensorCastPackOp");
  await tabTo(app.scope.locator(".line.added.faulty button").first());
  await keyboard.press("Enter");
  await app.shows(".inspector h3", "linalg.pack");
  await keyboard.press("Escape");
  await app.lists(".inspector", []);
  await keyboard.press("?");
  await app.shows(app.dialog, /^Keyboard shortcuts/);
  await keyboard.press("Escape");
  await app.dialog.waitFor({ state: "hidden" });
});
