import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { DIST, scratch } from "../browser/support.js";

/** Gives the folder of a project that has installed the npm package from its tarball. */
export function projectWithPackage() {
  const cwd = scratch();
  const npm = (...args) => execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" });
  writeFileSync(`${cwd}/package.json`, '{ "type": "module" }');
  npm("install", "--offline", `./${npm("pack", `${DIST}/npm`).trim()}`);
  return cwd;
}
