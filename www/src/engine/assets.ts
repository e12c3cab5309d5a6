/** A gzipped file of the site. */
export interface Asset {
  /** What messages call it. */
  name: string;
  url: string;
  bytes: number;
}

export interface Assets {
  worker: string;
  wasm: Asset;
  packs: Record<string, Asset>;
  glosses: Asset;
}

/** The bundler fills this in, with URLs relative to the bundle. */
declare const ASSETS: Assets;

/** The engine's files, found beside this script wherever the site is hosted. */
export function locateAssets(): Assets {
  const locate = (url: string): string => new URL(url, import.meta.url).href;
  const located = (asset: Asset): Asset => ({ ...asset, url: locate(asset.url) });
  return {
    worker: locate(ASSETS.worker),
    wasm: located(ASSETS.wasm),
    packs: Object.fromEntries(Object.entries(ASSETS.packs).map(([name, pack]) => [name, located(pack)])),
    glosses: located(ASSETS.glosses),
  };
}
