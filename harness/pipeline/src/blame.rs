//! Whose fault a finding is: one pure function of what was seen.

use crate::Blame;

/// Which of the two emitters something went wrong for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Baseline,
    Candidate,
    Both,
}

impl Sides {
    /// `None` if nothing went wrong for either.
    pub fn of(baseline: bool, candidate: bool) -> Option<Self> {
        match (baseline, candidate) {
            (true, true) => Some(Self::Both),
            (true, false) => Some(Self::Baseline),
            (false, true) => Some(Self::Candidate),
            (false, false) => None,
        }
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

/// What was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// A panic, a refusal or invalid output.
    Broken(Sides),
    /// Only the text differs.
    TextDiffers,
    /// A result that the reference rules out, or a tool that hung or died.
    Misbehaved(Sides, Votes),
    /// Both results are wrong, and not in the same way.
    WrongDifferently,
    /// One emitter broke, and the other stopped at a limit of the target, perhaps before the same fault.
    BrokenPastLimit,
    /// A tool refused for a limit of its own.
    ToolLimit,
}

pub fn blame(seen: Seen) -> Blame {
    match seen {
        Seen::Broken(Sides::Baseline) | Seen::Misbehaved(Sides::Baseline, _) => Blame::Baseline,
        Seen::Broken(Sides::Candidate)
        | Seen::Misbehaved(Sides::Candidate, _)
        | Seen::TextDiffers => Blame::Candidate,
        Seen::Broken(Sides::Both) => Blame::Both,
        Seen::ToolLimit => Blame::Toolchain,
        // The toolchain that showed the fault votes too, and loses a tie.
        Seen::Misbehaved(Sides::Both, Votes { right, repeated }) if right > repeated => {
            Blame::Toolchain
        }
        Seen::Misbehaved(Sides::Both, Votes { repeated: 1.., .. }) => Blame::Both,
        Seen::Misbehaved(Sides::Both, _) | Seen::WrongDifferently | Seen::BrokenPastLimit => {
            Blame::Undecided
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table() {
        let misbehaved =
            |sides, right, repeated| Seen::Misbehaved(sides, Votes { right, repeated });
        let table = [
            (Seen::Broken(Sides::Candidate), Blame::Candidate),
            (Seen::Broken(Sides::Baseline), Blame::Baseline),
            (Seen::Broken(Sides::Both), Blame::Both),
            (Seen::TextDiffers, Blame::Candidate),
            (Seen::ToolLimit, Blame::Toolchain),
            (Seen::WrongDifferently, Blame::Undecided),
            (misbehaved(Sides::Candidate, 0, 0), Blame::Candidate),
            (misbehaved(Sides::Baseline, 1, 0), Blame::Baseline),
            (misbehaved(Sides::Both, 0, 0), Blame::Undecided),
            (misbehaved(Sides::Both, 0, 1), Blame::Both),
            (misbehaved(Sides::Both, 1, 0), Blame::Toolchain),
            (misbehaved(Sides::Both, 1, 1), Blame::Both),
            (misbehaved(Sides::Both, 2, 1), Blame::Toolchain),
        ];
        for (seen, expected) in table {
            assert_eq!(blame(seen), expected, "{seen:?}");
        }
    }
}
