// How a delivery gets hold of the code.

export interface Assets {
  page: Promise<WebAssembly.Module>;
  /** The worker queues its requests until it has the engine. */
  spawnWorker(): Worker;
}

/**
 * Starts the first worker now, so that it loads while the page does. If it fails before it is asked for, it is dropped,
 * and the next one fails in sight.
 */
export function withHeadStart(spawn: () => Worker): () => Worker {
  let early: Worker | undefined;
  try {
    early = Object.assign(spawn(), { onerror: () => (early = undefined) });
  } catch {
    // The page reports why, when it tries again.
  }
  return () => {
    const worker = early ?? spawn();
    early = undefined;
    return worker;
  };
}

export async function download(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  // Not every server knows wasm's media type.
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "content-type": "application/wasm" } }));
}
