// Usage: node tests/bench/interpreter.js [FILE.mlir…]
//
// Times `crease run` beside the same run in a worker of the hosted page, in turn. A file needs a @main without
// arguments. Without files, a matrix product is timed at three levels of lowering.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { serve } from "../../static/tools/server.js";

const ROUNDS = 5;
const CREASE = process.env.CREASE ?? "target/release/crease";
/** Chromium stays busy for a while with a page that it has opened or closed. */
const SETTLING_MS = 1500;

const SQUARE = "tensor<256x256xf32>";
const PRODUCT = `func.func @main() -> f32 {
  %square = tensor.generate {
  ^bb0(%row: index, %column: index):
    %distance = arith.subi %row, %column : index
    %whole = arith.index_cast %distance : index to i32
    %element = arith.sitofp %whole : i32 to f32
    tensor.yield %element : f32
  } : ${SQUARE}
  %zeros = arith.constant dense<0.0> : ${SQUARE}
  %product = linalg.matmul ins(%square, %square : ${SQUARE}, ${SQUARE}) outs(%zeros : ${SQUARE}) -> ${SQUARE}
  %last = arith.constant 255 : index
  %corner = tensor.extract %product[%last, %last] : ${SQUARE}
  return %corner : f32
}`;

function levels() {
  const lower = (input, ...flags) => execFileSync(process.env.MLIR_OPT ?? "mlir-opt-22", flags, { input, encoding: "utf8" });
  const loops = lower(PRODUCT, "--one-shot-bufferize", "--convert-linalg-to-loops");
  const llvm = lower(loops, "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts");
  return Object.entries({ linalg: PRODUCT, loops, llvm });
}

function natively(input) {
  const start = performance.now();
  const output = execFileSync(CREASE, ["run", "--entry=main"], { input, encoding: "utf8", maxBuffer: 2 ** 30 });
  return { time: performance.now() - start, output };
}

/** Runs in the page. */
async function inNewWorker(source) {
  const worker = window.creaseAssets.spawnWorker();
  const ask = (request) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data: [kind, body] }) => kind === "progress" || (kind === "answer" ? resolve : reject)(body);
      worker.postMessage(request);
    });
  await ask('"Catalog"');
  const start = performance.now();
  await ask(`{"Run":{"settings":{}}}\n${source}`);
  const answer = await ask('{"Execute":{"state":0,"function":"main","arguments":[],"vscale":"","with_values":false}}');
  const time = performance.now() - start;
  worker.terminate();
  return { time, results: JSON.parse(answer).Execute?.outcome.Returned?.results };
}

const { server, url } = await serve(`${process.env.CREASE_DIST ?? "dist"}/site`, {});
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });

/** In a new profile. The first run starts on the small engine, and so includes fetching and compiling the fast one. */
async function inPage(source) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(url);
  await setTimeout(SETTLING_MS);
  const first = await page.evaluate(inNewWorker, source);
  const second = await page.evaluate(inNewWorker, source);
  await page.close();
  await setTimeout(SETTLING_MS);
  return { first, second };
}

const files = process.argv.slice(2).map((path) => [basename(path, ".mlir"), readFileSync(path, "utf8")]);
console.log("| Input | Native | Worker, first run | Worker, second |");
console.log("|---|---|---|---|");
for (const [name, source] of files.length > 0 ? files : levels()) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push({ native: natively(source), ...(await inPage(source)) });
  for (const { native, first, second } of rounds) {
    for (const { results } of [first, second]) assert.ok(results && native.output.includes(results.join("\n")), `${name}: the results differ`);
  }
  const median = (figure) => rounds.map(figure).sort((a, b) => a - b)[ROUNDS >> 1];
  const ratio = (run) => `${median((round) => round[run].time / round.native.time).toPrecision(2)}×`;
  console.log(`| ${name} | ${median((round) => round.native.time).toFixed(0)} ms | ${ratio("first")} | ${ratio("second")} |`);
}
await browser.close();
server.close();
