/** A saved reading in a link's fragment, which browsers do not send to the server. */
import { readSaved, writeSaved } from "./saved.ts";
import type { Work } from "./work.ts";

const PREFIX = "#reading=";

export function holdsWork(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

export async function toFragment(work: Work): Promise<string> {
  const packed = new Blob([writeSaved(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws an error whose message follows "This link". */
export async function fromFragment(fragment: string): Promise<Work> {
  let json: string;
  try {
    const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]).stream();
    json = await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).text();
  } catch {
    throw new Error("is damaged or cut short: ask for it again");
  }
  return readSaved(json);
}
