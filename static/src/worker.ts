// Runs the engine. crate-web/src/engine.rs is the other end.
//
// In: requests as a line of JSON and their source; and once, unless the engine is a download, its compiled module or
// an Error.
// Out: ["answer" | "progress", JSON] or ["died", reason].

import init, { Server } from "crease:engine";
import { download } from "./assets";
import { describeFailure } from "./engine-failure";
import { fastServerFor } from "./fast-engine";

const REHEARSAL = [
  `{"Inspect":{}}\n${EXAMPLES[0]}`,
  `{"Run":{"settings":{"pipeline":"canonicalize"}}}\n${EXAMPLES[0]}`,
  `{"Diff":{"from":0,"to":1,"unified":false,"expanded":[],"offset":0,"limit":20}}`,
];

let hasWork = false;
let handOver: (engine: WebAssembly.Module | Promise<never>) => void;

/** A worker may be started long before it is needed, so a failure that old says nothing of the network now. */
function downloadEngine(path: string): Promise<WebAssembly.Module> {
  const firstRequest = new Promise((resolve) => addEventListener("message", resolve, { once: true }));
  return download(path).catch(() => firstRequest.then(() => download(path)));
}

/** The server, once it has answered every request so far. */
let turn = (ENGINES ? downloadEngine(ENGINES.small) : new Promise<WebAssembly.Module>((resolve) => (handOver = resolve))).then(
  async (engine) => {
    await init({ module_or_path: engine });
    if (!hasWork) rehearse();
    return new Server();
  },
  (error: unknown) => Promise.reject(new Error(`it could not be loaded (${String(error)})`)),
);

/** Browsers compile each function when it is first called. A worker that has nothing to do yet gets that over with. */
function rehearse(): void {
  const server = new Server();
  for (const request of REHEARSAL) server.answer(new TextEncoder().encode(request), () => {});
  server.free();
}

async function serve(current: Server, request: string): Promise<Server> {
  const server = (await fastServerFor(request)) ?? current;
  const bytes = new TextEncoder().encode(request);
  postMessage(["answer", server.answer(bytes, (progress) => postMessage(["progress", progress]))]);
  return server;
}

onmessage = ({ data }: MessageEvent<string | WebAssembly.Module | Error>) => {
  if (data instanceof Error || data instanceof WebAssembly.Module) {
    handOver(data instanceof Error ? Promise.reject(data) : data);
  } else {
    hasWork = true;
    turn = turn.then((server) => serve(server, data as string));
  }
  turn.catch((error: unknown) => postMessage(["died", describeFailure(error)]));
};
