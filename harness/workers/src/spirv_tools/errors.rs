//! Turns an error of SPIRV-Tools into a failure.

use naga_parity_protocol::Failure;

pub fn invalid(error: &spirv_tools::Error) -> Failure {
    Failure::Invalid { errors: vec![one_line(error)], log: error.to_string() }
}

/// The message of an error. The instruction that it quotes stays in the log.
pub fn one_line(error: &spirv_tools::Error) -> String {
    match &error.diagnostic {
        Some(diagnostic) => diagnostic.message.trim().to_owned(),
        None => error.inner.to_string(),
    }
}
