// Serves the releases that keep.ts has kept. It is the same for every release, so an old worker serves a new one.
//
// The page comes from the host when that answers, and from the last whole release when it does not.
// All that a page loads is named after its contents, so two releases cannot mix.

import { wholeReleases } from "./release.ts";

declare const self: ServiceWorkerGlobalScope;

/** How long to wait for a network that is there but does not answer. */
const PATIENCE_MILLISECONDS = 1000;
/** The files of www/public/, which are not named after their contents. */
const PUBLIC = ["icon.svg", "manifest.json"];

const HOME = self.registration.scope;

self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address = ""] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(HOME)) return;
  const path = address.slice(HOME.length);
  if (path.startsWith("assets/")) return event.respondWith(keptOrFetched(event));
  // keep.ts asks what the host has now, which no kept copy can answer.
  if (request.destination === "") return;
  if (path === "" || path === "index.html") event.respondWith(fetchedOrKept(request, HOME));
  else if (PUBLIC.includes(path)) event.respondWith(fetchedOrKept(request, address));
});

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
  const newest = (await wholeReleases(HOME)).at(-1);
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
  const cacheName = (await wholeReleases(HOME)).at(-1);
  return (cacheName && (await caches.match(keptAs, { cacheName, ignoreVary: true }))) || fetching;
}
