//! Compiles the engine to wasm, and writes its JavaScript bindings and types to www/generated/.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::run::{Run, root};
use crate::tools::{self, WASM_TARGET};

#[derive(Clone, Copy)]
pub enum Kernel {
    /// What ships.
    Simd,
    /// The same code without simd128, for the tests and the benchmark to compare with.
    Plain,
}

impl Kernel {
    fn name(self) -> &'static str {
        match self {
            Self::Simd => "simd",
            Self::Plain => "plain",
        }
    }

    fn rustflags(self) -> &'static str {
        match self {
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

pub fn build(kernel: Kernel) -> Result<()> {
    kernel.cargo("rustc")?.args(["--crate-type", "cdylib"]).run()?;
    Bindgen::new()
        .input_path(kernel.target_dir().join(WASM_TARGET).join("wasm/anvaya.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(root().join("www/generated").join(kernel.name()))
}

pub fn lint() -> Result<()> {
    Kernel::Simd.cargo("clippy")?.args(["--", "-Dwarnings"]).run()
}
