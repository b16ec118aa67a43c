// What the browser tests share. `./x test` sets CREASE_DIST, CHROMIUM and FIREFOX.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { serve } from "../../static/tools/server.js";

export const DIST = resolve(process.env.CREASE_DIST ?? "dist");

/** Generous, because an unoptimised engine on a busy machine is slow. No test passes by waiting it out. */
export const PATIENCE = Number(process.env.CREASE_PATIENCE ?? 90) * 1000;

/** Every test of the hosted page runs under the policy that the docs give. */
export const POLICY = /^Content-Security-Policy: (.*)$/m.exec(readFileSync("docs/hosting.md", "utf8"))[1];

/** The IR of a file in static/examples, without its heading. */
export function example(name) {
  const file = readFileSync(`static/examples/${name}.mlir`, "utf8");
  return file.slice(file.indexOf("\n\n") + 2);
}

export const ZERO_TILE = example("10-zero-tile");
export const TOUR = example("30-tour");

/** Valid IR with 4 MiB of text that no other round has. */
export const withLongAttribute = (round) => `module attributes {test.text = "${round}${"x".repeat(4 << 20)}"} { func.func private @f() }`;

/** A function whose `length` additions of zero each fold away. */
export function chain(length) {
  const adds = Array.from({ length }, (_, i) => `  %v${i + 1} = arith.addi %v${i}, %zero : i32\n`).join("");
  return `func.func @chain(%v0: i32) -> i32 {\n  %zero = arith.constant 0 : i32\n${adds}  return %v${length} : i32\n}\n`;
}

/** A link's fragment, made as docs/storage-formats.md says. */
export function fragment(source, header = {}) {
  const stored = `${JSON.stringify({ passes: "canonicalize", ...header })}\n${source}`;
  return `#v1:${deflateSync(stored).toString("base64url")}`;
}

const cleanups = [];
after(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "crease-"));
  cleanups.push(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Serves a folder, and lists the paths that were asked for. */
export async function host(folder, headers = {}) {
  const { server, url } = await serve(folder, { headers });
  const requests = [];
  server.on("request", (request) => requests.push(request.url));
  const stop = () => server.close().closeAllConnections();
  cleanups.push(stop);
  return { url, requests, stop };
}

/** The site, under a sub-path. */
export async function hostSite(headers = { "content-security-policy": POLICY }) {
  const root = scratch();
  const folder = join(root, "tools/crease");
  cpSync(`${DIST}/site`, folder, { recursive: true });
  const server = await host(root, headers);
  return { ...server, url: `${server.url}tools/crease/`, folder };
}

export async function launch(type, options) {
  const browser = await type.launch(options);
  cleanups.push(() => browser.close());
  return browser;
}

let browser;
let site;

/** Retries until `read` gives `expected`, which may be a pattern. */
export async function eventually(read, expected) {
  const compare = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const deadline = Date.now() + PATIENCE; ; await sleep(25)) {
    try {
      return compare(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Drives one playground: a page, a frame or an embedded element. */
export class Playground {
  constructor(page, scope = page, root = scope.locator("#crease")) {
    Object.assign(this, { page, scope, root });
    this.editor = scope.getByRole("textbox", { name: "MLIR source" });
    this.passes = scope.getByRole("textbox", { name: "Passes" });
    this.rules = scope.getByRole("textbox", { name: "Your rules, in PDLL" });
    this.banner = scope.locator(".verdict");
    this.steps = scope.getByRole("listbox", { name: "Steps" }).getByRole("option");
    this.heading = scope.locator(".step h2");
    this.dialog = scope.getByRole("dialog");
  }

  button(name) {
    return this.scope.getByRole("button", { name, exact: typeof name === "string" });
  }

  verdict(expected) {
    return eventually(() => this.root.getAttribute("data-verdict"), expected);
  }

  /** Waits until the first match of a selector or a locator has this text. */
  shows(target, expected) {
    const locator = typeof target === "string" ? this.scope.locator(target) : target;
    return eventually(async () => (await locator.allTextContents())[0] ?? "", expected);
  }

  /** Waits until the matches of a selector have these texts. */
  lists(selector, expected) {
    return eventually(() => this.scope.locator(selector).allTextContents(), expected);
  }

  atStep(step) {
    return this.shows(this.heading, step === 0 ? "Input" : new RegExp(`^Step ${step} `));
  }

  async text() {
    const textsOf = (lines) =>
      lines.map((line) => {
        const copy = line.cloneNode(true);
        for (const widget of copy.querySelectorAll(".inline-hint, .cm-placeholder")) widget.remove();
        return copy.textContent;
      });
    return (await this.scope.locator(".editor .cm-line").evaluateAll(textsOf)).join("\n");
  }

  hasText(expected) {
    return eventually(() => this.text(), expected);
  }

  /** Types at the end of the text. */
  async append(keys) {
    await this.editor.press("ControlOrMeta+End");
    await this.page.keyboard.type(keys);
  }

  /** Takes the content of each file by its name. */
  openFiles(files) {
    const picked = Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
    return this.scope.locator("header input[type=file]").setInputFiles(picked);
  }

  async openExample(title) {
    await this.button("Examples").click();
    await this.button(title).click();
    await this.dialog.waitFor({ state: "hidden" });
  }

  /** Opens the list of drafts, and gives their buttons. */
  async drafts() {
    await this.button("Drafts").click();
    await this.dialog.locator(".drafts, .empty").waitFor();
    return this.dialog.locator(".drafts .card");
  }

  /** What the list of drafts says of each. */
  async draftTitles() {
    const titles = await (await this.drafts()).allTextContents();
    await this.button("Close").click();
    return titles;
  }

  async newTab(url) {
    const tab = new Playground(await this.page.context().newPage());
    await tab.visit(url);
    return tab;
  }

  /** Replaces the text through a paste event. */
  async paste(text, verdict) {
    await this.editor.click({ position: { x: 4, y: 4 } });
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.editor.evaluate((editor, pasted) => {
      const event = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true, cancelable: true });
      event.clipboardData.setData("text/plain", pasted);
      editor.dispatchEvent(event);
    }, text);
    if (verdict) await this.verdict(verdict);
  }

  /**
   * Drops files or folders on the first example as a user does, so that the page gets their entries. The pointer lets
   * go on an element that it has only just entered, which has had no dragover yet.
   */
  async drop(...paths) {
    // A drop on an element that the first run then replaces would reach nobody.
    await this.shows(".panel-body", /linalg.pack/);
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
    for (const [type, x, y] of [["dragEnter", 900, 600], ["dragOver", 900, 600], ["drop", 5, 5]]) {
      await session.send("Input.dispatchDragEvent", { type, x, y, data });
    }
  }

  async copied(button) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.button(button).click();
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await eventually(read, /./);
    return read();
  }

  async visit(url, verdict) {
    await this.page.goto(url);
    if (verdict) await this.verdict(verdict);
  }

  async visitExample(site, title, verdict) {
    await this.visit(site, "broken");
    await this.openExample(title);
    await this.verdict(verdict);
  }
}

export function embedded(page, index = 0) {
  const root = page.locator("crease-playground").nth(index);
  return new Playground(page, root, root);
}

/** Holds the playground to every field of the document that the files in tests/fixtures store. */
export async function assertShowsFixture(app) {
  const [, header, source] = /^\d+\n(.*?)\n(.*)$/s.exec(readFileSync("tests/fixtures/draft-v1.txt", "utf8"));
  const { passes, behavior, fixes, disabled, step, rules } = JSON.parse(header);
  // Its rule never applies, and cannot be proved.
  await app.verdict("inconclusive");
  await app.hasText(source);
  await app.atStep(step);
  assert.equal(await app.passes.inputValue(), passes);
  assert.equal(await app.button(behavior).getAttribute("aria-pressed"), "true");
  await app.lists(".overrides code", [...fixes, ...disabled]);
  await app.lists(".rules .cm-line", rules.split("\n"));
}

/** The path of the site's asset whose name starts so. */
export function asset(folder, name) {
  return `${folder}/assets/${readdirSync(`${folder}/assets`).find((each) => each.match(name)?.index === 0)}`;
}

export const fastEngineFetches = (requests) => requests.filter((path) => path.includes("fast-engine")).length;

/** Keeps the requests of one kind, and all after them, from the workers of later pages, until the function that it gives is called. */
export async function holdRequests({ page }, kind) {
  await page.addInitScript((kind) => {
    const released = new Promise((resolve) => (window.release = resolve));
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const isHeld = typeof message === "string" && new RegExp(`^{?"${kind}"`).test(message);
      this.posted = Promise.all([this.posted, isHeld && released]).then(() => post.call(this, message));
    };
  }, kind);
  return () => page.evaluate(() => window.release());
}

