// The same networks in onnxruntime-web, in each precision and with each way of batching.

import type * as Runtime from "onnxruntime-common";
import { BATCHERS, callLength } from "./batches.ts";
import {
  type Call,
  type Contestant,
  download,
  NETWORKS,
  type Network,
  type Outputs,
  type Task,
} from "./contestant.ts";
import { marginals } from "./marginals.ts";

export const PRECISIONS = ["f32", "int8"] as const;
export type Precision = (typeof PRECISIONS)[number];

/**
 * Batching shares each step's weights between calls, but its padding is worked on too. So a call
 * joins the batch of a longer one only if it has at least this share of its length.
 */
const BATCHINGS = {
  unbatched: Number.POSITIVE_INFINITY,
  "within 15%": 0.85,
  "within 30%": 0.7,
  "within 50%": 0.5,
  "one batch": 0,
};
const RUNTIME = "/ort.wasm.bundle.min.mjs";

export interface Peer extends Contestant {
  precision: Precision;
}

function group(calls: Call[], leastShare: number): Call[][] {
  const groups: Call[][] = [];
  for (const call of calls.toSorted((a, b) => callLength(b) - callLength(a))) {
    const last = groups.at(-1);
    if (last?.[0] && callLength(call) >= leastShare * callLength(last[0])) last.push(call);
    else groups.push([call]);
  }
  return groups;
}

const floats = (tensor: Runtime.Tensor | undefined): Float32Array =>
  tensor?.data instanceof Float32Array ? tensor.data : new Float32Array();

export async function loadPeers(
  recorded: (text: number, network: Network) => Call[],
): Promise<{ version: string; peers: Peer[] }> {
  const { env, InferenceSession, Tensor }: typeof Runtime = await import(RUNTIME);
  env.wasm.numThreads = 1;
  const transitions: number[] = await (await download("/transitions.json")).json();
  const moves = Float32Array.from(transitions, Math.exp);

  const task = (session: Runtime.InferenceSession, network: Network, calls: Call[], share: number): Task => {
    const groups = group(calls, share);
    const batches = groups.map(BATCHERS[network]).map(({ inputs, split }) => {
      const tensors = Object.entries(inputs).map(([name, { data, dims }]) => [
        name,
        new Tensor(data instanceof Int32Array ? "int32" : "float32", data, dims),
      ]);
      return { feeds: Object.fromEntries(tensors), split };
    });
    /** Taking a batch apart is not timed, unless the CRF needs it. */
    const run = async (): Promise<(() => Outputs[])[]> => {
      const results = [];
      for (const { feeds, split } of batches) {
        const { scores, labels } = await session.run(feeds);
        const outputs = (): Outputs[] => split({ scores: floats(scores), labels: floats(labels) });
        if (network === "sentence") {
          const marks = outputs().map((window) => ({ ...window, scores: marginals(window.scores, moves) }));
          results.push(() => marks);
        } else results.push(outputs);
      }
      return results;
    };
    const outputs = async (): Promise<Outputs[]> => {
      const [order, found] = [groups.flat(), (await run()).flatMap((outputs) => outputs())];
      return calls.flatMap((call) => found[order.indexOf(call)] ?? []);
    };
    return { run, outputs };
  };

  const peers: Peer[] = [];
  for (const precision of PRECISIONS) {
    const sessions = {} as Record<Network, Runtime.InferenceSession>;
    for (const network of NETWORKS)
      sessions[network] = await InferenceSession.create(`/${network}.${precision}.onnx`, {
        executionProviders: ["wasm"],
        graphOptimizationLevel: "all",
        // Both are off unless asked for, and spare allocations.
        enableCpuMemArena: true,
        enableMemPattern: true,
      });
    for (const [batching, share] of Object.entries(BATCHINGS))
      peers.push({
        name: `${precision}, ${batching}`,
        precision,
        task: (text, network) => task(sessions[network], network, recorded(text, network), share),
      });
  }
  return { version: env.versions.common, peers };
}
