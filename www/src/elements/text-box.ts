/**
 * The box that holds the passage.
 *
 * A browser lays out every line of a text box, and for a book that stalls the page. So a long text is laid out
 * only while the box has the focus, and otherwise its opening is shown over the box. Of a longer one
 * still, the box has only the opening, and it can only be replaced.
 */
import { html, nothing, type TemplateResult } from "lit";
import { newWork } from "../work/work.ts";
import type { Desk } from "./desk.ts";

const LONG = 10_000;
const OPENING = 400;
const MOST_EDITABLE = 300_000;
/** A line is laid out anew at each keystroke in it. */
const LONGEST_EDITABLE_LINE = 20_000;

function isEditable(text: string): boolean {
  return (
    text.length <= MOST_EDITABLE && text.split("\n").every(({ length }) => length <= LONGEST_EDITABLE_LINE)
  );
}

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
  const takePaste = (box: HTMLTextAreaElement, value: string): void => {
    if (!desk.accepts(value)) return;
    if (value.length > LONG)
      box.closest(".reader")?.querySelector<HTMLElement>(".progress [role=status]")?.focus();
    desk.edit(newWork(value).text, false);
  };
  const takeLongPaste = (event: InputEvent): void => {
    const pasted = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
    if (isLocked || pasted.length <= LONG || !event.cancelable) return;
    if (event.inputType === "insertFromDrop") {
      // A drop goes where the pointer is, which the selection does not tell.
      if (!desk.accepts(pasted)) event.preventDefault();
      return;
    }
    event.preventDefault();
    const box = event.target as HTMLTextAreaElement;
    const value = box.value.slice(0, box.selectionStart) + pasted + box.value.slice(box.selectionEnd);
    takePaste(box, value);
  };
  const isLocked = !isEditable(text);
  const isLong = !isLocked && text.length > LONG;
  const replaceAll = (event: ClipboardEvent): void => {
    event.preventDefault();
    const pasted = event.clipboardData?.getData("text/plain");
    if (pasted) takePaste(event.target as HTMLTextAreaElement, pasted);
  };
  return html`<div class="box ${isLong ? "long" : ""}">
    <textarea
      id="passage"
      lang="sa"
      rows="4"
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      ?readonly=${isLocked}
      .value=${isLocked ? `${text.slice(0, OPENING)}…` : text}
      @paste=${isLocked ? replaceAll : nothing}
      @beforeinput=${takeLongPaste}
      @input=${onInput}
      @blur=${dropCaret}
    ></textarea>
    ${isLong ? html`<p class="opening" lang="sa" aria-hidden="true">${text.slice(0, OPENING)}</p>` : nothing}
  </div>
  ${isLocked ? lockedHint(desk) : nothing}`;
}

function lockedHint(desk: Desk): TemplateResult {
  return html`<p class="hint">
    The passage is too long to edit here, so the box shows only its start. A paste replaces all of it.
    <button @click=${() => desk.edit("", false)}>Empty the box</button>
  </p>`;
}
