//! Puts into target/peer/ what www/bench/networks needs to race our networks against onnxruntime-web.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::run::{Run, cargo, command, root};
use crate::tools;
use crate::wasm::{self, Kernel};

/// The package's only build for the processor alone. It has SIMD, and we give it one thread.
const RUNTIME_FILES: [&str; 2] = ["ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"];
const NETWORK_PACKS: [&str; 4] = ["lemmas", "morph", "sentence", "syntax"];

pub fn prepare() -> Result<()> {
    let folder = root().join("target/peer");
    fs::create_dir_all(&folder)?;
    let runtime = tools::onnxruntime_web()?;
    for name in RUNTIME_FILES {
        fs::copy(runtime.join(name), folder.join(name))?;
    }
    tools::once_with(&export_inputs()?, &folder, || export(&folder))?;
    wasm::build_into(Kernel::SHIPPED, "bench", &folder)
}

/// All that the ONNX models depend on.
fn export_inputs() -> Result<Vec<u8>> {
    let mut paths = NETWORK_PACKS.map(|name| root().join(format!("models/{name}.pack"))).to_vec();
    for entry in fs::read_dir(root().join("training/onnx_export"))? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.is_file());
    paths.sort();
    Ok(paths.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?.concat())
}

fn export(folder: &Path) -> Result<()> {
    let prepare = ["run", "--package", "anvaya-prepare", "--"];
    cargo().args(prepare).arg(folder).args(["weights", "models"]).run()?;
    let mut python = command(tools::onnx_python()?);
    python.current_dir(root().join("training")).args(["-m", "onnx_export"]).arg(folder).run()
}
