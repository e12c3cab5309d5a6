import { listen, staticFiles } from "../scripts/host.ts";

export interface Host {
  url: string;
  /** A page beside the reader with nothing on it. */
  emptyUrl: string;
  close(): void;
}

export async function host(folder: string): Promise<Host> {
  const files = staticFiles(folder);
  const { server, origin } = await listen((request, response) => {
    // Only an isolated page may measure its memory, or have a fine clock.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    if (request.url === "/empty.html")
      return void response.setHeader("Content-Type", "text/html").end("<!doctype html>");
    files(request, response);
  });
  return { url: `${origin}/`, emptyUrl: `${origin}/empty.html`, close: () => void server.close() };
}
