// Keeps a whole release for use without a network.
//
// The page does this itself, and the service worker only serves what is kept. A browser updates a worker when it
// likes, and may take minutes over it, so a new release must not have to wait for a new worker.

import { html, render } from "lit";
import { cachePrefix, ownCaches, type Release, wholeReleases } from "./release.ts";

const WORKER = "service-worker.js";
const KEPT = "This page now works offline.";
const CAUSES = "a download failed, or storage is full or denied.";

/** Has the site kept for use without a network, and says in `status` how that went. */
export async function keepOffline(status: HTMLElement): Promise<void> {
  const own = releaseOf(document);
  // anvaya.html is no release and needs no keeping; a page that is not a secure context cannot be kept.
  if (!own || !("serviceWorker" in navigator)) return;
  const home = new URL(".", document.baseURI).href;
  let failure = `No copy could be kept for use offline: ${CAUSES}`;
  let isKept = false;
  // A network that never answers leaves a message standing, so each has to be true by itself.
  render("Keeping a copy for use offline…", status);
  try {
    await startWorker(home);
    const newest = (await wholeReleases(home)).at(-1);
    isKept = holds(newest, own);
    if (newest) {
      render(isKept ? KEPT : "An earlier copy is kept for use offline. Updating it…", status);
      failure = `An earlier copy is kept for use offline, but could not be updated: ${CAUSES}`;
    }
    // On a slow network this page is the kept one, and the host may have a newer.
    await keepHostedRelease(home);
    render(KEPT, status);
  } catch {
    const retry = html`<button type="button" @click=${() => keepOffline(status)}>Try again</button>`;
    if (!isKept) render(html`${failure} ${retry}`, status);
  }
}

function releaseOf(page: Document): Release | undefined {
  const json = page.querySelector("script#release")?.textContent;
  return json ? JSON.parse(json) : undefined;
}

function holds(cacheName: string | undefined, { id }: Release): boolean {
  return cacheName?.endsWith(` ${id}`) ?? false;
}

/** Any worker of ours will do, however old. Only the first is waited for, and nothing stands in its way. */
async function startWorker(home: string): Promise<void> {
  const known = await navigator.serviceWorker.getRegistration(home);
  if (known?.active?.scriptURL === home + WORKER) return;
  const { installing, waiting, active } = await navigator.serviceWorker.register(home + WORKER);
  const worker = installing ?? waiting ?? active;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("the service worker did not start");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/** Fails unless every file arrives intact, and then the release before this one stays in use. */
async function keepHostedRelease(home: string): Promise<void> {
  const page = await fetch(home, { cache: "no-cache" });
  const release = releaseOf(new DOMParser().parseFromString(await page.clone().text(), "text/html"));
  if (!release) throw new Error("another page came in the reader's place");
  const isNewest = async (): Promise<boolean> => holds((await wholeReleases(home)).at(-1), release);
  const files = (await isNewest()) ? undefined : await fetchFiles(home, release);

  // Otherwise one tab could drop the cache that another is filling.
  await navigator.locks.request(cachePrefix(home), async () => {
    try {
      if (!files || (await isNewest())) return;
      // Caches are listed in the order they were made, so a release that comes back needs a new one.
      const cache = await caches.open(`${cachePrefix(home)}${Date.now()} ${release.id}`);
      await Promise.all(files.map(([url, response]) => cache.put(url, response)));
      await cache.put(home, page);
    } finally {
      await dropOldReleases(home);
    }
  });
}

/** A fetch with a digest resolves only when its body is in, so none holds a connection while it waits for the rest. */
function fetchFiles(home: string, { digests }: Release): Promise<[string, Response][]> {
  const files = Object.entries(digests).map(async ([path, integrity]): Promise<[string, Response]> => {
    const url = home + path;
    // A bad copy in the browser's cache would otherwise fail every retry.
    return [url, await fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" }))];
  });
  return Promise.all(files);
}

/** The release before the newest stays, as tabs that are still open may need its files. */
async function dropOldReleases(home: string): Promise<void> {
  const needed = (await wholeReleases(home)).slice(-2);
  const others = (await ownCaches(home)).filter((name) => !needed.includes(name));
  await Promise.all(others.map((name) => caches.delete(name)));
}
