//! Finds the known findings and the conformance suite, which ship inside the program.
//!
//! `known` and `suite` are links into the repository, which `cargo package` turns into real folders.
//! A checkout goes by the real paths, since git on Windows makes no links.

use std::env;
use std::path::PathBuf;

fn main() {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    for (link, real) in [("known", "../../reports/known"), ("suite", "../../corpus/conformance")] {
        let packaged = package.join(link).symlink_metadata().is_ok_and(|entry| entry.is_dir());
        let folder = package.join(if packaged { link } else { real });
        println!("cargo::rerun-if-changed={}", folder.display());
        println!("cargo::rustc-env=SHIPPED_{}={}", link.to_uppercase(), folder.display());
    }
}
