/** The ways to take a reading out of the page. */
import { html, type TemplateResult } from "lit";
import type { Script } from "../sanskrit/script.ts";
import { vocabulary } from "../takeaway/anki.ts";
import { download } from "../takeaway/download.ts";
import { toFragment } from "../work/link.ts";
import { writeSaved } from "../work/saved.ts";
import type { Desk } from "./desk.ts";

type Action = (desk: Desk, script: Script) => void | Promise<void>;

/** These need the whole analysis. */
const OF_THE_ANALYSIS: Record<string, Action> = {
  "Copy the punctuated text": async (desk, script) => {
    await navigator.clipboard.writeText(await desk.reading.export(desk.work, { format: "text", script }));
    desk.say({ text: "The punctuated text is copied." });
  },
  "Print a handout": () => print(),
  "Vocabulary for Anki": ({ reading: { outline, sentences } }, script) => {
    if (outline) download("vocabulary.txt", vocabulary(outline, sentences, script));
  },
  "Download CoNLL-U": async ({ reading, work }) =>
    download("reading.conllu", await reading.export(work, { format: "conllu" })),
  "Download JSON": async ({ reading, work }) =>
    download("analysis.json", await reading.export(work, { format: "json" })),
};

const OF_THE_WORK: Record<string, Action> = {
  "Save this reading": ({ work }) => download("reading.anvaya.json", writeSaved(work)),
  "Share a link": async (desk) => {
    const link = new URL(await toFragment(desk.work), location.href).href;
    const holds = "It holds the passage and your corrections.";
    try {
      await navigator.clipboard.writeText(link);
      desk.say({ text: `The link is copied. ${holds}`, link });
    } catch {
      desk.say({ text: `Copy this link. ${holds}`, link });
    }
  },
};

export function takeAway(desk: Desk, script: Script): TemplateResult {
  const buttons = (actions: Record<string, Action>, enabled: boolean): TemplateResult[] =>
    Object.entries(actions).map(([name, action]) => {
      const act = async (event: Event): Promise<void> => {
        const menu = (event.target as Element).closest("details");
        menu?.removeAttribute("open");
        menu?.querySelector("summary")?.focus();
        try {
          await action(desk, script);
        } catch (error) {
          desk.say({ text: `“${name}” failed: ${(error as Error).message}`, isError: true });
        }
      };
      return html`<button ?disabled=${!enabled} @click=${act}>${name}</button>`;
    });
  return html`${buttons(OF_THE_ANALYSIS, desk.reading.phase === "done")}
    <hr />
    ${buttons(OF_THE_WORK, desk.work.text !== "")}`;
}
