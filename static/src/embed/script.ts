// This script's place in the host page, and the large one that it loads.

import type { Runtime } from "../packed";
import { loadScript } from "./loading";

export const script = document.currentScript as HTMLScriptElement;
export const site = new URL(".", script.src);

export const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(undefined);
});

let runtime: Promise<Runtime> | undefined;

/** One download serves the whole page. After a failure, the next playground to start tries again. */
export function loadRuntime(): Promise<Runtime> {
  return (runtime ??= loadScript<Runtime>(new URL(ASSETS.packed, site).href, script.nonce).catch((error: unknown) => {
    runtime = undefined;
    throw error;
  }));
}
