//! Starts a worker process, holds it to a time limit, and restarts it.

use std::time::{Duration, Instant};

use crate::process::{Launch, Process};
use crate::{Answer, Failure, Request, Tool, Unavailable, frame};

/// The most that a start may take. The first may build a header or set up wine.
const START_LIMIT: Duration = Duration::from_secs(120);
/// A worker this old is replaced between requests. Drivers keep a little from every shader, which
/// would add up over a night.
const LIFETIME: Duration = Duration::from_secs(300);
/// A worker that has had no request for this long is not worth its memory.
const IDLE_LIMIT: Duration = Duration::from_secs(60);

/// A worker process, started on first use and again after it fails. Dropping it ends the process.
#[derive(Debug)]
pub struct Worker {
    launch: Launch,
    found: Option<Result<Tool, Unavailable>>,
    process: Option<Process>,
    last_used: Instant,
}

impl Worker {
    /// Starts nothing yet.
    pub fn new(launch: Launch) -> Self {
        Self { launch, found: None, process: None, last_used: Instant::now() }
    }

    /// Starts the worker if need be, and says what it found. The first answer is kept.
    pub fn tool(&mut self) -> Result<&Tool, &Unavailable> {
        let first_start = || {
            let (process, tool) = start(&self.launch)?;
            (self.process, self.last_used) = (Some(process), Instant::now());
            Ok(tool)
        };
        self.found.get_or_insert_with(first_start).as_ref()
    }

    /// The id of the worker's process, while it has one.
    pub fn process_id(&self) -> Option<u32> {
        self.process.as_ref().map(Process::id)
    }

    /// Sends one request and waits for its reply. A route that is unavailable skips every request.
    pub fn call(&mut self, request: &Request) -> Result<Answer, Failure> {
        self.tool().map_err(|unavailable| Failure::Skipped(unavailable.to_string()))?;
        let request =
            frame::encode(request).map_err(|error| Failure::Skipped(error.to_string()))?;
        let mut process = self.take_live_process()?;
        let reply = process.exchange(request, self.launch.time_limit);
        // After either of these the device may be lost, or a tool still running.
        if !matches!(reply, Err(Failure::Crash { .. } | Failure::Timeout { .. })) {
            (self.process, self.last_used) = (Some(process), Instant::now());
        }
        reply
    }

    /// Ends the process if it has long had no request. The next one starts another.
    pub fn end_if_idle(&mut self) {
        self.process.take_if(|_| self.last_used.elapsed() > IDLE_LIMIT);
    }

    fn take_live_process(&mut self) -> Result<Process, Failure> {
        // A worker that died while idle costs no request.
        self.process.take_if(|process| process.has_ended() || process.age() > LIFETIME);
        match self.process.take() {
            Some(process) => Ok(process),
            None => start(&self.launch).map(|(process, _)| process).map_err(|unavailable| {
                let error = format!("the worker did not restart: {}", unavailable.reason);
                Failure::Crash { error, log: unavailable.remedy }
            }),
        }
    }
}

fn start(launch: &Launch) -> Result<(Process, Tool), Unavailable> {
    let (program, route) = (launch.program.display(), launch.route.name());
    let mut process = Process::spawn(launch).map_err(|error| Unavailable {
        reason: format!("cannot start {program}: {error}"),
        remedy: "check that the program and the temporary folder exist".into(),
    })?;
    let tool = process.greeting(START_LIMIT).map_err(|failure| Unavailable {
        reason: format!("the worker for {route} did not start: {failure}"),
        remedy: format!("run `{program} worker {route}` to see what it prints"),
    })??;
    Ok((process, tool))
}
