/** How a student likes the page. */
import { SCRIPTS } from "../sanskrit/script.ts";

export const LAYERS = {
  words: "Split words",
  grammar: "Grammar",
  meanings: "Meanings",
  prose: "Prose order",
  tree: "Tree",
  scansion: "Scansion",
} as const;

const scriptNames = Object.entries(SCRIPTS).map(([script, { name }]) => [script, name]);

/** Each choice, and the names of its options. */
export const CHOICES = {
  script: { pasted: "Script as pasted", ...Object.fromEntries(scriptNames) } as Record<
    "pasted" | keyof typeof SCRIPTS,
    string
  >,
  terms: { english: "English (accusative)", sanskrit: "Sanskrit (dvitīyā)" },
  shape: { arcs: "Arcs over the words", topDown: "Top-down" },
  labels: { plain: "Plain English (object)", ud: "Universal Dependencies (obj)" },
} as const;

export type Layer = keyof typeof LAYERS;
export type Choice = keyof typeof CHOICES;
export type Settings = Record<Layer, boolean> & { [C in Choice]: keyof (typeof CHOICES)[C] };

export const DEFAULT_SETTINGS: Settings = {
  words: true,
  grammar: true,
  meanings: true,
  prose: true,
  tree: true,
  scansion: false,
  script: "pasted",
  terms: "english",
  shape: "arcs",
  labels: "plain",
};

export function writeSettings(settings: Settings): string {
  return JSON.stringify({ version: 1, ...settings });
}

/** A setting that this release does not know falls back to its default. */
export function readSettings(json: string): Settings {
  const known = Object.entries(JSON.parse(json)).filter(([name, value]) =>
    Object.hasOwn(CHOICES, name)
      ? Object.hasOwn(CHOICES[name as Choice], String(value))
      : Object.hasOwn(LAYERS, name) && typeof value === "boolean",
  );
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(known) };
}
