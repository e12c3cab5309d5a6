/** The layers, the settings, undo, and the ways to take a reading away. */
import { html, nothing, type TemplateResult } from "lit";
import type { Script } from "../sanskrit/script.ts";
import { CHOICES, type Choice, LAYERS, type Layer } from "../work/settings.ts";
import { chosenValue, filePicker, options } from "./controls.ts";
import type { Desk } from "./desk.ts";
import { karakaSwitch, systemPickers } from "./systems.ts";
import { takeAway } from "./take-away.ts";

const CHOICE_NAMES: Partial<Record<Choice, string>> = {
  terms: "Grammar terms",
  shape: "Tree shape",
  labels: "Tree labels",
};

export function toolbar(desk: Desk, script: Script): TemplateResult {
  const { past, future } = desk.history;
  return html`<div class="toolbar">
    <div class="layers" role="group" aria-label="Layers">
      ${(Object.keys(LAYERS) as Layer[]).map((layer) => layerSwitch(desk, layer))}
    </div>
    <div class="actions">
      <div>
        ${karakaSwitch(desk)}
        ${
          past.length + future.length > 0
            ? html`<button aria-disabled=${past.length === 0} @click=${() => desk.undo()}>Undo</button>
                <button aria-disabled=${future.length === 0} @click=${() => desk.redo()}>Redo</button>`
            : nothing
        }
      </div>
      <div>
        <select aria-label="Script" @change=${(event: Event) => choose(desk, "script", event)}>
          ${options(Object.entries(CHOICES.script), desk.settings.script)}
        </select>
        ${menu("Settings", settings(desk))} ${menu("Take away", takeAway(desk, script))}
      </div>
    </div>
  </div>`;
}

function layerSwitch(desk: Desk, layer: Layer): TemplateResult {
  const on = desk.settings[layer];
  const [word, spare] = LAYERS[layer].split(" ");
  return html`<button aria-label=${LAYERS[layer]} aria-pressed=${on} @click=${() => desk.choose({ [layer]: !on })}>
    ${word}${spare ? html`<span class="spare"> ${spare}</span>` : nothing}
  </button>`;
}

function choose(desk: Desk, choice: Choice, event: Event): void {
  desk.choose({ [choice]: chosenValue(event) });
}

function menu(name: string, content: TemplateResult): TemplateResult {
  const onKey = (event: KeyboardEvent): void => {
    const details = event.currentTarget as HTMLDetailsElement;
    if (event.key !== "Escape" || !details.open) return;
    event.stopPropagation();
    details.open = false;
    details.querySelector("summary")?.focus();
  };
  return html`<details class="menu" name="menu" @keydown=${onKey}>
    <summary>${name}</summary>
    <div class="panel">${content}</div>
  </details>`;
}

/** Closes each menu that a click or the focus has left. */
export function closeMenusOutside(root: ParentNode, event: Event): void {
  for (const open of root.querySelectorAll<HTMLDetailsElement>(".menu[open]")) {
    open.open = event.composedPath().includes(open);
  }
}

function settings(desk: Desk): TemplateResult {
  const { dictionary } = desk;
  const applies = (choice: Choice): boolean => choice !== "labels" || desk.work.labels !== "karaka";
  return html`${(Object.keys(CHOICE_NAMES) as Choice[]).filter(applies).map(
    (choice) =>
      html`<p class="field">
          <label for=${choice}>${CHOICE_NAMES[choice]}</label>
          <select id=${choice} @change=${(event: Event) => choose(desk, choice, event)}>
            ${options(Object.entries(CHOICES[choice]), desk.settings[choice])}
          </select>
        </p>`,
  )}
    <hr />
    ${filePicker("Load a dictionary…", (file) => desk.loadDictionary(file))}
    ${
      dictionary
        ? html`<button @click=${() => desk.removeDictionary()}>Remove ${dictionary.name}</button>`
        : html`<p class="hint">A text file with a headword, a tab and an entry on each row.</p>`
    }
    <hr />
    ${systemPickers(desk)}`;
}
