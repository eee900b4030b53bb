//! The one rule that says whose fault something is. Every check goes through it.
//!
//! The sides are compared first, and only then is anything explained. What the candidate alone gets
//! wrong is the candidate's, whatever its cause, and whatever other toolchains make of it.

use naga_parity_support::named_enum;

named_enum! {
    /// How the two sides stand to one fault.
    pub enum Relation {
        /// The candidate has it, and the baseline does not. Nothing excuses it.
        Regression = "regression",
        /// Each side fails in its own way, so neither is known to be the better.
        Different = "different",
        /// Both have it.
        Shared = "shared",
        /// The baseline has it, and the candidate does not.
        Fix = "fix",
    }
}

named_enum! {
    /// Whose fault a finding is.
    pub enum Blame {
        /// The candidate alone is wrong, or only its text changed.
        Candidate = "candidate",
        /// The baseline alone is wrong.
        Baseline = "baseline",
        /// Both are wrong: a bug in naga.
        Both = "both",
        /// A compiler or driver is wrong, or hit a limit of its own, on both sides.
        Toolchain = "toolchain",
        /// Nothing at hand decides.
        Undecided = "undecided",
    }
}

/// What other toolchains made of the same code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Votes {
    /// How many got it right.
    pub right: u32,
    /// How many repeated the wrong result.
    pub repeated: u32,
}

/// What a fault comes from, as far as one side can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// naga panicked, refused, or wrote invalid code.
    Naga,
    /// A tool refused for a limit of its own.
    ToolLimit,
    /// A result was wrong, or a tool hung or died. That may be naga's doing or the tool's.
    Open(Votes),
}

/// Relates the faults that the two sides have in one place: one value, or one output as a whole.
/// `baseline` is `None` if it did not get that far. The candidate's faults come first.
pub fn relate<'a, F>(
    baseline: Option<&'a [F]>,
    candidate: &'a [F],
    alike: impl Fn(&F, &F) -> bool,
) -> Vec<(Relation, &'a F)> {
    let lacks = |side: &[F], fault| !side.iter().any(|own| alike(own, fault));
    let theirs = baseline.unwrap_or_default();
    let gone: Vec<_> = theirs.iter().filter(|&fault| lacks(candidate, fault)).collect();
    let came = candidate.iter().any(|fault| lacks(theirs, fault));
    // A tool stops at its first error, so two different ones do not show that either side lacks the other.
    let open = baseline.is_none() || came && !gone.is_empty();
    let unless_open = |relation| if open { Relation::Different } else { relation };
    let of_candidate = candidate.iter().map(|fault| match lacks(theirs, fault) {
        true => (unless_open(Relation::Regression), fault),
        false => (Relation::Shared, fault),
    });
    of_candidate.chain(gone.into_iter().map(|fault| (unless_open(Relation::Fix), fault))).collect()
}

pub fn blame(relation: Relation, cause: Cause) -> Blame {
    match (relation, cause) {
        (Relation::Regression, _) => Blame::Candidate,
        (Relation::Fix, _) => Blame::Baseline,
        (Relation::Different, _) => Blame::Undecided,
        (Relation::Shared, Cause::Naga) => Blame::Both,
        (Relation::Shared, Cause::ToolLimit) => Blame::Toolchain,
        // The toolchain that showed the fault votes too, and loses a tie.
        (Relation::Shared, Cause::Open(Votes { right, repeated })) if right > repeated => {
            Blame::Toolchain
        }
        (Relation::Shared, Cause::Open(Votes { repeated: 1.., .. })) => Blame::Both,
        (Relation::Shared, Cause::Open(_)) => Blame::Undecided,
    }
}

#[cfg(test)]
mod tests {
    use super::Relation::{Different, Fix, Regression, Shared};
    use super::*;

    #[test]
    fn each_fault_is_related_to_the_other_side() {
        let table: [(Option<&str>, &str, &[Relation]); 8] = [
            (Some(""), "", &[]),
            (Some(""), "a", &[Regression]),
            (Some("a"), "", &[Fix]),
            (Some("a"), "a", &[Shared]),
            (Some("a"), "ab", &[Shared, Regression]),
            (Some("ab"), "a", &[Shared, Fix]),
            (Some("a"), "b", &[Different, Different]),
            (None, "a", &[Different]),
        ];
        for (baseline, candidate, expected) in table {
            let related = relate(baseline.map(str::as_bytes), candidate.as_bytes(), u8::eq);
            let relations: Vec<_> = related.into_iter().map(|(relation, _)| relation).collect();
            assert_eq!(relations, expected, "{baseline:?} against {candidate:?}");
        }
    }

    #[test]
    fn only_a_shared_fault_is_blamed_by_its_cause() {
        let voted = |right, repeated| Cause::Open(Votes { right, repeated });
        let table = [
            (Cause::Naga, Blame::Both),
            (Cause::ToolLimit, Blame::Toolchain),
            (voted(0, 0), Blame::Undecided),
            (voted(0, 1), Blame::Both),
            (voted(1, 0), Blame::Toolchain),
            (voted(1, 1), Blame::Both),
            (voted(2, 1), Blame::Toolchain),
        ];
        for (cause, shared) in table {
            let blames = [Regression, Fix, Different, Shared].map(|it| blame(it, cause));
            assert_eq!(blames, [Blame::Candidate, Blame::Baseline, Blame::Undecided, shared]);
        }
    }
}
