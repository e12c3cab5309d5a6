// The engine's interface, as a page uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHAPTER, loadEngine, openEngine, VERSE } from "./harness.ts";

test("loading reports its progress, and leaves the glosses for later", async (t) => {
  const { page, requests } = await openEngine(t);
  const steps = await page.evaluate(async (text) => {
    const steps = [];
    globalThis.reader = await anvaya.createReader({ onProgress: (step) => steps.push(step) });
    await reader.read(text);
    return steps;
  }, VERSE);
  assert.equal(steps[0].loaded, 0);
  assert.equal(steps.at(-1).loaded, steps.at(-1).total);
  assert.ok(steps.length > 2 && steps.slice(1).every((step, before) => step.loaded > steps[before].loaded));

  const glossRequests = () => requests.filter((request) => request.url.includes("glosses")).length;
  assert.equal(glossRequests(), 0);
  const words = [
    { lemma: "rājan", upos: "NOUN" },
    { lemma: "ṅṅṅ", upos: "NOUN" },
  ];
  const [[king, nothing]] = await page.evaluate(
    (words) => Promise.all([reader.glosses(words), reader.glosses(words)]),
    words,
  );
  assert.match(king, /king/);
  assert.equal(nothing, null);
  assert.equal(glossRequests(), 1);
});

test("an export that is cancelled while the glosses download leaves the engine running", async (t) => {
  const { page } = await loadEngine(t);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const { fetch } = globalThis;
    const released = new Promise((resolve) => Object.assign(globalThis, { letFetch: resolve }));
    globalThis.isFetching = new Promise((resolve) => {
      globalThis.fetch = (...request) => {
        resolve(true);
        return released.then(() => fetch(...request));
      };
    });
  });
  await page.evaluate((text) => {
    globalThis.controller = new AbortController();
    globalThis.outcome = reader.export(text, { format: "conllu", signal: controller.signal }).catch(String);
  }, VERSE);
  await worker.evaluate(() => isFetching);
  await page.evaluate(() => controller.abort("cancelled"));
  assert.equal(await page.evaluate(() => outcome), "cancelled");
  // Calls are taken in order, so by this one's answer the export has been released.
  await page.evaluate(() => reader.parsers("ud"));
  await worker.evaluate(() => letFetch());
  assert.match(await page.evaluate((text) => reader.export(text, { format: "conllu" }), VERSE), /Gloss=/);
  assert.deepEqual(page.workers(), [worker]);
});

