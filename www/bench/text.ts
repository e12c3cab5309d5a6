import { readFile } from "node:fs/promises";

export const CHAPTER = await readFile(new URL("gita-12.txt", import.meta.url), "utf8");
export const VERSES: string[] = CHAPTER.match(/[^|]+\|[^|]+\|\| \d+ \|\|/g) ?? [];
