// Keeps one whole release for use without a network.
//
// The page comes from the host when that answers, and from the last whole release when it does not.
// All that a page loads is named after its contents, so two releases cannot mix.

import type { Release } from "./release.ts";

declare const self: ServiceWorkerGlobalScope;
/** The bundler fills this in. */
declare const RELEASE: Release;

/** How long to wait for a network that is there but does not answer. */
const PATIENCE_MILLISECONDS = 3000;

const HOME = self.registration.scope;
/** Several copies of the site may share an origin, and so its caches. */
const CACHE_PREFIX = `anvaya ${HOME} `;
const CACHE = CACHE_PREFIX + RELEASE.id;

self.addEventListener("install", (event) => event.waitUntil(keepRelease().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) =>
  event.waitUntil(dropOldReleases().then(() => self.clients.claim())),
);
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address = ""] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(HOME)) return;
  const path = address.slice(HOME.length);
  if (path.startsWith("assets/")) event.respondWith(keptOrFetched(request));
  else if (path === "" || path === "index.html") event.respondWith(fetchedOrKept(request, HOME));
  else if (path in RELEASE.digests) event.respondWith(fetchedOrKept(request, address));
});

/** Fails unless every file arrives intact, and then the release before this one stays in use. */
async function keepRelease(): Promise<void> {
  const page = await fetch(HOME, { cache: "no-cache" });
  const markup = await page.clone().text();
  if (!RELEASE.pageNames.every((name) => markup.includes(name)))
    throw new Error("the page is of another release");
  const files = Object.entries(RELEASE.digests).map(async ([path, integrity]) => {
    const url = HOME + path;
    const unchanged = path.startsWith("assets/") ? await caches.match(url) : undefined;
    const response =
      unchanged ?? (await fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" })));
    return [url, response] as const;
  });
  const responses = [...(await Promise.all(files)), [HOME, page] as const];

  const isNew = !(await caches.has(CACHE));
  const cache = await caches.open(CACHE);
  await Promise.all(responses.map(([url, response]) => cache.put(url, response))).catch(
    async (error: unknown) => {
      if (isNew) await caches.delete(CACHE);
      throw error;
    },
  );
}

/** The release before this one stays, as tabs that are still open may need its files. */
async function dropOldReleases(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

async function keptOrFetched(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function fetchedOrKept(request: Request, keptAs: string): Promise<Response> {
  const fetching = fetch(request);
  const impatience = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const fetched = await Promise.race([fetching.catch(() => undefined), impatience]);
  if (fetched && fetched.status < 400) return fetched;
  return (await caches.match(keptAs, { cacheName: CACHE, ignoreVary: true })) ?? fetching;
}
