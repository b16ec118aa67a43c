// Keeps the hosted page working offline. It answers only for the page's own files, so it can share a path with docs.

declare const self: ServiceWorkerGlobalScope;

/** Supplied by the build. The files are paths from the site's root. */
declare const RELEASE: { id: string; files: string[] };

const { scope } = self.registration;
const prefix = `crease ${scope} `;
const cacheName = prefix + RELEASE.id;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([new Request(scope, { cache: "no-cache" }), ...RELEASE.files]);
  await self.skipWaiting();
}

/** The release before this one stays, as a tab that is still open on it may need to start another worker. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The network comes first, so that a new release shows on the next visit. */
async function page(): Promise<Response> {
  const fresh = await fetch(scope, { cache: "no-cache", signal: AbortSignal.timeout(4000) }).catch(() => undefined);
  return fresh?.ok ? fresh : ((await caches.match(scope, { cacheName })) ?? fresh ?? Response.error());
}

async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === scope || url === `${scope}index.html`) event.respondWith(page());
  else if (url.startsWith(`${scope}assets/`)) event.respondWith(asset(event.request));
});

export {};
