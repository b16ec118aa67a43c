// This script's place in the host page, and the large one that it loads.

import type { Runtime } from "../packed";

export const script = document.currentScript as HTMLScriptElement;
export const site = new URL(".", script.src);

export const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(undefined);
});

let runtime: Promise<Runtime> | undefined;

/** One download serves the whole page. After a failure, the next playground to start tries again. */
export function loadRuntime(): Promise<Runtime> {
  return (runtime ??= new Promise((resolve, reject) => {
    const packed = Object.assign(document.createElement("script"), { src: new URL(ASSETS.packed, site).href, nonce: script.nonce });
    let isReady = false;
    packed.addEventListener("crease-ready", (event) => {
      isReady = true;
      resolve((event as CustomEvent<Runtime>).detail);
    });
    // A script that was cut short, or an error page with status 200, counts as loaded.
    packed.onload = packed.onerror = () => {
      if (isReady) return;
      runtime = undefined;
      reject(new Error(`${packed.src} did not load`));
    };
    document.head.append(packed);
  }));
}
