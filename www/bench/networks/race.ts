// Runs in the page: checks that every contestant gives our outputs, and then times them in turn.

import { median } from "../median.ts";
import { disagreement } from "./agreement.ts";
import { type Contestant, NETWORKS, type Network, type Outputs, type Task } from "./contestant.ts";
import { loadOurs, type Ours } from "./ours.ts";
import { loadPeers, type Precision } from "./peer.ts";

const WARM_UPS = 2;
const ROUNDS = 11;
/** As long as a workload takes, so that the system's interruptions fall on both alike. */
const PEAK_MILLISECONDS = 40;
/** Each side rounds the activations in its own way, which makes about a third of this. */
const TOLERANCE = 0.03;

/** A network's figure for each workload: the mean over its texts. */
export type Figures = Record<Network, number[]>;

export interface Results {
  version: string;
  workloads: string[];
  multiplyAdds: Figures;
  /**
   * In the order of the kernels. The peak is in multiply-adds a millisecond, and `possible` is how many
   * the kernel could have done in the networks' time.
   */
  ours: { name: string; milliseconds: Figures; possible: Figures; peak: number }[];
  peers: { name: string; precision: Precision; milliseconds: Figures; disagreement: number }[];
}

interface Trial {
  workload: string;
  text: number;
  network: Network;
  task: Task;
  /** One for each round. */
  times: number[];
}

async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function outputs(trials: Trial[], network: Network): Promise<Outputs[]> {
  const all = [];
  for (const trial of trials) if (trial.network === network) all.push(...(await trial.task.outputs()));
  return all;
}

/** The worst disagreement of any network, which must be within `tolerance`. */
async function check(name: string, trials: Trial[], reference: Trial[], tolerance: number): Promise<number> {
  let worst = 0;
  for (const network of NETWORKS) {
    const found = disagreement(await outputs(reference, network), await outputs(trials, network));
    if (!(found <= tolerance))
      throw new Error(
        `${network} (${name}) differs from ours by ${found}, and at most ${tolerance} is allowed`,
      );
    worst = Math.max(worst, found);
  }
  return worst;
}

/** Gives a function that measures the kernel's rate once, for long enough for the clock. */
function peakMeter(ours: Ours): () => Promise<number> {
  let rounds = 1;
  return async () => {
    for (; ; rounds *= 2) {
      let multiplyAdds = 0;
      const milliseconds = await time(() => {
        multiplyAdds = ours.peak(rounds);
      });
      if (milliseconds >= PEAK_MILLISECONDS) return multiplyAdds / milliseconds;
    }
  };
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** Whole rounds are compared: the medians of single short calls would leave out the system's interruptions. */
function medianRound(trials: Trial[], factors: number[] = []): number {
  const round = (_: unknown, index: number): number =>
    mean(trials.map(({ times }) => times[WARM_UPS + index] ?? Number.NaN)) * (factors[WARM_UPS + index] ?? 1);
  return median(Array.from({ length: ROUNDS }, round));
}

/** `workloads` has each one's texts. The first kernel's inputs and outputs are the reference. */
export async function race(kernels: string[], workloads: Record<string, string[]>): Promise<Results> {
  const names = Object.keys(workloads);
  const texts = Object.values(workloads).flat();
  // A text's networks run one after another, as in the engine, so that none has the caches to itself.
  const trialsOf = (contestant: Contestant): Trial[] =>
    Object.entries(workloads)
      .flatMap(([workload, own]) => own.map(() => workload))
      .flatMap((workload, text) =>
        NETWORKS.map((network) => ({
          workload,
          text,
          network,
          task: contestant.task(text, network),
          times: [],
        })),
      );
  const figures = (trials: Trial[], figure: (trials: Trial[]) => number): Figures => {
    const of = (network: Network): number[] =>
      names.map((name) =>
        figure(trials.filter((trial) => trial.network === network && trial.workload === name)),
      );
    return { morph: of("morph"), sentence: of("sentence"), syntax: of("syntax") };
  };

  const ours = [];
  for (const kernel of kernels) {
    const engine = await loadOurs(kernel, texts);
    ours.push({ engine, trials: trialsOf(engine), measurePeak: peakMeter(engine), peaks: [] as number[] });
  }
  const [first] = ours;
  if (!first) throw new Error("no kernel is named");
  for (const { engine, trials } of ours.slice(1)) await check(engine.name, trials, first.trials, 0);
  const loaded = await loadPeers(first.engine.calls);
  const peers = [];
  for (const peer of loaded.peers) {
    const trials = trialsOf(peer);
    const disagreement = await check(peer.name, trials, first.trials, TOLERANCE);
    peers.push({ ...peer, trials, disagreement });
  }

  const runOnce = async (trials: Trial[]): Promise<void> => {
    for (const { task, times } of trials) times.push(await time(task.run));
  };
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
    // A shared machine's speed can halve from one second to the next, so the peak is taken on either side.
    for (const { trials, measurePeak, peaks } of ours) {
      const before = await measurePeak();
      await runOnce(trials);
      peaks.push(mean([before, await measurePeak()]));
    }
    for (const { trials } of peers) await runOnce(trials);
  }

  return {
    version: loaded.version,
    workloads: names,
    multiplyAdds: figures(first.trials, (trials) =>
      mean(trials.map(({ text, network }) => first.engine.multiplyAdds(text, network))),
    ),
    ours: ours.map(({ engine, trials, peaks }) => ({
      name: engine.name,
      milliseconds: figures(trials, medianRound),
      possible: figures(trials, (own) => medianRound(own, peaks)),
      peak: median(peaks.slice(WARM_UPS)),
    })),
    peers: peers.map(({ name, precision, trials, disagreement }) => ({
      name,
      precision,
      disagreement,
      milliseconds: figures(trials, medianRound),
    })),
  };
}
