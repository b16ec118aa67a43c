// The hosted page and the offline file. The other tests also run under a sub-path and the documented policy.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { asset, browserTest, DIST, eventually, hostSite, Playground, TOUR } from "./support.js";

const caches = (app) => app.page.evaluate(() => navigator.serviceWorker.controller && self.caches.keys());

browserTest("the site picks up a new release, and works offline after one visit", async (app) => {
  const { url, folder, stop } = await hostSite();
  for (const name of readdirSync(`${folder}/assets`)) assert.match(name, /-[\da-f]{12}\./);
  await app.visit(url, "broken");
  await eventually(async () => (await caches(app))?.length, 1);

  const [id] = /[\da-f]{12}$/.exec((await caches(app))[0]);
  const edit = (name, from, to) => writeFileSync(`${folder}/${name}`, readFileSync(`${folder}/${name}`, "utf8").replace(from, to));
  edit("index.html", /<title>.*</, "<title>Next release<");
  edit("sw.js", id, "next");
  await app.visit(url, "broken");
  assert.equal(await app.page.title(), "Next release");
  const isSettled = async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    return (await self.caches.keys()).length === 2 && !installing && !waiting && active.state === "activated";
  };
  await eventually(() => app.page.evaluate(isSettled), true);

  stop();
  await app.visit(url, "broken");
  assert.equal(await app.page.title(), "Next release");
  await app.paste(TOUR, "ok");
});

browserTest("crease.html works from a file, in a worker, with no request at all", async (app) => {
  const file = pathToFileURL(`${DIST}/crease.html`).href;
  const requests = [];
  app.page.context().on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  await app.visit(file, "broken");
  assert.ok(app.page.workers().length > 0);
  await app.paste(TOUR, "ok");
  await app.button("Share").click();
  const link = await app.dialog.getByRole("textbox", { name: "Link" }).inputValue();
  assert.deepEqual(requests, [file]);

  const other = new Playground(await app.page.context().newPage());
  await other.visit(link, "ok");
  assert.match(await other.text(), /^func\.func @scale/);
}, { offline: true });

for (const [missing, message] of [
  [["start"], /^Crease could not start: its first script did not load/],
  [[/page-\w+\.js/], /^Crease could not start: \S+\/page-\w+\.js did not load/],
  [[/page-\w+\.wasm/], /^Crease could not start: \S+ gave status 404/],
  [["start", /page-\w+\.js/], /its scripts did not load/],
]) {
  browserTest(`the page says that it cannot start without ${missing.join(" and ")}`, async (app) => {
    const { url, folder } = await hostSite();
    for (const name of missing) rmSync(asset(folder, name));
    await app.visit(url);
    await app.scope.getByText(message).waitFor();
  });
}

browserTest("another's script that fails to load leaves the playground alone", async (app, site) => {
  await app.visit(site, "broken");
  await assert.rejects(app.page.addScriptTag({ url: `${site}analytics.js` }));
  await app.paste(TOUR, "ok");
});

test("the style sheet has the forms that Safari wants", () => {
  const css = readFileSync(asset(`${DIST}/site`, /page-\w+\.css/), "utf8");
  for (const property of ["user-select", "text-size-adjust"]) {
    const count = (prefix) => css.match(new RegExp(`[{;]${prefix}${property}:`, "g")).length;
    assert.equal(count("-webkit-"), count(""), property);
  }
});
