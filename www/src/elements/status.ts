/** Progress, and whatever the student should be told. */
import { html, nothing, type TemplateResult } from "lit";
import { systemsOf } from "../work/work.ts";
import type { Desk } from "./desk.ts";
import { hasCode } from "./reading.ts";

const MEGABYTE = 1e6;

export function status(desk: Desk): TemplateResult {
  const { reading } = desk;
  const notices = [
    ...(reading.outline?.notices.map(({ message }) => message) ?? []),
    reading.glossesFailed && "The meanings could not be downloaded. Reload the page to try again.",
    desk.storageFailed &&
      "This browser's storage is full or denied, so your work will not survive a reload. To keep it, choose Take away, then Save this reading.",
  ];
  return html`<div class="status" data-phase=${reading.phase} ?data-pending=${reading.glossesAwaited > 0}>
    <div class="progress">
      <p role="status" tabindex="-1">${activity(desk)}</p>
      ${meter(desk)}
    </div>
    <div role="alert">${failure(desk)}</div>
    <div aria-live="polite">
      ${notices.map((text) => (text ? html`<p class="notice">${text}</p>` : nothing))} ${otherTab(desk)}
    </div>
  </div>`;
}

function otherTab(desk: Desk): TemplateResult | typeof nothing {
  if (desk.keptElsewhere === undefined) return nothing;
  return html`<p class="notice">
    Another tab has different work. Each tab keeps its own until it is closed; after that, only the one that was
    changed last is kept. <button @click=${() => desk.openKeptElsewhere()}>Open that work here</button>
  </p>`;
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function activity({ reading, work }: Desk): string {
  if (reading.download) {
    const size = Math.ceil(reading.download.total / MEGABYTE);
    return `Downloading the reader (${size} MB). Your text stays on this device.`;
  }
  const sentences = counted(reading.sentences.length, "sentence");
  switch (reading.phase) {
    case "idle":
      return "Nothing to read yet: the box is empty.";
    case "reading":
      return reading.progress === 0 && Object.keys(systemsOf(work)).length > 0
        ? "Reading, after downloading any model that is new to this browser…"
        : "Reading…";
    case "stopped":
      return `Stopped after ${sentences}.`;
    case "failed":
      return "";
    case "done": {
      const words = reading.sentences.reduce((sum, sentence) => sum + sentence.words.length, 0);
      const corrections = work.pins.length > 0 ? `, ${counted(work.pins.length, "correction")}` : "";
      return `${sentences}, ${counted(words, "word")}${corrections}.`;
    }
  }
}

function meter(desk: Desk): TemplateResult | typeof nothing {
  const { download, phase, progress } = desk.reading;
  if (download)
    return html`<progress aria-label="Download" max=${download.total} value=${download.loaded}></progress>`;
  if (phase === "stopped") return html`<button @click=${() => desk.readAgain()}>Read it all</button>`;
  if (phase !== "reading") return nothing;
  return html`<progress aria-label="Reading" value=${progress || nothing}></progress>
    <button @click=${() => desk.reading.stop()}>Cancel</button>`;
}

function failure(desk: Desk): TemplateResult | typeof nothing {
  const { error } = desk.reading;
  if (!error) return nothing;
  let remedy: TemplateResult | typeof nothing =
    html`<button @click=${() => desk.readAgain()}>Try again</button>`;
  if (hasCode(error, "empty", "no-sanskrit", "input", "unsupported")) remedy = nothing;
  if (hasCode(error, "pin")) {
    remedy = html`<button @click=${() => desk.change({ ...desk.work, pins: [] })}>Read without corrections</button>`;
  }
  if (hasCode(error, "download", "pack", "input") && Object.keys(systemsOf(desk.work)).length > 0) {
    const useDefaults = (): Promise<void> =>
      desk.useSystems({ labels: undefined, parser: undefined, detector: undefined });
    remedy = html`${remedy} <button @click=${useDefaults}>Read with the default models</button>`;
  }
  return html`<p class="notice error"><span class="sentence-case">${error.message}</span> ${remedy}</p>`;
}

/** The outcome of an action stays in view wherever the page is scrolled to, until it is dismissed. */
export function message(desk: Desk): TemplateResult {
  const { message: shown } = desk;
  const link = shown?.link ? html`<input readonly aria-label="Link" .value=${shown.link} />` : nothing;
  const toast = shown
    ? html`<div class="toast ${shown.isError ? "error" : ""}">
        <p>${shown.text}</p>
        ${link} ${shown.canUndo ? html`<button @click=${() => desk.undo()}>Move it back</button>` : nothing}
        <button @click=${() => desk.say(undefined)}>Dismiss</button>
      </div>`
    : nothing;
  return html`<div role="alert">${toast}</div>`;
}
