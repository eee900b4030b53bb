//! Finds clang.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use naga_parity_protocol::Unavailable;

use crate::tool;

const SETTING: &str = "NAGA_PARITY_CLANG";
/// The first release that knows `-fexcess-precision` and `-fstrict-flex-arrays=3`.
const OLDEST: u32 = 16;
const ANSWER_LIMIT: Duration = Duration::from_secs(20);

pub struct Clang {
    pub path: PathBuf,
    /// As it describes itself, with its target.
    pub version: String,
}

impl Clang {
    pub fn find() -> Result<Self, Unavailable> {
        if cfg!(windows) {
            return Err(Unavailable {
                reason: "the MSL stand-in needs a 64-bit `long` and POSIX fibers".into(),
                remedy: "run this check on Linux, on macOS or under WSL".into(),
            });
        }
        if let Some(setting) = env::var_os(SETTING).filter(|setting| !setting.is_empty()) {
            let found = which::which(&setting).ok().and_then(Self::at);
            return found.ok_or_else(|| Unavailable {
                reason: format!("{} is not clang {OLDEST} or later", setting.display()),
                remedy: format!("correct or unset {SETTING}"),
            });
        }
        on_path().into_iter().find_map(Self::at).ok_or_else(|| Unavailable {
            reason: format!("clang {OLDEST} or later is not on PATH"),
            remedy: format!(
                "run `apt-get install clang-19` or `xcode-select --install`, or set {SETTING}"
            ),
        })
    }

    fn at(path: PathBuf) -> Option<Self> {
        let output = tool::run(Command::new(&path).arg("--version"), &[], ANSWER_LIMIT).ok()?;
        let text = String::from_utf8_lossy(&output.stdout);
        let major = text.split_once("clang version ")?.1.split('.').next()?.parse::<u32>().ok()?;
        let version = text.lines().take(2).collect::<Vec<_>>().join(", ");
        (major >= OLDEST).then_some(Self { path, version })
    }
}

/// Every `clang-N` on `PATH`, the newest first, and then `clang`.
fn on_path() -> Vec<PathBuf> {
    let release = |path: &Path| path.file_name()?.to_str()?.strip_prefix("clang-")?.parse().ok();
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let files = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let mut found: Vec<(u32, PathBuf)> =
        files.filter_map(|file| Some((release(&file.path())?, file.path()))).collect();
    found.sort_by_key(|&(release, _)| std::cmp::Reverse(release));
    found.into_iter().map(|(_, path)| path).chain(which::which("clang").ok()).collect()
}
