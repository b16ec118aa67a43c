// Drafts: whose they are, and the ways back to them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, browserTest, eventually, fragment, Playground, TOUR, ZERO_TILE } from "./support.js";

const MINE = "func.func @mine() {\n  return\n}";
const RULE = "Pattern Mine => erase op<my.note>;";

/** When each draft was last written to the database, once nothing is left to write. */
async function written({ page }) {
  await eventually(() => page.evaluate(() => localStorage.length), 0);
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("crease"));
    return (await done(database.transaction("summaries").objectStore("summaries").getAll())).map(({ saved }) => saved);
  });
}

browserTest("a draft survives a reload with its settings and its step, and stays one draft", async (app, site) => {
  await app.visit(site, "broken");
  await app.passes.fill("canonicalize,cse");
  await app.page.reload();
  await app.paste(TOUR);
  await app.page.reload();
  await app.verdict("ok");
  assert.deepEqual([await app.text(), await app.passes.inputValue()], [TOUR, "canonicalize,cse"]);
  await app.append("// more");
  await app.verdict("ok");
  await app.button("Next step").click();
  await eventually(() => app.page.evaluate(() => history.state.step), 2);
  await app.page.reload();
  await app.atStep(2);
  assert.equal((await app.draftTitles()).length, 1);
});

browserTest("nothing that another tab does with a draft writes it", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(TOUR, "ok");
  await written(app);
  const other = await app.newTab(site);
  await other.hasText(TOUR);
  await app.append("// new");
  const before = await written(app);

  await other.verdict("ok");
  await other.button("Next step").click();
  await other.openExample(/^Blank/);
  await other.button("Back to my draft").click();
  await other.hasText(`${TOUR}// new`);
  await other.page.reload();
  await other.verdict("ok");
  assert.deepEqual(await written(other), before);

  await other.paste(MINE, "ok");
  for (const [tab, text] of [[app, `${TOUR}// new`], [other, MINE]]) {
    await tab.page.reload();
    await tab.hasText(text);
  }
});

browserTest("a tab on the first example stays on it, whatever is typed elsewhere", async (app, site) => {
  await app.visit(site, "broken");
  await (await app.newTab(site)).paste(MINE, "ok");
  await app.page.reload();
  await app.verdict("broken");
  assert.equal(await app.text(), ZERO_TILE);
});

browserTest("a duplicate of a tab, which has a copy of its session storage, starts a draft of its own", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(MINE, "ok");
  await app.page.reload();
  await app.verdict("ok");
  const [popup] = await Promise.all([app.page.waitForEvent("popup"), app.page.evaluate(() => void open(location.href))]);
  const duplicate = new Playground(popup);
  await duplicate.hasText(MINE);
  await duplicate.append("// second");
  await app.page.reload();
  await app.hasText(MINE);
});

browserTest("an example or a link leaves a way back to the draft, and so does the browser's Back", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(MINE, "ok");
  await app.openExample(/^A tile size that folds to zero/);
  await app.page.reload();
  await app.verdict("broken");
  await app.button("Back to my draft").click();
  await app.hasText(MINE);
  assert.equal(app.page.url(), site);

  await app.append("// last");
  await app.visit(site + fragment("// theirs"));
  await app.shows(".notice", /draft is set aside/);
  await app.page.goBack();
  await app.hasText(`${MINE}// last`);
  await app.page.goForward();
  await app.hasText("// theirs");

  // Editing the link's text makes a second draft, and then neither entry of the history has a fragment.
  await app.append("!");
  await eventually(() => app.page.url(), site);
  await app.page.reload();
  await app.hasText("// theirs!");
  await app.page.goBack();
  await app.hasText(`${MINE}// last`);
});

