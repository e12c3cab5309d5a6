// All that draws inside a host's page, as one module, so that elements.js and embed.js share one engine.

import "./reader-element.ts";
import "./tree-element.ts";

export { Card } from "./card.ts";
