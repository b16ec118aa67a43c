// Times the wasm engine where users run it: in a worker of Chromium.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { serve } from "../../static/tools/server.js";

/** Chromium stays busy for a while with a profile that it has opened or closed, which would slow whatever is timed next. */
const SETTLING_MS = 1500;

const WORKER = `import { load } from "./index.js";
onmessage = async ({ data }) => {
  const [engine, source] = await Promise.all([load(), fetch(data).then((response) => response.text())]);
  const measure = () => {
    const start = performance.now();
    engine.opt(source, { pipeline: "canonicalize" });
    return { time: performance.now() - start };
  };
  postMessage({ firstInWorker: measure(), secondInWorker: measure() });
};`;

/** Each measurement has a new profile and a new worker, so its first run includes compiling the engine. */
export async function startWorkers(npmFolder, scratch) {
  cpSync(npmFolder, scratch, { recursive: true });
  writeFileSync(`${scratch}/worker.js`, WORKER);
  writeFileSync(`${scratch}/index.html`, "<!doctype html><title>Benchmark</title>");
  const { server, url } = await serve(scratch, {});
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
  return {
    async measure(path) {
      writeFileSync(`${scratch}/input.mlir`, readFileSync(path));
      const page = await browser.newPage();
      await page.goto(url);
      await setTimeout(SETTLING_MS);
      const runs = await page.evaluate(
        () =>
          new Promise((resolve, reject) => {
            const worker = new Worker("worker.js", { type: "module" });
            Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }).postMessage("input.mlir");
          }),
      );
      await page.close();
      await setTimeout(SETTLING_MS);
      return runs;
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
