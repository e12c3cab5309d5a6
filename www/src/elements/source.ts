/** Where the passage goes in. */
import { html, nothing, type TemplateResult } from "lit";
import type { Scheme } from "../engine/index.ts";
import { SCHEME_NAMES } from "../sanskrit/script.ts";
import { newWork } from "../work/work.ts";
import { chosenValue, filePicker, options } from "./controls.ts";
import type { Desk } from "./desk.ts";
import { EXAMPLES } from "./examples.ts";
import { textBox } from "./text-box.ts";

export function source(desk: Desk): TemplateResult {
  return html`<div class="source">
    <label for="passage">Paste a Sanskrit passage, in any script or spelling</label>
    ${textBox(desk)}
    <div class="beneath">
      <p class="examples">
        <span>Or try</span>
        ${EXAMPLES.map(({ name, text }) => html`<button @click=${() => desk.change(newWork(text, desk.work))}>${name}</button>`)}
        ${filePicker("Open a file…", (file) => desk.openFile(file))}
      </p>
      ${desk.work.text.trim() ? schemePicker(desk) : nothing}
    </div>
  </div>`;
}

function schemePicker(desk: Desk): TemplateResult {
  const { scheme } = desk.work;
  const found = scheme ? [] : (desk.reading.outline?.schemes ?? []);
  const detected =
    found.length > 0 ? `${found.map((each) => SCHEME_NAMES[each]).join(", ")} (detected)` : "Detect";
  const onChange = (event: Event): void =>
    desk.change({ ...desk.work, scheme: (chosenValue(event) || null) as Scheme | null });
  return html`<p class="field">
    <label for="scheme">Read as</label>
    <select id="scheme" @change=${onChange}>
      ${options([["", detected], ...Object.entries(SCHEME_NAMES)], scheme ?? "")}
    </select>
  </p>`;
}
