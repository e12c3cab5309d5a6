// The worker's entry point: answers a `Connection`'s calls from a `Session`.

import type { Assets } from "./assets.ts";
import { crashed, type ErrorCode } from "./errors.ts";
import type { Call, Reply } from "./protocol.ts";
import { Session } from "./session.ts";

let session: Session;

function reply(message: Reply): void {
  postMessage(message);
}

async function answer({ method, parameters }: Call): Promise<unknown> {
  if (method !== "load") return Reflect.apply(session[method], session, parameters);
  session = await Session.load(parameters[0] as Assets, (progress) => reply({ kind: "progress", progress }));
  return undefined;
}

/** Expected failures, from here or from Rust, carry a code. After any other, wasm's memory cannot be trusted. */
function describe(error: unknown): { code: ErrorCode; message: string } {
  const expected = error instanceof Error && "code" in error && typeof error.code === "string";
  const { code, message } = expected ? (error as Error & { code: ErrorCode }) : crashed(String(error));
  return { code, message };
}

addEventListener("message", ({ data: call }: MessageEvent<Call>) => {
  answer(call).then(
    (value) => reply({ kind: "result", id: call.id, value }),
    (error: unknown) => reply({ kind: "error", id: call.id, ...describe(error) }),
  );
});

// A browser that ends a worker fires no event, but it does free the worker's locks.
// Pages that are not secure contexts have none, and go without.
const lock = `anvaya-worker-${Math.random()}`;
navigator.locks
  ?.request(lock, () => {
    reply({ kind: "alive", lock });
    return new Promise<never>(() => {});
  })
  .catch(() => {});
