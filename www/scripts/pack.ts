// Writes the npm package from the wasm that was last compiled.

import { buildPackage } from "./npm-package.ts";

console.error(`The package is ${await buildPackage()}`);
