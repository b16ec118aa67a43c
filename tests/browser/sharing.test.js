// Links.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { assertShowsFixture, browserTest, eventually, fragment, hostSite, Playground, TOUR, ZERO_TILE } from "./support.js";

const MINE = "func.func @mine() {\n  return\n}";
const alert = (app) => app.scope.getByRole("alert");

browserTest("a link carries the source, passes, behaviour and step, and nothing is sent", async (app) => {
  const { url, requests } = await hostSite();
  await app.visit(url, "broken");
  await app.paste(`// Größe 😀\n${MINE}\n${ZERO_TILE}`);
  await app.passes.fill("canonicalize,cse");
  await app.button("fixed").click();
  await app.verdict("ok");
  await app.button("Next step").click();
  await app.button("Share").click();
  const link = await app.copied("Copy the link");
  assert.ok(link.startsWith(`${url}#v1:`));

  const other = new Playground(await app.page.context().newPage());
  await other.visit(link, "ok");
  await other.atStep(2);
  assert.equal(await other.text(), await app.text());
  assert.equal(await other.passes.inputValue(), "canonicalize,cse");
  assert.equal(await other.button("fixed").getAttribute("aria-pressed"), "true");
  assert.deepEqual(requests.filter((path) => !/^\/tools\/crease\/(sw\.js|assets\/[\w.-]+)?$/.test(path)), []);
});

browserTest("a link of version 1 opens whole", async (app, site) => {
  await app.visit(site + readFileSync("tests/fixtures/link-v1.txt", "utf8").trim());
  await assertShowsFixture(app);
});

browserTest("a damaged, later or oversized link gets a clear message and leaves the draft", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(MINE, "ok");
  for (const [link, message] of [
    [fragment(TOUR).slice(0, -9), /link is damaged/],
    ["#v7:AAAA", /newer release/],
    [fragment(" ".repeat(129 << 20)), /inflates past the input limit of 128 MiB/],
  ]) {
    await app.visit(site + link);
    await app.shows(alert(app), message);
    assert.equal(await app.text(), MINE);
  }
  await app.visit("about:blank");
  await app.visit(`${site}#v1:`, "ok");
  await app.shows(alert(app), /link is damaged/);
  assert.equal(await app.text(), MINE);
});

browserTest("markup in IR and in links stays text", async (app) => {
  // No policy here: the page must not lean on one.
  const { url, folder } = await hostSite({});
  const markup = "</pre></script><img src=x onerror=alert(1)>";
  const source = `func.func @"${markup}"(%x: i32) -> i32 attributes {note = "${markup}"} {
  %0 = arith.subi %x, %x {note = "${markup}"} : i32
  return %0 : i32
}
// -----
func.call @"${markup}"() : () -> ()`;
  const assertText = async (selector) => {
    await eventually(async () => (await app.scope.locator(selector).first().textContent()).includes(markup), true);
    assert.equal(await app.scope.locator("img[src=x]").count(), 0);
  };
  await app.visit(url + fragment(source), "invalid-input");
  for (const selector of [".editor", ".parts", ".diff"]) await assertText(selector);
  await app.scope.getByRole("combobox", { name: "Part" }).selectOption({ index: 1 });
  for (const selector of [".verdict", ".messages"]) await assertText(selector);
  await app.visit(url + fragment(source, { passes: markup, fixes: [markup], disabled: [markup] }));
  await assertText(".overrides");

  // The markup that Share writes gives back the same text.
  const part = source.split("\n// -----")[0];
  await app.visit(url + fragment(part));
  await eventually(() => app.text(), part);
  await app.button("Share").click();
  const element = await app.copied("Copy the element");
  writeFileSync(`${folder}/docs.html`, `<!doctype html>${element}`);
  await app.page.goto(`${url}docs.html`);
  await eventually(() => app.text(), part);
  await assertText(".diff");
});
