// Writes dist/ from the wasm that was last compiled.

import { DIST } from "./folders.ts";
import { buildSite } from "./site.ts";

await buildSite(DIST);
console.error(`The site is in ${DIST}`);
