//! Ways to divide a workgroup into subgroups.
//!
//! WGSL fixes neither their size nor who is in which. A shader that can tell the difference runs
//! once for each way here, and only what all runs agree on is specified.

use std::cell::Cell;

/// How a device deals out the invocations.
#[derive(Clone, Copy, Debug)]
pub enum Dealing {
    /// In order of `local_invocation_index`.
    InOrder,
    /// Each row of the workgroup starts a subgroup, as on lavapipe.
    ByRow,
    /// From the last to the first. No known device does, but it exposes a dependence on the order.
    Backwards,
}

/// Each size with a dealing. The first, second and fourth are SwiftShader's, lavapipe's and
/// NVIDIA's; the last is the largest that WGSL allows.
pub const WAYS: [(usize, Dealing); 5] = [
    (4, Dealing::InOrder),
    (8, Dealing::ByRow),
    (16, Dealing::Backwards),
    (32, Dealing::InOrder),
    (128, Dealing::InOrder),
];

/// One division, which notes what the shader has seen of it.
#[derive(Debug)]
pub struct Subgroups {
    size: usize,
    /// The lanes of each subgroup, in order of `subgroup_invocation_id`.
    members: Vec<Vec<usize>>,
    /// For each lane: its subgroup and its place there.
    seats: Vec<(usize, usize)>,
    saw_size: Cell<bool>,
    saw_members: Cell<bool>,
}

impl Subgroups {
    pub fn new((size, dealing): (usize, Dealing), width: usize, row: usize) -> Self {
        let mut lanes: Vec<usize> = (0..width).collect();
        if let Dealing::Backwards = dealing {
            lanes.reverse();
        }
        let rows = lanes.chunks(if let Dealing::ByRow = dealing { row } else { width });
        let members: Vec<_> = rows.flat_map(|row| row.chunks(size)).map(<[_]>::to_vec).collect();
        let mut seats = vec![(0, 0); width];
        for (subgroup, lanes) in members.iter().enumerate() {
            lanes.iter().enumerate().for_each(|(place, &lane)| seats[lane] = (subgroup, place));
        }
        Self { size, members, seats, saw_size: Cell::new(false), saw_members: Cell::new(false) }
    }

    pub fn size(&self) -> usize {
        self.saw_size.set(true);
        self.size
    }

    pub fn members(&self) -> &[Vec<usize>] {
        self.saw_members.set(true);
        &self.members
    }

    pub fn seat(&self, lane: usize) -> (usize, usize) {
        self.saw_members.set(true);
        self.seats[lane]
    }

    pub fn was_seen(&self) -> bool {
        self.saw_size.get() || self.saw_members.get()
    }

    /// Whether a run with `other` would see just what the finished run with `self` has seen.
    pub fn stands_for(&self, other: &Self) -> bool {
        (!self.saw_size.get() || self.size == other.size)
            && (!self.saw_members.get() || self.members == other.members)
    }
}
