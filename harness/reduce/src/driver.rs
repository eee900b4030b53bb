//! Runs the passes in turn until none of them finds a smaller case.

use std::ops::Range;

use naga_case::Case;

use crate::base::Base;
use crate::draft::Draft;
use crate::passes::{Edits, PASSES, Pass};
use crate::search::Search;
use crate::size::Size;

/// A step that made the case smaller.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// What the step did, such as `removing statements`.
    pub pass: &'static str,
    /// The size of the code: about 100 for each line of WGSL.
    pub size: u64,
    /// The calls to the predicate so far.
    pub tests: u64,
}

/// The outcome of a reduction.
#[derive(Clone, Debug)]
pub struct Reduced {
    /// The smallest case that still fails.
    pub case: Case,
    /// No pass can shrink it further. False if a limit ended the search, or the case was invalid.
    pub finished: bool,
    /// The calls to the predicate.
    pub tests: u64,
}

/// The module that the passes work on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Main,
    WarmUp,
}

impl Side {
    fn take(self, case: &Case) -> Option<Base> {
        Base::new(match self {
            Self::Main => case.clone(),
            Self::WarmUp => Case { module: case.warm_up.clone()?, ..Case::default() },
        })
    }

    fn put(self, edited: Case, case: &Case) -> Case {
        match self {
            Self::Main => edited,
            Self::WarmUp => Case { warm_up: Some(edited.module), ..case.clone() },
        }
    }
}

pub(crate) struct Driver<'a> {
    search: Search<'a>,
    on_progress: &'a mut dyn FnMut(&Case, Progress),
    best: Case,
    size: Size,
}

impl<'a> Driver<'a> {
    pub fn run(
        case: Case,
        search: Search<'a>,
        on_progress: &'a mut dyn FnMut(&Case, Progress),
    ) -> Reduced {
        let Some(size) = Size::of(&case) else {
            return Reduced { case, finished: false, tests: 0 };
        };
        let mut driver = Self { search, on_progress, best: case, size };
        let finished = driver.reach_fixed_point();
        Reduced { case: driver.best, finished, tests: driver.search.tests() }
    }

    fn reach_fixed_point(&mut self) -> bool {
        let mut idle = 0;
        for (turn, pass) in PASSES.iter().cycle().enumerate() {
            let before = self.size;
            for side in [Side::Main, Side::WarmUp] {
                self.run_pass(pass, side, turn < PASSES.len());
            }
            idle = if self.size < before { 0 } else { idle + 1 };
            if self.search.must_stop() || idle == PASSES.len() {
                break;
            }
        }
        !self.search.must_stop()
    }

    /// Tries edits all at once, then in halves, and so on down to one at a time. After the first
    /// round few edits succeed, so halving would only add tests.
    fn run_pass(&mut self, pass: &Pass, side: Side, is_first_round: bool) {
        let (mut chunk, mut start) = (usize::MAX, 0);
        while let Some(base) = side.take(&self.best) {
            let edits = (pass.edits)(&base);
            let mut plan = Vec::new();
            chunk = chunk.min(if edits.combine && is_first_round { edits.count } else { 1 }).max(1);
            loop {
                let ends = |start: usize| start..edits.count.min(start + chunk);
                plan.extend((start..edits.count).step_by(chunk).map(|start| (chunk, ends(start))));
                if chunk == 1 {
                    break;
                }
                (chunk, start) = (if chunk < 4 { 1 } else { chunk.div_ceil(2) }, 0);
            }
            let build =
                |index: usize| Some(side.put(edit(&base, &edits, &plan[index].1)?, &self.best));
            let Some(found) = self.search.first(plan.len(), self.size, &build) else { return };
            // The edits that follow have moved up to where the successful ones were.
            (chunk, start) = (plan[found.index].0, plan[found.index].1.start);
            (self.best, self.size) = (found.case, found.size);
            let progress =
                Progress { pass: pass.name, size: self.size.code, tests: self.search.tests() };
            (self.on_progress)(&self.best, progress);
        }
    }
}

fn edit(base: &Base, edits: &Edits, range: &Range<usize>) -> Option<Case> {
    let mut draft = Draft::new(base);
    (edits.apply)(&mut draft, range.clone())?;
    draft.finish()
}
