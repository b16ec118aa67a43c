// Turns the wasm modules and static/ into the deliveries: site/, crease.html and npm/.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import ts from "typescript";
import { hash } from "./wasm.js";

/** @import { Module } from "./wasm.js" */
/** @typedef {Record<string, string | Uint8Array>} Files */

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string} head */
const indexWith = (head) => read("index.html").replace("<!-- assets -->", () => head);

class Bundler {
  /**
   * @param {Module} engine
   * @param {Module} page
   */
  constructor(engine, page) {
    this.engine = engine;
    this.page = page;
    this.examples = readdirSync("static/examples")
      .sort()
      .map((name) => read(`static/examples/${name}`));
    this.worker = this.bundle("src/worker.ts");
    this.css = this.bundle("css/index.css");
    const pack = (/** @type {Module} */ { wasm }) => gzipSync(wasm, { level: 9 }).toString("base64");
    this.packed = { page: pack(page), engine: pack(engine), worker: this.worker, css: this.css };
  }

  /**
   * @param {string} entry
   * @param {Record<string, unknown>} constants see static/src/modules.d.ts
   * @param {"iife" | "esm"} format
   */
  bundle(entry, constants = {}, format = "iife") {
    const values = Object.entries({ EXAMPLES: this.examples, ...constants });
    const { outputFiles } = buildSync({
      entryPoints: [`static/${entry}`],
      bundle: true,
      minify: format === "iife",
      write: false,
      format,
      target: "es2022",
      alias: { "crease:engine": this.engine.glue, "crease:page": this.page.glue },
      define: Object.fromEntries(values.map(([name, value]) => [name, JSON.stringify(value)])),
      // The glue names import.meta for a default path, which is never used.
      logOverride: { "empty-import-meta": "silent" },
    });
    return outputFiles.map((file) => file.text).join("");
  }

  /** @returns {Files} */
  site() {
    /** @type {Files} */
    const files = {};
    const asset = (/** @type {string} */ name, /** @type {string | Uint8Array} */ content) => {
      const path = `assets/${name.replace(".", `-${hash(content)}.`)}`;
      files[path] = content;
      return path;
    };
    const page = asset("page.wasm", this.page.wasm);
    const engine = asset("engine.wasm", this.engine.wasm);
    const worker = asset("worker.js", this.worker);
    const html = indexWith(
      [
        `<link rel="icon" href="${asset("icon.svg", read("static/icon.svg"))}" />`,
        `<link rel="stylesheet" href="${asset("page.css", this.css)}" />`,
        `<script defer src="${asset("page.js", this.bundle("src/site.ts", { ASSETS: { page, engine, worker } }))}"></script>`,
        ...[page, engine].map((path) => `<link rel="preload" as="fetch" crossorigin href="${path}" />`),
      ].join("\n    "),
    );
    const RELEASE = { id: hash(html), files: Object.keys(files) };
    const packed = asset("packed.js", this.bundle("src/packed.ts", { PACKED: this.packed }));
    return {
      ...files,
      "index.html": html,
      "sw.js": this.bundle("src/service-worker/sw.ts", { RELEASE }),
      "embed.js": this.bundle("src/embed.ts", { ASSETS: { packed } }),
    };
  }

  offline() {
    // esbuild escapes `</script`. A comment's opening would also change where the element ends.
    const script = this.bundle("src/offline.ts", { PACKED: this.packed }).replaceAll("<!--", "\\x3c!--");
    const icon = `data:image/svg+xml,${encodeURIComponent(read("static/icon.svg"))}`;
    return indexWith(`<link rel="icon" href="${icon}" />\n    <script type="module">${script}</script>`);
  }

  /** @returns {Files} */
  npm() {
    const version = /^version = "(.*)"$/m.exec(read("Cargo.toml"))?.[1];
    const manifest = { ...JSON.parse(read("static/npm/manifest.json")), version };
    return {
      "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
      "index.js": this.bundle("npm/index.ts", {}, "esm"),
      "index.d.ts": ts.transpileDeclaration(read("static/npm/index.ts"), {}).outputText,
      "crease.wasm": this.engine.wasm,
      "README.md": read("static/npm/README.md"),
      LICENSE: read("LICENSE"),
    };
  }
}

/**
 * @param {string} folder
 * @param {Files} files
 */
function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/**
 * @param {Module} engine
 * @param {Module} page
 * @param {string} folder
 */
export function writeDeliveries(engine, page, folder) {
  const bundler = new Bundler(engine, page);
  rmSync(folder, { recursive: true, force: true });
  write(`${folder}/site`, bundler.site());
  write(`${folder}/npm`, bundler.npm());
  write(folder, { "crease.html": bundler.offline() });
}
