//! Runs another program to its end, with limits on its time and its output.
//!
//! When a limit is hit only the program itself is killed here. The failure makes the supervisor
//! end the worker, and with it whatever the program started.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use naga_parity_protocol::{Failure, Parent};
use wait_timeout::ChildExt;

/// The most that a program may print on each stream.
const OUTPUT_LIMIT: usize = 16 << 20;
/// How much of a flood its log keeps.
const FLOOD_SAMPLE: usize = 16 << 10;

/// What a program left when it ended.
#[derive(Debug)]
pub struct Output {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Output {
    /// The failure for an ending of `tool` that its caller cannot classify.
    pub fn crash(&self, tool: &str) -> Failure {
        let error = format!("{tool} failed ({})", self.status);
        Failure::Crash { error, log: self.stderr.clone() }
    }
}

/// A little less than the supervisor allows a request.
pub fn time_limit() -> Duration {
    Parent::time_limit().unwrap_or(Duration::from_secs(60)).mul_f64(0.95)
}

/// Runs `command` with `input` on its standard input. Any exit status is `Ok`.
pub fn run(command: &mut Command, input: &[u8], limit: Duration) -> Result<Output, Failure> {
    let program = Path::new(command.get_program());
    let name = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| cannot_run(&name, &error))?;
    let output = collect(&mut child, &name, input, limit);
    if output.is_err() && child.kill().is_ok() {
        let _ = child.wait();
    }
    output
}

fn collect(
    child: &mut Child,
    name: &str,
    input: &[u8],
    limit: Duration,
) -> Result<Output, Failure> {
    let start = Instant::now();
    let left = || limit.saturating_sub(start.elapsed());
    if let Some(mut stdin) = child.stdin.take().filter(|_| !input.is_empty()) {
        let input = input.to_vec();
        // A program is free to end without reading.
        thread::spawn(move || drop(stdin.write_all(&input)));
    }
    let (sender, finished) = mpsc::channel();
    drain(child.stdout.take().expect("piped"), 0, sender.clone());
    drain(child.stderr.take().expect("piped"), 1, sender);
    let mut streams = [Vec::new(), Vec::new()];
    for _ in 0..streams.len() {
        let (index, bytes) = finished.recv_timeout(left()).map_err(|_| Failure::timeout(limit))?;
        streams[index] = bytes.map_err(|error| cannot_run(name, &error))?;
        refuse_flood(name, "printed", &streams[index])?;
    }
    let status = child.wait_timeout(left()).map_err(|error| cannot_run(name, &error))?;
    let status = status.ok_or(Failure::timeout(limit))?;
    let [stdout, stderr] = streams;
    Ok(Output { status, stdout, stderr: String::from_utf8_lossy(&stderr).into_owned() })
}

fn drain(
    stream: impl Read + Send + 'static,
    index: usize,
    finished: Sender<(usize, io::Result<Vec<u8>>)>,
) {
    thread::spawn(move || drop(finished.send((index, read_capped(stream)))));
}

/// Reads to the end, or just far enough to show a flood.
pub fn read_capped(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn refuse_flood(name: &str, verb: &str, bytes: &[u8]) -> Result<(), Failure> {
    if bytes.len() <= OUTPUT_LIMIT {
        return Ok(());
    }
    Err(Failure::Crash {
        error: format!("{name} {verb} more than {} MiB", OUTPUT_LIMIT >> 20),
        log: String::from_utf8_lossy(&bytes[..FLOOD_SAMPLE]).into_owned(),
    })
}

fn cannot_run(name: &str, error: &io::Error) -> Failure {
    Failure::Crash { error: format!("cannot run {name}: {error}"), log: String::new() }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const AMPLE: Duration = Duration::from_secs(60);

    fn shell(script: &str, input: &[u8], limit: Duration) -> Result<Output, Failure> {
        run(Command::new("sh").args(["-c", script]), input, limit)
    }

    #[test]
    fn input_and_output_larger_than_a_pipe_pass() {
        let input = vec![7; 1 << 20];
        let output = shell("cat; echo oops >&2; exit 3", &input, AMPLE).unwrap();
        assert!(output.stdout == input);
        let (error, log) = ("sh failed (exit status: 3)".into(), "oops\n".into());
        assert_eq!(output.crash("sh"), Failure::Crash { error, log });
    }

    #[test]
    fn a_hang_is_a_timeout_even_with_the_pipes_closed() {
        for script in ["exec sleep 100", "exec sleep 100 >&- 2>&-"] {
            let failure = shell(script, &[0; 1 << 17], Duration::from_millis(100)).unwrap_err();
            assert_eq!(failure, Failure::Timeout { seconds: 1 });
        }
    }

    #[test]
    fn a_flood_is_cut_short() {
        let failure = shell("exec yes >&2", b"", AMPLE).unwrap_err();
        assert_eq!(failure.to_string(), "sh printed more than 16 MiB");
    }
}
