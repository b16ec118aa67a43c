// Rules that the user writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { assertAccessible, browserTest, eventually, fragment, host, scratch } from "./support.js";

const SOURCE = `func.func @f(%x: i8) -> i16 {
  %0 = "my.widen"(%x) : (i8) -> i16
  return %0 : i16
}
`;
const RULE = "Pattern Drop => replace op<my.widen>(x: Value) with x;";

browserTest("a typed rule shows its error, then its break, and survives a reload and a link", async (app, site) => {
  await app.visit(site + fragment(SOURCE), "inconclusive");
  await app.button("Your rules").click();
  await app.rules.pressSequentially(RULE.replace("x;", "y;"));
  await app.shows(".rules-error", /^Line 1: 'y' is not defined/);
  await app.lists(".rules .cm-lintRange-error", ["y"]);
  await app.verdict("invalid-input");
  await assertAccessible(app.page);
  await app.button("Line 1").click();
  await app.page.keyboard.type("x");
  await app.verdict("broken");
  await app.shows(app.heading, /^Step 1 .*Drop/);
  await app.lists(".rules .cm-lintRange-error", []);

  await app.button("Share").click();
  const link = await app.dialog.getByRole("textbox", { name: "Link" }).inputValue();
  const element = await app.dialog.getByRole("textbox", { name: "In your documentation" }).inputValue();
  assert.ok(element.includes(`rules="${RULE.replace("<", "&lt;")}"`), element);
  await app.page.reload();
  await app.verdict("broken");
  await app.shows(app.rules, RULE);
  await app.visit("about:blank");
  await app.visit(link, "broken");
  await app.shows(app.rules, RULE);
});

browserTest("a rule that is switched off may be renamed", async (app, site) => {
  await app.visit(site + fragment(SOURCE, { rules: RULE }), "broken");
  await app.scope.getByRole("checkbox", { name: "Drop" }).uncheck();
  await app.verdict("inconclusive");
  await app.rules.press("ControlOrMeta+Home");
  for (let column = 0; column < "Pattern Drop".length; column++) await app.page.keyboard.press("ArrowRight");
  await app.page.keyboard.type("It");
  await app.verdict("broken");
  await app.lists(".overrides li", []);
});

browserTest("a file of rules joins the IR that is there", async (app, site) => {
  await app.visit(site + fragment(SOURCE), "inconclusive");
  await app.openFiles({ "mine.pdll": RULE });
  await app.verdict("broken");
  await app.shows(app.rules, RULE);
  await app.shows(app.editor, /my\.widen/);
});

browserTest("switching off the gallery's wrong rule lets its repair take over", async (app, site) => {
  await app.visit(site, "broken");
  await app.button("Examples").click();
  await app.button(/^Your own rule: one that breaks types/).click();
  await app.shows(app.heading, /DropRoundTrip/);
  if (process.env.CREASE_SCREENSHOT) await app.page.screenshot({ path: process.env.CREASE_SCREENSHOT });
  await app.button("Switch off this rule").click();
  await app.verdict("inconclusive");
  await eventually(() => app.steps.allTextContents().then(String), /DropExactRoundTrip/);
});

browserTest("an embed takes rules as an attribute", async (app, site) => {
  const folder = scratch();
  const element = `<crease-playground rules="${RULE}">${SOURCE}</crease-playground>`;
  writeFileSync(`${folder}/index.html`, `<!doctype html><script src="${site}embed.js"></script>${element}`);
  await app.visit((await host(folder)).url);
  await eventually(() => app.page.locator("crease-playground").getAttribute("data-verdict"), "broken");
  await app.shows(app.rules, RULE);
});
