//! The project's commands. Each first installs what it lacks, or says what to install.

mod peer;
mod run;
mod tools;
mod wasm;

use std::process::{Command, ExitCode};

use anyhow::{Result, bail};

use crate::run::{Run, cargo};
use crate::wasm::Kernel;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  serve [PORT]   build the reader and serve it on localhost
  build          build the static site in dist/, and target/release/anvaya
  site           build dist/ alone
  wasm KERNEL    compile one wasm into www/generated/: relaxed, simd or plain
  pack           build the npm package, in target/packages/
  test           run the tests of the crate, the page, the browsers and the packages
  lint           run the formatters' checks, the linters and the type checkers
  test-training  run the tests of training/
  bench          measure the reader in Chromium
  bench networks measure only its networks, against onnxruntime-web

Missing tools go into .tools/, or the folder that ANVAYA_TOOLS names.
CHROMIUM, FIREFOX and GECKODRIVER name those programs, if they are not on PATH.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match dispatch(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: &[&str]) -> Result<()> {
    match arguments {
        ["serve"] | ["serve", _] => {
            site(Kernel::SHIPPED)?;
            script("serve")?.args(&arguments[1..]).run()
        }
        ["build"] => {
            site(Kernel::SHIPPED)?;
            cargo().args(["build", "--release"]).run()
        }
        ["site"] => site(Kernel::SHIPPED),
        ["wasm", kernel] => wasm::build(&[Kernel::named(kernel)?]),
        ["pack"] => {
            let mut pack = script("npm-package")?;
            wasm::build(Kernel::SHIPPED)?;
            pack.run()
        }
        ["test"] => test(),
        ["lint"] => lint(),
        ["test-training"] => tools::python()?.args(["-m", "pytest"]).run(),
        ["bench"] => {
            peer::prepare()?;
            browser_script("bench")?.run()
        }
        ["bench", "networks"] => {
            peer::prepare()?;
            script("bench:networks")?.env("CHROMIUM", tools::chromium()?).run()
        }
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("there is no command `{}`\n\n{USAGE}", arguments.join(" ")),
    }
}

fn site(kernels: &[Kernel]) -> Result<()> {
    let mut bundle = script("bundle")?;
    wasm::build(kernels)?;
    bundle.run()
}

fn test() -> Result<()> {
    // The crate's tests build the CLI, beside this program.
    let cli = std::env::current_exe()?.with_file_name(format!("anvaya{}", std::env::consts::EXE_SUFFIX));
    let mut browser_tests = browser_script("test:e2e")?;
    let (firefox, geckodriver) = tools::firefox()?;
    browser_tests.env("FIREFOX", firefox).env("GECKODRIVER", geckodriver);
    browser_tests.env("ANVAYA_VALIDATORS", tools::validators()?);
    cargo().args(["test", "--workspace", "--features", "anvaya/training"]).run()?;
    script("test:unit")?.run()?;
    browser_tests.env("ANVAYA_CLI", cli).run()
}

fn lint() -> Result<()> {
    cargo().args(["fmt", "--all", "--check"]).run()?;
    cargo().args(["clippy", "--workspace", "--all-targets", "--all-features", "--", "-Dwarnings"]).run()?;
    wasm::lint()?;
    wasm::build(&[Kernel::Simd])?;
    script("lint")?.run()?;
    script("typecheck")?.run()?;
    tools::python()?.args(["-m", "ruff", "check"]).run()?;
    tools::python()?.args(["-m", "ruff", "format", "--check"]).run()?;
    tools::python()?.args(["-m", "mypy"]).run()
}

/// A script of www/package.json.
fn script(name: &str) -> Result<Command> {
    let mut npm = tools::npm()?;
    npm.args(["run", "--silent", name, "--"]);
    Ok(npm)
}

/// A script that drives Chromium, with the site and the wasm's plain twin built for it.
fn browser_script(name: &str) -> Result<Command> {
    let mut command = script(name)?;
    command.env("CHROMIUM", tools::chromium()?);
    site(Kernel::ALL)?;
    Ok(command)
}
