// Drafts that are large, that are of an older version, or that the browser will not store.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertShowsFixture, browserTest, eventually, TOUR } from "./support.js";

const fixture = (name) => readFileSync(`tests/fixtures/${name}`, "utf8");
const keys = (app) => app.page.evaluate(() => Object.keys(localStorage).sort());

/** Comments, so that the engine is soon done with them. */
const filler = (bytes) => `${TOUR}${`// ${"filler ".repeat(11)}\n`.repeat(bytes / 81)}// `;

async function lastLine(app) {
  await app.verdict("ok");
  await app.editor.press("ControlOrMeta+End");
  await app.shows(app.scope.locator(".editor .cm-line").last(), /^\/\/ (?!filler)/);
  return app.scope.locator(".editor .cm-line").last().textContent();
}

/** Gives the list of the kinds of the dialogs so far. */
function answerDialogs({ page }, answer) {
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog[answer]());
  return asked;
}

function forbid(app, ...names) {
  return app.page.addInitScript((names) => {
    const get = () => {
      throw new DOMException("The user has blocked it.", "SecurityError");
    };
    for (const name of names) Object.defineProperty(window, name, { get });
  }, names);
}

browserTest("a draft of version 1 moves to the database and opens whole", async (app, site) => {
  await app.visit(`${site}sw.js`);
  const entries = { a: fixture("draft-v1.txt"), older: '1\n{"passes":""}\nmodule @older {}', damaged: "?" };
  await app.page.evaluate((entries) => entries.forEach(([id, entry]) => localStorage.setItem(`crease.draft.v1.${id}`, entry)), Object.entries(entries));
  await app.visit(site);
  await assertShowsFixture(app);
  assert.deepEqual(await keys(app), ["crease.draft.v1.damaged"]);
  const later = await app.newTab(site);
  await assertShowsFixture(later);
  await (await later.drafts()).last().click();
  await later.hasText("module @older {}");
});

browserTest("a draft of version 1 stays where it is, and opens, if there is no database", async (app, site) => {
  await forbid(app, "indexedDB");
  await app.visit(`${site}sw.js`);
  await app.page.evaluate((entry) => localStorage.setItem("crease.draft.v1.a", entry), fixture("draft-v1.txt"));
  await app.visit(site);
  await assertShowsFixture(app);
  assert.deepEqual(await keys(app), ["crease.draft.v1.a"]);
});

browserTest("a draft of version 2 opens whole, with the edits in its journal", async (app, site) => {
  await app.visit(`${site}sw.js`);
  await app.page.evaluate(async ({ summary, document, journal }) => {
    const request = indexedDB.open("crease", 2);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("summaries").put(summary, summary.id);
      request.result.createObjectStore("documents").put(document, summary.id);
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    localStorage.setItem(`crease.journal.v2.${summary.id}`, JSON.stringify(journal));
  }, JSON.parse(fixture("draft-v2.json")));
  await app.visit(site);
  await assertShowsFixture(app);
  assert.deepEqual(await keys(app), []);
});

browserTest("the last keys in a text of 580 KB survive an immediate reload, every time", async (app, site) => {
  const asked = answerDialogs(app, "accept");
  await app.visit(site, "broken");
  await app.openFiles({ "model.mlir": filler(580_000) });
  await app.hasText(/filler/);
  let typed = "// ";
  for (let round = 0; round < 17; round++) {
    await app.append(`${round};`);
    typed += `${round};`;
    await app.page.reload();
    assert.equal(await lastLine(app), typed);
  }
  assert.deepEqual(asked, []);
});

browserTest("keys are saved before any timer fires, however slow the page's frames are", async (app, site) => {
  await app.visit(site, "broken");
  await app.paste(TOUR, "ok");
  await app.page.evaluate(() => {
    let now = Date.now();
    Date.now = () => (now += 100);
    window.setTimeout = () => 0;
  });
  await app.append("// last keys");
  await app.page.reload();
  await app.hasText(`${TOUR}// last keys`);
});

browserTest("a text that is too large for local storage is kept, with its last keys", async (app, site) => {
  await app.visit(site, "broken");
  await app.openFiles({ "model.mlir": filler(8_000_000) });
  await app.hasText(/filler/);
  await app.append("first");
  // The list comes from the database, which answers in order.
  assert.equal((await app.draftTitles()).length, 2);
  const asked = answerDialogs(app, "accept");
  await app.append(" last");
  await app.page.reload();
  assert.equal(await lastLine(app), "// first last");
  assert.deepEqual(asked, []);
});

browserTest("with no database, a small draft is kept all the same", async (app, site) => {
  await forbid(app, "indexedDB");
  await app.visit(site, "broken");
  await app.paste(TOUR, "ok");
  for (const round of [1, 2]) {
    await app.append("//");
    await app.page.reload();
    await app.hasText(TOUR + "//".repeat(round));
  }
  assert.equal(await app.scope.getByRole("alert").count(), 0);
});

browserTest("where nothing can be stored, the page says so, keeps the text at hand and asks before leaving", async (app, site) => {
  await forbid(app, "indexedDB", "localStorage", "sessionStorage");
  const asked = answerDialogs(app, "dismiss");
  await app.visit(site, "broken");
  await app.paste(TOUR, "ok");
  await app.shows(".unstored", /would not store this text/);
  await app.openExample(/^Blank/);
  await app.lists(".notice p", [
    "The browser would not store a text that you had open, so it will be lost when you reload or close this tab. Deleting drafts may make room",
    "Your last text is in this tab only.  Back to my draft",
  ]);
  await app.page.evaluate(() => location.reload());
  await eventually(() => asked, ["beforeunload"]);
  assert.match((await app.draftTitles())[0], /not stored$/);
  await app.button("Back to my draft").click();
  await app.hasText(TOUR);
});

browserTest("a text that did not fit is not passed off as stored, and is stored once there is room", async (app, site) => {
  const session = await app.page.context().newCDPSession(app.page);
  const setQuota = (quotaSize) => session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin, quotaSize });
  await setQuota(100_000);
  const asked = answerDialogs(app, "accept");
  await app.visit(site, "broken");
  await app.paste(TOUR, "ok");
  const openLarge = async () => {
    await app.openFiles({ "model.mlir": filler(8_000_000) });
    await app.shows(".unstored", /would not store this text/);
  };
  await openLarge();
  await app.openExample(/^A tile size that folds to zero/);
  await app.page.reload();
  await app.verdict("broken");
  assert.deepEqual(asked, ["beforeunload"]);
  assert.equal(await app.button("Back to my draft").count(), 0);
  await app.page.goBack();
  await app.shows(".notice", /cannot find that draft/);

  await openLarge();
  await setQuota(undefined);
  await app.drafts();
  await app.button("Delete").last().click();
  await app.scope.locator(".unstored").waitFor({ state: "detached" });
  await app.page.reload();
  assert.equal(await lastLine(app), "// ");
}, { serviceWorkers: "block" });
