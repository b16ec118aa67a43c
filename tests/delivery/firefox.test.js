// The hosted page and the offline file in a stock Firefox, which Puppeteer can drive and Playwright cannot.

import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { DIST, eventually, hostSite, launch, PATIENCE } from "../browser/support.js";

const browser = await launch(puppeteer, { browser: "firefox", executablePath: process.env.FIREFOX, timeout: PATIENCE });

for (const [name, url] of [["hosted page", (await hostSite()).url], ["offline file", pathToFileURL(`${DIST}/crease.html`).href]]) {
  test(`the ${name} in Firefox`, async () => {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    const shows = (selector, text) => eventually(() => page.$eval(selector, (it) => it.textContent), text);
    const verdict = (expected) => eventually(() => page.$eval("#crease", (it) => it.dataset.verdict), expected);
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(url);
    await verdict("broken");
    await shows(".line.faulty", /linalg\.pack/);
    await page.click("[aria-label='Next break']");
    await shows(".step h2 code", "FoldTensorCastPackOp");
    await page.click("[aria-label=Behavior] button:last-child");
    await verdict("ok");
    await page.click(".cm-line:last-child");
    await page.keyboard.type("}");
    await verdict("invalid-input");
    await page.reload();
    await verdict("invalid-input");
    await page.close();
  });
}
