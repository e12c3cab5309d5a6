// A student at the page, with a mouse, with only a keyboard, or on a phone.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { type TestContext, test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import type { Doc } from "../src/engine/index.ts";
import { hostSite, type Site } from "./harness.ts";

export type Hand = "mouse" | "keyboard" | "touch";

/** Bhagavadgītā 1.1, on whose words any usable model agrees. */
export const OPENING = `dhṛtarāṣṭra uvāca |
dharmakṣetre kurukṣetre samavetā yuyutsavaḥ |
māmakāḥ pāṇḍavāś caiva kim akurvata saṃjaya || 1 ||`;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const MOST_KEYSTROKES = 200;

/** Runs a test once for each way of working the page, on a page that has read `text`. */
export function testEachHand(name: string, text: string, body: (student: Student) => Promise<void>): void {
  for (const hand of ["mouse", "keyboard", "touch"] as const) {
    test(`${name}, by ${hand}`, async (t) => {
      const student = await Student.arrive(t, hand);
      await student.page.goto(student.site.url);
      if (text) await student.paste(text);
      await body(student);
    });
  }
}

export class Student {
  readonly site: Site;
  readonly page: Page;
  readonly hand: Hand;
  readonly card: Locator;

  private constructor(site: Site, hand: Hand) {
    this.site = site;
    this.page = site.page;
    this.hand = hand;
    this.card = site.page.getByRole("region", { name: "Word" });
  }

  /** The student has a new tab, and has not opened the reader yet. */
  static async arrive(
    t: TestContext,
    hand: Hand = "mouse",
    options: BrowserContextOptions = {},
  ): Promise<Student> {
    const permissions = ["clipboard-read", "clipboard-write"];
    return new Student(
      await hostSite(t, { permissions, ...(hand === "touch" ? PHONE : {}), ...options }),
      hand,
    );
  }

  static async reading(t: TestContext, text: string, options: BrowserContextOptions = {}): Promise<Student> {
    const student = await Student.arrive(t, "mouse", options);
    await student.page.goto(student.site.url);
    await student.paste(text);
    return student;
  }

  /** Puts text in the box as a paste does, without waiting for it to be read. */
  async startPaste(text: string): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.locator("textarea").selectText();
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async paste(text: string): Promise<void> {
    await this.startPaste(text);
    await this.settled();
  }

  /** Waits until the reading is done and drawn. */
  async settled(): Promise<void> {
    await this.page.locator("[data-phase=done]").waitFor();
    await this.page.locator("[data-sentence]:empty").first().waitFor({ state: "detached" });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A word in the rows of split words. */
  word(form: string): Locator {
    return this.page.locator(".words .cell", { has: this.page.locator(`.form:text-is("${form}")`) }).first();
  }

  fact(name: string): Promise<string> {
    return this.card.locator(`[data-fact=${name}]`).innerText();
  }

  async press(target: Locator | string): Promise<void> {
    const control = typeof target === "string" ? this.button(target) : target;
    if (this.hand === "mouse") return control.click();
    if (this.hand === "touch") return control.tap();
    await this.reach(control);
    await this.page.keyboard.press("Enter");
  }

  /** Opens a menu or a part of the card, unless it is open. */
  async unfold(name: string): Promise<void> {
    const summary = this.page.locator(`summary:text-is("${name}")`);
    if ((await summary.locator("..").getAttribute("open")) === null) await this.press(summary);
  }

  async select(label: string, value: string): Promise<void> {
    const control = this.page.getByLabel(label, { exact: true });
    if (this.hand !== "keyboard") return void (await control.selectOption(value));
    await this.reach(control);
    const steps = await control.evaluate(
      (select: HTMLSelectElement, value) =>
        [...select.options].findIndex((option) => option.value === value) - select.selectedIndex,
      value,
    );
    for (let step = 0; step < Math.abs(steps); step++) {
      await this.page.keyboard.press(steps > 0 ? "ArrowDown" : "ArrowUp");
    }
  }

  async type(label: string, text: string): Promise<void> {
    const control = this.page.getByLabel(label, { exact: true });
    if (this.hand === "keyboard") await this.reach(control);
    await control.fill(text);
  }

  async pickFile(label: string, name: string, contents: string | Buffer): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press(this.hand === "keyboard" ? this.page.getByLabel(label) : this.page.getByText(label));
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  }

  async download(button: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    return readFile(await (await download).path());
  }

  async takeAway(button: string): Promise<string> {
    await this.unfold("Take away");
    return (await this.download(button)).toString();
  }

  async analysis(): Promise<Doc> {
    return JSON.parse(await this.takeAway("Download JSON"));
  }

  /** Moves the focus with Tab, and along a row of words with the arrows, so it fails on what keys cannot reach. */
  private async reach(target: Locator): Promise<void> {
    for (let stroke = 0; stroke < MOST_KEYSTROKES; stroke++) {
      const key = await target.evaluate((goal) => {
        const here = document.activeElement ?? document.body;
        if (here === goal) return null;
        const ahead = here.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_FOLLOWING;
        const inRow = [here, goal].every((each) => each.matches("[data-word]"));
        if (inRow && here.closest("[data-words]")?.contains(goal)) return ahead ? "ArrowRight" : "ArrowLeft";
        return ahead ? "Tab" : "Shift+Tab";
      });
      if (!key) return;
      await this.page.keyboard.press(key);
    }
    assert.fail(`the keyboard cannot reach ${target}`);
  }
}
