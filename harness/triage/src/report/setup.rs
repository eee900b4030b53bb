//! The emitters and tools that a finding was seen with, and the commands that use them again.

use std::collections::BTreeMap;
use std::path::Path;

use naga_parity_pipeline::{Pipeline, Settings};
use naga_parity_support::NAGA_VERSION;
use serde::{Deserialize, Serialize};

/// What was installed where a finding was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) naga_parity: String,
    pub(crate) naga: String,
    pub(crate) baseline: String,
    pub(crate) candidate: String,
    pub(crate) system: String,
    pub(crate) tools: BTreeMap<String, String>,
}

impl Setup {
    pub(crate) fn of(pipeline: &Pipeline) -> Self {
        Self {
            naga_parity: env!("CARGO_PKG_VERSION").to_owned(),
            naga: NAGA_VERSION.to_owned(),
            baseline: pipeline.settings().baseline.to_string(),
            candidate: pipeline.settings().candidate.to_string(),
            system: this_system(),
            tools: pipeline.tools(),
        }
    }

    /// Each part with its version, tools last.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&str, &str)> {
        let own = [
            ("naga", &self.naga),
            ("naga-parity", &self.naga_parity),
            ("baseline", &self.baseline),
            ("candidate", &self.candidate),
            ("system", &self.system),
        ];
        let tools = self.tools.iter().map(|(check, tool)| (check.as_str(), tool));
        own.into_iter().chain(tools).map(|(part, version)| (part, version.as_str()))
    }

    /// A `naga-parity` command, quoted for a POSIX shell, that uses these emitters.
    pub(crate) fn command(&self, words: &[&str]) -> String {
        command(words, &self.baseline, &self.candidate)
    }
}

pub(crate) fn this_system() -> String {
    format!("{}-{}", std::env::consts::OS, std::env::consts::ARCH)
}

fn command(words: &[&str], baseline: &str, candidate: &str) -> String {
    let usual = Settings::new("");
    let mut words = [&["naga-parity"], words].concat();
    if baseline != usual.baseline.to_string() {
        words.extend(["--baseline", baseline]);
    }
    if candidate != usual.candidate.to_string() {
        words.extend(["--candidate", candidate]);
    }
    let quoted = words.into_iter().map(|word| match word.replace(char::is_control, " ") {
        list if list.split(',').all(crate::files::is_plain_name) => list,
        word => shlex::try_quote(&word).unwrap_or_default().into_owned(),
    });
    quoted.collect::<Vec<_>>().join(" ")
}

/// The command that replays `report` with the emitters of `settings`.
pub fn replay_command(report: &Path, settings: &Settings) -> String {
    let words = ["replay", &as_argument(report)];
    command(&words, &settings.baseline.to_string(), &settings.candidate.to_string())
}

/// A path that no command takes for an option.
pub(crate) fn as_argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }
}
