/** A saved reading in a link's fragment, which browsers do not send to the server. */
import { isOverLimit, LIMITS, overLimit } from "./limits.ts";
import { readSaved, writeSaved } from "./saved.ts";
import type { Work } from "./work.ts";

const PREFIX = "#reading=";
/** A browser inflates each chunk whole, and deflate can shrink a text a thousandfold. */
const CHUNK_BYTES = 1024;

export function holdsWork(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

export async function toFragment(work: Work): Promise<string> {
  const saved = writeSaved(work);
  if (isOverLimit(saved, "link"))
    throw new Error(`this reading ${overLimit("link").message}. Save it, and share the file.`);
  const packed = new Blob([saved]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws an error whose message follows "This link". */
export async function fromFragment(fragment: string): Promise<Work> {
  const json = await inflate(fragment.slice(PREFIX.length)).catch(() => {
    throw new Error("is damaged or cut short: ask for it again");
  });
  if (json === undefined) throw new Error(`holds a reading that ${overLimit("link").message}`);
  return readSaved(json);
}

/** Gives up as soon as there is more than a link may hold. */
async function inflate(base64url: string): Promise<string | undefined> {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  let at = 0;
  const packed = new ReadableStream<Uint8Array<ArrayBuffer>>({
    pull(output): void {
      const chunk = binary.slice(at, at + CHUNK_BYTES);
      at += CHUNK_BYTES;
      if (chunk === "") output.close();
      else output.enqueue(Uint8Array.from(chunk, (byte) => byte.charCodeAt(0)));
    },
  });
  const inflated = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let part = await inflated.read(); !part.done; part = await inflated.read()) {
    parts.push(part.value);
    size += part.value.length;
    if (size > LIMITS.link) return void (await inflated.cancel());
  }
  return new Blob(parts).text();
}
