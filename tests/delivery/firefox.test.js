// The hosted page and the offline file in a stock Firefox, driven over WebDriver BiDi.

import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { firefox } from "playwright-core";
import { DIST, hostSite, launch, Playground } from "../browser/support.js";

const browser = await launch(firefox, { channel: "moz-firefox", executablePath: process.env.FIREFOX });

for (const [name, url] of [["hosted page", (await hostSite()).url], ["offline file", pathToFileURL(`${DIST}/crease.html`).href]]) {
  test(`the ${name} in Firefox`, async () => {
    const app = new Playground(await browser.newPage());
    await app.visit(url, "broken");
    await app.shows(".line.faulty", /linalg\.pack/);
    await app.button("Next break").click();
    await app.shows(".step h2 code", "FoldTensorCastPackOp");
    await app.button("fixed").click();
    await app.verdict("ok");
    await app.editor.click();
    await app.page.keyboard.press("ControlOrMeta+End");
    await app.page.keyboard.type("}");
    await app.verdict("invalid-input");
    await app.page.reload();
    await app.verdict("invalid-input");
  });
}
