//! Starts workers that find scripted doubles in place of real tools.

use std::path::{Path, PathBuf};
use std::process::Command;

use naga_parity_protocol::{Route, Worker};

use crate::program::{self, PROGRAM};

/// Writes a shell script. Another process writes it, because a file that this one holds open while
/// another test forks cannot be run.
pub fn script(folder: &Path, name: &str, body: &str) -> PathBuf {
    let path = folder.join(name);
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#;
    assert!(
        Command::new("sh").args(["-c", write]).arg(&path).arg(body).status().unwrap().success()
    );
    path
}

/// A worker with `folder` first on its `PATH` and in `$HERE`, started after the shell code `set_up`.
pub fn worker(folder: &Path, route: Route, seconds: u64, set_up: &str) -> Worker {
    std::os::unix::fs::symlink(PROGRAM, folder.join("real")).unwrap();
    let body = format!(
        r#"export HERE="$(dirname "$0")"; PATH="$HERE:$PATH"
        unset NAGA_PARITY_DXC NAGA_PARITY_METAL VULKAN_SDK
        {set_up}
        exec "$HERE/real" "$@""#
    );
    program::worker(script(folder, "wrapper", &body), route, seconds)
}
