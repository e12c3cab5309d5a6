//! Compiles the engine to wasm, and writes its JavaScript bindings and types to www/generated/.

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::run::{Run, root};
use crate::tools::{self, WASM_TARGET};

/// Even in a build for size, LLVM takes `#[inline]` as leave to copy large functions: 16 KB gzipped in all.
const INLINE_LESS: &str = "-Cllvm-args=-inlinehint-threshold=100";

#[derive(Clone, Copy)]
pub enum Kernel {
    /// What ships to browsers that have relaxed SIMD.
    Relaxed,
    /// What ships to the others.
    Simd,
    /// The same code without simd128, for the tests and the benchmark to compare with.
    Plain,
}

impl Kernel {
    pub const SHIPPED: &[Self] = &[Self::Relaxed, Self::Simd];
    pub const ALL: &[Self] = &[Self::Relaxed, Self::Simd, Self::Plain];

    pub fn named(name: &str) -> Result<Self> {
        let known = Self::ALL.iter().copied().find(|kernel| kernel.name() == name);
        known.with_context(|| format!("there is no kernel `{name}`: choose relaxed, simd or plain"))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Relaxed => "relaxed",
            Self::Simd => "simd",
            Self::Plain => "plain",
        }
    }

    fn rustflags(self) -> &'static str {
        match self {
            Self::Relaxed => "-Ctarget-feature=+simd128,+relaxed-simd",
            Self::Simd => "-Ctarget-feature=+simd128",
            Self::Plain => "-Ctarget-feature=-simd128",
        }
    }

    /// Flags and compiler differ from the native build's, so a shared folder would be rebuilt each time.
    fn target_dir(self) -> PathBuf {
        root().join("target").join(self.name())
    }

    fn cargo(self, subcommand: &str) -> Result<Command> {
        let mut cargo = tools::wasm_cargo(subcommand)?;
        cargo.args(["--lib", "--no-default-features", "--profile", "wasm", "--target", WASM_TARGET]);
        cargo.env("CARGO_TARGET_DIR", self.target_dir()).env("CARGO_ENCODED_RUSTFLAGS", self.rustflags());
        Ok(cargo)
    }
}

pub fn build(kernels: &[Kernel]) -> Result<()> {
    build_into(kernels, "", &root().join("www/generated"))
}

/// The builds run side by side, as most of each is one thread's work.
pub fn build_into(kernels: &[Kernel], features: &str, folder: &Path) -> Result<()> {
    // Finding cargo may install it, which must happen once.
    let cargos = kernels.iter().map(|kernel| kernel.cargo("rustc")).collect::<Result<Vec<_>>>()?;
    thread::scope(|scope| {
        let start = |(&kernel, cargo)| scope.spawn(move || build_with(kernel, cargo, features, folder));
        let builds: Vec<_> = kernels.iter().zip(cargos).map(start).collect();
        builds.into_iter().try_for_each(|build| build.join().expect("a build reports its own errors"))
    })
}

fn build_with(kernel: Kernel, mut cargo: Command, features: &str, folder: &Path) -> Result<()> {
    cargo.args(["--crate-type", "cdylib", "--features", features, "--", INLINE_LESS]).run()?;
    let generated = folder.join(kernel.name());
    Bindgen::new()
        .input_path(kernel.target_dir().join(WASM_TARGET).join("wasm/anvaya.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&generated)?;
    gzip(&generated.join("anvaya_bg.wasm"))
}

/// Zopfli's gzip is a twentieth smaller than zlib's. More rounds than these gain next to nothing.
fn gzip(wasm: &Path) -> Result<()> {
    let options = zopfli::Options { iteration_count: NonZero::new(5).expect("not 0"), ..Default::default() };
    let mut gzipped = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, &fs::read(wasm)?[..], &mut gzipped)?;
    Ok(fs::write(wasm.with_extension("wasm.gz"), gzipped)?)
}

pub fn lint() -> Result<()> {
    // One of the two runs also covers the benchmark's exports.
    Kernel::Relaxed.cargo("clippy")?.args(["--features", "bench", "--", "-Dwarnings"]).run()?;
    Kernel::Simd.cargo("clippy")?.args(["--", "-Dwarnings"]).run()
}
