//! Finds the accesses to shared memory whose order no barrier fixes.
//!
//! Two accesses are unordered if different invocations of a workgroup make them in one phase (the
//! time between two barriers), or if different workgroups make them. A read may come earlier in the
//! interpreter's order than the write that it races with. So that place is noted as doubtful, and
//! the dispatch runs again, until no read was trusted that should not have been.

use std::collections::BTreeSet;

use naga::Barrier;

/// A set of the ways in which memory is accessed.
pub type Kinds = u16;

pub const READ: Kinds = 1;
pub const WRITE: Kinds = 1 << 1;
pub const ATOMIC_READ: Kinds = 1 << 2;
/// Atomic stores and exchanges: the last one wins.
pub const SET: Kinds = 1 << 3;
// Within each of these, the order has no effect on the final value.
pub const ADD: Kinds = 1 << 4;
pub const AND: Kinds = 1 << 5;
pub const OR: Kinds = 1 << 6;
pub const XOR: Kinds = 1 << 7;
pub const MIN: Kinds = 1 << 8;
pub const MAX: Kinds = 1 << 9;
pub const COMPARE_EXCHANGE: Kinds = 1 << 10;
const CHANGES: Kinds = WRITE | SET | ADD | AND | OR | XOR | MIN | MAX | COMPARE_EXCHANGE;

/// Stands for more than one invocation or workgroup.
pub const SEVERAL: u32 = u32::MAX;

/// The accesses to one place in one phase, or in the whole dispatch.
#[derive(Clone, Copy, Debug, Default)]
struct Scope {
    who: u32,
    kinds: Kinds,
    /// Whether a read has been given the place's value.
    trusted: bool,
}

impl Scope {
    /// Adds an access, and says whether it may come before or after an earlier `SET`.
    fn add(&mut self, who: u32, kinds: Kinds) -> bool {
        self.who = if self.kinds == 0 || self.who == who { who } else { SEVERAL };
        let rivals_set = self.who == SEVERAL && self.kinds & SET != 0;
        self.kinds |= kinds;
        rivals_set
    }

    /// The changes that are unordered with some other access.
    fn contended(self) -> Kinds {
        if self.who == SEVERAL { self.kinds & CHANGES } else { 0 }
    }

    fn is_race(self) -> bool {
        self.contended() != 0 && self.kinds & (READ | WRITE) != 0
    }

    fn is_scrambled(self) -> bool {
        self.contended().count_ones() > 1 || self.contended() & (WRITE | COMPARE_EXCHANGE) != 0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct History {
    /// The first cell of the vector or texel, which holds the history of all of it: a write to one
    /// component may touch the others.
    home: u32,
    phase: u32,
    in_phase: Scope,
    in_dispatch: Scope,
}

/// What the order of accesses means for one of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    /// What a read gives is unspecified.
    pub doubtful: bool,
    /// What a write leaves is unspecified.
    pub scrambled: bool,
    /// An atomic store may or may not be the last.
    pub rivals_set: bool,
}

/// Where a run is, and the places that it or an earlier one found to be doubtful.
#[derive(Debug, Default)]
pub struct Clock {
    group: u32,
    /// The current phase of storage, workgroup and texture memory.
    phases: [u32; 3],
    /// By region, cell and phase; phase 0 is the whole dispatch.
    doubts: BTreeSet<(u32, u32, u32)>,
    /// Whether this run trusted a doubtful read.
    pub must_repeat: bool,
}

const SPACES: [Barrier; 3] = [Barrier::STORAGE, Barrier::WORK_GROUP, Barrier::TEXTURE];

impl Clock {
    /// The clock for the next run of the same dispatch.
    pub fn rewind(self) -> Self {
        Self { doubts: self.doubts, ..Self::default() }
    }

    pub fn next_group(&mut self) {
        self.group += 1;
        self.barrier(Barrier::all());
    }

    pub fn barrier(&mut self, spaces: Barrier) {
        for (phase, space) in self.phases.iter_mut().zip(SPACES) {
            *phase += u32::from(spaces.contains(space));
        }
    }
}

/// The accesses to one shared variable.
#[derive(Clone, Debug)]
pub struct Tracker {
    region: u32,
    /// An index into `SPACES`.
    space: usize,
    cells: Vec<History>,
    pub raced: bool,
}

impl Tracker {
    /// `components` gives each cell's index in its vector or texel.
    pub fn new(region: usize, space: Barrier, components: impl Iterator<Item = usize>) -> Self {
        let history = |(cell, index)| History { home: (cell - index) as u32, ..History::default() };
        Self {
            region: region as u32,
            space: SPACES.iter().position(|&it| it == space).unwrap_or(0),
            cells: components.enumerate().map(|it: (usize, usize)| history(it)).collect(),
            raced: false,
        }
    }

    /// The cells of the vector or texel that `cell` is in.
    pub fn unit(&self, cell: usize) -> std::ops::Range<usize> {
        let home = self.cells[cell].home;
        let len = self.cells[home as usize..].iter().take_while(|it| it.home == home).count();
        home as usize..home as usize + len
    }

    pub fn was_written(&self, cell: usize) -> bool {
        self.cells[self.cells[cell].home as usize].in_dispatch.kinds & CHANGES != 0
    }

    /// Records an access by the invocation `who`.
    pub fn touch(&mut self, clock: &mut Clock, cell: usize, who: u32, kinds: Kinds) -> Order {
        let (home, phase) = (self.cells[cell].home, clock.phases[self.space]);
        let history = &mut self.cells[home as usize];
        if history.phase != phase {
            (history.phase, history.in_phase) = (phase, Scope::default());
        }
        // Each workgroup has workgroup memory of its own.
        let group = if SPACES[self.space] == Barrier::WORK_GROUP { 0 } else { clock.group };
        let mut order = Order::default();
        for (scope, who, phase) in
            [(&mut history.in_phase, who, phase), (&mut history.in_dispatch, group, 0)]
        {
            order.rivals_set |= scope.add(who, kinds);
            let place = (self.region, home, phase);
            if scope.contended() != 0 {
                order.doubtful = true;
                order.scrambled |= scope.is_scrambled();
                self.raced |= scope.is_race();
                if std::mem::take(&mut scope.trusted) {
                    clock.doubts.insert(place);
                    clock.must_repeat = true;
                }
            } else if !clock.doubts.is_empty() {
                order.doubtful |= clock.doubts.contains(&place);
            }
        }
        if kinds & (READ | ATOMIC_READ) != 0 && !order.doubtful {
            (history.in_phase.trusted, history.in_dispatch.trusted) = (true, true);
        }
        order
    }
}
