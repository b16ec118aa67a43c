// Reads a module that static/tools/bundle.js has gzipped and written in base64.

export function inflate(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const inflated = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(inflated).arrayBuffer();
}
