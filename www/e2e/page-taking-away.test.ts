// Copies, downloads, links and the printed page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "../fixtures/samples.ts";
import { OPENING, Student, testEachHand } from "./student.ts";

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

testEachHand("text, CoNLL-U, JSON and vocabulary are taken away", OPENING, async (student) => {
  await student.page.locator(".gloss:not(:empty)").first().waitFor();
  await student.unfold("Take away");
  await student.press("Copy the punctuated text");
  await student.page.getByText("text is copied").waitFor();
  assert.match(await clipboard(student.page), /^dhṛtarāṣṭra uvāca[.,]/);
  await student.press("Dismiss");
  assert.match(await student.takeAway("Download CoNLL-U"), /\tuvāca\tvac\tVERB\t.*Gloss=/);
  assert.equal((await student.analysis()).source, OPENING);
  const anki = await student.takeAway("Vocabulary for Anki");
  assert.match(anki, /^#separator:tab\n#html:false\n/);
  assert.match(anki, /\nvac\t[^\t]*speak[^\t]*\tverb\tuvāca\tdhṛtarāṣṭra uvāca\n/);
});

testEachHand("a tree is saved as SVG and as PNG", "arjuna uvāca |", async (student) => {
  const { page } = student;
  await student.press(page.getByTitle("Fold, compare or save this tree"));
  const svg = (await student.download("Save as SVG")).toString();
  const png = [...(await student.download("Save as PNG"))];
  const saved = await page.evaluate(
    async ({ svg, png }) => {
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      return {
        isSvg: parsed.documentElement instanceof SVGSVGElement,
        forms: [...parsed.querySelectorAll("text[lang]")].map((text) => text.textContent),
        scale: image.width / Number(parsed.documentElement.getAttribute("width")),
        hasInk: pen.getImageData(0, 0, image.width, image.height).data.some((level) => level < 64),
      };
    },
    { svg, png },
  );
  assert.deepEqual(saved, { isSvg: true, forms: ["arjunaḥ", "uvāca"], scale: 2, hasInk: true });
});

testEachHand("a shared link holds the passage, and opening it loses no work", OPENING, async (student) => {
  const { page, site } = student;
  await student.unfold("Take away");
  await student.press("Share a link");
  const link = await page.getByLabel("Link").inputValue();
  assert.equal(await clipboard(page), link);
  assert.ok(link.startsWith(`${site.url}#`));

  await student.paste("arjuna uvāca");
  await page.goto(site.emptyUrl);
  await page.goto(link);
  await student.word("māmakāḥ").waitFor();
  assert.equal(await page.locator("textarea").inputValue(), OPENING);
  await student.press("Undo");
  await student.word("arjunaḥ").waitFor();
});

test("an old link opens with its corrections, and a cut one says so", async (t) => {
  const { page, site } = await Student.arrive(t);
  const link = site.url + fixture("link-v1.txt").trim();
  await page.goto(link);
  await page.getByText("2 sentences, 6 words, 3 corrections.").waitFor();
  await page.goto(link.slice(0, -30));
  await page.getByText("This link is damaged or cut short").waitFor();
  assert.equal(await page.locator("[data-sentence]").count(), 2);
});

testEachHand("the handout has the passage and no controls", OPENING, async (student) => {
  const { page } = student;
  await page.evaluate(() => {
    window.print = () => document.body.setAttribute("data-printed", "");
  });
  await student.unfold("Take away");
  await student.press("Print a handout");
  await page.locator("[data-printed]").waitFor();
  await student.press(student.word("uvāca"));
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  for (const control of ["textarea", ".layers", ".card", "h1"])
    assert.ok(await page.locator(control).isHidden());
  for (const part of [".line", ".gloss", "svg", ".colophon"])
    assert.ok(await page.locator(part).first().isVisible());
  assert.equal(
    await page
      .locator(".line")
      .first()
      .evaluate((line) => getComputedStyle(line).color),
    "rgb(38, 33, 27)",
  );
});
