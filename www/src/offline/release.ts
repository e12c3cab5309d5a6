/** The releases of the site that are kept for use offline, a cache for each. The page writes them, and the service worker reads them. */

/** One build of the site, as its page describes it in `<script id="release">`. */
export interface Release {
  id: string;
  /** The Subresource Integrity digest of each file but the page, by its path. */
  digests: Record<string, string>;
}

/** Several copies of the site may share an origin, and so its caches. `home` is the address of one. */
export function cachePrefix(home: string): string {
  return `anvaya ${home} `;
}

/** In the order they were made. */
export async function ownCaches(home: string): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(cachePrefix(home)));
}

/** The caches that hold a whole release, newest last. The page is put in last, and so marks them. */
export async function wholeReleases(home: string): Promise<string[]> {
  const names = await ownCaches(home);
  const pages = await Promise.all(
    names.map((cacheName) => caches.match(home, { cacheName, ignoreVary: true })),
  );
  return names.filter((_, at) => pages[at]);
}
