//! Compares a change on the cases that are built into the program. Tools get only those whose output
//! has changed.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use naga_parity_campaign::{Run, Subset};
use naga_parity_emitters::BackEnd;
use naga_parity_load::Source;
use naga_parity_pipeline::{Check, Depth};
use naga_parity_triage::{Origin, shipped_suite};

use crate::jobs::PoolThread;

/// The conformance suite and the reproducers of known bugs, which the jobs of a run share out.
pub struct Shipped {
    run: Arc<Run>,
    /// Its `expect` lines pin values that generated cases seldom specify, as of an index out of bounds.
    suite: Vec<(String, Source)>,
    /// Every case gets the first, and then every case the next.
    passes: Vec<Subset>,
    next: AtomicUsize,
}

impl Shipped {
    /// The back ends in `first` get their turn before the others.
    pub fn new(run: &Arc<Run>, first: &[BackEnd]) -> Self {
        let whole = Subset::whole(run.settings());
        let others = Vec::from_iter(BackEnd::ALL.iter().copied().filter(|it| !first.contains(it)));
        let mut passes = Vec::from([first, &others].map(|it| whole.for_code_of(it)));
        passes.retain(|pass| !pass.back_ends.is_empty());
        // It holds a reproducer to its `verdict:` line.
        let validity = whole.checks.get(&Check::Validity);
        passes.iter_mut().take(1).for_each(|pass| pass.checks.extend(validity));
        Self { run: Arc::clone(run), suite: shipped_suite().collect(), passes, next: 0.into() }
    }

    fn cases(&self) -> usize {
        self.suite.len() + self.run.known().iter().count()
    }

    /// How many steps no job has begun.
    pub fn left(&self) -> usize {
        (self.cases() * self.passes.len()).saturating_sub(self.next.load(Relaxed))
    }

    /// Judges the next case, if there is one.
    pub fn step(&self, thread: &mut PoolThread) -> anyhow::Result<()> {
        let step = self.next.fetch_add(1, Relaxed);
        let Some(pass) = self.passes.get(step / self.cases()) else { return Ok(()) };
        let (number, pipeline) = (step % self.cases(), &mut thread.runner.pipeline);
        let (subject, origin) = match self.suite.get(number) {
            Some((name, source)) => {
                (pipeline.parse(source.clone()).ok(), Origin::File(Path::new(name)))
            }
            // Generated cases are kept off these bugs of naga, so a fix of one would not be named.
            None => {
                let known = self.run.known().iter().nth(number - self.suite.len());
                // Any change of the output may miss a toolchain's fault, without fixing anything.
                let Some(known) = known.filter(|it| it.toolchain().is_none()) else {
                    return Ok(());
                };
                // `triage verify` reports a broken reproducer.
                (known.subject(pipeline).ok(), Origin::Known(&known.name))
            }
        };
        let judge = |subject| thread.judge_by(&subject, (pass, Depth::ChangesOnly), origin);
        subject.map(judge).transpose().map(drop)
    }
}
