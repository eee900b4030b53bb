//! What it means when a tool fails on one side's code, or on both.

use naga_parity_protocol::Failure;

use super::pair::Pair;
use super::ruling::{Ruling, alike};
use crate::Kind;
use crate::blame::{Seen, Sides, Votes};

/// Turns the failures of one tool on a pair into findings or a skip. `votes` asks other toolchains.
pub fn judge(
    ruling: &mut Ruling,
    pair: &Pair<'_>,
    failures: [Option<&Failure>; 2],
    explain: bool,
    votes: impl FnOnce() -> Votes,
) {
    let [baseline, candidate] = failures.map(|failure| failure.map(errors).unwrap_or_default());
    let shared = |error: &(Kind, String), other: &[(Kind, String)]| {
        other.iter().any(|theirs| alike(&theirs.1, &error.1))
    };
    let (common, baseline_only): (Vec<_>, Vec<_>) =
        baseline.iter().partition(|error| shared(error, &candidate));
    let candidate_only: Vec<_> =
        candidate.iter().filter(|error| !shared(error, &baseline)).collect();
    // A tool stops at its first error, so two different ones do not show that either side lacks the other.
    let rest =
        Sides::of(!baseline_only.is_empty(), !candidate_only.is_empty()).unwrap_or(Sides::Both);

    let any = |is: fn(&Failure) -> bool| failures.into_iter().flatten().any(is);
    let at_limit = any(|failure| matches!(failure, Failure::ToolLimit { .. }));
    let misbehaved =
        any(|failure| matches!(failure, Failure::Timeout { .. } | Failure::Crash { .. }));
    let votes = if misbehaved { votes() } else { Votes::default() };

    let own = baseline_only.into_iter().chain(candidate_only).map(|error| (error, rest));
    for ((kind, message), sides) in common.into_iter().map(|error| (error, Sides::Both)).chain(own)
    {
        let seen = match kind {
            Kind::Invalid if at_limit => Seen::ToolLimit,
            Kind::Invalid => Seen::Broken(sides),
            _ => Seen::Misbehaved(sides, votes),
        };
        if let Some(finding) = ruling.fail(*kind, seen, message).filter(|_| explain) {
            pair.show_in(&mut finding.evidence);
            for (side, failure) in ["baseline", "candidate"].into_iter().zip(failures) {
                let log = failure.and_then(log).filter(|log| !log.is_empty());
                finding
                    .evidence
                    .logs
                    .extend(log.map(|log| (format!("{}-{side}", finding.check), log.to_owned())));
            }
        }
    }
    for failure in failures.into_iter().flatten() {
        if let Failure::Skipped(reason) = failure {
            ruling.skip(reason);
        }
    }
}

fn errors(failure: &Failure) -> Vec<(Kind, String)> {
    match failure {
        Failure::Skipped(_) => Vec::new(),
        Failure::Invalid { errors, .. } => {
            errors.iter().map(|error| (Kind::Invalid, error.clone())).collect()
        }
        Failure::ToolLimit { error, .. } => vec![(Kind::Invalid, error.clone())],
        Failure::Timeout { .. } => vec![(Kind::Timeout, failure.to_string())],
        Failure::Crash { error, .. } => vec![(Kind::Crash, error.clone())],
    }
}

fn log(failure: &Failure) -> Option<&str> {
    match failure {
        Failure::Invalid { log, .. }
        | Failure::ToolLimit { log, .. }
        | Failure::Crash { log, .. } => Some(log),
        Failure::Skipped(_) | Failure::Timeout { .. } => None,
    }
}
