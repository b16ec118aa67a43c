// Playgrounds in someone else's page. The script always comes from another origin, with no CORS header.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { assertAccessible, browserTest, eventually, fragment, host, hostSite, Playground, scratch, TOUR, ZERO_TILE } from "./support.js";

const escape = (text) => text.replaceAll("<", "&lt;");
const element = (attributes, text = ZERO_TILE) => `<crease-playground ${attributes}><pre>${escape(text)}</pre></crease-playground>`;
const embedded = (page, index = 0) => {
  const root = page.locator("crease-playground").nth(index);
  return new Playground(page, root, root);
};

async function visitDocs(page, site, body, { script = "", headers } = {}) {
  const folder = scratch();
  const head = `<meta charset="utf-8"><title>Docs</title><script src="${site}embed.js" ${script}></script>`;
  writeFileSync(`${folder}/index.html`, `<!doctype html><html lang="en">${head}<main>${body}</main>`);
  await page.goto((await host(folder, headers)).url);
}

browserTest("an element runs under the documented policy, and opens in the playground", async ({ page }, site) => {
  const [, policy] = /`(script-src .*)`/.exec(readFileSync("docs/embedding.md", "utf8"));
  const headers = { "content-security-policy": `default-src 'none'; ${policy.replace("https://example.org", new URL(site).origin)}` };
  await visitDocs(page, site, element('passes="canonicalize" step="break"'), { headers });
  const app = embedded(page);
  await app.verdict("broken");
  await app.shows(".step h2 code", "fold(arith.subi)");
  await app.scope.locator(".problem.new").waitFor();
  await assertAccessible(page);
  await app.button("Next break").click();
  await app.shows(".step h2 code", "FoldTensorCastPackOp");

  const [popup] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Open in playground" }).click()]);
  await new Playground(popup).shows(".step h2 code", "FoldTensorCastPackOp");

  await app.paste(TOUR, "ok");
  assert.deepEqual(await page.evaluate(() => [localStorage.length, location.hash]), [0, ""]);
});

browserTest("embeds load when scrolled to, share one download, and keep their own settings", async ({ page }) => {
  const { url, requests } = await hostSite({});
  const block = `<pre><code class="language-mlir" data-step="last">${escape(TOUR)}</code></pre>`;
  const spacer = '<div style="height: 3000px"></div>';
  await visitDocs(page, url, spacer + element('readonly behavior="fixed" step="2"') + block + spacer + element(""), { script: 'data-passes="canonicalize,cse"' });
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  assert.deepEqual(requests, ["/tools/crease/embed.js"]);

  const [fixed, upgraded, last] = [0, 1, 2].map((index) => embedded(page, index));
  for (const app of [fixed, upgraded]) {
    await app.root.scrollIntoViewIfNeeded();
    await app.verdict("ok");
  }
  await upgraded.shows(".footer code", "canonicalize,cse");
  assert.equal(await upgraded.button("Next step").getAttribute("aria-disabled"), "true");
  await fixed.atStep(2);
  await fixed.editor.press("x");
  assert.equal(await fixed.text(), ZERO_TILE.trimEnd());
  assert.equal(await last.root.getAttribute("data-verdict"), null);
  await last.root.scrollIntoViewIfNeeded();
  await last.verdict("broken");
  assert.equal(requests.length, 2);

  await last.root.evaluate((root) => root.remove());
  await eventually(() => page.workers().length, 2);
});

browserTest("no style or key crosses an embed's edge, and it follows the host's theme", async ({ page }, site) => {
  const style = `<style>html { font-size: 40px } main { letter-spacing: 5px; text-transform: uppercase }
    div, button, code { display: none !important } .dark { color: #ddd; background: #111 }</style>`;
  await visitDocs(page, site, `${style}<h1 class="tag">Docs</h1>${element("")}`);
  const app = embedded(page);
  await app.verdict("broken");
  const styleOf = (locator, ...names) => locator.evaluate((it, names) => names.map((name) => getComputedStyle(it)[name]), names);
  assert.deepEqual(await styleOf(app.button("fixed"), "display", "fontSize"), ["flex", "13px"]);
  assert.deepEqual(await styleOf(app.editor, "letterSpacing", "textTransform"), ["normal", "none"]);
  assert.deepEqual(await styleOf(page.locator("h1"), "fontSize", "display"), ["80px", "block"]);
  assert.deepEqual(await page.evaluate(() => [document.styleSheets.length, document.adoptedStyleSheets.length]), [1, 0]);

  await page.evaluate(() => document.addEventListener("keydown", () => (document.title = "Heard")));
  await app.button("Next step").press("ArrowRight");
  await app.atStep(2);
  assert.equal(await page.title(), "Docs");

  const background = () => styleOf(app.scope.locator(".crease"), "backgroundColor");
  assert.deepEqual(await background(), ["rgb(255, 255, 255)"]);
  await page.evaluate(() => document.documentElement.classList.add("dark"));
  await eventually(background, ["rgb(20, 22, 28)"]);
}, { colorScheme: "dark" });

browserTest("mistakes in the markup are named", async ({ page }, site) => {
  await visitDocs(page, site, `<crease-playground>func.func private @f(tensor<f32>)</crease-playground>${element('step="soon"')}`);
  await page.getByText('HTML took <f32> for a tag; write "<" as "&lt;"').waitFor();
  await embedded(page, 1).shows(".notice", /not “soon”/);
});

browserTest("without JavaScript the IR is readable", async ({ page }, site) => {
  await visitDocs(page, site, element(""));
  assert.equal(await page.locator("crease-playground").innerText(), ZERO_TILE);
}, { javaScriptEnabled: false });

browserTest("the iframe form", async (app, site) => {
  await app.visit(site + fragment(ZERO_TILE, { step: 2 }), "broken");
  await app.button("Share").click();
  const iframe = await app.copied("Copy the iframe");
  await visitDocs(app.page, site, iframe.replace("?embed", "?embed&readonly&theme=dark"));
  const framed = new Playground(app.page, app.page.frameLocator("iframe"));
  await framed.verdict("broken");
  await framed.atStep(2);
  assert.equal(await framed.editor.getAttribute("aria-readonly"), "true");
  assert.equal(await framed.scope.locator(".compact").evaluate((root) => getComputedStyle(root).colorScheme), "dark");
});
