//! The `naga-parity` program, whose subcommands are the benchmarks' workers.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

/// The one that was built beside this example.
pub fn program() -> Result<PathBuf> {
    let example = std::env::current_exe()?;
    let folder = example.ancestors().nth(2).context("the example is not in a target folder")?;
    let program = folder.join("naga-parity").with_extension(std::env::consts::EXE_EXTENSION);
    ensure!(program.exists(), "{} is missing: run `cargo build --release`", program.display());
    Ok(program)
}
