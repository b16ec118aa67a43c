import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { browserTest, hostSite } from "../browser/support.js";

const BUDGET = 2_285_000;

browserTest(`a first result takes at most ${BUDGET} bytes, gzipped`, async (app) => {
  const { url, folder, requests } = await hostSite();
  await app.visit(url, "broken");
  const names = [...new Set(requests)].map((path) => path.replace("/tools/crease/", "") || "index.html");
  const sizes = Object.fromEntries(names.map((name) => [name, gzipSync(readFileSync(`${folder}/${name}`), { level: 9 }).length]));
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  console.log({ ...sizes, total });
  assert.ok(total <= BUDGET, `${total} bytes`);
});
