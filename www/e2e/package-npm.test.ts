// The npm package, installed in a project outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, createServer } from "vite";
import { WWW } from "../scripts/folders.ts";
import { buildPackage } from "../scripts/npm-package.ts";
import { hostEdition, lookUp, scratch, snippet, webPage } from "./edition.ts";
import { hostSite } from "./harness.ts";

const WORDS = "rāmaḥ rāma\nvanam vana\ngacchati gam\n";

test("the npm package", async (t) => {
  const root = scratch(t);
  const installed = join(root, "node_modules/anvaya");
  const write = (name, text) => writeFileSync(join(root, name), text);
  const node = (code) =>
    execFileSync(process.execPath, ["--input-type=module"], { cwd: root, input: code, encoding: "utf8" });
  write("package.json", '{ "type": "module" }');
  execFileSync("npm", ["install", "--offline", "--no-audit", await buildPackage()], { cwd: root });

  await t.test("reads a verse in Node, which then exits by itself", () => {
    assert.equal(node(snippet('reader.read("rāmo')), WORDS);
  });

  await t.test("exports only what is documented", () => {
    assert.equal(node('console.log(...Object.keys(await import("anvaya")))'), "AnvayaError createReader\n");
    const inner = 'await import("anvaya/node.js").catch(({ code }) => console.log(code))';
    assert.equal(node(inner), "ERR_PACKAGE_PATH_NOT_EXPORTED\n");
  });

  await t.test("streams in Node, with an optional pack and a typed error", () => {
    assert.match(node(snippet("reader.stream")), /^\[.*'(kartā|karma)'.*\]\nno-sanskrit\n$/);
  });

  await t.test("starts a new worker in Node when one dies", () => {
    const code = `import { createReader } from "anvaya";
      let worker;
      process.on("worker", (started) => { worker = started; });
      const reader = await createReader();
      const pending = reader.read("rāmo vanaṃ gacchati ||\\n".repeat(5000)).catch(({ code }) => code);
      worker.terminate();
      console.log(await pending, (await reader.export("rāmo gacchati", { format: "tei" })).includes('lemma="gam"'));`;
    assert.equal(node(code), "crashed true\n");
  });

  await t.test("has types that take the documented code and refuse a wrong or private call", () => {
    write("read.ts", snippet('reader.read("rāmo'));
    write(
      "stream.ts",
      `${snippet("reader.stream")}\nreader.export("", { format: "pdf" });\nreader.parse([]);`,
    );
    write(
      "elements.ts",
      `import "anvaya/elements";\n${snippet("anvaya-word")}\ndocument.createElement("anvaya-tree").text = "";`,
    );
    const tsc = [
      join(WWW, "node_modules/typescript/bin/tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
    ];
    const { stdout } = spawnSync(process.execPath, [...tsc, "read.ts", "stream.ts", "elements.ts"], {
      cwd: root,
      encoding: "utf8",
    });
    assert.match(stdout, /^stream\.ts.*'"pdf"' is not assignable.*\nstream\.ts.*'parse' does not exist.*\n$/);
  });

  write(
    "index.html",
    webPage('<anvaya-tree text="sītā gacchati"></anvaya-tree><script type="module" src="main.js"></script>'),
  );
  write("main.js", `import "anvaya/elements";\n${snippet('reader.read("rāmo')}`);
  const runsApp = async (page, url) => {
    let printed = "";
    page.on("console", (message) => {
      if (message.type() === "log") printed += `${message.text()}\n`;
    });
    const last = page.waitForEvent("console", (message) => message.text() === "gacchati gam");
    await Promise.all([page.goto(url), last]);
    assert.equal(printed, WORDS);
    await page.locator("anvaya-tree svg").waitFor();
  };

  await t.test("works in an app that Vite has built", async (t) => {
    await build({ root, base: "./", logLevel: "error" });
    const { page, url } = await hostSite(t, {}, join(root, "dist"));
    await runsApp(page, url);
  });

  await t.test("works in Vite's development server", async (t) => {
    const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
    await server.listen();
    const { page, origins } = await hostSite(t);
    t.after(() => server.close());
    const [url] = server.resolvedUrls.local;
    origins.add(new URL(url).origin);
    await runsApp(page, url);
  });

  await t.test("works by a bare script tag", async (t) => {
    const files = {
      "index.html": webPage(`${snippet('data-ignore=".note')}<p class="verse">rāmo vanaṃ gacchati</p>`),
    };
    const { page, url } = await hostEdition(t, files, { library: installed });
    await page.goto(url);
    await lookUp(page, "vanaṃ", "vanam");
  });

  await t.test("names a file that is missing in Node", () => {
    const assets = join(installed, "assets");
    rmSync(
      join(
        assets,
        readdirSync(assets).find((name) => name.startsWith("lexicon")),
      ),
    );
    const code =
      '(await import("anvaya")).createReader().catch(({ code, message }) => console.log(code, message))';
    assert.match(node(code), /^download lexicon\.pack is missing: install the package again/);
  });
});
