// Builds the two wasm modules.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { resolve } from "node:path";

/** @typedef {{ glue: string, wasm: Buffer }} Module The path of wasm-bindgen's glue, and the module's bytes. */

/**
 * What counts is the size after gzip, which looks back only 32 KB. Sorting by name puts the instances of a generic
 * function side by side, and they stay alike if nothing is inlined into them. Data keeps its runs of zeros.
 * That saves an eighth over plain -Oz.
 */
const PASSES = [
  "-Oz",
  "--skip-pass=inlining-optimizing",
  "--skip-pass=merge-similar-functions",
  "--skip-pass=memory-packing",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
];

/** @param {string | Uint8Array} content */
export function hash(content) {
  return createHash("sha256").update(content).digest("hex").slice(0, 12);
}

/**
 * wasm-opt takes long, so its output is kept under the hash of its input.
 * @param {string} path
 */
function optimize(path) {
  if (spawnSync("wasm-opt", ["--version"]).error) {
    console.warn("wasm-opt (from binaryen) is not on PATH, so the download will be larger than it need be.");
    return path;
  }
  const output = `${path}.${hash(readFileSync(path))}.${hash(PASSES.join())}`;
  if (!existsSync(output)) {
    execFileSync("wasm-opt", [...PASSES, path, "-o", `${output}.part`], { stdio: "inherit" });
    renameSync(`${output}.part`, output);
  }
  return output;
}

/**
 * @param {string} crate
 * @param {string} profile
 * @param {boolean} quick
 * @param {string[]} cargoFlags
 * @returns {Module}
 */
function compile(crate, profile, quick, cargoFlags = []) {
  const target = resolve("target/wasm");
  const out = `${target}/pkg/${profile}`;
  const flags = ["--target=web", "--mode=no-install", "--no-pack", "--no-typescript", "--no-opt", "--out-name=module"];
  const command = ["--log-level=error", "build", crate, ...flags, `--profile=${profile}`, `--out-dir=${out}`];
  execFileSync("wasm-pack", [...command, "--", "--locked", ...cargoFlags], {
    stdio: "inherit",
    env: { ...process.env, CARGO_TARGET_DIR: target },
  });
  const path = `${out}/module_bg.wasm`;
  return { glue: `${out}/module.js`, wasm: readFileSync(quick ? path : optimize(path)) };
}

/** @param {boolean} quick */
export function compileEngine(quick) {
  const features = ["--no-default-features", "--features=wasm"];
  return compile("crate-core", quick ? "engine-quick" : "engine", quick, features);
}

/** @param {boolean} quick */
export function compilePage(quick) {
  return compile("crate-web", quick ? "dev" : "page", quick);
}
