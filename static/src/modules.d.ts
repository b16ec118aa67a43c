// What static/tools/bundle.js supplies at build time.

/** wasm-bindgen's glue for crate-core/src/wasm.rs. */
declare module "crease:engine" {
  export interface Server {
    answer(request: Uint8Array, progress: (progress: string) => void): string;
    free(): void;
  }

  export interface Glue {
    initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
    Server: new () => Server;
    explain(source: Uint8Array, settings: string): string;
    check(source: Uint8Array, settings: string): string;
    prove(rules: Uint8Array): string;
    opt(source: Uint8Array, settings: string, options: string, output: (text: string) => void): string;
  }

  /** The glue holds its instance, and can have only one. This gives a copy of the glue that has none yet. */
  export default function newGlue(): Glue;
}

/** The same for the engine that is compiled for speed. */
declare module "crease:fast-engine" {
  export { default } from "crease:engine";
}

/** wasm-bindgen's glue for crate-web. */
declare module "crease:page" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export class Playground {
    constructor(root: Element, host: import("./host").Host, options: string);
    close(): void;
  }
}

/** The text of each file in static/examples, in order. */
declare const EXAMPLES: string[];

/** Paths from the site's root, or for packed.ts from that script. */
declare const ASSETS: { page: string; script: string; worker: string; fastEngine: string; packed: string };

/** The path from the worker to the engine that is compiled for size, where that is a download of its own. */
declare const SMALL_ENGINE: string | null;

/** The worker's first engine is the one that is compiled for size. */
declare const STARTS_SMALL: boolean;

interface Window {
  /** From start.ts to site.ts. */
  creaseAssets?: import("./assets").Assets;
}

/** The modules are gzipped and in base64. */
declare const PACKED: { page: string; engine: string; worker: string; css: string };
