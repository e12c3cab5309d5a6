// What can go wrong in a browser gets a message, and loses nothing that was typed or corrected.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "../fixtures/samples.ts";
import { CHAPTER } from "./harness.ts";
import { OPENING, Student, testEachHand } from "./student.ts";

const SAVED = fixture("reading-v1.json");

/** Fills web storage to its last character, and has IndexedDB refuse as a full one does. Gives the way back. */
function fillStorage() {
  for (const storage of [localStorage, sessionStorage]) {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        storage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  }
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
  return () => {
    localStorage.clear();
    sessionStorage.clear();
    IDBObjectStore.prototype.put = put;
  };
}

function denyStorage() {
  for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  }
}

async function workWithoutStorage(student) {
  const { page } = student;
  await student.paste(OPENING);
  await page.getByText("will not survive a reload").waitFor();
  await student.unfold("Settings");
  await student.pickFile("Load a dictionary…", "mine.tsv", "māmaka\tmy own");
  await page.getByText("only until you leave the page").waitFor();
  await student.press("Dismiss");
  await student.correct("māmakāḥ");
  await student.corrected("Full stop");
  assert.equal(await student.card.getByLabel("Dictionary entries").innerText(), "my own");
  await student.press("Close");
  const { text, corrections } = JSON.parse(await student.takeAway("Save this reading"));
  assert.deepEqual([text, corrections.length], [OPENING, 1]);
}

testEachHand("if storage is full, the page says so and keeps working", "", async (student) => {
  const empty = await student.page.evaluateHandle(fillStorage);
  await workWithoutStorage(student).finally(() => empty.evaluate((empty) => empty()));
});

test("if storage is denied, the page says so and keeps working", async (t) => {
  const student = await Student.arrive(t);
  await student.page.addInitScript(denyStorage);
  await student.page.goto(student.site.url);
  await workWithoutStorage(student);
});

test("two tabs each keep their own work, and say that the other's differs", async (t) => {
  const student = await Student.arrive(t);
  const { page, url } = student.site;
  const other = await page.context().newPage();
  await Promise.all([page.goto(url), other.goto(url)]);
  await student.paste(OPENING);
  await student.correct("māmakāḥ");
  await student.corrected("Full stop");
  await other.locator("textarea").fill("arjuna uvāca");
  await page.getByText("Another tab has different work").waitFor();

  await page.reload();
  await page.getByText("1 correction").waitFor();
  assert.equal(await page.locator("textarea").inputValue(), OPENING);
  await student.press("Open that work here");
  await student.word("arjunaḥ").waitFor();
  await student.press("Undo");
  await page.getByText("1 correction").waitFor();
  await other.getByText("Another tab has different work").waitFor();
  assert.equal(await other.locator("textarea").inputValue(), "arjuna uvāca");
});

test("of two tabs that save at once, each still has its own work after a reload", async (t) => {
  const { page, url } = (await Student.arrive(t)).site;
  const tabs = [page, await page.context().newPage()];
  const texts = ["arjuna uvāca", "saṃjaya uvāca"];
  const inEach = (act) => Promise.all(tabs.map((tab, at) => act(tab, texts[at])));
  await inEach((tab) => tab.goto(url));
  await inEach((tab, text) => tab.locator("textarea").fill(text));
  await inEach((tab) => tab.reload());
  assert.deepEqual(await inEach((tab) => tab.locator("textarea").inputValue()), texts);
  // The one whose work a new tab would not open is told so.
  await Promise.any(tabs.map((tab) => tab.getByText("Another tab has different work").waitFor()));
});

/** The page has the saved reading, with its corrections, now and after a reload. */
async function assertNothingLost(student, message) {
  for (const reloads of [false, true]) {
    if (reloads) await student.page.reload();
    assert.match(await student.page.locator(".status .error").innerText(), message);
    assert.deepEqual(JSON.parse(await student.takeAway("Save this reading")), JSON.parse(SAVED));
  }
}

test("a download that is cut off gets a message, loses nothing, and can be tried again", async (t) => {
  const student = await Student.arrive(t);
  const { page, url, faults } = student.site;
  faults.set("lexicon.pack", (response) =>
    response.writeHead(200, { "Content-Length": 1000 }).write("x", () => response.destroy()),
  );
  await page.goto(url);
  await student.pickFile("Open a file…", "mine.json", SAVED);
  await assertNothingLost(student, /lexicon\.pack (was cut off|could not be downloaded)/i);
  faults.clear();
  await student.press("Try again");
  await page.getByText("3 corrections.").waitFor();
});

test("a browser without wasm SIMD gets a message, and loses nothing", async (t) => {
  const student = await Student.arrive(t);
  await student.page.addInitScript(() => {
    WebAssembly.validate = (bytes) => !bytes.includes(0xfd);
  });
  await student.page.goto(student.site.url);
  await student.pickFile("Open a file…", "mine.json", SAVED);
  await assertNothingLost(student, /lacks WebAssembly SIMD/);
});

test("a worker that is killed mid-reading gets a message, and loses no text or correction", async (t) => {
  const student = await Student.arrive(t);
  const { page, url } = student.site;
  await page.goto(url);
  await student.paste(OPENING);
  await student.correct("māmakāḥ");
  await student.corrected("Full stop");
  const release = await student.holdEngine();
  const longer = `${OPENING}\n${CHAPTER.repeat(8)}`;
  await student.startPaste(longer);
  await page.locator("progress[value]").waitFor();
  // The worker may be gone before it can answer.
  await page
    .workers()[0]
    .evaluate(() => close())
    .catch(() => {});
  assert.match(await page.locator(".status .error").innerText(), /engine stopped/);
  assert.equal(await page.locator("textarea").inputValue(), longer);
  await release();
  await student.press("Try again");
  await page.getByText("1 correction").waitFor();
  assert.match(await page.locator(".line").nth(2).innerText(), /māmakāḥ\./);
});
