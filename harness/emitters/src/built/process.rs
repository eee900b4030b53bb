//! A running naga worker: one line of JSON in, one out. Each probe that fired follows, after a tab.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::build::Program;
use crate::Refusal;

/// An optimised naga needs milliseconds for a request under this size, so a hang is called early.
const SMALL_BYTES: usize = 1 << 18;

pub struct Process {
    child: Child,
    requests: Sender<String>,
    replies: Receiver<String>,
    time_limit: Duration,
    is_optimised: bool,
    /// The IR of the last probe, and whether the worker holds exactly that.
    probed: Option<(String, bool)>,
    fired: Vec<usize>,
}

impl Process {
    pub fn start(program: &Program, time_limit: Duration) -> io::Result<Self> {
        let (mut command, is_optimised) = (Command::new(&program.path), program.is_optimised);
        // Ctrl-C is for the campaign, which lets the case in flight finish.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let ((requests, to_send), (received, replies)) =
            (mpsc::channel::<String>(), mpsc::channel());
        // On a thread of its own, so that a worker that stops reading also runs into the time limit.
        thread::spawn(move || {
            let mut lines = BufReader::new(stdout).lines();
            to_send.into_iter().try_for_each(|request| {
                stdin.write_all(request.as_bytes()).ok()?;
                received.send(lines.next()?.ok()?).ok()
            })
        });
        Ok(Self {
            child,
            requests,
            replies,
            time_limit,
            is_optimised,
            probed: None,
            fired: Vec::new(),
        })
    }

    /// Gives the worker a module in RON to keep, and says whether it understood. RON names every
    /// field and variant, so a module that comes back the same was understood.
    pub fn probe(&mut self, ir: String) -> Result<bool, Refusal> {
        if let Some((_, survived)) = self.probed.as_ref().filter(|(last, _)| *last == ir) {
            return Ok(*survived);
        }
        let survived = self.call(&json!({ "probe": ir }))? == ir;
        self.probed = Some((ir, survived));
        Ok(survived)
    }

    /// The probes on changed lines that have fired since the last call of this.
    pub fn take_fired(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.fired)
    }

    /// After an error the process is of no further use.
    pub fn call(&mut self, request: &Value) -> Result<Value, Refusal> {
        let line = format!("{request}\n");
        let size = line.len().max(self.probed.as_ref().map_or(0, |(ir, _)| ir.len()));
        // A thread that has ended shows just below.
        let _ = self.requests.send(line);
        let is_brief = self.is_optimised && size < SMALL_BYTES;
        match self.replies.recv_timeout(self.time_limit / if is_brief { 5 } else { 1 }) {
            Ok(line) => {
                let (reply, fired) = line.split_once('\t').unwrap_or((&line, ""));
                self.fired
                    .extend(fired.split('\t').filter_map(|probe| probe.parse::<usize>().ok()));
                serde_json::from_str(reply).map_err(|error| {
                    Refusal::Crash(format!(
                        "naga's worker wrote something else than a reply: {error}"
                    ))
                })
            }
            Err(RecvTimeoutError::Timeout) => {
                Err(Refusal::Timeout("naga did not finish within the time limit".into()))
            }
            Err(RecvTimeoutError::Disconnected) => Err(Refusal::Crash(
                "naga's worker died, as it does when its stack overflows".into(),
            )),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
