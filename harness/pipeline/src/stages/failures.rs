//! What it means when a tool fails on one side's code, or on both.

use std::mem::discriminant;

use naga_parity_protocol::Failure;

use super::pair::Pair;
use super::record::{CheckRecord, Fault};
use crate::Kind;
use crate::blame::{Cause, Votes};

/// Turns what one tool did with a pair into findings or a skip. `votes` are other toolchains'.
pub fn judge<T>(
    record: &mut CheckRecord,
    pair: &Pair<'_>,
    (baseline, candidate): &(Option<Result<T, Failure>>, Result<T, Failure>),
    explain: bool,
    votes: Votes,
) {
    // A route may take HLSL and not DXIL, which says nothing of the emitters.
    let one_language =
        pair.sides().all(|it| discriminant(&it.code) == discriminant(&pair.candidate.code));
    let own = match (baseline, candidate) {
        (Some(Ok(_)), Err(Failure::Skipped(reason))) if one_language => {
            let message = format!("the tool does not take the code: {reason}");
            vec![Fault { cause: Cause::ToolLimit, ..Fault::new(Kind::Invalid, message) }]
        }
        (_, Err(Failure::Skipped(reason))) => return record.skip(reason),
        (_, candidate) => faults(candidate, votes),
    };
    let theirs = baseline.as_ref().filter(|result| !matches!(result, Err(Failure::Skipped(_))));
    let check = record.check;
    let findings = record.compare(theirs.map(|it| faults(it, votes)).as_deref(), &own);
    for finding in findings.iter_mut().filter(|_| explain) {
        pair.show_in(&mut finding.evidence);
        for (side, result) in [("baseline", theirs), ("candidate", Some(candidate))] {
            let log = result.and_then(log).filter(|log| !log.is_empty());
            finding
                .evidence
                .logs
                .extend(log.map(|log| (format!("{check}-{side}"), log.to_owned())));
        }
    }
    record.pass();
}

fn faults<T>(result: &Result<T, Failure>, votes: Votes) -> Vec<Fault> {
    let fault = |kind, cause, message: &str| Fault { cause, ..Fault::new(kind, message) };
    match result {
        Ok(_) | Err(Failure::Skipped(_)) => Vec::new(),
        Err(Failure::Invalid { errors, .. }) => {
            errors.iter().map(|error| fault(Kind::Invalid, Cause::Naga, error)).collect()
        }
        Err(Failure::ToolLimit { error, .. }) => {
            vec![fault(Kind::Invalid, Cause::ToolLimit, error)]
        }
        Err(failure @ Failure::Timeout { .. }) => {
            vec![fault(Kind::Timeout, Cause::Open(votes), &failure.to_string())]
        }
        Err(Failure::Crash { error, .. }) => vec![fault(Kind::Crash, Cause::Open(votes), error)],
    }
}

fn log<T>(result: &Result<T, Failure>) -> Option<&str> {
    match result.as_ref().err()? {
        Failure::Invalid { log, .. }
        | Failure::ToolLimit { log, .. }
        | Failure::Crash { log, .. } => Some(log),
        Failure::Skipped(_) | Failure::Timeout { .. } => None,
    }
}
