import type { Progress } from "./api.ts";
import { AnvayaError, crashed } from "./errors.ts";
import type { Call, Methods, Reply } from "./protocol.ts";

interface Pending {
  resolve(value: unknown): void;
  reject(error: AnvayaError): void;
}

/** One worker, from its start to its end. Once it has ended, every call rejects with the reason. */
export class Connection {
  readonly #worker: Worker;
  readonly #pending = new Map<number, Pending>();
  #calls = 0;
  #endedBy: AnvayaError | undefined;

  constructor(url: string, onProgress?: (progress: Progress) => void) {
    this.#worker = new Worker(url, { name: "anvaya" });
    this.#worker.onmessage = ({ data: reply }: MessageEvent<Reply>): void => {
      if (reply.kind === "progress") onProgress?.(reply.progress);
      else if (reply.kind === "alive") this.#watch(reply.lock);
      else this.#settle(reply);
    };
    this.#worker.onerror = (event: Event): void => {
      event.preventDefault();
      // A script that could not be fetched gives a bare event.
      const unfetched =
        "the engine's script could not be downloaded: check the connection and reload the page";
      this.end(event instanceof ErrorEvent ? crashed(event.message) : new AnvayaError("download", unfetched));
    };
  }

  get ended(): boolean {
    return this.#endedBy !== undefined;
  }

  call<M extends keyof Methods>(
    method: M,
    ...parameters: Parameters<Methods[M]>
  ): Promise<Awaited<ReturnType<Methods[M]>>> {
    return new Promise((resolve, reject) => {
      if (this.#endedBy) throw this.#endedBy;
      const id = this.#calls++;
      this.#worker.postMessage({ id, method, parameters } satisfies Call);
      this.#pending.set(id, { resolve, reject });
    });
  }

  end(reason: AnvayaError): void {
    this.#endedBy ??= reason;
    this.#worker.terminate();
    for (const call of this.#pending.values()) call.reject(this.#endedBy);
    this.#pending.clear();
  }

  #settle(reply: Extract<Reply, { id: number }>): void {
    const call = this.#pending.get(reply.id);
    this.#pending.delete(reply.id);
    if (reply.kind === "result") {
      call?.resolve(reply.value);
      return;
    }
    const error = new AnvayaError(reply.code, reply.message);
    if (error.code === "crashed") this.end(error);
    call?.reject(error);
  }

  #watch(lock: string): void {
    void navigator.locks.request(lock, () => this.end(crashed("the browser ended its worker")));
  }
}
