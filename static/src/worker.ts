// Runs the engine. crate-web/src/engine.rs is the other end.
//
// In: requests as a line of JSON and their source; and at most once a compiled module or an Error. That is the engine
// or, where the worker downloads the small one itself, the fast engine that it has asked for.
// Out: ["answer" | "progress", JSON], ["wants-fast-engine"] or ["died", reason].

import newGlue, { type Server } from "crease:engine";
import { download } from "./assets";
import { describeFailure } from "./engine-failure";
import { EngineInstances } from "./engine-instances";
import { fastEngineFor } from "./fast-engine";

const REHEARSAL = [
  `{"Inspect":{}}\n${EXAMPLES[0]}`,
  `{"Run":{"settings":{"pipeline":"canonicalize"}}}\n${EXAMPLES[0]}`,
  `{"Diff":{"from":0,"to":1,"unified":false,"expanded":[],"offset":0,"limit":20}}`,
];

interface Running {
  engine: EngineInstances;
  server: Server;
}

let hasWork = false;
let handOver: (engine: WebAssembly.Module | Promise<never>) => void;
const handedOver = new Promise<WebAssembly.Module>((resolve) => (handOver = resolve));

/** A worker may be started long before it is needed, so a failure that old says nothing of the network now. */
function downloadEngine(path: string): Promise<WebAssembly.Module> {
  const firstRequest = new Promise((resolve) => addEventListener("message", resolve, { once: true }));
  return download(path).catch(() => firstRequest.then(() => download(path)));
}

/** The engine and its server, once it has answered every request so far. */
let turn = (SMALL_ENGINE ? downloadEngine(SMALL_ENGINE) : handedOver).then(
  (module): Running => {
    const engine = new EngineInstances(newGlue, module);
    if (!hasWork) rehearse(new engine.current.Server());
    return { engine, server: new engine.current.Server() };
  },
  (error: unknown) => Promise.reject(new Error(`it could not be loaded (${String(error)})`)),
);

/** Browsers compile each function when it is first called. A worker that has nothing to do yet gets that over with. */
function rehearse(server: Server): void {
  for (const request of REHEARSAL) server.answer(new TextEncoder().encode(request), () => {});
  server.free();
}

/** A run needs nothing of the one before it, so this is the moment to change engines. */
async function forNewRun(last: Running, request: string): Promise<Running> {
  last.server.free();
  const engine = (await fastEngineFor(request, handedOver)) ?? last.engine;
  const glue = engine.forNewRun();
  return { engine, server: new glue.Server() };
}

async function serve(last: Running, request: string): Promise<Running> {
  const running = request.startsWith('{"Run"') ? await forNewRun(last, request) : last;
  const bytes = new TextEncoder().encode(request);
  postMessage(["answer", running.server.answer(bytes, (progress) => postMessage(["progress", progress]))]);
  return running;
}

onmessage = ({ data }: MessageEvent<string | WebAssembly.Module | Error>) => {
  if (data instanceof Error || data instanceof WebAssembly.Module) {
    handOver(data instanceof Error ? Promise.reject(data) : data);
  } else {
    hasWork = true;
    turn = turn.then((running) => serve(running, data as string));
  }
  turn.catch((error: unknown) => postMessage(["died", describeFailure(error)]));
};
