// The page's end of fast-engine.ts. An edit replaces a worker that is busy, so the page holds the download for them all.

import { download } from "./assets";

/** Gives each worker that `spawn` makes the fast engine, if it asks. */
export function withFastEngine(path: string, spawn: () => Worker): () => Worker {
  let engine: Promise<WebAssembly.Module> | undefined;

  async function supply(worker: Worker): Promise<void> {
    try {
      engine ??= download(path);
      worker.postMessage(await engine);
    } catch (error) {
      // The next worker tries again.
      engine = undefined;
      worker.postMessage(new Error(String(error)));
    }
  }

  return () => {
    const worker = spawn();
    worker.addEventListener("message", (event: MessageEvent<string[]>) => {
      if (event.data[0] !== "wants-fast-engine") return;
      // The UI listens too, and would take a message that it does not know for the worker's death.
      event.stopImmediatePropagation();
      void supply(worker);
    });
    return worker;
  };
}
