//! Applies patch series to a copy of naga's source. It depends on nothing else in this workspace.

use std::env;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use diffy::patch_set::{FileOperation, ParseOptions, PatchSet};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

const NAGA_VERSION: &str = "31.0.1";

/// The work of a build script: puts naga's source, with the patches in `folders` applied, into
/// `OUT_DIR`, and sets the `cfgs` that naga's own manifest and build script would.
pub fn build(folders: &[&str], cfgs: &[&str]) {
    cfgs.iter().for_each(|cfg| println!("cargo::rustc-cfg={cfg}"));
    if let Err(error) = assemble(folders) {
        println!("cargo::error={}", error.to_string().replace('\n', " "));
    }
}

fn assemble(folders: &[&str]) -> Result<()> {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    unpack(&out_dir, Some(&env::var("TARGET")?))?;
    let mut series = Vec::new();
    for folder in folders {
        series.extend(apply_series(Path::new(folder), &out_dir)?);
    }
    fs::write(out_dir.join("series.rs"), format!("{series:?}"))?;
    drop_inner_attributes(&out_dir.join("naga/src/lib.rs"))
}

/// Puts a fresh copy of the naga crate into `root`, where a wgpu checkout has it. With a
/// `platform`, cargo needs no crate that only other platforms use.
pub fn unpack(root: &Path, platform: Option<&str>) -> Result<()> {
    let naga = root.join("naga");
    if naga.exists() {
        fs::remove_dir_all(&naga)?;
    }
    copy_tree(&find_naga(&root.join("locate"), platform)?, &naga)
}

/// Returns the folder of the naga crate, by asking cargo about a package in `scratch` that
/// depends on it. Cargo tells a build script nothing of where other crates' sources are.
fn find_naga(scratch: &Path, platform: Option<&str>) -> Result<PathBuf> {
    let manifest = scratch.join("Cargo.toml");
    fs::create_dir_all(scratch)?;
    fs::write(
        &manifest,
        format!(
            "[workspace]\n\
             [package]\nname = \"locate-naga\"\nedition = \"2021\"\n\
             [lib]\npath = \"lib.rs\"\n\
             [dependencies]\nnaga = \"={NAGA_VERSION}\"\n"
        ),
    )?;

    // The outer build has nearly always downloaded naga, and may have no network.
    let online = platform.map_or_else(Vec::new, |platform| vec!["--filter-platform", platform]);
    let offline = [&online[..], &["--offline"]].concat();
    let metadata = metadata(&manifest, &offline).or_else(|_| metadata(&manifest, &online))?;
    let naga = metadata["packages"]
        .as_array()
        .and_then(|packages| packages.iter().find(|package| package["name"] == "naga"))
        .and_then(|naga| Path::new(naga["manifest_path"].as_str()?).parent())
        .ok_or("`cargo metadata` did not list naga")?;
    Ok(naga.to_owned())
}

fn metadata(manifest: &Path, extra_arguments: &[&str]) -> Result<serde_json::Value> {
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["metadata", "--format-version=1", "--manifest-path"])
        .arg(manifest)
        .args(extra_arguments)
        // These belong to the outer build, which may be cargo-fuzz's or clippy's.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .output()?;
    if !output.status.success() {
        let log = String::from_utf8_lossy(&output.stderr);
        let advice = "run `cargo fetch` with a network, then build again";
        return Err(
            format!("cannot find the source of naga {NAGA_VERSION}; {advice}. {log}").into()
        );
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_tree(&entry.path(), &target)?;
        } else {
            // Not `fs::copy`, which would keep a vendored source read-only.
            fs::write(target, fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

/// Applies the `.patch` files in `folder` to the tree at `root`, in order of name. Gives the
/// name and the text of each.
fn apply_series(folder: &Path, root: &Path) -> Result<Vec<(String, String)>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut patches = Vec::new();
    for entry in fs::read_dir(folder)? {
        patches.push(entry?.path());
    }
    patches.retain(|path| path.extension().is_some_and(|extension| extension == "patch"));
    patches.sort();
    let mut series = Vec::new();
    for patch in patches {
        let text = fs::read_to_string(&patch)?;
        apply_patch(&text, root).map_err(|error| {
            let advice = "write it with scripts/edit-patches";
            format!("{} does not apply to naga {NAGA_VERSION} ({error}); {advice}", patch.display())
        })?;
        series.push((patch.file_stem().unwrap_or_default().to_string_lossy().into_owned(), text));
    }
    Ok(series)
}

/// Applies the text of one patch to the tree at `root`.
pub fn apply_patch(patch: &str, root: &Path) -> Result<()> {
    for file in PatchSet::parse(patch, ParseOptions::gitdiff()) {
        let file = file?;
        let (path, old) = match file.operation().strip_prefix(1) {
            FileOperation::Create(path) => (path.into_owned(), String::new()),
            FileOperation::Modify { original, modified } => {
                (modified.into_owned(), fs::read_to_string(root.join(&*original))?)
            }
            other => return Err(format!("unsupported operation {other:?}").into()),
        };
        let hunks = file.patch().as_text().ok_or_else(|| format!("{path} is binary"))?;
        let new = diffy::apply(&old, hunks).map_err(|error| format!("{path}: {error}"))?;
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, new)?;
    }
    Ok(())
}

/// `include!` does not accept inner attributes or inner doc comments, and naga's all come first.
fn drop_inner_attributes(crate_root: &Path) -> Result<()> {
    let text = fs::read_to_string(crate_root)?;
    let (_, items) = text
        .split_once("#![forbid(unsafe_code)]")
        .ok_or("the last inner attribute of naga's lib.rs has changed")?;
    Ok(fs::write(crate_root, items)?)
}
