// Each fault gets a message that names it, and trying again works once it is mended.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { DIST } from "../scripts/folders.ts";
import { CHAPTER, loadEngine, openEngine, VERSE } from "./harness.ts";

const fileFor = (request) => readFileSync(join(DIST, request.url.slice(request.url.indexOf("assets/"))));

function flipBit(bytes) {
  bytes[bytes.length >> 1] ^= 1;
  return bytes;
}

const missing = (response) => response.writeHead(404).end();
const webPage = (response) => response.setHeader("Content-Type", "text/html").end("<h1>Sign in</h1>");
const truncated = (response, request) => response.end(fileFor(request).subarray(0, 1000));
const cachedDamage = (response, request) =>
  response.setHeader("Cache-Control", "max-age=3600").end(flipBit(fileFor(request)));
const damagedBeforeGzip = (response, request) =>
  response.end(gzipSync(flipBit(gunzipSync(fileFor(request)))));
function dropped(response, request) {
  const file = fileFor(request);
  response
    .writeHead(200, { "Content-Length": file.length })
    .write(file.subarray(0, 1000), () => response.destroy());
}

const loadFaults = [
  ["a missing pack", "syntax.pack", missing, "download", /^syntax\.pack is missing.*404/],
  [
    "a server's error",
    "syntax.pack",
    (response) => response.writeHead(503).end(),
    "download",
    /^syntax\.pack.*503/,
  ],
  [
    "no connection",
    "syntax.pack",
    (response) => response.destroy(),
    "download",
    /^syntax\.pack could not be downloaded/,
  ],
  ["a dropped connection", "syntax.pack", dropped, "download", /^syntax\.pack was cut off/],
  ["a truncated pack", "syntax.pack", truncated, "download", /^syntax\.pack was cut off/],
  ["a web page in a pack's place", "syntax.pack", webPage, "download", /^syntax\.pack.*web page/],
  [
    "a damaged pack that the browser has cached",
    "syntax.pack",
    cachedDamage,
    "pack",
    /^syntax\.pack is damaged/,
  ],
  [
    "a pack damaged before it was gzipped",
    "syntax.pack",
    damagedBeforeGzip,
    "pack",
    /^syntax\.pack.*damaged/,
  ],
  ["missing wasm", "anvaya.wasm", missing, "download", /^anvaya\.wasm is missing/],
  ["a missing worker", "worker-", missing, "download", /script could not be downloaded/],
];

for (const [name, file, fault, code, message] of loadFaults) {
  test(name, async (t) => {
    const { page, faults } = await openEngine(t);
    faults.set(file, fault);
    const error = await page.evaluate(() => failure(anvaya.createReader()));
    assert.equal(error?.code, code);
    assert.match(error.message, message);

    faults.clear();
    const doc = await page.evaluate(async (text) => (await anvaya.createReader()).read(text), VERSE);
    assert.ok(doc.sentences.length > 0);
  });
}

test("missing glosses", async (t) => {
  const { page, faults } = await loadEngine(t);
  const words = [{ lemma: "rājan", upos: "NOUN" }];
  faults.set("glosses", missing);
  assert.match(
    (await page.evaluate((words) => failure(reader.glosses(words)), words)).message,
    /^glosses\.tsv is missing/,
  );
  faults.clear();
  assert.match((await page.evaluate((words) => reader.glosses(words), words))[0], /king/);
});

const deaths = {
  "ends without a word": () => close(),
  throws: () => reportError(new RangeError("out of memory")),
  "traps in the middle of a call": () => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  },
};

for (const [name, die] of Object.entries(deaths)) {
  test(`a worker that ${name}`, async (t) => {
    const { page } = await loadEngine(t);
    await page.evaluate(async (chapter) => {
      const parts = reader.stream(chapter.repeat(300))[Symbol.asyncIterator]();
      await parts.next();
      const drain = async () => {
        while (!(await parts.next()).done);
      };
      globalThis.outcome = failure(drain());
    }, CHAPTER);
    // The worker may be gone before it can answer.
    await page
      .workers()[0]
      .evaluate(die)
      .catch(() => {});

    const error = await page.evaluate(() => outcome);
    assert.equal(error?.code, "crashed");
    assert.match(error.message, /engine stopped.*try again/);
    assert.ok((await page.evaluate((text) => reader.read(text), VERSE)).sentences.length > 0);
  });
}

test("a browser without SIMD is told so, and downloads nothing", async (t) => {
  const { page, requests } = await openEngine(t);
  const error = await page.evaluate(() => {
    WebAssembly.validate = (bytes) => !bytes.includes(0xfd);
    return failure(anvaya.createReader());
  });
  assert.equal(error?.code, "unsupported");
  assert.match(error.message, /lacks WebAssembly SIMD/);
  assert.deepEqual(
    requests.filter((request) => request.url.includes("assets/")),
    [],
  );
});

test("a host whose policy forbids wasm is told what to allow", async (t) => {
  const { page, faults } = await openEngine(t);
  faults.set("worker-", (response, request) => {
    response.writeHead(200, {
      "Content-Type": "text/javascript",
      "Content-Security-Policy": "default-src 'self'",
    });
    response.end(fileFor(request));
  });
  const error = await page.evaluate(() => failure(anvaya.createReader()));
  assert.equal(error?.code, "unsupported");
  assert.match(error.message, /wasm-unsafe-eval/);
});
