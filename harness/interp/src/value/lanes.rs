//! The invocations that reach a statement. A workgroup runs in lock step, one lane for each.

/// One invocation at one point of the program.
///
/// At a branch on an unspecified value a lane goes both ways, each copy with a part of its share.
/// Where the copies meet again the parts add up, and the lane is once more sure to be there.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    /// Its `local_invocation_index`.
    pub index: usize,
    share: u64,
}

/// Lanes in order of index.
pub type Lanes = Vec<Lane>;

impl Lane {
    pub const fn new(index: usize) -> Self {
        Self { index, share: u64::MAX }
    }

    /// Whether the invocation is here in every execution.
    pub fn is_sure(self) -> bool {
        self.share == u64::MAX
    }

    /// Two copies. A share too small to split is lost, so that no one copy can restore it.
    pub fn split(self) -> (Self, Self) {
        let half = self.share / 2;
        let rest = if half == 0 { 0 } else { self.share - half };
        (Self { share: half, ..self }, Self { share: rest, ..self })
    }
}

/// Moves the lanes of `from` to `into`.
pub fn merge(into: &mut Lanes, from: &mut Lanes) {
    if into.is_empty() {
        std::mem::swap(into, from);
    } else if !from.is_empty() {
        into.append(from);
        into.sort_by_key(|lane| lane.index);
        into.dedup_by(|copy, kept| {
            let same = copy.index == kept.index;
            if same {
                kept.share += copy.share;
            }
            same
        });
    }
}
