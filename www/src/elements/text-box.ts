/**
 * The box that holds the passage.
 *
 * A browser lays out every line of a text box, and for a book that stalls the page. So a long text is laid out
 * only while the box has the focus, and otherwise its opening is shown over the box.
 */
import { html, nothing, type TemplateResult } from "lit";
import { newWork } from "../work/work.ts";
import type { Desk } from "./desk.ts";

const LONG = 10_000;
const OPENING = 400;

/** Chromium goes on measuring a caret that is left in the box, which in a long text slows every frame. */
function dropCaret({ target }: FocusEvent): void {
  const box = target as HTMLTextAreaElement;
  // It stays the active element when only the window has lost the focus.
  if ((box.getRootNode() as Document).activeElement !== box) getSelection()?.removeAllRanges();
}

export function textBox(desk: Desk): TemplateResult {
  const { text } = desk.work;
  const onInput = (event: InputEvent): void => {
    const box = event.target as HTMLTextAreaElement;
    const { value } = box;
    if (!desk.accepts(value)) {
      box.value = desk.work.text;
      return;
    }
    const isKeystroke = Math.abs(value.length - desk.work.text.length) <= 2;
    desk.edit(value, isKeystroke && event.inputType !== "insertFromPaste");
  };
  const takeLongPaste = (event: InputEvent): void => {
    const pasted = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
    if (pasted.length <= LONG || !event.cancelable) return;
    if (event.inputType === "insertFromDrop") {
      // A drop goes where the pointer is, which the selection does not tell.
      if (!desk.accepts(pasted)) event.preventDefault();
      return;
    }
    event.preventDefault();
    const box = event.target as HTMLTextAreaElement;
    const value = box.value.slice(0, box.selectionStart) + pasted + box.value.slice(box.selectionEnd);
    if (!desk.accepts(value)) return;
    box.closest(".reader")?.querySelector<HTMLElement>(".progress [role=status]")?.focus();
    desk.edit(newWork(value).text, false);
  };
  const isLong = text.length > LONG;
  return html`<div class="box ${isLong ? "long" : ""}">
    <textarea
      id="passage"
      lang="sa"
      rows="4"
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      .value=${text}
      @beforeinput=${takeLongPaste}
      @input=${onInput}
      @blur=${dropCaret}
    ></textarea>
    ${isLong ? html`<p class="opening" lang="sa" aria-hidden="true">${text.slice(0, OPENING)}</p>` : nothing}
  </div>`;
}
