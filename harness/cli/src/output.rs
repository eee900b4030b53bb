//! Standard output: a command's result, as text or as one JSON object.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use naga_parity_triage::printable_lines;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

impl Format {
    pub fn print(self, result: &(impl Display + Serialize)) -> anyhow::Result<()> {
        let text = match self {
            Self::Text => printable_lines(&result.to_string()),
            Self::Json => serde_json::to_string_pretty(result)? + "\n",
        };
        write(None, text.as_bytes())
    }
}

/// Writes to a file, or else to standard output, whose reader may have seen enough.
pub fn write(path: Option<&Path>, bytes: &[u8]) -> anyhow::Result<()> {
    match path {
        Some(path) => {
            write_whole(path, bytes).with_context(|| format!("cannot write {}", path.display()))
        }
        None => match io::stdout().write_all(bytes) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        },
    }
}

/// Leaves a plain file whole or as it was, though the disk be full.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut staged = path.as_os_str().to_owned();
    staged.push(format!(".{}.part", std::process::id()));
    let is_special = path.symlink_metadata().is_ok_and(|it| !it.is_file());
    match (!is_special).then(|| fs::File::create_new(&staged)) {
        Some(Ok(mut file)) => {
            let written = file.write_all(bytes);
            drop(file);
            written
                .and_then(|()| fs::rename(&staged, path))
                .inspect_err(|_| drop(fs::remove_file(&staged)))
        }
        Some(Err(error)) if error.kind() == io::ErrorKind::StorageFull => Err(error),
        // A device, a link, or a file in a folder that takes no other.
        _ => fs::write(path, bytes),
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
