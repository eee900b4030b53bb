//! A running naga worker: one line of JSON in, one out.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use naga_parity_pipeline::Settings;
use serde_json::Value;

pub struct Process {
    child: Child,
    requests: Sender<String>,
    replies: Receiver<String>,
}

impl Process {
    pub fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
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
        Ok(Self { child, requests, replies })
    }

    /// After an error the process is of no further use.
    pub fn call(&mut self, request: &Value) -> Result<Value, String> {
        // A thread that has ended shows just below.
        let _ = self.requests.send(format!("{request}\n"));
        match self.replies.recv_timeout(Settings::TIME_LIMIT) {
            Ok(reply) => serde_json::from_str(&reply).map_err(|error| {
                format!("naga's worker wrote something else than a reply: {error}")
            }),
            Err(RecvTimeoutError::Timeout) => {
                Err("naga did not finish within the time limit".into())
            }
            Err(RecvTimeoutError::Disconnected) => {
                Err("naga's worker died, as it does when its stack overflows".into())
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
