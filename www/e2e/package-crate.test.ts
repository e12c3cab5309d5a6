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
  const env = {
    ...process.env,
    PATH: decoys + delimiter + process.env.PATH,
    CARGO_TARGET_DIR: join(folder, "target"),
    // The checkout has compiled the dependencies already.
    CARGO_BUILD_BUILD_DIR: join(ROOT, "target"),
    // The same files then make the same commit, of which cargo keeps one copy.
    GIT_AUTHOR_DATE: "2000-01-01T00:00Z",
    GIT_COMMITTER_DATE: "2000-01-01T00:00Z",
  };
  const run = (cwd, program, ...words) =>
    execFileSync(program, words, { cwd, env, encoding: "utf8", stdio: "pipe" });
  const cargo = (cwd, ...words) => run(cwd, process.env.CARGO ?? "cargo", ...words);
  /** Gives a way to run the installed programs, with no environment and no other file near. */
  const install = (name, ...source) => {
    const root = join(folder, name);
    const quickly = ["opt-level=0", "incremental=false"].map(
      (each) => `--config=profile.dev.package.anvaya.${each}`,
    );
    cargo(folder, "install", "--locked", "--debug", ...quickly, "--root", root, ...source);
    return (program, words, input) =>
      execFileSync(join(root, "bin", program), words, { cwd: root, env: {}, input, encoding: "utf8" });
  };
  const assertReads = (installed) =>
    assert.match(
      installed("anvaya", ["read", "--to", "conllu"], "rāmo vanaṃ gacchati"),
      /^3\tgacchati\tgam\t.*\troot\t.*Gloss=go/m,
    );

  await t.test("from cargo package, the command and the library's example work alone", () => {
    cargo(ROOT, "package", "--package", "anvaya", "--no-verify", "--allow-dirty");
    const archive = readdirSync(join(folder, "target/package")).find((name) => name.endsWith(".crate"));
    // Without -m the files are dated 2006, and cargo would take an earlier run's build for theirs.
    run(folder, "tar", "-xzmf", join("target/package", archive));
    const unpacked = join(folder, archive.replace(/\.crate$/, ""));
    const installed = install("packaged", "--path", unpacked, "--bins", "--example", "read");
    rmSync(unpacked, { recursive: true });
    assertReads(installed);
    assert.match(installed("read", []), /^rājā\trājan\t/m);
  });

  await t.test("from cargo install --git, the command works alone", () => {
    // A repository of the files as they are now. Its address is fixed, as cargo keeps a copy for each.
    const repository = join(PACKAGES, "anvaya.git");
    rmSync(repository, { recursive: true, force: true });
    run(folder, "git", "init", "--bare", repository);
    const settings = ["user.name=anvaya", "user.email=", "commit.gpgsign=false", "core.compression=0"];
    const options = [
      "--git-dir",
      repository,
      "--work-tree",
      ROOT,
      ...settings.flatMap((each) => ["-c", each]),
    ];
    run(ROOT, "git", ...options, "add", "--all");
    run(ROOT, "git", ...options, "commit", "--message", "The checkout");
    assertReads(install("cloned", "--git", pathToFileURL(repository).href, "anvaya"));
  });
});
