import { platform } from "#platform";
import type { Asset } from "./assets.ts";
import { AnvayaError } from "./errors.ts";

type OnBytes = (received: number) => void;

/** Fetches and inflates a file. gzip's checksum shows whether it arrived intact. */
export async function download(asset: Asset, onBytes: OnBytes = () => {}): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return await fetchInflated(asset, "default", onBytes);
  } catch {
    // A bad copy in the browser's cache would otherwise fail every retry.
    return await fetchInflated(asset, "reload", onBytes);
  }
}

async function fetchInflated(
  asset: Asset,
  cache: RequestCache,
  onBytes: OnBytes,
): Promise<Uint8Array<ArrayBuffer>> {
  const failure = (code: "download" | "pack", problem: string): AnvayaError =>
    new AnvayaError(code, `${asset.name} ${problem}`);
  const cutOff = failure("download", "was cut off while downloading: check the connection and try again");
  const redeploy = platform.repair;

  const response = await platform.fetch(asset.url, cache).catch(() => {
    throw failure("download", "could not be downloaded: check the connection and try again");
  });
  if (!response.ok) {
    const problem =
      response.status === 404 ? `is missing: ${redeploy}` : "was refused by the server: try again";
    throw failure("download", `${problem} (HTTP ${response.status})`);
  }

  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output): void {
      received += chunk.length;
      onBytes(Math.min(received, asset.bytes));
      output.enqueue(chunk);
    },
  });
  const gzipped = await new Response(response.body?.pipeThrough(counter)).arrayBuffer().catch(() => {
    throw cutOff;
  });

  try {
    const inflating = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(inflating).arrayBuffer());
  } catch {
    if (response.headers.get("Content-Type")?.startsWith("text/html")) {
      throw failure("download", `is missing, and a web page came in its place: ${redeploy}`);
    }
    throw received < asset.bytes ? cutOff : failure("pack", `is damaged: ${redeploy}`);
  }
}
