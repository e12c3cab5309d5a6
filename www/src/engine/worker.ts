// The worker's entry point: answers a `Connection`'s calls from a `Session`.

import { platform } from "#platform";
import type { Assets } from "./assets.ts";
import { crashed, type ErrorCode } from "./errors.ts";
import type { Call } from "./protocol.ts";
import { Session } from "./session.ts";

let session: Session;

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

const reply = platform.serve((call) => {
  answer(call).then(
    (value) => reply({ kind: "result", id: call.id, value }),
    (error: unknown) => reply({ kind: "error", id: call.id, ...describe(error) }),
  );
});
