// The code as text inside a script, for where nothing can be fetched: file:// and other origins.

import type { Assets } from "./host";

async function compile(base64: string): Promise<WebAssembly.Module> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const inflated = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}

const { page, engine, worker, css } = PACKED;

export const assets: Assets = {
  page: compile(page),
  engine: compile(engine),
  workerUrl: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })),
};

export const sheet = new CSSStyleSheet();
sheet.replaceSync(css);
