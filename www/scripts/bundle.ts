// Writes dist/ from the wasm that was last compiled.

import { buildSite, DIST } from "./site.ts";

await buildSite(DIST);
console.error(`The site is in ${DIST}`);
