//! Runs `naga-parity` as a user would, in a scratch folder.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use naga_parity_protocol::{Launch, Route, Worker};
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_naga-parity");

/// A sound shader that divides, with its inputs and expected results.
pub const DIVISION: &str = include_str!("planted/division.wgsl");

/// For a run that must find nothing new. Some findings are known only once they are reduced, and
/// the usual budget goes by the wall clock.
pub const PATIENT: &str = "--reduce-time 10m";

/// A worker for `route` on the best adapter, with `seconds` for each request.
pub fn worker(program: impl Into<PathBuf>, route: Route, seconds: u64) -> Worker {
    let time_limit = Duration::from_secs(seconds);
    Worker::new(Launch { program: program.into(), route, adapter: None, time_limit })
}

/// A file or folder of the checkout.
pub fn checkout(path: &str) -> String {
    format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))
}

/// An empty folder to run in.
pub struct Scratch(TempDir);

/// How a run ended.
#[derive(Debug)]
pub struct Ended {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// `line` is split at its spaces. `paths` follow it whole.
    pub fn command(&self, line: &str, paths: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.0.path()).args(line.split_whitespace()).args(paths);
        command
    }

    pub fn run(&self, line: &str) -> Ended {
        Ended::of(&mut self.command(line, &[]))
    }
}

impl Ended {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// Interrupts a campaign once it announces a finding that starts so, and gives that line too.
    pub fn upon_finding(command: &mut Command, start: &str) -> (String, Self) {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let found = said.find(|line| line.starts_with(&format!("found {start}"))).unwrap();
        assert!(Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
        said.for_each(drop);
        (found, child.wait_with_output().unwrap().into())
    }

    /// The JSON on standard output, of a run that must have ended with `status`.
    #[track_caller]
    pub fn json(&self, status: i32) -> Value {
        assert_eq!(self.status, Some(status), "{}\n{}", self.stdout, self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl From<std::process::Output> for Ended {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}