browserTest("the list of drafts has the open one too, and opens and deletes them", async (app, site) => {
  await app.visit(site, "broken");
  assert.deepEqual(await app.draftTitles(), []);
  await app.paste(MINE, "ok");
  await app.openFiles({ "tour.mlir": `module {\n${TOUR}}` });
  await app.hasText(/@scale/);
  const drafts = await app.drafts();
  assert.match((await drafts.allTextContents()).join("\n"), /^func.func @scale.* Open now · tour.mlir · \d+ lines.*\nfunc.func @mine\(\) { 3 lines/);
  await assertAccessible(app.page);
  await drafts.last().click();
  await app.hasText(MINE);

  await app.drafts();
  app.page.on("dialog", (question) => question.accept());
  await app.dialog.getByRole("listitem").filter({ hasText: "Open now" }).getByRole("button", { name: "Delete" }).click();
  await eventually(() => drafts.count(), 1);
  assert.equal(await app.text(), "");
  await (await app.newTab(site)).hasText(/@scale/);
});

browserTest("a tab whose draft was deleted elsewhere keeps what is typed next", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(MINE, "ok");
  await written(app);
  const other = await app.newTab(site);
  const drafts = await other.drafts();
  other.page.once("dialog", (question) => question.accept());
  await other.button("Delete").click();
  await eventually(() => drafts.count(), 0);
  await app.append("// on");
  await app.page.reload();
  await app.hasText(`${MINE}// on`);
});

browserTest("a file is stored once, however often it is opened", async (app, site) => {
  await app.visit(site, "broken");
  for (let time = 0; time < 3; time++) {
    await app.openFiles({ "tour.mlir": TOUR });
    await app.hasText(TOUR);
    await app.append(time === 1 ? "// mine" : "");
    await app.openExample(/^Blank/);
  }
  assert.deepEqual((await app.draftTitles()).map((title) => /tour.mlir.*? ·/.exec(title)[0]), ["tour.mlir ·", "tour.mlir, edited ·"]);
});

browserTest("typed rules that a file replaces come back by undo, and stay in a draft", async (app, site) => {
  const theirs = RULE.replace("Mine", "Theirs");
  await app.visit(site, "broken");
  await app.button("Your rules").click();
  await app.rules.pressSequentially(RULE);
  await app.openFiles({ "theirs.pdll": theirs });
  await app.shows(app.rules, theirs);
  await app.rules.press("ControlOrMeta+z");
  await app.shows(app.rules, RULE);

  await app.paste(TOUR);
  await app.openFiles({ "theirs.pdll": theirs });
  await app.shows(".notice", /rules have replaced yours/);
  await app.page.reload();
  await app.shows(app.rules, theirs);
  await app.page.goBack();
  await app.shows(app.rules, RULE);
  assert.equal(await app.text(), TOUR);
});

browserTest("a file takes neither the rules nor the passes of the example before it", async (app, site) => {
  const source = readFileSync("static/examples/61-rule-changes-results.mlir", "utf8");
  await app.visitExample(site, new RegExp(`^${/title: (.*)/.exec(source)[1]}`), "broken");
  await app.append("// An edit does not make the example's rules the user's.");
  await app.openFiles({ "correct.mlir": source.split("//--- rules")[0] });
  await app.hasText(/^\/\/ title/);
  await app.verdict("ok");

  await app.visit(site + fragment(TOUR, { passes: "tosa-infer-shapes", behavior: "fixed" }), "ok");
  await app.openFiles({ "tile.mlir": ZERO_TILE });
  await app.hasText(ZERO_TILE);
  await app.verdict("broken");

  await app.openFiles({ "lit.mlir": `// RUN: mlir-opt %s --cse\n${TOUR}` });
  await eventually(() => app.passes.inputValue(), /cse/);
  await app.openFiles({ "tile.mlir": ZERO_TILE });
  await app.hasText(ZERO_TILE);
  await app.verdict("broken");
});

browserTest("the user's own rules and passes go on to each file, but not to a log", async (app, site) => {
  await app.visit(site, "broken");
  await app.passes.fill("cse");
  await app.openFiles({ "mine.pdll": "Pattern Unfinished" });
  await app.verdict("invalid-input");
  for (const text of [MINE, TOUR]) {
    await app.openFiles({ "input.mlir": text });
    await app.hasText(text);
    await app.shows(app.rules, "Pattern Unfinished");
    assert.equal(await app.passes.inputValue(), "cse");
  }
  await app.openFiles({ "passes.log": readFileSync("tests/logs/after-all-failing.log") });
  await app.shows(".headline", /^canonicalize broke/);
});
