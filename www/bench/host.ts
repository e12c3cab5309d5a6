import { statSync } from "node:fs";
import { join } from "node:path";
import { listen, staticFiles } from "../scripts/host.ts";

export interface Host {
  url: string;
  /** A page beside the reader with nothing on it. */
  emptyUrl: string;
  /** The size of each file that has been asked for, by its path. */
  served: Map<string, number>;
  close(): void;
}

export async function host(folder: string): Promise<Host> {
  const files = staticFiles(folder);
  const served = new Map<string, number>();
  const { server, origin } = await listen((request, response) => {
    // Only an isolated page may measure its memory, or have a fine clock.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    const path = request.url === "/" ? "/index.html" : (request.url ?? "");
    if (path === "/empty.html")
      return void response.setHeader("Content-Type", "text/html").end("<!doctype html>");
    served.set(path, statSync(join(folder, path), { throwIfNoEntry: false })?.size ?? 0);
    files(request, response);
  });
  return { url: `${origin}/`, emptyUrl: `${origin}/empty.html`, served, close: () => void server.close() };
}
