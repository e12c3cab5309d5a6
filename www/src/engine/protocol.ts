// The messages between a `Connection` and its worker.

import type { Progress } from "./api.ts";
import type { Assets } from "./assets.ts";
import type { ErrorCode } from "./errors.ts";
import type { Session } from "./session.ts";

/** `load` comes first, and the others once it has answered. */
export type Methods = Pick<Session, keyof Session> & { load(assets: Assets): void };

export interface Call {
  id: number;
  method: keyof Methods;
  parameters: unknown[];
}

export type Reply =
  | { kind: "result"; id: number; value: unknown }
  | { kind: "error"; id: number; code: ErrorCode; message: string }
  | { kind: "progress"; progress: Progress };
