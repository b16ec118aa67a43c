// The page's end of fast-engine.ts. Workers come and go, so the page holds the download for them all.

import type { Delivery } from "./fast-engine";

/** Gives each worker that `spawn` makes the fast engine: at once if the page has it, or else when the worker asks. */
export function withFastEngine(load: () => Promise<WebAssembly.Module>, spawn: () => Worker): () => Worker {
  let loading: Promise<WebAssembly.Module> | undefined;
  let loaded: WebAssembly.Module | undefined;

  async function supply(worker: Worker): Promise<void> {
    try {
      loaded ??= await (loading ??= load());
      worker.postMessage({ fastEngine: loaded } satisfies Delivery);
    } catch (error) {
      // The next worker tries again.
      loading = undefined;
      worker.postMessage({ fastEngine: new Error(String(error)) } satisfies Delivery);
    }
  }

  return () => {
    const worker = spawn();
    if (loaded) void supply(worker);
    worker.addEventListener("message", (event: MessageEvent<string[]>) => {
      if (event.data[0] !== "wants-fast-engine") return;
      // The UI listens too, and would take a message that it does not know for the worker's death.
      event.stopImmediatePropagation();
      void supply(worker);
    });
    return worker;
  };
}
