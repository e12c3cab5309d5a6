import { hasRelaxedSimd } from "./support.ts";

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
  /** Fetched when an option needs them. */
  optionalPacks: Record<string, Asset>;
  glosses: Asset;
}

/** What a bundle has, of which a browser uses one wasm. */
export interface BundledAssets extends Assets {
  relaxedWasm?: Asset;
}

/** The bundler fills this in, with URLs relative to the bundle. */
declare const ASSETS: BundledAssets;

/** The engine's files, found beside this script wherever the site is hosted. */
export function locateAssets(): Assets {
  const locate = (url: string): string => new URL(url, import.meta.url).href;
  const located = (asset: Asset): Asset => ({ ...asset, url: locate(asset.url) });
  const allLocated = (assets: Record<string, Asset>): Record<string, Asset> =>
    Object.fromEntries(Object.entries(assets).map(([name, asset]) => [name, located(asset)]));
  return {
    worker: locate(ASSETS.worker),
    wasm: located(ASSETS.relaxedWasm && hasRelaxedSimd() ? ASSETS.relaxedWasm : ASSETS.wasm),
    packs: allLocated(ASSETS.packs),
    optionalPacks: allLocated(ASSETS.optionalPacks),
    glosses: located(ASSETS.glosses),
  };
}
