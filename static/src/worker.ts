// Runs the engine. crate-web/src/engine.rs is the other end.
//
// In: the compiled engine or an Error, once; requests as a line of JSON and their source; a file's bytes to decode.
// Out: ["answer" | "progress", JSON], ["text", the decoded file] or ["died", reason].

import init, { Server } from "crease:engine";
import { fastServerFor } from "./fast-engine";

type Request = string | Uint8Array<ArrayBuffer>;

/** Only workers have it. It goes by a byte-order mark, and else reads UTF-8. */
declare const FileReaderSync: new () => { readAsText(file: Blob): string };

let server: Server | undefined;
const waiting: Request[] = [];

function answer(engine: Server, request: Request): [string, string] {
  if (typeof request !== "string") return ["text", new FileReaderSync().readAsText(new Blob([request]))];
  const bytes = new TextEncoder().encode(request);
  return ["answer", engine.answer(bytes, (progress) => postMessage(["progress", progress]))];
}

async function receive(message: Request | WebAssembly.Module | Error): Promise<void> {
  if (message instanceof Error) throw message;
  if (message instanceof WebAssembly.Module) {
    await init({ module_or_path: message });
    server = new Server();
  } else {
    waiting.push(message as Request);
  }
  if (!server) return;
  for (const request of waiting.splice(0)) {
    if (typeof request === "string") server = (await fastServerFor(request)) ?? server;
    postMessage(answer(server, request));
  }
}

onmessage = ({ data }: MessageEvent<Request | WebAssembly.Module | Error>) => {
  receive(data).catch((error: unknown) => postMessage(["died", error instanceof Error ? error.message : String(error)]));
};
