// Usage: node tests/bench/page.js [load] [run] [log]
//
// Times the built playground in Chromium, as a user meets it. Each measurement has a new profile.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { chromium } from "playwright-core";
import { serve } from "../../static/tools/server.js";
import { INPUTS } from "./inputs.js";

const LOADS = 5;
const SEEKS = 40;
const FOLDER = "target/bench";

const { server, url } = await serve(`${process.env.CREASE_DIST ?? "dist"}/site`);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const ms = (time) => `${time.toFixed(0)} ms`;
const spread = (times) => `median ${ms(median(times))}, longest ${ms(Math.max(...times))}`;
const report = (what, figure) => console.log(`| ${what} | ${figure} |`);

/** Runs in the page. `painted` gives the time of the first frame that is drawn once a condition holds. */
function installProbes() {
  window.textOf = (selector) => document.querySelector(selector)?.textContent ?? "";
  window.painted = (holds) =>
    new Promise((resolve) => {
      const look = () => {
        if (!holds()) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
      look();
    });
  window.hasResult = () => document.querySelector("#crease:not([data-verdict=running]) .diff") !== null;
}

async function visit(address, measure) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(installProbes);
  // Chromium is still busy with the new profile, and with closing the last.
  await page.waitForTimeout(3000);
  await page.goto(address, { waitUntil: "commit" });
  const outcome = await measure(page);
  await page.close();
  return outcome;
}

const result = (page) => page.evaluate(() => window.painted(window.hasResult));

/** Drops a file, and gives the time at which the editor has it. That moment is marked in a trace too. */
async function drop(page, text) {
  const path = resolve(FOLDER, "dropped.mlir");
  writeFileSync(path, text);
  await result(page);
  await page.evaluate((start) => {
    addEventListener("drop", (event) => (window.dropped = event.timeStamp), true);
    window.loaded = window.painted(() => window.textOf(".editor .cm-line").startsWith(start) && performance.mark("loaded"));
  }, text.slice(0, 16));
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 5, y: 5, data });
  return page.evaluate(() => window.loaded);
}

/** The main thread's longest task while `act` runs, or, if a text is loaded meanwhile, from then on. */
async function longestTask(page, act) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"] });
  await page.evaluate(() => performance.mark("start"));
  await act();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid, ts } = ["loaded", "start"].map((name) => traceEvents.find((event) => event.name === name)).find(Boolean);
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && event.pid === pid && event.tid === tid && event.ts > ts);
  const longest = (field) => ms(tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000);
  return `${longest("dur")} (${longest("tdur")} of CPU)`;
}

/** Clicks all over the strip, in long jumps. Each time is from the press to the frame with that step's diff. */
async function seek(page) {
  const { x, y, width } = await page.locator(".strip").first().boundingBox();
  const times = [];
  for (let index = 1; index <= SEEKS; index++) {
    await page.evaluate(() => {
      const shown = [".step h2", ".diff"].map((selector) => [selector, window.textOf(selector)]);
      addEventListener("pointerdown", (event) => (window.pressed = event.timeStamp), { once: true, capture: true });
      window.sought = window.painted(() => shown.every(([selector, text]) => window.textOf(selector) !== text));
    });
    await page.mouse.click(x + width * ((index * 0.618) % 1), y + 8);
    times.push(await page.evaluate(async () => (await window.sought) - window.pressed));
    await page.waitForTimeout(index % 4 === 0 ? 500 : 100);
  }
  return times;
}

async function runAndSeek(page, name) {
  let time;
  const running = await longestTask(page, async () => {
    const loaded = await drop(page, INPUTS[name](1));
    time = (await result(page)) - loaded;
    await page.waitForTimeout(1000);
  });
  report(`100,000 ops in ${name}, from the text to the verdict`, `${ms(time)}: ${await page.locator(".headline").textContent()}`);
  report("Longest task meanwhile", running);
  const seeking = await longestTask(page, async () => report("Seeking to a step", spread(await seek(page))));
  report("Longest task while seeking", seeking);
}

/** The time between frames while an element scrolls: a screen's height in six frames, with a jump now and then. */
function scroll(page, selector) {
  return page.locator(selector).evaluate(async (scroller) => {
    const [times, frame] = [[], () => new Promise(requestAnimationFrame)];
    for (let index = 0, last = await frame(); index < 300; index++) {
      if (index % 50 === 0) scroller.scrollTop = (scroller.scrollHeight * index) / 300;
      else scroller.scrollTop += scroller.clientHeight / 6;
      const now = await frame();
      times.push(now - last);
      last = now;
    }
    return times;
  });
}

async function startPeer() {
  const peer = spawn("llvm-explorer", ["--no-browser", "--port=0"]);
  const [greeting] = await Promise.race([once(peer.stdout, "data"), once(peer, "error")]);
  return greeting instanceof Error ? undefined : { peer, address: /http:\S+/.exec(greeting)[0] };
}

async function peerResult(page) {
  await page.getByLabel("Language", { exact: true }).selectOption("mlir");
  await page.getByRole("button", { name: "Compile", exact: true }).click();
  return page.evaluate(() =>
    window.painted(() => [...document.querySelectorAll(".cm-content")].some((it) => it.textContent.includes("arith.addi %arg0"))),
  );
}

/** Dumps of a module of 4,000 ops, of which every twentieth has changed. */
function dumpLog(bytes) {
  const [module, dumps] = [INPUTS["many functions"](0.04), []];
  for (let index = 0; index * module.length < bytes; index++) {
    const changed = module.replace(/constant \d+/, `constant ${Math.floor(index / 20)}`).replace("@f0(", "private @f0(");
    dumps.push(`// -----// IR Dump After Pass${index % 50} (pass-${index % 50}) //----- //\nmodule {\n${changed}\n}\n\n`);
  }
  return dumps.join("");
}

const BENCHMARKS = {
  async load() {
    const { peer, address } = (await startPeer()) ?? {};
    const [own, other] = [[], []];
    for (let round = 0; round < LOADS; round++) {
      own.push(await visit(url, result));
      if (peer) other.push(await visit(address, peerResult));
    }
    peer?.kill();
    report("Cold load to the first result", spread(own));
    const speedUp = median(other.map((time, round) => time / own[round]));
    report("The same in llvm-explorer", peer ? `${spread(other)}: ${speedUp.toPrecision(3)}× as long` : "it is not on PATH");
  },

  async run() {
    for (const name of ["one block", "many functions"]) await visit(url, (page) => runAndSeek(page, name));
  },

  log: () =>
    visit(url, async (page) => {
      await page.evaluate(() => {
        window.reports = new Set();
        void window.painted(() => /%/.test(window.textOf(".verdict")) && !window.reports.add(window.textOf(".verdict")));
      });
      const loaded = await drop(page, dumpLog(100e6));
      const shown = await page.evaluate(() => window.painted(() => document.querySelector(".diff") !== null));
      const [dropped, reports] = await page.evaluate(() => [window.dropped, window.reports.size]);
      report("100 MB log, from the drop", `${ms(loaded - dropped)} to the text, ${ms(shown - dropped)} to the timeline`);
      report("Reports of progress shown", reports);
      await result(page);
      await page.getByRole("button", { name: "List every dump" }).click();
      report("Frames while its text scrolls", spread(await scroll(page, ".editor .cm-scroller")));
      report("Frames while its timeline scrolls", spread(await scroll(page, ".steps")));
    }),
};

mkdirSync(FOLDER, { recursive: true });
console.log("| What | Time |\n|---|---|");
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)) await BENCHMARKS[name]();
await browser.close();
server.close();
