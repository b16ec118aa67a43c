// `cargo install` gives the command line.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratch, ZERO_TILE } from "../browser/support.js";

// Unoptimised and with the dependencies kept between runs: this tests the packaging, not the compiler.
const env = { ...process.env, CARGO_TARGET_DIR: resolve("target/install"), CARGO_PROFILE_DEV_DEBUG: "false" };
const cargo = (...args) => execFileSync("cargo", [...args, "--quiet", "--locked"], { env });

const { packages } = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));
const published = packages.filter(({ publish }) => publish === null);
const packageFlags = published.map(({ name }) => `--package=${name}`);

function assertInstalls(...source) {
  const root = scratch();
  cargo("install", "--debug", "--root", root, ...source);
  const { status, stdout } = spawnSync(`${root}/bin/crease`, ["explain", "--canonicalize", "--json", "-"], { input: ZERO_TILE });
  assert.deepEqual([status, JSON.parse(stdout).breaks.length], [3, 3]);
}

test("from a git URL", () => {
  // The files as they are now, whether or not they are committed.
  const repository = scratch();
  const git = (...args) => execFileSync("git", ["--git-dir", `${repository}/.git`, "--work-tree", ".", ...args]);
  execFileSync("git", ["init", "--quiet", repository]);
  git("add", ".");
  git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--quiet", "--no-gpg-sign", "-m", "Snapshot");
  // Cargo would take our crates from an earlier run's checkout for fresh.
  cargo("clean", ...packageFlags);
  assertInstalls("--git", pathToFileURL(repository).href, "crease-core");
});

test("from the output of cargo package", () => {
  cargo("package", ...packageFlags, "--allow-dirty", "--no-verify");
  const folder = scratch();
  const unpacked = new Map();
  for (const { name, version } of published) {
    execFileSync("tar", ["-xf", `${env.CARGO_TARGET_DIR}/package/${name}-${version}.crate`, "-C", folder]);
    unpacked.set(name, `${folder}/${name}-${version}`);
  }
  // The unpacked crates stand in for the registry that would serve them to each other.
  const patches = [...unpacked].map(([name, path]) => `--config=patch.crates-io.${name}.path="${path}"`);
  assertInstalls("--path", unpacked.get("crease-core"), ...patches);
});
