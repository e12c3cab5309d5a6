/** The choice of label set, parser and detector. */
import { html, nothing, type TemplateResult } from "lit";
import type { DetectorName, ParserName } from "../engine/index.ts";
import { KARAKAS, MEMBER } from "../sanskrit/karaka.ts";
import { chosenValue, options } from "./controls.ts";
import type { Desk } from "./desk.ts";
import { sanskrit, type View } from "./view.ts";

const PARSER_NOTES: Record<string, string | undefined> = {
  transfer: "has also read verse",
  dcst: "self-trained biaffine",
  biaffine: "scores each pair of words",
  yap: "transitions, with a beam",
  l2s: "transitions, learning to search",
  "l2s-case": "l2s, with rules of case",
  ebm: "ignores word order",
  "ebm-star": "ebm, with rules of case",
};

const OTHER_DETECTORS: Record<Exclude<DetectorName, "bilstm">, string> = {
  crf: "crf: hand-made features",
  danda: "danda: at every daṇḍa",
  "double-danda": "double-danda: at a verse's end",
};

export function karakaSwitch(desk: Desk): TemplateResult {
  const isOn = desk.work.labels === "karaka";
  const toggle = (): Promise<void> =>
    desk.useSystems({ labels: isOn ? undefined : "karaka", parser: undefined });
  return html`<button aria-pressed=${isOn} title="Trees in Pāṇini's terms: kartā, karma, karaṇam" @click=${toggle}>
    Kāraka labels
  </button>`;
}

export function karakaLegend(desk: Desk, view: View): TemplateResult | typeof nothing {
  if (desk.work.labels !== "karaka") return nothing;
  const labels = Object.entries(KARAKAS).filter(([code]) => code !== MEMBER);
  return html`<details class="karakas">
    <summary>What the kāraka labels mean</summary>
    <dl>
      ${labels.map(
        ([code, [english, , explanation]]) =>
          html`<div><dt>${sanskrit(code, view)}, ${english}</dt><dd>${explanation}</dd></div>`,
      )}
    </dl>
  </details>`;
}

export function systemPickers(desk: Desk): TemplateResult {
  const { labels = "ud", parser = "", detector = "" } = desk.work;
  const offered = desk.reading.parsers.get(labels) ?? [];
  const parsers = offered.map((name, at): [string, string] => {
    const note = PARSER_NOTES[name] ? `: ${PARSER_NOTES[name]}` : "";
    return at === 0 ? ["", `${name} (default)${note}`] : [name, name + note];
  });
  const chosen = <Name>(event: Event): Name | undefined =>
    (chosenValue(event) || undefined) as Name | undefined;
  return html`<details class="systems">
    <summary>Other models</summary>
    <p class="hint">The defaults are the most accurate. Any other is downloaded when you choose it.</p>
    <p class="field">
      <label for="parser">Parser</label>
      <select id="parser" @change=${(event: Event) => desk.useSystems({ parser: chosen<ParserName>(event) })}>
        ${options(parsers, parser)}
      </select>
    </p>
    <p class="field">
      <label for="detector">Sentence detector</label>
      <select id="detector" @change=${(event: Event) => desk.useSystems({ detector: chosen<DetectorName>(event) })}>
        ${options([["", "bilstm (default): a neural network"], ...Object.entries(OTHER_DETECTORS)], detector)}
      </select>
    </p>
  </details>`;
}
