// The real engine, in a worker that hangs or dies on cue, so that nothing here depends on how fast the machine is.

import assert from "node:assert/strict";
import { appendFileSync, renameSync } from "node:fs";
import { asset, browserTest, eventually, fastEngineFetches, hostSite, TOUR, withLongAttribute, ZERO_TILE } from "./support.js";

function sabotage() {
  const [receive, post] = [self.onmessage, self.postMessage];
  let cue;
  self.onmessage = (event) => {
    if (typeof event.data === "string" && event.data.startsWith('{"Run"')) cue = /cue: (\w+)/.exec(event.data)?.[1];
    receive(event);
  };
  self.postMessage = (message) => {
    if (cue === "die" && message[0] === "progress") throw new WebAssembly.RuntimeError("out of luck");
    post(message);
    while (cue === "hang" && message[0] === "progress");
  };
}

/** Each of `additions` runs in every worker too. */
async function visitSabotaged(app, ...additions) {
  const site = await hostSite();
  for (const addition of [sabotage, ...additions]) appendFileSync(asset(site.folder, "worker"), `(${addition})();`);
  await app.visit(site.url, "broken");
  return site;
}

browserTest("a long run shows progress, leaves the page alive, and can be cancelled", async (app) => {
  await visitSabotaged(app);
  await app.paste(`${TOUR}// cue: hang`, "running");
  await app.shows(app.banner, /^Running…\w+: [\d,]+ steps?Cancel$/);
  assert.equal(await app.steps.count(), 0);
  await app.button("Cancel").click();
  await app.shows(".headline", "Cancelled");
  await app.verdict(null);
  await app.paste(TOUR, "ok");
});

browserTest("typing supersedes a run", async (app) => {
  await visitSabotaged(app);
  await app.paste(`${TOUR}// cue: hang`);
  await app.button("Cancel").waitFor();
  await app.page.keyboard.press("Backspace");
  await app.verdict("ok");
});

browserTest("an answer that comes after the next edit never shows", async (app, site) => {
  // Edits at the last moment: the answer has arrived, and the page's own listener is next.
  await app.page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => this.hasTour && data[1]?.startsWith('{"Run"') && window.beforeAnswer?.());
      }

      postMessage(message) {
        this.hasTour ||= String(message).includes("@scale");
        super.postMessage(message);
      }
    };
  });
  await app.visit(site, "broken");
  await app.root.evaluate((root, text) => {
    window.verdicts = new Set();
    new MutationObserver(() => window.verdicts.add(root.dataset.verdict)).observe(root, { attributes: true });
    window.beforeAnswer = () => {
      window.beforeAnswer = undefined;
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      root.querySelector(".cm-content").dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    };
  }, ZERO_TILE);
  await app.paste(TOUR, "broken");
  assert.deepEqual(await app.page.evaluate(() => [...window.verdicts]), ["running", "broken"]);
});

browserTest("when the worker dies the page says so, keeps the text and starts another", async (app) => {
  await visitSabotaged(app);
  const text = `${TOUR}// cue: die`;
  await app.paste(text);
  await app.shows(app.banner, /The engine stopped.*out of luck/);
  assert.match(await app.text(), /cue: die$/);
  await app.page.keyboard.press("Backspace");
  await app.verdict("ok");
});

browserTest("a worker that cannot start is reported, and tried again only on request", async (app) => {
  const { url, folder, requests } = await hostSite();
  const worker = asset(folder, "worker");
  renameSync(worker, `${worker}.away`);
  await app.visit(url);
  await app.shows(app.banner, /The engine stopped.*could not be loaded/);
  const tries = () => requests.filter((path) => path.includes("worker-")).length;
  await eventually(() => tries() >= 2, true);
  assert.equal(await app.text(), ZERO_TILE);
  assert.ok(tries() <= 3, "one while the page starts, one for its first run, and one for the next");
  renameSync(`${worker}.away`, worker);
  await app.button("Run again").click();
  await app.verdict("broken");
}, { serviceWorkers: "block" });

browserTest("an engine that cannot be downloaded is reported, and fetched again on request", async (app) => {
  const { url, folder } = await hostSite();
  const engine = asset(folder, "engine");
  renameSync(engine, `${folder}/away`);
  await app.visit(url);
  await app.shows(app.banner, /The engine stopped.*could not be loaded.*status 404/);
  assert.equal(await app.text(), ZERO_TILE);
  renameSync(`${folder}/away`, engine);
  await app.button("Run again").click();
  await app.verdict("broken");
}, { serviceWorkers: "block" });

