//! What a fuzz target takes from the checkout that it was built in.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

fn root() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.ancestors().nth(2).unwrap_or(manifest)
}

/// Far from its checkout, as on ClusterFuzz, a target may write only among the temporary files.
pub fn reports() -> PathBuf {
    if root().join("fuzz").is_dir() {
        root().join("reports")
    } else {
        env::temp_dir().join("naga-parity-reports")
    }
}

/// cargo-fuzz reads only its own corpus folder, so the checked-in inputs are copied there. Before a
/// search it is pruned.
pub fn prepare_corpus(target: &str, is_search: bool) -> io::Result<()> {
    let (seeds, corpus) = (root().join("corpus/seeds"), root().join("fuzz/corpus").join(target));
    // A target that was built elsewhere is given its corpus by whoever runs it.
    if !seeds.is_dir() || !corpus.is_dir() {
        return Ok(());
    }
    if is_search {
        super::corpus::prune(&corpus)?;
    }
    for seed in fs::read_dir(seeds)? {
        let seed = seed?;
        let copy = corpus.join(seed.file_name());
        if !copy.exists() {
            fs::copy(seed.path(), copy)?;
        }
    }
    Ok(())
}

/// The program whose subcommands are the workers: the user's, one beside the target, or a new build.
pub fn program() -> Result<PathBuf, String> {
    let beside = env::current_exe().ok().map(|target| {
        target.with_file_name("naga-parity").with_extension(env::consts::EXE_EXTENSION)
    });
    match env::var_os("NAGA_PARITY_PROGRAM").map(PathBuf::from) {
        Some(program) if program.is_file() => Ok(program),
        Some(program) => {
            Err(format!("NAGA_PARITY_PROGRAM names {}, which is not a file", program.display()))
        }
        None => beside.filter(|program| program.is_file()).map_or_else(build, Ok),
    }
}

fn build() -> Result<PathBuf, String> {
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "build",
            "--release",
            "--package",
            "naga-parity",
            "--message-format",
            "json-render-diagnostics",
        ])
        .current_dir(root())
        // These hold cargo-fuzz's instrumentation.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("cannot run cargo to build naga-parity: {error}"))?;
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let built = messages
        .map_while(Result::ok)
        .filter_map(|message| message["executable"].as_str().map(PathBuf::from))
        .last();
    built
        .filter(|_| output.status.success())
        .ok_or_else(|| "naga-parity did not build: see cargo's output above".into())
}
