import { readFile } from "node:fs/promises";
import { parentPort, Worker } from "node:worker_threads";
import { crashed } from "../errors.ts";
import type { EngineWorker, Platform, WorkerListener } from "./types.ts";

export const platform: Platform = {
  needs: () => ({}),
  repair: "install the package again",
  startWorker,
  serve(onCall) {
    parentPort?.on("message", onCall);
    return (reply) => parentPort?.postMessage(reply);
  },
  fetch: (url) =>
    readFile(new URL(url)).then(
      (bytes) => new Response(bytes),
      () => new Response(null, { status: 404 }),
    ),
};

function startWorker(url: string, { onReply, onDeath }: WorkerListener): EngineWorker {
  // The program's own flags, such as --input-type, may be ones that a worker refuses.
  const worker = new Worker(new URL(url), { name: "anvaya", execArgv: [] });
  worker.on("message", onReply);
  worker.on("error", (error) => onDeath(crashed(error.message)));
  worker.on("exit", () => onDeath(crashed("its worker exited")));
  return {
    post(call): void {
      worker.postMessage(call);
      worker.ref();
    },
    rest: () => worker.unref(),
    terminate: () => void worker.terminate(),
  };
}
