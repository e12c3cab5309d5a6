/** embed.js. It only listens: the card, the engine and the models are fetched at the first click on a word. */
import type { Card, Edition } from "./card.ts";
import { announce } from "./events.ts";
import { blockOf, type Place } from "./passage.ts";
import { isTaken, placeAt, selectedPlace } from "./pointing.ts";

/** The bundler fills this in: the address of the module that has the card. */
declare const ELEMENTS: string;

const NEVER_TEXT = "rt, rp, noscript";

/** A module runs once however many tags name it, so it serves them all. */
function ourTags(): HTMLScriptElement[] {
  const named = [...document.scripts].filter(({ src }) => src === import.meta.url);
  // After a redirect, as from a package host, the address is no longer the tag's.
  const redirected = 'script[type=module][src$="embed.js"][data-selector]';
  return named.length > 0 ? named : [...document.querySelectorAll<HTMLScriptElement>(redirected)];
}

const editions: Edition[] = ourTags().flatMap(({ dataset: { selector, ignore, conllu } }) => {
  const edition = {
    selector: selector || ":lang(sa)",
    ignore: ignore ? `${NEVER_TEXT}, ${ignore}` : NEVER_TEXT,
    conllu,
  };
  try {
    document.documentElement.matches(`${edition.selector}, ${edition.ignore}`);
    return [edition];
  } catch {
    console.error(
      `anvaya: data-selector (“${selector}”) and data-ignore (“${ignore ?? ""}”) must be CSS selectors`,
    );
    return [];
  }
});

let card: Card | undefined;
let failures = 0;
let notice: HTMLElement | undefined;
/** Counts the reader's choices, so that one which was waiting for the card can be overtaken. */
let choices = 0;

async function choose(place: Place | undefined, byKeyboard: boolean): Promise<void> {
  const choice = ++choices;
  notice?.remove();
  const edition = place && editions.find((each) => blockOf(place.node, each));
  const block = edition && blockOf(place.node, edition);
  if (!block) return card?.remove();
  try {
    // A browser remembers that an address failed, so each new try needs another.
    const elements: typeof import("./elements.ts") = await import(
      ELEMENTS + (failures ? `?${failures}` : "")
    );
    card ??= new elements.Card();
  } catch {
    failures += 1;
    return showFailure(block);
  }
  if (choice === choices) await card.open({ edition, block, place, byKeyboard });
}

function showFailure(block: Element): void {
  const error = new Error(
    "The reader could not be downloaded. Check the connection and click the word again.",
  );
  notice ??= document.createElement("anvaya-notice");
  notice.setAttribute("role", "alert");
  notice.style.cssText =
    "all: initial; position: fixed; z-index: 2147483647; inset: auto 0 0; padding: 1em; background: #26211b; color: #fff";
  notice.textContent = error.message;
  document.documentElement.append(notice);
  announce(block, "anvaya-error", { error });
}

const inCard = (event: Event): boolean => card !== undefined && event.composedPath().includes(card);

// On the window, so that the page's own listeners have had their say.
addEventListener("click", (event) => {
  const isSelecting = event.detail > 1 || getSelection()?.isCollapsed === false;
  if (inCard(event) || isTaken(event) || isSelecting) return;
  void choose(placeAt(event.clientX, event.clientY), false);
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") void choose(undefined, true);
  else if (event.key === "Enter" && !inCard(event) && !isTaken(event)) void choose(selectedPlace(), true);
});
