// Keeps one whole release for use without a network.
//
// The page comes from the host when that answers, and from the last whole release when it does not.
// All that a page loads is named after its contents, so two releases cannot mix.
//
// A browser may take minutes to put a new worker in an old one's place, so nothing waits for that.
// Installing does all the work, and whichever worker is active serves the newest whole release.

import type { Release } from "./release.ts";

declare const self: ServiceWorkerGlobalScope;
/** The bundler fills this in. */
declare const RELEASE: Release;

/** How long to wait for a network that is there but does not answer. */
const PATIENCE_MILLISECONDS = 3000;

const HOME = self.registration.scope;
/** Several copies of the site may share an origin, and so its caches. */
const CACHE_PREFIX = `anvaya ${HOME} `;

self.addEventListener("install", (event) => event.waitUntil(keepRelease().finally(dropOldReleases)));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address = ""] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(HOME)) return;
  const path = address.slice(HOME.length);
  if (path.startsWith("assets/")) event.respondWith(keptOrFetched(event));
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
  const responses = await Promise.all(files);

  // Caches are listed in the order they were made, so a release that comes back needs a new one.
  const cache = await caches.open(`${CACHE_PREFIX}${Date.now()} ${RELEASE.id}`);
  await Promise.all(responses.map(([url, response]) => cache.put(url, response)));
  await cache.put(HOME, page);
}

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

/** The caches that hold a whole release, newest last. The page is put in last, and so marks them. */
async function wholeReleases(): Promise<string[]> {
  const names = await ownCaches();
  const pages = await Promise.all(
    names.map((cacheName) => caches.match(HOME, { cacheName, ignoreVary: true })),
  );
  return names.filter((_, at) => pages[at]);
}

/** The release before the newest stays, as tabs that are still open may need its files. */
async function dropOldReleases(): Promise<void> {
  const needed = (await wholeReleases()).slice(-2);
  const others = (await ownCaches()).filter((name) => !needed.includes(name));
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function keptOrFetched(event: FetchEvent): Promise<Response> {
  const kept = await caches.match(event.request, { ignoreVary: true });
  if (kept) return kept;
  const fetched = await fetch(event.request);
  // With storage full, the file is still of use now.
  event.waitUntil(keepIfIntact(event.request.url, fetched.clone()).catch(() => {}));
  return fetched;
}

/** Keeps an optional model once it is used. It may be of a later release, so only its name tells its digest. */
async function keepIfIntact(url: string, response: Response): Promise<void> {
  const named = /-([0-9a-f]{10})\.bin$/.exec(url)?.[1];
  const newest = (await wholeReleases()).at(-1);
  if (!named || !newest) return;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex.startsWith(named)) await (await caches.open(newest)).put(url, response);
}

async function fetchedOrKept(request: Request, keptAs: string): Promise<Response> {
  const fetching = fetch(request);
  const impatience = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const fetched = await Promise.race([fetching.catch(() => undefined), impatience]);
  if (fetched && fetched.status < 400) return fetched;
  const cacheName = (await wholeReleases()).at(-1);
  return (cacheName && (await caches.match(keptAs, { cacheName, ignoreVary: true }))) || fetching;
}
