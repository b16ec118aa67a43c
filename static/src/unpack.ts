// The code as text inside a script, for where nothing can be fetched: file:// and other origins.

import { type Assets, withHeadStart } from "./assets";
import { inflate } from "./inflate";

const compile = async (packed: string) => WebAssembly.compile(await inflate(packed));

const [page, engine] = [compile(PACKED.page), compile(PACKED.engine)];
const workerUrl = URL.createObjectURL(new Blob([PACKED.worker], { type: "text/javascript" }));

/** All workers share the compiled engine. */
function spawn(): Worker {
  const worker = new Worker(workerUrl);
  engine.then(
    (module) => worker.postMessage(module),
    (error: unknown) => worker.postMessage(new Error(String(error))),
  );
  return worker;
}

/** For one playground. */
export const assets = (): Assets => ({ page, spawnWorker: withHeadStart(spawn) });

export const sheet = new CSSStyleSheet();
sheet.replaceSync(PACKED.css);
