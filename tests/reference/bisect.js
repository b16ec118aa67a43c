// Holds `crease bisect` to `crease explain`: node bisect.js CREASE COMPILER FILE…
// Each file has a `// pipeline:` line. Where `explain` finds a lasting break, the compiler's own output must lead to the
// same pattern, or to the same op where no pattern is at fault.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

const [crease, compiler, ...files] = process.argv.slice(2);

function lastingBreaks(args) {
  const { status, stdout } = spawnSync(crease, args, { encoding: "utf8", maxBuffer: 1 << 30 });
  return status === 3 ? JSON.parse(stdout).breaks.filter((found) => found.healed_at === null) : [];
}

/** `explain` has Crease's own name for a step without a pattern, such as `infer(tosa.abs)`. */
function culprit(rule) {
  const [, op] = /^(?:fold|infer)\((.*?)\)/.exec(rule) ?? [];
  // A template's arguments are spelt otherwise by each C++ compiler.
  return op ?? rule.split("<")[0];
}

let tried = 0;
let failures = 0;
let slowest = 0;
for (const file of files) {
  const pipeline = /^\/\/ pipeline: *(.*)$/m.exec(readFileSync(file, "utf8"))?.[1];
  const args = [...(pipeline ? pipeline.split(/ (?=--)/) : []), file];
  const [expected] = lastingBreaks(["explain", "--json", ...args]);
  if (!expected) continue;
  const start = performance.now();
  const blamed = lastingBreaks(["bisect", "--json", "--timeout=5", "--", compiler, ...args]).map((found) => found.rule);
  slowest = Math.max(slowest, performance.now() - start);
  tried += 1;
  if (blamed.length === 0 || culprit(blamed[0]) !== culprit(expected.rule)) {
    failures += 1;
    console.log(`${basename(file)}: blames [${blamed.join("; ")}], not ${expected.rule}`);
  }
}
console.log(`${tried - failures} of ${tried} breaks are blamed alike; the slowest took ${(slowest / 1000).toFixed(1)} s`);
process.exitCode = failures > 0 || tried === 0 ? 1 : 0;
