// The hosted page's first script. It is small, so the wasm is on its way before site.ts has even arrived.

import { download, withHeadStart } from "./assets";

window.creaseAssets = { page: download(ASSETS.page), spawnWorker: withHeadStart(() => new Worker(ASSETS.worker)) };
