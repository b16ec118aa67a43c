// The hosted page. With `?embed` it is the content of an iframe.

import { mountPage } from "./host";

const site = new URL(".", location.href);
const query = new URLSearchParams(location.search);
const compact = query.has("embed");

const theme = query.get("theme");
if (theme) document.documentElement.dataset.theme = theme;

const mounted = mountPage(window.creaseAssets, { compact, read_only: query.has("readonly"), site: site.href });

// Without a service worker, as on plain HTTP, the page only lacks offline use. It waits, so as not to delay the first result.
const register = () => mounted.then(() => navigator.serviceWorker.register("sw.js")).catch(() => {});
if (!compact) setTimeout(register, 1000);
