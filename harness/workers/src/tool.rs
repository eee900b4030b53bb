//! Runs another program to its end, with limits on its time and its output.
//!
//! When a limit is hit only the program itself is killed here. The failure makes the supervisor
//! end the worker, and with it whatever the program started.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use naga_parity_protocol::{Failure, Parent};
use wait_timeout::ChildExt;

/// The most that a program may print on each stream.
const OUTPUT_LIMIT: usize = 16 << 20;
/// How much of a flood its log keeps.
const FLOOD_SAMPLE: usize = 16 << 10;

/// How often a running program is checked for a flood.
const POLL: Duration = Duration::from_millis(100);
/// The longest wait for the pipes of a program that has ended.
const LINGER: Duration = Duration::from_secs(1);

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
    let streams =
        [drain(child.stdout.take().expect("piped")), drain(child.stderr.take().expect("piped"))];
    let flooded = || streams.iter().try_for_each(|it| refuse_flood(name, "printed", &it.bytes()));
    let status = loop {
        let status =
            child.wait_timeout(left().min(POLL)).map_err(|error| cannot_run(name, &error))?;
        flooded()?;
        match status {
            Some(status) => break status,
            None if left().is_zero() => return Err(Failure::timeout(limit)),
            None => {}
        }
    };
    // A child that the program left behind may hold the pipes open for ever.
    let end = Instant::now() + LINGER;
    for stream in &streams {
        let _ =
            stream.closed.recv_timeout(end.saturating_duration_since(Instant::now()).min(left()));
    }
    flooded()?;
    let [stdout, stderr] = streams.map(|it| std::mem::take(&mut *it.bytes()));
    Ok(Output { status, stdout, stderr: String::from_utf8_lossy(&stderr).into_owned() })
}

/// What a thread has read from a pipe so far.
struct Stream {
    read: Arc<Mutex<Vec<u8>>>,
    closed: Receiver<()>,
}

impl Stream {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.read.lock().expect("no holder panics")
    }
}

fn drain(pipe: impl Read + Send + 'static) -> Stream {
    let (read, (open, closed)) = (Arc::<Mutex<Vec<u8>>>::default(), mpsc::channel());
    let shared = Arc::clone(&read);
    thread::spawn(move || {
        let (mut pipe, mut chunk) = (pipe.take(OUTPUT_LIMIT as u64 + 1), vec![0; 64 << 10]);
        loop {
            match pipe.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => break drop(open),
                Ok(length) => shared.lock().expect("no holder panics").extend(&chunk[..length]),
            }
        }
    });
    Stream { read, closed }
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
    fn a_child_that_is_left_behind_is_no_hang() {
        let output = shell("sleep 5 & echo done", b"", Duration::from_secs(4)).unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"done\n"[..]));
    }

    #[test]
    fn a_flood_is_cut_short() {
        let failure = shell("exec yes >&2", b"", AMPLE).unwrap_err();
        assert_eq!(failure.to_string(), "sh printed more than 16 MiB");
    }
}
