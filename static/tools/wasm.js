// Builds the wasm modules.

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, renameSync } from "node:fs";
import { resolve } from "node:path";

/** @typedef {{ glue: string, wasm: Buffer }} Module The path of wasm-bindgen's glue, and the module's bytes. */
/** @typedef {{ page: Module, engine: Module, fastEngine: Module }} Modules */

const STRIP = ["--strip-debug", "--strip-producers"];

/**
 * What counts is the size after gzip, which looks back only 32 KB. Sorting by name puts the instances of a generic
 * function side by side, and they stay alike if nothing is inlined into them or moved into locals. Data keeps its runs
 * of zeros. That saves an eighth over plain -Oz. Building the control flow anew, and further rounds, find a little more.
 */
const SHRINK = [
  // The lowest addresses are the far end of the stack, so a constant that is added to a pointer may become an offset.
  "--low-memory-unused",
  "-Oz",
  "--flatten",
  "--rereloop",
  "-Oz",
  "-Oz",
  "--skip-pass=local-cse",
  "--skip-pass=inlining-optimizing",
  "--skip-pass=merge-similar-functions",
  "--skip-pass=memory-packing",
  "--reorder-functions-by-name",
  ...STRIP,
];

/** @param {string | Uint8Array} content */
export function hash(content) {
  return createHash("sha256").update(content).digest("hex").slice(0, 12);
}

/**
 * @param {string} program
 * @param {string[]} parameters
 */
async function run(program, parameters, env = process.env) {
  const [status] = await once(spawn(program, parameters, { stdio: "inherit", env }), "exit");
  if (status !== 0) throw new Error(`${program} failed`);
}

/**
 * wasm-opt takes long, so its output is kept under the hash of its input.
 * @param {string} path
 * @param {string[]} passes
 */
async function optimize(path, passes) {
  const output = `${path}.${hash(readFileSync(path))}.${hash(passes.join())}`;
  if (!existsSync(output)) {
    await run("wasm-opt", [...passes, path, "-o", `${output}.part`]);
    renameSync(`${output}.part`, output);
  }
  return output;
}

/**
 * @param {"crate-core" | "crate-web"} crate
 * @param {string} profile
 * @param {string[]} [passes] of wasm-opt
 * @returns {Promise<Module>}
 */
async function compile(crate, profile, passes) {
  const target = resolve("target/wasm");
  const out = `${target}/pkg/${profile}`;
  const flags = ["--target=web", "--mode=no-install", "--no-pack", "--no-typescript", "--no-opt", "--out-name=module"];
  const command = ["--log-level=error", "build", crate, ...flags, `--profile=${profile}`, `--out-dir=${out}`];
  const features = crate === "crate-core" ? ["--no-default-features", `--features=${profile === "engine" ? "wasm" : "npm"}`] : [];
  await run("wasm-pack", [...command, "--", "--locked", ...features], { ...process.env, CARGO_TARGET_DIR: target });
  const path = `${out}/module_bg.wasm`;
  return { glue: `${out}/module.js`, wasm: readFileSync(passes ? await optimize(path, passes) : path) };
}

/**
 * The engine is compiled twice: for size, to give a first result soon, and for speed.
 * @returns {Promise<Modules>}
 */
export async function compileOptimized() {
  const [page, engine, fastEngine] = await Promise.all([
    compile("crate-web", "page", SHRINK),
    compile("crate-core", "engine", SHRINK),
    compile("crate-core", "engine-fast", STRIP),
  ]);
  return { page, engine, fastEngine };
}

/** @returns {Promise<Modules>} */
export async function compileQuickly() {
  const [page, engine] = await Promise.all([compile("crate-web", "dev"), compile("crate-core", "engine-quick")]);
  // The glue holds the instance, so each engine needs its own.
  const glue = engine.glue.replace(/js$/, "fast.js");
  copyFileSync(engine.glue, glue);
  return { page, engine, fastEngine: { ...engine, glue } };
}
