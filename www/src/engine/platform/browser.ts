import { AnvayaError, crashed } from "../errors.ts";
import type { Call, Reply } from "../protocol.ts";
import type { EngineWorker, Platform, WorkerListener } from "./types.ts";

/** The worker holds this Web Lock for as long as it lives. */
interface Alive {
  kind: "alive";
  lock: string;
}

export const platform: Platform = {
  needs: () => ({ "Web Workers": globalThis.Worker }),
  repair: "reload the page, and if that fails, deploy all of dist/ together",
  startWorker,
  serve,
  fetch: (url, cache) => fetch(url, { cache }),
};

function startWorker(url: string, { onReply, onDeath }: WorkerListener): EngineWorker {
  // A worker must come from the page's own origin, but may then load a script from any.
  const isForeign = url.startsWith("http") && new URL(url).origin !== origin;
  const loader = new Blob([`importScripts(${JSON.stringify(url)})`], { type: "text/javascript" });
  const address = isForeign ? URL.createObjectURL(loader) : url;
  const worker = new Worker(address, { name: "anvaya" });
  worker.onmessage = ({ data }: MessageEvent<Reply | Alive>): void => {
    if (data.kind !== "alive") onReply(data);
    else void navigator.locks.request(data.lock, () => onDeath(crashed("the browser ended its worker")));
  };
  worker.onerror = (event: Event): void => {
    event.preventDefault();
    // A script that could not be fetched gives a bare event, or an error in the loader.
    if (event instanceof ErrorEvent && !(isForeign && event.filename === address)) {
      onDeath(crashed(event.message));
      return;
    }
    const policy = isForeign ? ", and that the page's Content-Security-Policy has worker-src blob:" : "";
    const wayOut = `check the connection${policy}, and reload the page`;
    onDeath(new AnvayaError("download", `the engine's script could not be downloaded: ${wayOut}`));
  };
  return {
    post: (call) => worker.postMessage(call),
    terminate(): void {
      worker.terminate();
      URL.revokeObjectURL(address);
    },
  };
}

function serve(onCall: (call: Call) => void): (reply: Reply) => void {
  addEventListener("message", ({ data }: MessageEvent<Call>) => onCall(data));
  // A browser that ends a worker fires no event, but it does free the worker's locks.
  // Pages that are not secure contexts have none, and go without.
  const lock = `anvaya-worker-${Math.random()}`;
  navigator.locks
    ?.request(lock, () => {
      postMessage({ kind: "alive", lock } satisfies Alive);
      return new Promise<never>(() => {});
    })
    .catch(() => {});
  return (reply) => postMessage(reply);
}
