// Two tabs do things at random. Each must show its own text throughout, and no text that was typed may be lost.

import assert from "node:assert/strict";
import { browserTest, eventually, fragment } from "./support.js";

const [FIRST_SEED, END_SEED] = (process.env.CREASE_SEEDS ?? "1..4").split("..").map(Number);
assert.ok(FIRST_SEED < END_SEED, "CREASE_SEEDS must be FIRST..END");
const MOVES = 45;

function randomWith(seed) {
  let state = seed * 7919;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

/** A tab, and what a user would remember of it. */
class Tab {
  /** What was typed here and has not been deleted, each a word that occurs nowhere else. */
  words = new Set();

  constructor(app, site, random) {
    Object.assign(this, { app, site, random });
  }

  /** The text on show, once the page has done with the last move. */
  async settled() {
    await this.app.verdict(/^(ok|broken|inconclusive|invalid-input)$/);
    return this.app.text();
  }

  async type(word) {
    await this.app.append(`\n// ${word}`);
    this.words.add(word);
  }

  async typeAndReload(word) {
    await this.type(word);
    await this.reload();
  }

  async typeAndLeave(word) {
    await this.type(word);
    const text = await this.app.text();
    await this.app.visit(`${this.site}sw.js`);
    await this.app.page.goBack();
    await this.app.hasText(text);
  }

  async typeRules(word) {
    if (!(await this.app.rules.isVisible())) await this.app.button(/^Your rules/).click();
    await this.app.rules.press("ControlOrMeta+End");
    await this.app.page.keyboard.type(` // ${word}`);
    this.words.add(word);
  }

  /** Deletes only from this tab's point of view: another tab's words must live on in its own draft. */
  async pasteOver(word) {
    for (const gone of (await this.app.text()).match(/typed\d+x/g) ?? []) this.words.delete(gone);
    await this.app.paste(`// ${word}`);
    this.words.add(word);
  }

  async reload() {
    const text = await this.app.text();
    await this.app.page.reload();
    assert.equal(await this.settled(), text);
  }

  async step() {
    await this.app.button("Last step").click({ force: true });
  }

  async openExample() {
    await this.app.openExample([/^Blank/, /^A tile size that folds to zero/][this.random(2)]);
  }

  async openFile() {
    const text = `module @file${this.random(2)} {}`;
    await this.app.openFiles({ "input.mlir": text });
    await this.app.hasText(text);
  }

  async openRules(word) {
    const rules = `// file of ${word.replace("typed", "")}`;
    await this.app.openFiles({ "rules.pdll": rules });
    await this.app.shows(this.app.rules, rules);
  }

  async followLink(word) {
    const text = `module @${word.replace("typed", "link")} {}`;
    await this.app.visit(this.site + fragment(text));
    await this.app.hasText(text);
  }

  async followLinkAndGoBack(word) {
    const text = await this.app.text();
    await this.followLink(word);
    await this.app.page.goBack();
    await this.app.hasText(text);
  }

  async goBack() {
    const canGoBack = await this.app.page.evaluate(() => navigation.canGoBack);
    if (canGoBack) await this.app.page.goBack();
  }

  async backToMyDraft() {
    const button = this.app.button("Back to my draft");
    if (await button.count()) await button.click();
  }

  async openDraft() {
    const drafts = await this.app.drafts();
    const count = await drafts.count();
    await (count > 0 ? drafts.nth(this.random(count)) : this.app.button("Close")).click();
    await this.app.dialog.waitFor({ state: "hidden" });
  }
}

const KINDS = [
  ...["type", "type", "type", "typeAndReload", "typeAndLeave", "typeRules", "pasteOver", "reload", "reload", "step"],
  ...["openExample", "openFile", "openRules", "followLink", "followLinkAndGoBack", "goBack", "backToMyDraft", "openDraft"],
];

/** The texts and the rules of all drafts, as a user would get at them. */
async function everythingStored(app) {
  const count = (await app.draftTitles()).length;
  let all = "";
  for (let index = 0; index < count; index++) {
    await (await app.drafts()).nth(index).click();
    await app.dialog.waitFor({ state: "hidden" });
    await eventually(() => app.root.getAttribute("data-verdict"), /^(?!running)/);
    all += `${await app.text()}\n${await app.scope.locator(".rules .cm-line").allTextContents()}\n`;
  }
  return all;
}

for (let seed = FIRST_SEED; seed < END_SEED; seed++) {
  browserTest(`two tabs lose nothing, with seed ${seed}`, async (app, site) => {
    const random = randomWith(seed);
    await app.visit(site);
    const tabs = [app, await app.newTab(site)].map((each) => new Tab(each, site, random));
    const moves = [];
    try {
      for (let move = 0; move < MOVES; move++) {
        const [index, kind] = [random(tabs.length), KINDS[random(KINDS.length)]];
        moves.push(`${"AB"[index]}.${kind}`);
        await tabs[index].settled();
        await tabs[index][kind](`typed${move}x`);
      }
      for (const tab of tabs) await tab.app.page.close();
      const all = await everythingStored(await app.newTab(site));
      const words = tabs.flatMap((tab) => [...tab.words]);
      assert.ok(words.length > 0);
      assert.deepEqual(words.filter((word) => !all.includes(word)), []);
    } catch (cause) {
      throw new Error(`after ${moves.join(", ")}`, { cause });
    }
  });
}
