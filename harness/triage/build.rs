//! Finds the known findings that ship inside the program.
//!
//! `known` is a link to the repository's `reports/known`, which `cargo package` turns into a real
//! folder. A checkout goes by the real path, since git on Windows makes no links.

use std::env;
use std::path::PathBuf;

fn main() {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let link = package.join("known");
    let packaged = link.symlink_metadata().is_ok_and(|entry| entry.is_dir());
    let folder = if packaged { link } else { package.join("../../reports/known") };
    println!("cargo::rerun-if-changed={}", folder.display());
    println!("cargo::rustc-env=SHIPPED_KNOWN_FINDINGS={}", folder.display());
}
