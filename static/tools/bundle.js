// Turns the wasm modules and static/ into the deliveries: site/, crease.html and npm/.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import ts from "typescript";
import { hash } from "./wasm.js";

/** @import { Module, Modules } from "./wasm.js" */
/** @typedef {Record<string, string | Uint8Array>} Files */

/** The oldest that docs/hosting.md names. esbuild adds the `-webkit-` forms that they want. */
const BROWSERS = ["chrome123", "firefox120", "safari17.5", "ios17.5"];

const PLAIN_TEXT = "./static/src/editor/plain-text.ts";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string} head */
const indexWith = (head) => read("index.html").replace("<!-- assets -->", () => head);

/** @param {Module} module */
const pack = ({ wasm }) => gzipSync(wasm, { level: 9 }).toString("base64");

/** @param {Module} engine */
const factoryPath = ({ glue }) => glue.replace(/js$/, "factory.js");

/**
 * Writes a module that has the glue inside a function.
 * @param {Module} engine
 */
function writeGlueFactory(engine) {
  const { outputFiles } = buildSync({ entryPoints: [engine.glue], bundle: true, write: false, format: "iife", globalName: "glue" });
  writeFileSync(factoryPath(engine), `export default function newGlue() {\n${outputFiles[0]?.text}return glue;\n}\n`);
}

class Bundler {
  /** @param {Modules} modules */
  constructor(modules) {
    this.modules = modules;
    for (const engine of [modules.engine, modules.fastEngine]) writeGlueFactory(engine);
    this.examples = readdirSync("static/examples")
      .sort()
      .map((name) => read(`static/examples/${name}`));
    this.css = this.bundle("css/index.css");
  }

  /**
   * @param {string} entry
   * @param {Module} engine
   * @param {Record<string, unknown>} constants
   */
  withPackedCode(entry, engine, constants = {}) {
    const worker = this.worker(engine);
    return this.bundle(entry, { ...constants, PACKED: { page: pack(this.modules.page), engine: pack(engine), worker, css: this.css } });
  }

  /**
   * @param {Module} engine the one that it starts with
   * @param {string | null} path from the worker to that engine, if it is to download it
   */
  worker(engine, path = null) {
    const constants = { SMALL_ENGINE: path, STARTS_SMALL: engine !== this.modules.fastEngine, EXAMPLES: this.examples.slice(0, 1) };
    return this.bundle("src/worker.ts", constants, "iife", engine);
  }

  /**
   * @param {string} entry
   * @param {Record<string, unknown>} constants see static/src/modules.d.ts
   * @param {"iife" | "esm"} format
   */
  bundle(entry, constants = {}, format = "iife", engine = this.modules.engine) {
    const { page, fastEngine } = this.modules;
    const values = Object.entries({ EXAMPLES: this.examples, ...constants });
    const { outputFiles } = buildSync({
      entryPoints: [`static/${entry}`],
      bundle: true,
      minify: format === "iife",
      write: false,
      format,
      target: entry.endsWith(".css") ? BROWSERS : "es2022",
      external: entry === "npm/development.ts" ? ["./index.js"] : [],
      alias: {
        "crease:engine": factoryPath(engine),
        "crease:fast-engine": factoryPath(fastEngine),
        "crease:page": page.glue,
        "@codemirror/language": PLAIN_TEXT,
        "@lezer/common": PLAIN_TEXT,
      },
      define: {
        ...Object.fromEntries(values.map(([name, value]) => [name, JSON.stringify(value)])),
        // CodeMirror makes one as it loads, which is slow, for commands that Crease does not bind.
        "Intl.Segmenter": "undefined",
      },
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
    const page = asset("page.wasm", this.modules.page.wasm);
    const engine = asset("engine.wasm", this.modules.engine.wasm);
    const fastEngine = asset("fast-engine.wasm", this.modules.fastEngine.wasm);
    const worker = asset("worker.js", this.worker(this.modules.engine, basename(engine)));
    const script = asset("page.js", this.bundle("src/site.ts"));
    const html = indexWith(
      [
        `<link rel="icon" href="${asset("icon.svg", read("static/icon.svg"))}" />`,
        `<link rel="preload" as="fetch" crossorigin href="${page}" />`,
        `<script src="${asset("start.js", this.bundle("src/start.ts", { ASSETS: { page, script, worker, fastEngine } }))}"></script>`,
        `<link rel="stylesheet" href="${asset("page.css", this.css)}" />`,
        `<script defer src="${script}"></script>`,
      ].join("\n    "),
    );
    const RELEASE = { id: hash(html), files: Object.keys(files).filter((path) => path !== fastEngine) };
    const embedded = asset("embedded-fast-engine.js", this.bundle("src/embed/fast-engine.ts", { PACKED: { engine: pack(this.modules.fastEngine) } }));
    const packed = asset("packed.js", this.withPackedCode("src/packed.ts", this.modules.engine, { ASSETS: { fastEngine: basename(embedded) } }));
    return {
      ...files,
      "index.html": html,
      "sw.js": this.bundle("src/service-worker/sw.ts", { RELEASE }),
      "embed.js": this.bundle("src/embed/index.ts", { ASSETS: { packed } }),
    };
  }

  offline() {
    // esbuild escapes `</script`. A comment's opening would also change where the element ends.
    const script = this.withPackedCode("src/offline.ts", this.modules.fastEngine).replaceAll("<!--", "\\x3c!--");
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
      "development.js": this.bundle("npm/development.ts", { PACKED: { engine: pack(this.modules.fastEngine) } }, "esm"),
      "index.d.ts": ts.transpileDeclaration(read("static/npm/index.ts"), {}).outputText,
      "crease.wasm": this.modules.fastEngine.wasm,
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
 * @param {Modules} modules
 * @param {string} folder
 */
export function writeDeliveries(modules, folder) {
  const bundler = new Bundler(modules);
  rmSync(folder, { recursive: true, force: true });
  write(`${folder}/site`, bundler.site());
  write(`${folder}/npm`, bundler.npm());
  write(folder, { "crease.html": bundler.offline() });
}
