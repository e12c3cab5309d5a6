// A student at the page, with a mouse, with only a keyboard, or on a phone.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, type TestContext, test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { fixture } from "../fixtures/samples.ts";
import type { Doc, Pin } from "../src/engine/index.ts";
import type { Point } from "../src/layout/diagram.ts";
import { hostSite, type Site } from "./harness.ts";

export type Hand = "mouse" | "keyboard" | "touch";

/** Bhagavadgītā 1.1, on whose words any usable model agrees. */
export const OPENING = `dhṛtarāṣṭra uvāca |
dharmakṣetre kurukṣetre samavetā yuyutsavaḥ |
māmakāḥ pāṇḍavāś caiva kim akurvata saṃjaya || 1 ||`;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const MOST_KEYSTROKES = 200;

const HANDS = ["mouse", "keyboard", "touch"] as const;

type Body = (student: Student) => Promise<void>;

/** Runs a test once for each way of working the page, on a page that has read `text`. */
export function testEachHand(name: string, text: string, body: Body): void {
  for (const hand of HANDS)
    test(`${name}, by ${hand}`, async (t) => body(await Student.reading(t, text, hand)));
}

/** The same in a new tab that has not opened the reader, for a test that tampers with the host or the browser. */
export function testEachNewcomer(name: string, body: Body): void {
  for (const hand of HANDS) test(`${name}, by ${hand}`, async (t) => body(await Student.arrive(t, hand)));
}

/** Starting the engine takes longer than most tests, so a file's tests share a laptop's tab and a phone's. */
const sharedTabs: Partial<Record<"laptop" | "phone", Site>> = {};
const closers: (() => Promise<void>)[] = [];
after(() => Promise.all(closers.map((close) => close())));

/** Forgets all that the last test did, but keeps the page's engine. */
function startAfresh(): void {
  localStorage.clear();
  sessionStorage.clear();
  document.querySelector("anvaya-reader").replaceWith(document.createElement("anvaya-reader"));
  scrollTo(0, 0);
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
    t: Pick<TestContext, "after">,
    hand: Hand = "mouse",
    options: BrowserContextOptions = {},
  ): Promise<Student> {
    const permissions = ["clipboard-read", "clipboard-write"];
    return new Student(
      await hostSite(t, { permissions, ...(hand === "touch" ? PHONE : {}), ...options }),
      hand,
    );
  }

  /** The student has a reader with nothing kept from before, which has read `text` unless that is empty. */
  static async reading(t: TestContext, text: string, hand: Hand = "mouse"): Promise<Student> {
    const device = hand === "touch" ? "phone" : "laptop";
    sharedTabs[device] ??= (await Student.arrive({ after: (close) => closers.push(close) }, hand)).site;
    const student = new Student(sharedTabs[device], hand);
    const { page, url, problems } = student.site;
    t.after(() => assert.deepEqual(problems.splice(0), []));
    if (page.url() !== url) await page.goto(url);
    await page.emulateMedia({ media: "screen", colorScheme: "light" });
    await page.evaluate(startAfresh);
    if (text) await student.paste(text);
    return student;
  }

  /** Stalls any reading once it has its first sentences, until the function that it gives is called. */
  async holdEngine(): Promise<() => Promise<void>> {
    const release = await this.page.evaluateHandle(() => {
      const { postMessage } = Worker.prototype;
      const { reading } = document.querySelector("anvaya-reader").desk;
      const held = [];
      Worker.prototype.postMessage = function (call) {
        const stalls = call.method === "advance" && reading.progress > 0;
        // The engine takes it for a fault if a reading is advanced after its release, so the two keep their order.
        if (stalls || (call.method === "release" && held.length > 0))
          held.push(() => postMessage.call(this, call));
        else postMessage.call(this, call);
      };
      return () => {
        Worker.prototype.postMessage = postMessage;
        for (const post of held) post();
      };
    });
    return () => release.evaluate((release) => release());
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

  /** Waits until the reading is done and drawn, with its meanings and in its fonts, so that nothing more moves. */
  async settled(): Promise<void> {
    await this.page.waitForFunction(() => {
      // Fonts are asked for when the text is laid out.
      document.body.getBoundingClientRect();
      const isDrawn =
        document.querySelector("[data-phase=done]") && !document.querySelector("[data-pending]");
      return isDrawn && document.fonts.status === "loaded";
    });
  }

  /** Whether a tree starts folded depends on where the detector ends its sentence. */
  async openAllClauses(): Promise<void> {
    const folded = this.page.locator(".fold[aria-expanded=false]");
    while ((await folded.count()) > 0) await folded.first().dispatchEvent("click");
  }

  button(name: string | RegExp): Locator {
    return this.page.locator("main").getByRole("button", { name, exact: true });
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

  /** Puts the caret in a field. */
  async enter(field: Locator): Promise<void> {
    await (this.hand === "keyboard" ? this.reach(field) : this.press(field));
  }

  /** Goes about a screen down the page, and lets it be drawn. */
  async scroll(): Promise<void> {
    const { page } = this;
    if (this.hand === "mouse") await page.mouse.wheel(0, 600);
    else if (this.hand === "keyboard") await page.keyboard.press("PageDown");
    else await this.swipe({ x: 180, y: 700 }, { x: 180, y: 100 });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Drags with the mouse or a finger. */
  async drag(from: Locator, to: Locator): Promise<void> {
    if (this.hand === "mouse") return from.dragTo(to);
    const middle = async (target: Locator): Promise<Point> => {
      const { x, y, width, height } = await target.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    await this.swipe(await middle(from), await middle(to));
  }

  private async swipe(from: Point, to: Point): Promise<void> {
    const screen = await this.page.context().newCDPSession(this.page);
    const touch = (type: string, ...touchPoints: Point[]) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", from);
    await touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
    await touch("touchMove", to);
    await touch("touchEnd");
    await screen.detach();
  }

  /** Opens a saved reading, so that a test can fix what it would otherwise take on trust from the models. */
  async open(text: string, corrections: Pin[]): Promise<void> {
    const saved = { ...JSON.parse(fixture("reading-v1.json")), text, corrections };
    await this.pickFile("Open a file…", "reading.json", JSON.stringify(saved));
    await this.page.getByText(new RegExp(`, ${corrections.length} corrections?\\.`)).waitFor();
    await this.settled();
  }

  /** Opens the corrections of a word. */
  async correct(form: string): Promise<void> {
    if (await this.card.isVisible()) await this.press("Close");
    await this.press(this.word(form));
    await this.unfold("Correct this word");
  }

  /** Presses what makes a correction, and waits until it is made. */
  async corrected(button: Locator | string): Promise<void> {
    await this.press(button);
    await this.card.getByText("Corrected.").waitFor();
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
    // Finding the target takes longer than a keystroke, so it is found again only if it is redrawn.
    let found = await target.elementHandle();
    for (let stroke = 0; stroke < MOST_KEYSTROKES; stroke++) {
      const key = await found.evaluate((goal) => {
        if (!goal.isConnected) return "gone";
        const here = document.activeElement ?? document.body;
        if (here === goal) return null;
        const ahead = here.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_FOLLOWING;
        const inRow = [here, goal].every((each) => each.matches("[data-word]"));
        if (inRow && here.closest("[data-words]")?.contains(goal)) return ahead ? "ArrowRight" : "ArrowLeft";
        return ahead ? "Tab" : "Shift+Tab";
      });
      if (!key) return;
      if (key === "gone") found = await target.elementHandle();
      else await this.page.keyboard.press(key);
    }
    assert.fail(`the keyboard cannot reach ${target}`);
  }
}
