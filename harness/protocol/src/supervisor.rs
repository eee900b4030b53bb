//! Starts a worker process, holds it to a time limit, and restarts it.

use std::path::PathBuf;
use std::time::Duration;

use crate::{Answer, Failure, Request, Route, Tool, Unavailable};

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

/// A worker process, started on first use and again after it fails. Dropping it ends the process.
#[derive(Debug)]
pub struct Worker {
    launch: Launch,
}

impl Worker {
    /// Starts nothing yet.
    pub fn new(launch: Launch) -> Self {
        Self { launch }
    }

    /// Starts the worker if need be, and says what it found. The first answer is kept.
    pub fn tool(&mut self) -> Result<&Tool, &Unavailable> {
        todo!("{:?}", self.launch)
    }

    /// Sends one request and waits for its reply.
    pub fn call(&mut self, _request: &Request) -> Result<Answer, Failure> {
        todo!()
    }
}
