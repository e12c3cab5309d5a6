import { card } from "./card.ts";
import { controls } from "./controls.ts";
import { passage } from "./passage.ts";
import { print } from "./print.ts";
import { theme } from "./theme.ts";

export const STYLES = [theme, controls, passage, card, print];
