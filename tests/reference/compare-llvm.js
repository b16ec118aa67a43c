// Holds `crease translate` to mlir-translate-22: node compare-llvm.js CREASE FOLDER
// The folder has .mlir files, or conformance cases (.jsonl.gz), of which the lowered ones count.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const GOAL = 0.95;
const [crease, folder] = process.argv.slice(2);

function* inputs() {
  for (const file of readdirSync(folder).sort()) {
    if (file.endsWith(".mlir")) yield [readFileSync(join(folder, file), "utf8"), file];
    if (!file.endsWith(".jsonl.gz")) continue;
    for (const line of gunzipSync(readFileSync(join(folder, file))).toString().trim().split("\n")) {
      const { id, origin, input } = JSON.parse(line);
      if (origin.endsWith("(lowered)")) yield [input, id];
    }
  }
}

const run = (program, args, input) => spawnSync(program, args, { input, encoding: "utf8", maxBuffer: 1 << 30 });
const scratch = mkdtempSync(join(tmpdir(), "crease-llvm-"));

/** llvm-diff passes over globals and attributes, so the texts are compared too, as LLVM prints them back. */
function compare(input, reference) {
  const ours = run(crease, ["translate", "-"], input);
  if (ours.status !== 0) return ["refused", ours.stderr];
  const verified = run("opt-22", ["-passes=verify", "-S"], ours.stdout);
  if (verified.status !== 0) return ["invalid", verified.stderr];
  const paths = [reference, ours.stdout].map((text, index) => {
    writeFileSync(join(scratch, `${index}.ll`), text);
    return join(scratch, `${index}.ll`);
  });
  const diff = run("llvm-diff-22", paths);
  if (diff.status !== 0 || diff.stderr) return ["different", diff.stderr];
  const [found, expected] = [verified, run("opt-22", ["-S"], reference)].map(({ stdout }) => stdout.split("\n"));
  const line = expected.findIndex((text, index) => text !== found[index]);
  return line < 0 ? ["identical"] : ["equivalent", `${expected[line]}\n${found[line]}`];
}

const counts = { identical: 0, equivalent: 0, different: 0, invalid: 0, refused: 0 };
for (const [input, name] of new Map(inputs())) {
  const reference = run("mlir-translate-22", ["--mlir-to-llvmir"], input);
  if (reference.error) throw reference.error;
  if (reference.status !== 0) continue;
  const [outcome, detail] = compare(input, reference.stdout);
  counts[outcome] += 1;
  if (detail !== undefined) console.log(`${name}: ${outcome}\n${detail.slice(0, 600)}\n`);
}
rmSync(scratch, { recursive: true });

const [passed, total] = [counts.identical + counts.equivalent, Object.values(counts).reduce((a, b) => a + b)];
console.log(`${passed} of ${total} verify and show no difference under llvm-diff:`, counts);
process.exitCode = passed >= GOAL * total && total > 0 ? 0 : 1;
