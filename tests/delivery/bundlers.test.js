// The npm package in a browser, by way of each bundler with its default settings: in a page, and in a worker.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import * as vite from "vite";
import webpack from "webpack";
import { browserTest, eventually, host, ZERO_TILE } from "../browser/support.js";
import { projectWithPackage } from "./package.js";

const root = projectWithPackage();
const html = (script) => `<!doctype html><script type="module" src="${script}"></script>`;
const explain = `import { load } from "crease-mlir";
  const verdict = load().then((crease) => crease.explain(${JSON.stringify(ZERO_TILE)}, { pipeline: "canonicalize" }).verdict);`;

writeFileSync(`${root}/index.html`, html("./main.js"));
writeFileSync(`${root}/worker.js`, `${explain} verdict.then((it) => postMessage(it));`);
writeFileSync(`${root}/main.js`, `${explain}
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  const inWorker = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  Promise.all([verdict, inWorker]).then((verdicts) => (document.title = verdicts.join()));`);

async function assertRuns(page, url) {
  await page.goto(url);
  await eventually(() => page.title(), "broken,broken");
}

const hasWasmFile = (folder) => readdirSync(folder, { recursive: true }).some((name) => name.endsWith(".wasm"));

for (const mode of ["development", "production"]) {
  browserTest(`webpack, for ${mode}`, async ({ page }) => {
    const path = `${root}/webpack-${mode}`;
    const stats = await promisify(webpack)({ mode, context: root, entry: "./main.js", output: { path }, performance: false });
    const { errors, warnings } = stats.toJson();
    assert.deepEqual([...errors, ...warnings].map(({ message }) => message), []);
    writeFileSync(`${path}/index.html`, html("main.js").replace('type="module"', "defer"));
    await assertRuns(page, (await host(path)).url);
  });
}

// Vite's build sets NODE_ENV for the whole process, so the dev server goes first.
browserTest("Vite's dev server", async ({ page }) => {
  const server = await vite.createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  try {
    await assertRuns(page, (await server.listen()).resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
});

browserTest("Vite's build, which has the engine as a file of its own", async ({ page }) => {
  process.env.NODE_ENV = "production";
  await vite.build({ root, logLevel: "error" });
  assert.ok(hasWasmFile(`${root}/dist`));
  await assertRuns(page, (await host(`${root}/dist`)).url);
});
