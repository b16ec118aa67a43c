// Runs the engine. crate-web/src/engine.rs is the other end.
//
// In: requests as a line of JSON and their source; a compiled module or an Error, which is the engine unless the worker
// downloads that itself; and a delivery of the fast engine.
// Out: ["answer" | "progress", JSON], ["wants-fast-engine"] or ["died", reason].

import newGlue, { type Server } from "crease:engine";
import { download } from "./assets";
import { describeFailure } from "./engine-failure";
import { EngineInstances } from "./engine-instances";
import { type Delivery, fastEngineFor, fastEngineWithin, mayImproveOn, takeDelivery } from "./fast-engine";

const REHEARSAL = [
  `{"Inspect":{}}\n${EXAMPLES[0]}`,
  `{"Run":{"settings":{"pipeline":"canonicalize"}}}\n${EXAMPLES[0]}`,
  `{"Diff":{"from":0,"to":1,"unified":false,"expanded":[],"offset":0,"limit":20}}`,
];

/** A request that burns this much fuel on the small engine starts again on the fast one. That is some 0.1 s of work. */
const DEAR_FUEL = 1_000_000;
/** Proofs hold up no result, and even small ones burn that much. They must not cost every visitor the download. */
const DEAR_PROOFS_FUEL = 16_000_000;
/** How long it waits for the download. It then starts again on the small engine, and goes this many times as far. */
const DOWNLOAD_MS = 3000;
const BACKOFF = 16;

/** Thrown through the engine, which is the only way to leave it in the middle of a request. */
const TOO_DEAR = new Error("the request is left to a faster engine");

/** The requests whose effect on the server lasts. */
const LASTING = /^(\{"Run"|\{"Adopt"|"Meaning"|"Proofs")/;

interface Running {
  engine: EngineInstances;
  server: Server;
  /** What another engine must repeat to take over. */
  history: string[];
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
    return { engine, server: new engine.current.Server(), history: [] };
  },
  (error: unknown) => Promise.reject(new Error(`it could not be loaded (${String(error)})`)),
);

/** Browsers compile each function when it is first called. A worker that has nothing to do yet gets that over with. */
function rehearse(server: Server): void {
  for (const request of REHEARSAL) repeat(server, request);
  server.free();
}

function repeat(server: Server, request: string): void {
  server.answer(new TextEncoder().encode(request), () => {});
}

function startOn(engine: EngineInstances, history: string[]): Running {
  const server = new (engine.forNewRun().Server)();
  for (const request of history) repeat(server, request);
  return { engine, server, history };
}

/** A run needs nothing of the one before it, so this is the cheap moment to change engines. */
async function forNewRun(last: Running, request: string): Promise<Running> {
  last.server.free();
  return startOn((await fastEngineFor(request)) ?? last.engine, []);
}

function burntIn(progress: string): number {
  return (JSON.parse(progress) as { fuel: { burnt: number } | null }).fuel?.burnt ?? 0;
}

/** Gives up, with no answer, once this much fuel is burnt. The engine's instance is of no more use then. */
function answerWithin({ engine, server }: Running, request: string, fuel: number): string | undefined {
  const mayGiveUp = mayImproveOn(engine);
  try {
    return server.answer(new TextEncoder().encode(request), (progress) => {
      if (mayGiveUp && burntIn(progress) >= fuel) throw TOO_DEAR;
      postMessage(["progress", progress]);
    });
  } catch (thrown) {
    if (thrown !== TOO_DEAR) throw thrown;
    engine.discard();
    return undefined;
  }
}

async function serve(last: Running, request: string): Promise<Running> {
  let running = request.startsWith('{"Run"') ? await forNewRun(last, request) : last;
  for (let fuel = request.startsWith('"Proofs"') ? DEAR_PROOFS_FUEL : DEAR_FUEL; ; fuel *= BACKOFF) {
    const answer = answerWithin(running, request, fuel);
    if (answer !== undefined) {
      if (LASTING.test(request) && mayImproveOn(running.engine)) running.history.push(request);
      postMessage(["answer", answer]);
      return running;
    }
    running = startOn((await fastEngineWithin(DOWNLOAD_MS)) ?? running.engine, running.history);
  }
}

onmessage = ({ data }: MessageEvent<string | WebAssembly.Module | Error | Delivery>) => {
  if (typeof data === "string") {
    hasWork = true;
    turn = turn.then((running) => serve(running, data));
  } else if ("fastEngine" in data) {
    takeDelivery(data);
  } else {
    handOver(data instanceof Error ? Promise.reject(data) : data);
  }
  turn.catch((error: unknown) => postMessage(["died", describeFailure(error)]));
};
