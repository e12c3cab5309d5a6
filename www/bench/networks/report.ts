// Turns the race's times into tables.

import { table } from "../print.ts";
import { NETWORKS, type Network } from "./contestant.ts";
import { PRECISIONS } from "./peer.ts";
import type { Figures, Results } from "./race.ts";

const ms = (value: number): string => `${value.toFixed(value < 10 ? 2 : 1)} ms`;
const percent = (share: number, digits = 0): string => `${(100 * share).toFixed(digits)}%`;

/** Figures for one workload, summed over some of the networks. */
class View {
  constructor(
    private readonly results: Results,
    private readonly workload: number,
    private readonly networks: readonly Network[],
  ) {}

  /** For each network, the least figure of any of `choices`. */
  least(choices: Figures[]): number {
    const least = (network: Network): number =>
      Math.min(...choices.map((figures) => figures[network][this.workload] ?? Number.NaN));
    return this.networks.reduce((sum, network) => sum + least(network), 0);
  }

  peer(precisions: readonly string[] = PRECISIONS): number {
    const allowed = this.results.peers.filter(({ precision }) => precisions.includes(precision));
    return this.least(allowed.map(({ milliseconds }) => milliseconds));
  }

  multiplyAdds(): number {
    return this.least([this.results.multiplyAdds]);
  }
}

type Row = [name: string, figure: (view: View) => string];

function rows({ ours, peers }: Results, detailed: boolean): Row[] {
  const ofKernel = ({ name, milliseconds, possible, peak }: Results["ours"][number]): Row[] => [
    [`Ours, ${name}`, (view) => ms(view.least([milliseconds]))],
    ["… against the peer's best", (view) => `${(view.peer() / view.least([milliseconds])).toFixed(2)}×`],
    [
      `… as a share of the kernel's peak of ${(peak / 1e6).toFixed(1)} billion multiply-adds a second`,
      (view) => percent(view.multiplyAdds() / view.least([possible])),
    ],
  ];
  const peerRows = detailed
    ? peers.map(({ name, milliseconds }): Row => [`Peer, ${name}`, (view) => ms(view.least([milliseconds]))])
    : PRECISIONS.map((precision): Row => [`Peer, ${precision}`, (view) => ms(view.peer([precision]))]);
  return [
    ["Multiply-adds", (view) => `${(view.multiplyAdds() / 1e6).toFixed(0)} million`],
    ...peerRows,
    ...ours.flatMap(ofKernel),
  ];
}

function figures(results: Results, parts: [string, readonly Network[]][], detailed: boolean): string {
  const columns = results.workloads.flatMap((title, workload) =>
    parts.map(([suffix, networks]) => ({
      title: title + suffix,
      view: new View(results, workload, networks),
    })),
  );
  return table([
    ["The networks", ...columns.map(({ title }) => title)],
    ...rows(results, detailed).map(([name, figure]) => [name, ...columns.map(({ view }) => figure(view))]),
  ]);
}

/** The three networks together. */
export function summary(results: Results): string {
  const differences = PRECISIONS.map((wanted) => {
    const peers = results.peers.filter(({ precision }) => precision === wanted);
    return `${percent(Math.max(...peers.map((peer) => peer.disagreement)), 1)} in ${wanted}`;
  });
  const note = `The peer is onnxruntime-web ${results.version}. Its outputs differ from ours by ${differences.join(" and ")}.`;
  return `${figures(results, [["", NETWORKS]], false)}\n\n${note}`;
}

/** Each network alone, and each way of running the peer. */
export function details(results: Results): string {
  const parts = NETWORKS.map((network): [string, Network[]] => [`: ${network}`, [network]]);
  return figures(results, parts, true);
}
