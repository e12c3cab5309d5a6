/** Where the passage goes in. */
import { html, nothing, type TemplateResult } from "lit";
import type { Scheme } from "../engine/index.ts";
import { SCHEME_NAMES } from "../sanskrit/script.ts";
import { newWork } from "../work/work.ts";
import { chosenValue, filePicker, options } from "./controls.ts";
import type { Desk } from "./desk.ts";
import { EXAMPLES } from "./examples.ts";

export function source(desk: Desk): TemplateResult {
  const onInput = (event: InputEvent): void => {
    const { value } = event.target as HTMLTextAreaElement;
    const isKeystroke = Math.abs(value.length - desk.work.text.length) <= 2;
    desk.edit(value, isKeystroke && event.inputType !== "insertFromPaste");
  };
  return html`<div class="source">
    <label for="passage">Paste a Sanskrit passage, in any script or spelling</label>
    <textarea
      id="passage"
      lang="sa"
      rows="4"
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      .value=${desk.work.text}
      @input=${onInput}
    ></textarea>
    <div class="beneath">
      <p class="examples">
        <span>Or try</span>
        ${EXAMPLES.map(({ name, text }) => html`<button @click=${() => desk.change(newWork(text))}>${name}</button>`)}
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
