//! What every route implements, and the failures that routes share.

use naga_parity_protocol::{Answer, Failure, Request, Tool, Unavailable};

/// One route's tool, alive for many requests.
pub trait Backend {
    fn tool(&self) -> Tool;
    fn handle(&mut self, request: Request) -> Result<Answer, Failure>;

    /// Calls the tool once, even where `handle` needs more.
    fn call_once(&mut self, request: Request) {
        drop(self.handle(request));
    }
}

pub type Started = Result<Box<dyn Backend>, Unavailable>;

/// The failure for a request that is not for this route: a mistake of the caller's.
pub fn unexpected(request: &Request) -> Failure {
    let log = format!("{request:?}");
    Failure::Crash { error: "this route does not take that request".into(), log }
}

pub fn skip<T>(reason: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Skipped(reason.into()))
}
