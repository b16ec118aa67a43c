import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";

export const CREASE = resolve(process.env.CREASE);

const root = mkdtempSync(`${tmpdir()}/crease-reduce-`);
process.on("exit", () => rmSync(root, { recursive: true }));
export const scratch = () => mkdtempSync(`${root}/`);

export const read = (path) => readFileSync(path, "utf8");
export const defect = (name) => read(`tests/defects/${name}.mlir`);

export function run(program, args, options) {
  const ran = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  assert.ifError(ran.error);
  return { ...ran, output: ran.stdout + ran.stderr };
}
