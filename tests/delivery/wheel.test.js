// pip installs the command line, with the playground that its links open.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browserTest, DIST, scratch, ZERO_TILE } from "../browser/support.js";

const wheels = readdirSync(`${DIST}/wheel`);
const cwd = scratch();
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