browserTest("a file that is dropped while the engine is out of reach is kept, and runs once it is there", async (app) => {
  const { url, folder } = await hostSite();
  const engine = asset(folder, "engine");
  renameSync(engine, `${folder}/away`);
  await app.visit(url);
  await app.shows(app.banner, /The engine stopped/);
  const source = `// RUN: mlir-opt %s --cse\n${TOUR}`;
  await app.openFiles({ "tour.mlir": source });
  await app.hasText(source);
  renameSync(`${folder}/away`, engine);
  await app.page.reload();
  await app.verdict("ok");
  assert.equal(await app.text(), source);
  assert.match(await app.passes.inputValue(), /^(--)?cse$/);
}, { serviceWorkers: "block" });

const LARGE = `${ZERO_TILE}${`// ${"filler ".repeat(100)}\n`.repeat(3000)}`;

/** Makes sure that the next run has another worker. */
async function replaceWorker(app) {
  await app.paste(`${TOUR}// cue: hang`, "running");
  await app.button("Cancel").click();
  await app.shows(".headline", "Cancelled");
}

function countEngines() {
  self.engineCount = 0;
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module, imports) {
      super(module, imports);
      self.engineCount++;
    }
  };
}

/** Waits until the page's worker has started the fast engine beside the small one. */
const hasBothEngines = (app) => eventually(() => app.page.workers().at(-1)?.evaluate(() => self.engineCount), 2);

browserTest("the fast engine is fetched for large input only, and once for all workers", async (app) => {
  const { requests } = await visitSabotaged(app, countEngines);
  await app.paste(TOUR, "ok");
  assert.equal(fastEngineFetches(requests), 0);
  await app.paste(LARGE, "broken");
  await app.shows(".headline", /linalg\.pack|step \d/i);
  await hasBothEngines(app);
  await replaceWorker(app);
  await app.paste(LARGE, "broken");
  await hasBothEngines(app);
  assert.equal(fastEngineFetches(requests), 1);
});

browserTest("large input runs without the fast engine too, and the next worker tries again", async (app) => {
  const { folder, requests } = await visitSabotaged(app, countEngines);
  const engine = asset(folder, "fast-engine");
  renameSync(engine, `${folder}/away`);
  await app.paste(TOUR, "ok");
  const refusal = app.page.waitForResponse(/fast-engine/);
  await app.paste(LARGE, "broken");
  assert.equal((await refusal).status(), 404);
  await replaceWorker(app);
  const failed = fastEngineFetches(requests);
  renameSync(`${folder}/away`, engine);
  await app.paste(LARGE, "broken");
  await hasBothEngines(app);
  assert.equal(fastEngineFetches(requests), failed + 1);
});

/** Adds to each message how much memory the latest instance of an engine has. */
function reportMemory() {
  const post = self.postMessage;
  let memory;
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module, imports) {
      super(module, imports);
      memory = this.exports.memory;
    }
  };
  self.postMessage = (message) => post([...message, memory.buffer.byteLength]);
}

browserTest("a worker's memory stays in bounds over many edits, and its latest run can still be asked about", async (app) => {
  const { url, folder } = await hostSite();
  appendFileSync(asset(folder, "worker"), `(${reportMemory})();`);
  await app.visit(url, "broken");
  const rounds = await app.page.evaluate(
    async (text) => {
      const worker = window.creaseAssets.spawnWorker();
      const ask = (request) =>
        new Promise((resolve) => {
          worker.onmessage = ({ data: [kind, body, bytes] }) => kind === "progress" || resolve({ body, bytes });
          worker.postMessage(request);
        });
      const seen = [];
      for (let round = 0; round < 50; round++) {
        await ask(`{"Run":{"settings":{}}}\n${text.replace("ROUND", round)}`);
        seen.push(await ask('{"Functions":{"state":0}}'));
      }
      return seen;
    },
    withLongAttribute("ROUND"),
  );
  assert.deepEqual([...new Set(rounds.map(({ body }) => body))], ['{"Functions":[]}']);
  const largest = Math.max(...rounds.map(({ bytes }) => bytes));
  assert.ok(largest < 128 << 20, `the engine grew to ${largest} bytes`);
});
