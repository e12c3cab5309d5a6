// What the engine needs from a browser or from Node. `#platform` names the module for the one being built for.

import type { AnvayaError } from "../errors.ts";
import type { Call, Reply } from "../protocol.ts";

export interface Platform {
  /** The features that it may lack, by name. */
  needs(): Record<string, unknown>;
  /** What to do about a file that is missing or damaged. */
  repair: string;
  startWorker(url: string, listener: WorkerListener): EngineWorker;
  /** In the worker: takes the calls, and gives the way to reply. */
  serve(onCall: (call: Call) => void): (reply: Reply) => void;
  fetch(url: string, cache: RequestCache): Promise<Response>;
}

export interface WorkerListener {
  onReply(reply: Reply): void;
  onDeath(error: AnvayaError): void;
}

export interface EngineWorker {
  post(call: Call): void;
  /** No call is pending, so the program need not wait for the worker. */
  rest?(): void;
  terminate(): void;
}
