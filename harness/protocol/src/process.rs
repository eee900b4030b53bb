//! One life of a worker: its process, its pipes and its temporary folder.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::parent::{SCRATCH_VARIABLE, TIME_LIMIT_VARIABLE};
use crate::{Answer, Failure, Route, Tool, Unavailable, frame, os};

/// How much of a worker's standard error is kept for a crash log.
const LOG_BYTES: usize = 16 << 10;
/// The longest wait for a process that was killed. One stuck in a driver may never end.
const GRACE: Duration = Duration::from_secs(2);
/// What the line that explains an abort holds, in Rust, C and LLVM.
const CAUSES: [&str; 3] = ["panicked at", "Assertion", "LLVM ERROR"];

type Greeting = Result<Tool, Unavailable>;
type Reply = Result<Answer, Failure>;

/// How to start a worker: `PROGRAM worker ROUTE [--adapter NAME]`.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The `naga-parity` program.
    pub program: PathBuf,
    /// What the worker serves.
    pub route: Route,
    /// Part of an adapter's name, in any letter case. The best adapter otherwise.
    pub adapter: Option<String>,
    /// The most that one request may take.
    pub time_limit: Duration,
}

/// Dropping it kills the worker and its children, and then removes their files.
#[derive(Debug)]
pub(crate) struct Process {
    child: Child,
    born: Instant,
    killed: bool,
    requests: Sender<Vec<u8>>,
    greeting: Receiver<io::Result<Greeting>>,
    replies: Receiver<io::Result<Reply>>,
    log: Log,
    log_reader: JoinHandle<()>,
    _scratch: TempDir,
}

/// Why no message came.
enum Silence {
    TimedOut(Duration),
    Garbled(io::Error),
    Closed,
}

impl Process {
    pub(crate) fn spawn(launch: &Launch) -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("naga-parity-worker-").tempdir()?;
        let mut command = Command::new(&launch.program);
        command.args(["worker", launch.route.name()]);
        command.args(launch.adapter.iter().flat_map(|name| ["--adapter", name]));
        command
            .envs(["TMPDIR", "TMP", "TEMP", SCRATCH_VARIABLE].map(|name| (name, scratch.path())));
        command.env(TIME_LIMIT_VARIABLE, launch.time_limit.as_millis().to_string());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        os::isolate(&mut command);
        let mut child = command.spawn()?;
        let mut stdin = child.stdin.take().expect("piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("piped"));
        let stderr = child.stderr.take().expect("piped");

        // A pipe has no time limit and a channel has, so a thread does the writing and the reading.
        let (requests, outbox) = mpsc::channel::<Vec<u8>>();
        let (greeted, greeting) = mpsc::channel();
        let (replied, replies) = mpsc::channel();
        thread::spawn(move || {
            let _ = greeted.send(frame::read(&mut stdout));
            for request in outbox {
                let reply = stdin.write_all(&request).and_then(|()| frame::read(&mut stdout));
                let _ = replied.send(reply);
            }
        });
        let log = Log::default();
        let log_reader = log.follow(stderr);
        let (born, killed, _scratch) = (Instant::now(), false, scratch);
        Ok(Self { child, born, killed, requests, greeting, replies, log, log_reader, _scratch })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn age(&self) -> Duration {
        self.born.elapsed()
    }

    pub(crate) fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub(crate) fn greeting(&mut self, limit: Duration) -> Result<Greeting, Failure> {
        receive(&self.greeting, limit).map_err(|silence| self.explain(silence))
    }

    pub(crate) fn exchange(&mut self, request: Vec<u8>, limit: Duration) -> Reply {
        self.log.bytes().clear();
        // If the thread has gone, so has the sender of replies.
        let _ = self.requests.send(request);
        receive(&self.replies, limit).map_err(|silence| self.explain(silence))?
    }

    fn explain(&mut self, silence: Silence) -> Failure {
        let status = self.kill();
        let what = match (silence, status) {
            (Silence::TimedOut(limit), _) => return Failure::timeout(limit),
            (Silence::Garbled(error), _) => format!("the worker broke the protocol: {error}"),
            (Silence::Closed, Some(status)) => format!("the worker died ({status})"),
            (Silence::Closed, None) => "the worker closed its pipes".into(),
        };
        within_grace(|| self.log_reader.is_finished().then_some(()));
        let log = String::from_utf8_lossy(self.log.bytes().make_contiguous()).into_owned();
        let error = match log.lines().find(|line| CAUSES.iter().any(|cause| line.contains(cause))) {
            Some(cause) => format!("{what}: {}", cause.trim()),
            None => what,
        };
        Failure::Crash { error, log }
    }

    fn kill(&mut self) -> Option<ExitStatus> {
        // Once it has been waited for, its id may pass to another process.
        if std::mem::replace(&mut self.killed, true) {
            return None;
        }
        os::kill_tree(&mut self.child);
        within_grace(|| self.child.try_wait().ok().flatten())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn receive<T>(channel: &Receiver<io::Result<T>>, limit: Duration) -> Result<T, Silence> {
    match channel.recv_timeout(limit) {
        Ok(Ok(message)) => Ok(message),
        Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Err(Silence::Garbled(error))
        }
        Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => Err(Silence::Closed),
        Err(RecvTimeoutError::Timeout) => Err(Silence::TimedOut(limit)),
    }
}

fn within_grace<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let result = attempt();
        if result.is_some() || start.elapsed() > GRACE {
            return result;
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// The last [`LOG_BYTES`] of a stream.
#[derive(Clone, Debug, Default)]
struct Log(Arc<Mutex<VecDeque<u8>>>);

impl Log {
    fn follow(&self, mut stream: impl Read + Send + 'static) -> JoinHandle<()> {
        let mut log = self.clone();
        thread::spawn(move || drop(io::copy(&mut stream, &mut log)))
    }

    fn bytes(&self) -> MutexGuard<'_, VecDeque<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Log {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes();
        bytes.extend(chunk);
        let excess = bytes.len().saturating_sub(LOG_BYTES);
        bytes.drain(..excess);
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
