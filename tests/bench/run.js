// Usage: node tests/bench/run.js [FILE.mlir…]
//
// Times `crease opt --canonicalize`, `crease explain` and the wasm engine beside mlir-opt-22, in turn, on the same
// files. Each figure is the median of the ratios within a round. GNU time gives the peak memory.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { INPUTS } from "./inputs.js";
import { startWorkers } from "./worker.js";

const ROUNDS = 5;
const FOLDER = "target/bench";
const CREASE = "target/release/crease";

function measure(...command) {
  const start = performance.now();
  const ran = spawnSync("time", ["--format=%M", `--output=${FOLDER}/memory`, ...command], { maxBuffer: 2 ** 31 });
  const time = performance.now() - start;
  if (ran.status !== 0) throw ran.error ?? new Error(`${command.join(" ")} failed:\n${ran.stderr}`);
  return { time, memory: Number(readFileSync(`${FOLDER}/memory`, "utf8")), output: ran.stdout };
}

mkdirSync(FOLDER, { recursive: true });
const workers = await startWorkers("dist/npm", `${FOLDER}/site`);

async function compare(name, path, tenfold) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    rounds.push({
      reference: measure("mlir-opt-22", "--canonicalize", path),
      opt: measure(CREASE, "opt", "--canonicalize", path),
      traced: measure(CREASE, "explain", "--canonicalize", "--no-meaning", "--json", path),
      ...(await workers.measure(path)),
      tenfold: tenfold && measure(CREASE, "opt", "--canonicalize", tenfold),
    });
  }
  const median = (figure) => rounds.map(figure).sort((a, b) => a - b)[ROUNDS >> 1];
  const ratio = (top, bottom, field = "time") =>
    rounds[0][top] && rounds[0][bottom] ? `${median((round) => round[top][field] / round[bottom][field]).toPrecision(2)}×` : "";
  const cells = [
    rounds[0].reference.output.equals(rounds[0].opt.output) ? name : `${name} (OTHER OUTPUT)`,
    `${median((round) => round.reference.time).toFixed(0)} ms`,
    ratio("reference", "opt"),
    ratio("opt", "reference", "memory"),
    ratio("reference", "firstInWorker"),
    ratio("reference", "secondInWorker"),
    ratio("traced", "opt"),
    ratio("tenfold", "opt"),
    ratio("tenfold", "opt", "memory"),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

console.log("| Input | mlir-opt | Speed-up | Memory | Worker, first run | Worker, second | Traced | Time at 10× | Memory at 10× |");
console.log("|---|---|---|---|---|---|---|---|---|");
const files = process.argv.slice(2);
for (const path of files) await compare(basename(path, ".mlir"), path);
for (const [name, generate] of files.length > 0 ? [] : Object.entries(INPUTS)) {
  const [path, tenfold] = [1, 10].map((scale) => {
    const file = `${FOLDER}/${name.replaceAll(" ", "-")}-${scale}.mlir`;
    writeFileSync(file, generate(scale));
    return file;
  });
  await compare(name, path, tenfold);
}
await workers.stop();
