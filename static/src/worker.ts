// Runs the engine. crate-web/src/engine.rs is the other end.
//
// In: the compiled engine or an Error, once; requests as a line of JSON and their source; a file's bytes to decode.
// Out: ["answer" | "progress", JSON], ["text", the decoded file] or ["died", reason].

import init, { Server } from "crease:engine";
import { fastServerFor } from "./fast-engine";

type Request = string | Uint8Array<ArrayBuffer>;

/** Only workers have it. It goes by a byte-order mark, and else reads UTF-8. */
declare const FileReaderSync: new () => { readAsText(file: Blob): string };

const REHEARSAL = `{"Run":{"settings":{"pipeline":"canonicalize"}}}
func.func @f(%a: tensor<?xf32>) -> index {
  %c = arith.constant 0 : index
  %b = tensor.cast %a : tensor<?xf32> to tensor<2xf32>
  %d = tensor.dim %b, %c : tensor<2xf32>
  return %d : index
}`;

let hasWork = false;
let loaded: (engine: WebAssembly.Module | Error) => void;

/** The server, once it has answered every request so far. */
let turn = new Promise<WebAssembly.Module | Error>((resolve) => (loaded = resolve)).then(async (engine) => {
  if (engine instanceof Error) throw engine;
  await init({ module_or_path: engine });
  if (!hasWork) rehearse();
  return new Server();
});

/** Browsers compile each function when it is first called. A worker that has nothing to do yet gets that over with. */
function rehearse(): void {
  const server = new Server();
  server.answer(new TextEncoder().encode(REHEARSAL), () => {});
  server.free();
}

function answer(engine: Server, request: Request): [string, string] {
  if (typeof request !== "string") return ["text", new FileReaderSync().readAsText(new Blob([request]))];
  const bytes = new TextEncoder().encode(request);
  return ["answer", engine.answer(bytes, (progress) => postMessage(["progress", progress]))];
}

async function serve(current: Server, request: Request): Promise<Server> {
  const server = (typeof request === "string" && (await fastServerFor(request))) || current;
  postMessage(answer(server, request));
  return server;
}

onmessage = ({ data }: MessageEvent<Request | WebAssembly.Module | Error>) => {
  if (data instanceof Error || data instanceof WebAssembly.Module) {
    loaded(data);
  } else {
    hasWork = true;
    turn = turn.then((server) => serve(server, data as Request));
  }
  turn.catch((error: unknown) => postMessage(["died", error instanceof Error ? error.message : String(error)]));
};
