//! How a command ended.

use naga_parity_campaign::Conclusion;

/// The numbers are the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Clean = 0,
    Findings = 1,
    BadInput = 2,
}

impl From<Conclusion> for Exit {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::Passed => Self::Clean,
            Conclusion::Failed => Self::Findings,
            Conclusion::Incomplete => Self::BadInput,
        }
    }
}
