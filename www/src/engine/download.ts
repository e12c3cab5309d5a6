import { platform } from "#platform";
import type { Asset } from "./assets.ts";
import { AnvayaError } from "./errors.ts";

type OnBytes = (received: number) => void;

/** Fetches a file, and inflates it in chunks as it comes. gzip's checksum shows whether it arrived intact. */
export async function download(asset: Asset, onBytes: OnBytes = () => {}): Promise<Uint8Array[]> {
  try {
    return await fetchInflated(asset, "default", onBytes);
  } catch {
    // A bad copy in the browser's cache would otherwise fail every retry.
    return await fetchInflated(asset, "reload", onBytes);
  }
}

async function fetchInflated(asset: Asset, cache: RequestCache, onBytes: OnBytes): Promise<Uint8Array[]> {
  const failure = (code: "download" | "pack", problem: string): AnvayaError =>
    new AnvayaError(code, `${asset.name} ${problem}`);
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
  let isCutOff = false;
  const body = response.body?.getReader();
  const gzipped = new ReadableStream<BufferSource>({
    async pull(output): Promise<void> {
      const chunk = await body?.read().then(
        ({ value }) => value,
        () => undefined,
      );
      if (!chunk) {
        isCutOff = received < asset.bytes;
        return output.close();
      }
      received += chunk.length;
      onBytes(Math.min(received, asset.bytes));
      output.enqueue(chunk);
    },
    cancel: () => body?.cancel(),
  });

  try {
    const chunks: Uint8Array[] = [];
    const keep = new WritableStream<Uint8Array>({ write: (chunk) => void chunks.push(chunk) });
    await gzipped.pipeThrough(new DecompressionStream("gzip")).pipeTo(keep);
    return chunks;
  } catch {
    if (response.headers.get("Content-Type")?.startsWith("text/html")) {
      throw failure("download", `is missing, and a web page came in its place: ${redeploy}`);
    }
    if (!isCutOff) throw failure("pack", `is damaged: ${redeploy}`);
    throw failure("download", "was cut off while downloading: check the connection and try again");
  }
}

export function joined(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
