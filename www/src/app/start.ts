/** Runs ahead of the page's own script and styles, so that the engine loads while they do. */
import { sharedReader } from "../engine/shared.ts";

// If this fails, the first reading tries again and says why.
sharedReader().catch(() => {});
