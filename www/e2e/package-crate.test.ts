// The crate, built outside the checkout as its users build it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PACKAGES, ROOT } from "../scripts/folders.ts";
import { scratch } from "./edition.ts";

test("the crate", async (t) => {
  const folder = scratch(t);
  const decoys = join(folder, "decoys");
  mkdirSync(decoys);
  for (const name of ["node", "npm", "npx", "python", "python3"])
    writeFileSync(join(decoys, name), `#!/bin/sh\necho "the crate must not need ${name}" >&2\nexit 1\n`, {
      mode: 0o755,
    });
  // Unoptimised and in one folder, so that the dependencies are built once, and quickly.
  const target = join(PACKAGES, "crate");
  const env = {
    ...process.env,
    PATH: decoys + delimiter + process.env.PATH,
    CARGO_TARGET_DIR: target,
    CARGO_PROFILE_DEV_OPT_LEVEL: "0",
    CARGO_INCREMENTAL: "0",
  };
  const run = (cwd, program, ...words) =>
    execFileSync(program, words, { cwd, env, encoding: "utf8", stdio: "pipe" });
  const cargo = (cwd, ...words) => run(cwd, process.env.CARGO ?? "cargo", ...words);
  const readsAlone = (root) => {
    const written = execFileSync(join(root, "bin/anvaya"), ["read", "--to", "conllu"], {
      cwd: root,
      env: {},
      input: "rāmo vanaṃ gacchati",
    });
    assert.match(String(written), /^3\tgacchati\tgam\t.*\troot\t.*Gloss=go/m);
  };

  await t.test("from cargo package, the example runs and the command works alone", () => {
    rmSync(join(target, "package"), { recursive: true, force: true });
    cargo(ROOT, "package", "--package", "anvaya", "--no-verify", "--allow-dirty");
    const archive = readdirSync(join(target, "package")).find((name) => name.endsWith(".crate"));
    run(folder, "tar", "-xzf", join(target, "package", archive));
    const unpacked = join(folder, archive.replace(/\.crate$/, ""));
    assert.match(cargo(unpacked, "run", "--locked", "--example", "read"), /^rājā\trājan\t/m);
    cargo(unpacked, "install", "--locked", "--debug", "--path", ".", "--root", join(folder, "packaged"));
    rmSync(unpacked, { recursive: true });
    readsAlone(join(folder, "packaged"));
  });

  await t.test("from cargo install --git, the command works alone", () => {
    // A repository of the files as they are now. Its address is fixed, as cargo keeps a copy for each.
    const repository = join(PACKAGES, "anvaya.git");
    rmSync(repository, { recursive: true, force: true });
    run(folder, "git", "init", "--bare", repository);
    const settings = ["user.name=anvaya", "user.email=", "commit.gpgsign=false", "core.compression=0"];
    const git = (...words) =>
      run(
        ROOT,
        "git",
        "--git-dir",
        repository,
        "--work-tree",
        ROOT,
        ...settings.flatMap((each) => ["-c", each]),
        ...words,
      );
    git("add", "--all");
    git("commit", "--message", "The checkout");
    const address = pathToFileURL(repository).href;
    cargo(
      folder,
      "install",
      "--locked",
      "--debug",
      "--git",
      address,
      "anvaya",
      "--root",
      join(folder, "cloned"),
    );
    readsAlone(join(folder, "cloned"));
  });
});
