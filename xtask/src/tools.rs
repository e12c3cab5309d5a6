//! Finds the tools that the commands need, and installs those that are missing.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use which::which;

use crate::run::{Run, cargo, command, root};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The Rust that conda installs when the user's own has no wasm target.
const CONDA_RUST: &str = "1.96.0";
const OLDEST_NODE: u32 = 20;
const ONNXRUNTIME_WEB: &str = "1.31.1";

/// A cargo subcommand of a toolchain that has the wasm target.
pub fn wasm_cargo(subcommand: &str) -> Result<Command> {
    let ours = folder("rust");
    let has_target = |rustc: &Path| {
        let libraries = command(rustc).args(["--print", "target-libdir", "--target", WASM_TARGET]).answer();
        libraries.is_some_and(|folder| Path::new(&folder).is_dir())
    };
    if !has_target(Path::new("rustc")) && !has_target(&ours.join("bin/rustc")) {
        // rustup comes last, as it hangs on a network that reaches only package registries.
        let installed = if conda().is_some() {
            let library = format!("rust-std-{WASM_TARGET}={CONDA_RUST}");
            conda_create(&ours, &[&format!("rust={CONDA_RUST}"), &library])
        } else {
            command("rustup").args(["target", "add", WASM_TARGET]).run()
        };
        installed.with_context(|| {
            format!("Rust's wasm target is missing: run `rustup target add {WASM_TARGET}`")
        })?;
    }
    let mut cargo = cargo();
    if !has_target(Path::new("rustc")) {
        // cargo would look for clippy in ~/.cargo/bin first, and find the other toolchain's.
        cargo = from_prefix(&ours, if subcommand == "clippy" { "cargo-clippy" } else { "cargo" })?;
        cargo.env("CARGO", ours.join("bin/cargo")).env("RUSTC", ours.join("bin/rustc"));
    }
    cargo.arg(subcommand);
    Ok(cargo)
}

/// npm, to run in www/ with its packages installed.
pub fn npm() -> Result<Command> {
    let www = root().join("www");
    let ours = folder("node");
    let is_recent = |node: &Path| {
        let major = command(node).args(["--print", "parseInt(process.versions.node)"]).answer();
        major.and_then(|major| major.parse::<u32>().ok()).is_some_and(|major| major >= OLDEST_NODE)
    };
    let own = which("npm").ok().filter(|_| is_recent(Path::new("node")));
    if own.is_none() && !is_recent(&ours.join("bin/node")) {
        conda_create(&ours, &["nodejs=22"]).with_context(|| {
            format!(
                "Node.js {OLDEST_NODE} or later is missing: install it, with npm, from https://nodejs.org"
            )
        })?;
    }
    let npm = || -> Result<Command> {
        let mut npm = own.as_ref().map_or_else(|| from_prefix(&ours, "npm"), |npm| Ok(command(npm)))?;
        npm.current_dir(&www);
        Ok(npm)
    };
    once_for(&www.join("package-lock.json"), &www.join("node_modules"), || npm()?.arg("ci").run())?;
    npm()
}

pub fn chromium() -> Result<PathBuf> {
    if let Some(named) = env::var_os("CHROMIUM") {
        return which(&named).with_context(|| format!("CHROMIUM names {named:?}, which is not a program"));
    }
    let names = [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ];
    let find = || names.iter().find_map(|name| which(name).ok());
    let is_root = || command("id").arg("-u").answer().is_some_and(|id| id == "0");
    if find().is_none() && which("apt-get").is_ok() && is_root() {
        command("apt-get").arg("update").run()?;
        let install = ["install", "--yes", "--no-install-recommends", "chromium"];
        command("apt-get").args(install).env("DEBIAN_FRONTEND", "noninteractive").run()?;
    }
    find().context(
        "Chromium is missing: install it or Chrome (`sudo apt-get install chromium`, \
         `brew install --cask google-chrome`), or set CHROMIUM to its path",
    )
}

/// Firefox, and the driver that the tests work it with.
pub fn firefox() -> Result<(PathBuf, PathBuf)> {
    let ours = folder("firefox");
    let find = |variable: &str, name: &str| match env::var_os(variable) {
        Some(named) => which(named).ok(),
        None => which(ours.join("bin").join(name)).or_else(|_| which(name)).ok(),
    };
    let both = || find("FIREFOX", "firefox").zip(find("GECKODRIVER", "geckodriver"));
    if both().is_none() && conda().is_some() {
        conda_create(&ours, &["firefox", "geckodriver"])?;
    }
    both().context(
        "Firefox or geckodriver is missing: install both (`cargo install geckodriver`), or micromamba, \
         or set FIREFOX and GECKODRIVER to their paths",
    )
}

/// The folder of a Python that has other people's tools for CoNLL-U.
pub fn validators() -> Result<PathBuf> {
    python_with("validators", "www/e2e/requirements.txt")
}

