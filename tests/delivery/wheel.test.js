// pip installs the command line, with the playground that its links open.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, realpathSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browserTest, DIST, scratch, ZERO_TILE } from "../browser/support.js";

const wheels = readdirSync(`${DIST}/wheel`);
const cwd = realpathSync(scratch());
const venv = `${cwd}/my env`;
execFileSync("python3", ["-m", "venv", venv]);
execFileSync(`${venv}/bin/python`, ["-m", "pip", "install", "--quiet", "--no-index", `${DIST}/wheel/${wheels[0]}`], { cwd });

const crease = (args, input, settings) =>
  spawnSync("crease", args, { cwd, input, encoding: "utf8", env: { PATH: `${venv}/bin:/usr/bin:/bin`, ...settings } });

test("the wheel is for any Python, and for this platform only", () => {
  assert.equal(wheels.length, 1);
  assert.match(wheels[0], /^crease_mlir-[\d.]+-py3-none-(manylinux|musllinux|macosx)_.*\.whl$/);
});

test("the installed command finds a break", () => {
  const { status, stdout } = crease(["explain", "--canonicalize", "--json", "-"], ZERO_TILE);
  assert.deepEqual([status, JSON.parse(stdout).breaks.length], [3, 3]);
});

/** The link that `bisect` prints for a compiler whose one pass squares where it should double. */
function linkOfMiscompile({ settings, flags = [], note = "" } = {}) {
  const ir = (op) => `module attributes {test.note = "${note}"} {
  func.func @f(%arg0: i32) -> i32 {
    %0 = arith.${op} %arg0, %arg0 : i32
    return %0 : i32
  }
}
`;
  const dump = (when, op) => `// -----// IR Dump ${when} Square (square) //----- //\n${ir(op)}\n`;
  writeFileSync(`${cwd}/dumps`, dump("Before", "addi") + dump("After", "muli"));
  const { status, stdout } = crease(["bisect", ...flags, "--", "sh", "-c", "cat ./dumps >&2", "my-opt", "--square"], ir("addi"), settings);
  assert.equal(status, 3);
  return /^\S+#v1:\S+$/m.exec(stdout)?.[0];
}

browserTest("a link from bisect opens at the break, in the wheel's playground or in one's own", async (app, site) => {
  for (const [address, settings] of [
    [pathToFileURL(`${venv}/share/crease/crease.html`).href, {}],
    [pathToFileURL(`${DIST}/crease.html`).href, { CREASE_PLAYGROUND: `${DIST}/crease.html` }],
    [site, { CREASE_PLAYGROUND: site }],
  ]) {
    const link = linkOfMiscompile({ settings });
    assert.equal(link.split("#")[0], address);
    await app.visit(link, "broken");
    await app.shows(app.heading, /^Step \d+ .*square/i);
  }
});

test("there is no link to a large log, or to one that needs the user's arguments", () => {
  assert.equal(linkOfMiscompile({ note: randomBytes(4000).toString("hex") }), undefined);
  assert.equal(linkOfMiscompile({ flags: ["--arg", "3 : i32"] }), undefined);
});
