// The hosted page's first script. It is small, so the wasm is on its way before site.ts has even arrived.

import { download, withHeadStart } from "./assets";
import { showFailure } from "./failure";
import { withFastEngine } from "./fast-engine-supply";

const page = download(ASSETS.page);
page.catch(showFailure);
const spawnWorker = withFastEngine(() => download(ASSETS.fastEngine), () => new Worker(ASSETS.worker));
window.creaseAssets = { page, spawnWorker: withHeadStart(spawnWorker) };

// A script's failure to load does not bubble, so it is caught on its way down.
addEventListener("error", ({ target }) => {
  if (target instanceof HTMLScriptElement && target.src.endsWith(ASSETS.script)) showFailure(`${target.src} did not load`);
}, true);
