// A static file server on loopback, for `./x serve` and the tests.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @param {string} folder
 * @param {{ port?: number, headers?: Record<string, string> }} options
 */
export async function serve(folder, { port = 0, headers = {} } = {}) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves `..`, and nothing is decoded afterwards, so the path stays inside the folder.
      const path = new URL(request.url ?? "", "http://localhost").pathname.replace(/\/$/, "/index.html");
      const body = await readFile(join(folder, path));
      response.writeHead(200, { "content-type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream", ...headers });
      response.end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}
