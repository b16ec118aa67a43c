// The code as text inside a script, for where nothing can be fetched: file:// and other origins.

import { type Assets, withHeadStart } from "./assets";
import { inflate } from "./inflate";

export const compile = async (packed: string) => WebAssembly.compile(await inflate(packed));

const [page, engine] = [compile(PACKED.page), compile(PACKED.engine)];
const workerUrl = URL.createObjectURL(new Blob([PACKED.worker], { type: "text/javascript" }));

/** All workers share the compiled engine. */
export function spawn(): Worker {
  const worker = new Worker(workerUrl);
  engine.then(
    (module) => worker.postMessage(module),
    (error: unknown) => worker.postMessage(new Error(String(error))),
  );
  return worker;
}

/** For one playground. */
export const assets = (spawnWorker = spawn): Assets => ({ page, spawnWorker: withHeadStart(spawnWorker) });

export const sheet = new CSSStyleSheet();
sheet.replaceSync(PACKED.css);
