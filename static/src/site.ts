// The hosted page. With `?embed` it is the content of an iframe.

import type { Assets } from "./assets";
import { showFailure } from "./failure";
import { mountPage } from "./host";

const OFFLINE_DELAY_MS = 1000;

function start(assets: Assets): void {
  const site = new URL(".", location.href).href;
  const query = new URLSearchParams(location.search);
  const compact = query.has("embed");

  const theme = query.get("theme");
  if (theme) document.documentElement.dataset.theme = theme;

  const mounted = mountPage(assets, { compact, site, read_only: query.has("readonly"), link_is_draft: query.has("draft") });

  // Without a service worker, as on plain HTTP, the page only lacks offline use. It waits, so as not to delay the first result.
  const register = () => mounted.then(() => navigator.serviceWorker.register("sw.js")).catch(() => {});
  if (!compact) setTimeout(register, OFFLINE_DELAY_MS);
}

if (window.creaseAssets) start(window.creaseAssets);
else showFailure("its first script did not load");