test("a loaded reader", async (t) => {
  const { page } = await loadEngine(t);

  await t.test("streams the outline, then batches that add up to the whole reading", async () => {
    const { parts, whole } = await page.evaluate(async (text) => {
      const parts = [];
      const streaming = (async () => {
        for await (const part of reader.stream(text)) parts.push(part);
      })();
      const [whole] = await Promise.all([reader.read(text), streaming]);
      return { parts, whole };
    }, CHAPTER);
    const [outline, ...batches] = parts;
    assert.deepEqual(outline, { kind: "outline", doc: { ...whole, sentences: [], notices: [] } });
    assert.deepEqual(batches.at(-1).notices, whole.notices);
    assert.ok(batches.length > 1);
    assert.deepEqual(
      batches.flatMap((batch) => batch.sentences),
      whole.sentences,
    );
  });

  await t.test("gives a long text's outline as it grows, always ahead of the sentences", async () => {
    const notes = "These are the notes of the editor, who has much to say.\n".repeat(700);
    const text = `${CHAPTER}\n${notes}\n`.repeat(3);
    const { sizes, ahead, whole, exported } = await page.evaluate(async (text) => {
      const sizes = [];
      let ahead = true;
      for await (const part of reader.stream(text)) {
        if (part.kind === "outline") sizes.push(part.doc.lines.length);
        else ahead &&= part.sentences.at(-1).words.at(-1).line < sizes.at(-1);
      }
      const exported = JSON.parse(await reader.export(text, { format: "json" }));
      return { sizes, ahead, whole: await reader.read(text), exported };
    }, text);
    assert.ok(ahead);
    assert.deepEqual(sizes, [(whole.lines.length / 3) * 2, whole.lines.length]);
    const forms = ({ sentences }) => sentences.map(({ words }) => words.map((word) => word.analysis.form));
    assert.deepEqual(forms(whole), forms(exported));
    assert.equal(whole.asides.length, exported.asides.length);
  });

  await t.test("takes pins in UTF-16 units, and exports what was pinned", async () => {
    const text = "📖 Reading for the first week\nकृष्णः पुनः गृहं गच्छति ॥";
    const start = text.indexOf("पुनः");
    const pins = [{ kind: "stop", span: { start, end: start + "पुनः".length }, punctuation: "comma" }];
    const { doc, pinned, unpinned } = await page.evaluate(
      async ([text, pins]) => ({
        doc: await reader.read(text, { pins }),
        unpinned: await reader.export(text, { format: "text", pins: [{ ...pins[0], punctuation: null }] }),
        pinned: await reader.export(text, { format: "text", pins }),
      }),
      [text, pins],
    );
    const word = doc.sentences
      .flatMap((sentence) => sentence.words)
      .find((word) => word.span.start === start);
    assert.deepEqual([word.span, word.punctuation], [pins[0].span, "comma"]);
    assert.match(pinned, /punaḥ,/);
    assert.doesNotMatch(unpinned, /punaḥ,/);
  });

  await t.test("passes on a notice that only reading brings to light", async () => {
    const notices = await page.evaluate(async (text) => {
      const words = (await reader.read(text)).sentences.flatMap((sentence) => sentence.words);
      const pins = words.map(({ span }) => ({ kind: "stop", span, punctuation: null }));
      const exported = JSON.parse(await reader.export(text, { pins, format: "json" }));
      return [(await reader.read(text, { pins })).notices, exported.notices];
    }, CHAPTER);
    for (const [notice] of notices) assert.match(notice.message, /sentence of over \d+ words was cut/);
  });

  await t.test("transliterates", async () => {
    const written = await page.evaluate(() => reader.transliterate(["kṛṣṇa uvāca", ""], "devanagari"));
    assert.deepEqual(written, ["कृष्ण उवाच", ""]);
  });

  await t.test("stops mid-reading when cancelled, and reads on afterwards", async () => {
    const { error, batches, atOnce, after } = await page.evaluate(async (chapter) => {
      const controller = new AbortController();
      const { signal } = controller;
      let batches = 0;
      const streaming = async () => {
        for await (const part of reader.stream(chapter.repeat(300), { signal })) {
          if (part.kind === "sentences" && ++batches === 2) controller.abort();
        }
      };
      const error = await failure(streaming());
      return {
        error,
        batches,
        atOnce: await failure(reader.read(chapter, { signal })),
        after: await reader.read(chapter),
      };
    }, CHAPTER);
    assert.deepEqual([error.name, batches, atOnce.name], ["AbortError", 2, "AbortError"]);
    assert.ok(after.sentences.length > 1);
  });

  const outside = { kind: "stop", span: { start: 0, end: 9999 }, punctuation: null };
  const badInputs = [
    ["empty text", [" \n"], "empty", /empty/],
    ["English", ["The quick brown fox jumps over the lazy dog."], "no-sanskrit", /no Sanskrit/],
    ["a number for the text", [12], "input", /must be a string/],
    ["an unknown scheme", [VERSE, { scheme: "runes" }], "input", /scheme.*runes/],
    ["a malformed pin", [VERSE, { pins: [{ kind: "stop" }] }], "input", /pins.*span/],
    ["a pin outside the text", [VERSE, { pins: [outside] }], "pin", /0 to 9999/],
  ];
  for (const [name, parameters, code, message] of badInputs) {
    await t.test(`names the cause for ${name}`, async () => {
      const error = await page.evaluate((parameters) => failure(reader.read(...parameters)), parameters);
      assert.deepEqual([error.name, error.code], ["AnvayaError", code]);
      assert.match(error.message, message);
    });
  }

  await t.test("keeps offsets right after half a surrogate pair", async () => {
    const letters = await page.evaluate(async () => {
      const doc = await reader.read(`${String.fromCharCode(0xd83d)}\nrāmo vanaṃ gacchati ||`);
      return doc.source.slice(doc.lines[0].span.start, doc.lines[0].span.end);
    });
    assert.equal(letters, "rāmo vanaṃ gacchati");
  });

  await t.test("rejects pending and later calls once closed", async () => {
    const errors = await page.evaluate((text) => {
      const pending = failure(reader.read(text));
      reader.close();
      return Promise.all([pending, failure(reader.read(text))]);
    }, CHAPTER);
    assert.deepEqual(
      errors.map((error) => error.code),
      ["closed", "closed"],
    );
  });
});
