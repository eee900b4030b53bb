//! A worker's end of the protocol.

use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, fs, thread};

use crate::{Answer, Failure, Request, Tool, Unavailable, frame, os};

/// Names the temporary folder that a supervisor made for this worker alone.
pub(crate) const SCRATCH_VARIABLE: &str = "NAGA_PARITY_WORKER_SCRATCH";
/// Holds the supervisor's limit on one request, in milliseconds.
pub(crate) const TIME_LIMIT_VARIABLE: &str = "NAGA_PARITY_WORKER_MILLISECONDS";

/// The process that started this worker, on standard input and output.
#[derive(Debug)]
pub struct Parent {
    requests: Receiver<io::Result<Request>>,
    replies: File,
}

impl Parent {
    /// Takes over standard input and output. From now on this process and its children end as soon
    /// as standard input closes, whatever they are doing.
    pub fn connect() -> io::Result<Self> {
        os::contain_own_tree()?;
        let replies = os::take_stdout()?;
        let (sender, requests) = mpsc::channel();
        thread::Builder::new().name("requests".into()).spawn(move || {
            let mut stdin = io::stdin().lock();
            loop {
                match frame::read(&mut stdin) {
                    Err(error) if error.kind() != io::ErrorKind::InvalidData => leave(),
                    request => drop(sender.send(request)),
                }
            }
        })?;
        Ok(Self { requests, replies })
    }

    /// How long the parent waits for the reply to one request, if it has said.
    pub fn time_limit() -> Option<Duration> {
        env::var(TIME_LIMIT_VARIABLE).ok()?.parse().ok().map(Duration::from_millis)
    }

    /// Says what the worker found. This is its first message.
    pub fn greet(&mut self, found: Result<Tool, Unavailable>) -> io::Result<()> {
        self.send(&frame::encode(&found)?);
        Ok(())
    }

    /// Answers requests, one at a time, and returns only on a malformed one.
    pub fn serve(
        mut self,
        mut handle: impl FnMut(Request) -> Result<Answer, Failure>,
    ) -> io::Result<()> {
        while let Ok(request) = self.requests.recv() {
            self.send(&frame::encode(&handle(request?))?);
        }
        Ok(())
    }

    fn send(&mut self, frame: &[u8]) {
        if self.replies.write_all(frame).is_err() {
            leave();
        }
    }
}

/// Does the cleaning that a parent which was killed could not.
fn leave() -> ! {
    if let Some(scratch) = env::var_os(SCRATCH_VARIABLE) {
        // A tool that is still running may add a file while the folder is being emptied.
        let _ = (0..10).any(|_| fs::remove_dir_all(&scratch).is_ok());
        os::kill_own_tree();
    }
    os::exit_now()
}
