//! Tests candidates on several threads, with the outcome that one thread would have.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Instant;

use naga_case::Case;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use crate::size::Size;

/// Only reserved, not used up. naga recurses over expressions, and so may the predicate.
const STACK_BYTES: usize = 256 << 20;

/// What a reduction may spend. Reaching a limit ends it, after the tests that are under way.
#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    /// When to stop.
    pub deadline: Option<Instant>,
    /// How many candidates to test at once. It changes the time taken, but not the result.
    pub jobs: usize,
    /// Stops the reduction once it is set.
    pub interrupt: Option<&'a AtomicBool>,
}

pub(crate) type Predicate<'a> = dyn Fn(&Case, usize) -> bool + Sync + 'a;

pub(crate) struct Search<'a> {
    limits: Limits<'a>,
    still_fails: &'a Predicate<'a>,
    /// By the hash of a candidate. The cell lets a second thread wait for a test under way.
    verdicts: Mutex<FxHashMap<u128, Arc<OnceLock<bool>>>>,
    was_cut_short: AtomicBool,
}

pub(crate) struct Found {
    pub index: usize,
    pub case: Case,
    pub size: Size,
}

impl<'a> Search<'a> {
    pub fn new(limits: Limits<'a>, still_fails: &'a Predicate<'a>) -> Self {
        Self {
            limits,
            still_fails,
            verdicts: Mutex::default(),
            was_cut_short: AtomicBool::new(false),
        }
    }

    pub fn tests(&self) -> u64 {
        lock(&self.verdicts).len() as u64
    }

    /// Whether the deadline has passed or the user has interrupted.
    pub fn must_stop(&self) -> bool {
        let Limits { deadline, interrupt, .. } = self.limits;
        let is_due = deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let stops = is_due || interrupt.is_some_and(|flag| flag.load(Relaxed));
        self.was_cut_short.fetch_or(stops, Relaxed) || stops
    }

    /// The first of `count` candidates that is valid, smaller than `limit`, and still fails.
    ///
    /// Threads take candidates in order, so all before the winner are tested before this returns.
    pub fn first(
        &self,
        count: usize,
        limit: Size,
        build: &(dyn Fn(usize) -> Option<Case> + Sync),
    ) -> Option<Found> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
        let work = |job: usize| loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) || self.must_stop() {
                return None;
            }
            let Some(case) = build(index) else { continue };
            let Some(size) = Size::of(&case).filter(|&size| size < limit) else { continue };
            if index < end.load(Relaxed) && self.fails(&case, job) {
                end.fetch_min(index, Relaxed);
                return Some(Found { index, case, size });
            }
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |job| {
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || work(job))
            };
            let others: Vec<_> = (1..self.limits.jobs.min(count)).flat_map(spawn).collect();
            let own = work(0);
            let theirs = others.into_iter().filter_map(|other| {
                other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            theirs.chain(own).min_by_key(|found| found.index)
        })
    }

    fn fails(&self, case: &Case, job: usize) -> bool {
        let Ok(bytes) = postcard::to_allocvec(case) else { return false };
        let verdict = lock(&self.verdicts).entry(xxh3_128(&bytes)).or_default().clone();
        *verdict.get_or_init(|| (self.still_fails)(case, job))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
