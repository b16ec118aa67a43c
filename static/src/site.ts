// The hosted page. With `?embed` it is the content of an iframe.

import { mountPage } from "./host";

const site = new URL(".", location.href);
const query = new URLSearchParams(location.search);
const compact = query.has("embed");

async function compile(path: string): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(path, site));
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  // Not `compileStreaming`, which needs a server that knows wasm's media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

const theme = query.get("theme");
if (theme) document.documentElement.dataset.theme = theme;

const assets = { page: compile(ASSETS.page), engine: compile(ASSETS.engine), workerUrl: ASSETS.worker };
void mountPage(assets, { compact, read_only: query.has("readonly"), site: site.href });

// Without a service worker, as on plain HTTP, the page only lacks offline use. It waits, so as not to delay the first result.
const register = () => assets.engine.then(() => navigator.serviceWorker.register("sw.js")).catch(() => {});
if (!compact) setTimeout(register, 1000);
