/** Form controls that several parts share. */
import { html, nothing, type TemplateResult } from "lit";

export function options(
  names: Iterable<readonly [string, string]>,
  chosen: string,
  lang?: string,
): TemplateResult[] {
  return Array.from(
    names,
    ([value, name]) =>
      html`<option lang=${lang ?? nothing} value=${value} .selected=${value === chosen}>${name}</option>`,
  );
}

export function chosenValue(event: Event): string {
  return (event.target as HTMLSelectElement).value;
}

export function filePicker(label: string, open: (file: File) => void): TemplateResult {
  const onChange = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) open(file);
    // Otherwise picking the same file again would be no change.
    input.value = "";
  };
  return html`<label class="picker">${label}<input class="unseen" type="file" @change=${onChange} /></label>`;
}