/// A Python that can write and quantise ONNX models.
pub fn onnx_python() -> Result<PathBuf> {
    Ok(python_with("onnx", "training/onnx_export/requirements.txt")?.join("python"))
}

/// The folder of onnxruntime-web's builds. It is too big to be among the page's own packages.
pub fn onnxruntime_web() -> Result<PathBuf> {
    let ours = folder("onnxruntime-web");
    let requirement = format!("onnxruntime-web@{ONNXRUNTIME_WEB}");
    once_with(requirement.as_bytes(), &ours, || {
        npm()?.args(["install", "--ignore-scripts", &requirement, "--prefix"]).arg(&ours).run()
    })?;
    Ok(ours.join("node_modules/onnxruntime-web/dist"))
}

/// The programs' folder of a Python of its own, with a file's requirements installed.
fn python_with(name: &str, requirements: &str) -> Result<PathBuf> {
    let (ours, requirements) = (folder(name), root().join(requirements));
    once_for(&requirements, &ours, || {
        if command("python3").args(["-m", "venv", "--clear"]).arg(&ours).run().is_err() {
            conda_create(&ours, &["python=3.12", "pip"])
                .context("Python is missing: install Python 3.11 or later with venv, or micromamba")?;
        }
        let install = ["-m", "pip", "install", "--quiet", "--no-compile", "--requirement"];
        from_prefix(&ours, "python")?.args(install).arg(&requirements).run()
    })?;
    Ok(ours.join("bin"))
}

/// Python, to run in training/ with its packages installed.
pub fn python() -> Result<Command> {
    let training = root().join("training");
    let ours = folder("python");
    let python = || -> Result<Command> {
        let mut python = from_prefix(&ours, "python")?;
        python.current_dir(&training);
        Ok(python)
    };
    once_for(&training.join("pyproject.toml"), &ours, || {
        if python()?.args(["-c", "import torch"]).answer().is_none() {
            install_torch(&ours)?;
        }
        let listed = python()?.args(["-c", LIST_REQUIREMENTS]).answer();
        let listed = listed.context("cannot read training/pyproject.toml: it needs Python 3.11 or later")?;
        python()?.args(["-m", "pip", "install", "--quiet"]).args(listed.lines()).run()
    })?;
    python()
}

fn install_torch(prefix: &Path) -> Result<()> {
    if conda().is_some() {
        return conda_create(prefix, &["python=3.12", "pip", "pytorch-cpu"]);
    }
    let venv = command("python3").args(["-m", "venv"]).arg(prefix).run();
    venv.context("Python is missing: install Python 3.11 or later with venv, or micromamba")?;
    // The default index has the CUDA build, which is gigabytes larger.
    let cpu_index = "https://download.pytorch.org/whl/cpu";
    from_prefix(prefix, "python")?.args(["-m", "pip", "install", "torch", "--index-url", cpu_index]).run()
}

/// pip installs a project's requirements only along with the project, which would tie the tools to one checkout.
const LIST_REQUIREMENTS: &str = "\
import tomllib
project = tomllib.load(open('pyproject.toml', 'rb'))['project']
print(*project['dependencies'], *project['optional-dependencies']['dev'], sep='\\n')";

fn folder(name: &str) -> PathBuf {
    root().join(env::var_os("ANVAYA_TOOLS").unwrap_or_else(|| ".tools".into())).join(name)
}

/// Runs `install` unless `folder` was last installed from a `manifest` with the same contents.
fn once_for(manifest: &Path, folder: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let wanted = fs::read(manifest).with_context(|| format!("cannot read {}", manifest.display()))?;
    once_with(&wanted, folder, install)
}

/// Runs `install` unless it last filled `folder` with the same `wanted` input.
pub fn once_with(wanted: &[u8], folder: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let stamp = folder.join(".installed-from");
    if !fs::read(&stamp).is_ok_and(|installed| installed == wanted) {
        install()?;
        fs::write(stamp, wanted)?;
    }
    Ok(())
}

/// A program of one of our installs, with that install first on its PATH.
fn from_prefix(prefix: &Path, program: &str) -> Result<Command> {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([prefix.join("bin")].into_iter().chain(env::split_paths(&path)))?;
    let mut command = command(prefix.join("bin").join(program));
    command.env("PATH", path);
    Ok(command)
}

fn conda() -> Option<PathBuf> {
    ["micromamba", "mamba", "conda"].iter().find_map(|name| which(name).ok())
}

fn conda_create(prefix: &Path, packages: &[&str]) -> Result<()> {
    let Some(conda) = conda() else { bail!("there is no micromamba, mamba or conda to install it with") };
    if prefix.exists() {
        // What an interrupted install left.
        fs::remove_dir_all(prefix)?;
    }
    let options =
        ["create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"];
    command(conda).args(options).arg(prefix).args(packages).run()
}
