// Playgrounds in someone else's page. The script always comes from another origin, with no CORS header.

import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { assertAccessible, asset, browserTest, embedded, eventually, fragment, host, hostSite, Playground, scratch, TOUR, ZERO_TILE } from "./support.js";

const escape = (text) => text.replaceAll("<", "&lt;");
const element = (attributes, text = ZERO_TILE) => `<crease-playground ${attributes}><pre>${escape(text)}</pre></crease-playground>`;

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

  // What Markdown makes of an element that has its <pre> inside.
  await visitDocs(page, site, `<p>${element("")}</p>`);
  await page.getByText("write <pre><crease-playground>, with the <pre> outside").waitFor();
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

for (const width of [1000, 640]) {
  browserTest(`the iframe's height fits the first example in a column of ${width} px`, async (app, site) => {
    await app.visit(site, "broken");
    await app.button("Share").click();
    const iframe = await app.copied("Copy the iframe");
    assert.ok(readFileSync("docs/embedding.md", "utf8").includes(/height="\d+"/.exec(iframe)[0]));
    await visitDocs(app.page, site, `<div style="width: ${width}px">${iframe}</div>`);
    const framed = new Playground(app.page, app.page.frameLocator("iframe"));
    await framed.verdict("broken");
    await framed.scope.locator(".problem.new").waitFor();
    const [needed, given] = await framed.root.evaluate((root) => [root.offsetHeight, innerHeight]);
    assert.ok(needed <= given, `${needed} px in ${given}`);
  });
}

const EDITED = `${ZERO_TILE.trimEnd()}// mine`;

browserTest("an element that its page moves, or takes out and puts back, keeps its edits", async ({ page }, site) => {
  await visitDocs(page, site, `${element("")}<section></section>`);
  const app = embedded(page);
  await app.verdict("broken");
  await app.append("// mine");
  await app.root.evaluate((root) => document.querySelector("section").append(root));
  await app.button("fixed").click();
  await app.verdict("ok");
  assert.equal(await app.text(), EDITED);

  await app.append("!");
  await app.root.evaluate((root) => (window.away = root).remove());
  await eventually(() => page.workers().length, 0);
  await page.evaluate(() => document.querySelector("main").append(window.away));
  await app.hasText(`${EDITED}!`);
  await app.verdict("ok");
  assert.deepEqual(await page.evaluate(async () => [localStorage.length, sessionStorage.length, await indexedDB.databases()]), [0, 0, []]);
});

browserTest("an iframe that its page moves keeps its edits, and leads back to the original", async ({ page }, site) => {
  await visitDocs(page, site, `<iframe src="${site}?embed${fragment(ZERO_TILE.trimEnd())}" width="900" height="800"></iframe><section></section>`);
  const app = new Playground(page, page.frameLocator("iframe"));
  await app.verdict("broken");
  await app.append("// mine");
  await page.evaluate(() => document.querySelector("section").append(document.querySelector("iframe")));
  await app.shows(".notice", /You have edited this/);
  assert.equal(await app.text(), EDITED);
  await app.button("Back to the original").click();
  await app.hasText(ZERO_TILE.trimEnd());
  await page.reload();
  await app.verdict("broken");
  assert.equal(await app.text(), ZERO_TILE.trimEnd());
});

browserTest("edits that are opened in the playground are a draft there, and an embed's own text is not", async ({ page }, site) => {
  await visitDocs(page, site, element(""));
  const app = embedded(page);
  const openInPlayground = async () => {
    const [popup] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Open in playground" }).click()]);
    return new Playground(popup);
  };
  assert.deepEqual(await (await openInPlayground()).draftTitles(), []);

  await app.append("// mine");
  const playground = await openInPlayground();
  await playground.hasText(EDITED);
  assert.equal(playground.page.url(), site);
  await playground.openExample(/^Blank/);
  await playground.page.close();
  await (await app.newTab(site)).hasText(EDITED);
});

const LINES = ["func.func @f(%x: i32) -> i32 {", "", "  %0 = arith.subi %x, %x : i32", "", "", "  return %0 : i32", "}"];
const eachLine = (write, between = "") => LINES.map(write).join(between);

/** As highlighters write them. tests/delivery/docs.test.js has those of the generators that it runs. */
const BLOCKS = {
  "<br>": `<pre><code class="language-mlir">${eachLine((line) => line.replace("  ", "&nbsp;&nbsp;"), "<br>")}</code></pre>`,
  "Docusaurus' <span> and <br>": `<div class="language-mlir"><div><pre class="prism-code language-mlir"><code>${eachLine(
    (line) => `<span class="token-line"><span class="token plain"${line ? "" : ' style="display:inline-block"'}>${line || "\n"}</span><br></span>`,
  )}</code></pre><button>Copy</button></div></div>`,
  "Docusaurus' numbered rows": `<pre class="language-mlir"><code>${eachLine(
    (line) => `<div class="token-line" style="display:table-row"><span style="display:table-cell"></span><span>${line || "\n"}</span><br></div>`,
  )}</code></pre>`,
  "Shiki's <span> and line feed": `<div class="language-mlir"><pre><code>${eachLine((line) => `<span class="line">${line}</span>`, "\n")}</code></pre></div>`,
  "a <span> that is a block": `<pre><code class="language-mlir">${eachLine((line) => `<span style="display:block">${line}</span>`)}</code></pre>`,
};

browserTest("a code block gives its text however its lines are written, also when it is added later", async ({ page }, site) => {
  await visitDocs(page, site, "");
  for (const [name, block] of Object.entries(BLOCKS)) {
    await page.locator("main").evaluate((main, html) => (main.innerHTML = html), block);
    await embedded(page).verdict("ok");
    assert.equal(await embedded(page).text(), LINES.join("\n"), name);
  }
});

browserTest("an embed says so when its script is missing or cut short, and the next one tries again", async ({ page }) => {
  const { url, folder } = await hostSite({});
  const packed = asset(folder, "packed");
  renameSync(packed, `${folder}/away`);
  await visitDocs(page, url, [0, 1, 2].map(() => element("")).join('<div style="height: 3000px"></div>'));
  const failure = /^Crease could not start: \S+packed-\w+\.js did not load/;
  await embedded(page, 0).shows("[role=alert]", failure);
  writeFileSync(packed, "");
  await embedded(page, 1).root.scrollIntoViewIfNeeded();
  await embedded(page, 1).shows("[role=alert]", failure);
  renameSync(`${folder}/away`, packed);
  await embedded(page, 2).root.scrollIntoViewIfNeeded();
  await embedded(page, 2).verdict("broken");
});
