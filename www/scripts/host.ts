// A static host on localhost, as strict as the site must be able to bear.

import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

export function staticFiles(folder: string): RequestListener {
  const files = sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    response.setHeader("Content-Security-Policy", POLICY);
    files(request, response);
  };
}

/** Listens on `port`, or on any free one if that is 0. */
export async function listen(
  handler: RequestListener,
  port = 0,
): Promise<{ server: Server; origin: string }> {
  const server = createServer(handler).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
