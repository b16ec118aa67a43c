// What bundlers take in place of index.ts while they serve a page for development.
//
// Vite's dev server moves a package's script away from its other files, so that crease.wasm is no longer beside it.
// This script has the engine inside.

import { inflate } from "../src/inflate";
import { type Crease, load as loadFrom } from "./index.js";

export async function load(wasm?: ArrayBuffer | Uint8Array): Promise<Crease> {
  return loadFrom(wasm ?? (await inflate(PACKED.engine)));
}