/** Runs in the page. axe pauses between its rules and trips over elements that are gone, so a redrawn page gives null. */
async function scanIfStill() {
  let isRedrawn = false;
  const observer = new MutationObserver(() => (isRedrawn = true));
  const shadowRoots = [...document.querySelectorAll("*")].flatMap((element) => element.shadowRoot ?? []);
  for (const root of [document, ...shadowRoots]) observer.observe(root, { childList: true, subtree: true });
  const scan = globalThis.axe.run({ preload: false });
  await Promise.allSettled([scan]);
  observer.disconnect();
  return isRedrawn ? null : (await scan).violations;
}

export async function assertAccessible(page) {
  let violations;
  for (const deadline = Date.now() + PATIENCE; !violations; ) {
    assert.ok(Date.now() < deadline, "the page never stood still for a scan");
    await page.evaluate(axe.source);
    violations = await page.evaluate(scanIfStill);
  }
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => `${node.target} ${node.failureSummary}`).join("; ")}`),
    [],
  );
}

/**
 * A test in a fresh Chromium profile. It fails on any uncaught error, violation of the policy or request that leaves
 * loopback. `body` gets a playground that has not been opened yet, and the hosted site's address.
 */
export function browserTest(name, body, contextOptions = {}) {
  test(name, async (t) => {
    const args = ["--disable-gpu", "--disable-quic"];
    browser ??= launch(chromium, { executablePath: process.env.CHROMIUM, args });
    site ??= hostSite();
    const permissions = ["clipboard-read", "clipboard-write"];
    const options = { viewport: { width: 1440, height: 900 }, permissions, ...contextOptions };
    const context = await (await browser).newContext(options);
    t.after(() => context.close());
    context.setDefaultTimeout(PATIENCE);
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (line) => /Content.Security.Policy|panicked|CodeMirror/.test(line.text()) && faults.push(line.text()));
    context.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()));
    await body(new Playground(await context.newPage()), (await site).url);
    assert.deepEqual(faults, []);
  });
}
