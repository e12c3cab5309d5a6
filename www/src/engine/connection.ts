import { platform } from "#platform";
import type { Progress } from "./api.ts";
import { AnvayaError } from "./errors.ts";
import type { EngineWorker } from "./platform/types.ts";
import type { Methods, Reply } from "./protocol.ts";

interface Pending {
  resolve(value: unknown): void;
  reject(error: AnvayaError): void;
}

/** One worker, from its start to its end. Once it has ended, every call rejects with the reason. */
export class Connection {
  readonly #worker: EngineWorker;
  readonly #pending = new Map<number, Pending>();
  #calls = 0;
  #endedBy: AnvayaError | undefined;

  constructor(url: string, onProgress?: (progress: Progress) => void) {
    this.#worker = platform.startWorker(url, {
      onReply: (reply) => (reply.kind === "progress" ? onProgress?.(reply.progress) : this.#settle(reply)),
      onDeath: (error) => this.end(error),
    });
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
      this.#worker.post({ id, method, parameters });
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
    if (this.#pending.size === 0) this.#worker.rest?.();
    if (reply.kind === "result") {
      call?.resolve(reply.value);
      return;
    }
    const error = new AnvayaError(reply.code, reply.message);
    if (error.code === "crashed") this.end(error);
    call?.reject(error);
  }
}
