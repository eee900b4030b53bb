//! Shares the time of a campaign on a change among the kinds of work that can show it to be wrong.

mod pursuit;
mod scout;

use std::sync::Arc;
use std::time::{Duration, Instant};

use naga_parity_campaign::{Aims, Generator, Run, Subset, Trail};
use naga_parity_emitters::{BackEnd, ChangedLine};

use super::shipped::Shipped;
use crate::jobs::PoolThread;
use scout::Scout;

/// Starting every tool takes seconds, so ordinary cases wait this long at most.
const ORDINARY_WAITS: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    /// The cases that are built into the program.
    Shipped,
    /// Changed output goes to the tools.
    Pursuit,
    /// A seeded case gets a quick look.
    Scouting,
    /// So does a variation that is more likely to reach the change.
    Search,
    /// A seeded case gets what it would in any campaign.
    Ordinary,
}

/// Each lane's part of the time, among those that have work.
const SHARES: [(Lane, u32); 5] = [
    (Lane::Shipped, 8),
    (Lane::Pursuit, 12),
    (Lane::Scouting, 3),
    (Lane::Search, 4),
    (Lane::Ordinary, 1),
];

/// What the jobs of a steered campaign have in common.
pub struct Course {
    seed: u64,
    generator: Generator,
    whole: Subset,
    scouts: Vec<Subset>,
    probes: Vec<usize>,
    shipped: Option<Shipped>,
    ordinary_from: Instant,
}

impl Course {
    /// It aims at the changed lines whose place starts with one of `places`, or at all of them.
    pub fn new(
        run: &Arc<Run>,
        seed: u64,
        places: &[String],
        time: Option<Duration>,
        with_shipped: bool,
    ) -> Self {
        let lines = run.settings().candidate.probes().map_or(&[][..], |probes| probes.lines());
        let is_aim = |it: &&ChangedLine| {
            let line = format!("{}:{}", it.file, it.line);
            places.is_empty()
                || places.iter().any(|place| it.file.starts_with(place) || line == *place)
        };
        let lines = Vec::from_iter(lines.iter().filter(is_aim));
        let whole = Subset::whole(run.settings());
        let mut scouts = whole.scouts(lines.iter().map(|it| it.file.as_str()));
        if scouts.is_empty() {
            scouts.push(whole.for_text_of(BackEnd::ALL));
        }
        // One back end is enough to show that a front end reads a shader in another way.
        let first = scouts.iter().map(|it| &it.back_ends[..]).find(|it| !it.is_empty());
        let shipped = with_shipped.then(|| Shipped::new(run, first.unwrap_or(&[BackEnd::Spv])));
        let probes = lines.iter().flat_map(|it| it.approach.iter().copied().chain(it.probe));
        let wait = time.map_or(ORDINARY_WAITS, |time| ORDINARY_WAITS.min(time / 2));
        Self {
            seed,
            generator: run.generator(),
            whole,
            scouts,
            probes: probes.collect(),
            shipped,
            ordinary_from: Instant::now() + wait,
        }
    }
}

/// The steering of one job.
pub struct Steering {
    course: Arc<Course>,
    scouts: Vec<Scout>,
    aims: Aims,
    spent: [Duration; SHARES.len()],
    turns: u64,
}

impl Steering {
    pub fn new(course: &Arc<Course>) -> Self {
        let scout = |it: &Subset| Scout::new(it.clone(), Trail::new(course.probes.clone()));
        let (aims, spent, turns) = Default::default();
        let scouts = course.scouts.iter().map(scout).collect();
        Self { course: Arc::clone(course), scouts, aims, spent, turns }
    }

    /// Does the work that is due, up to and with the seeded case `index`. `ordinary` judges that as
    /// any campaign would.
    pub fn advance(
        &mut self,
        thread: &mut PoolThread,
        index: u64,
        ordinary: impl Fn(&mut PoolThread) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        loop {
            let (number, lane) = self.due();
            let start = Instant::now();
            self.turns += 1;
            match lane {
                Lane::Shipped => self.course.shipped.iter().try_for_each(|it| it.step(thread))?,
                Lane::Pursuit => self.pursue(thread)?,
                Lane::Scouting => self.scout(thread, index)?,
                Lane::Search => self.search(thread, index)?,
                Lane::Ordinary => ordinary(thread)?,
            }
            self.spent[number] += start.elapsed();
            if matches!(lane, Lane::Scouting | Lane::Ordinary) || !thread.goes_on() {
                return Ok(());
            }
        }
    }

    /// The lane that is furthest behind its share.
    fn due(&self) -> (usize, Lane) {
        let has_work = |lane| match lane {
            Lane::Shipped => self.course.shipped.as_ref().is_some_and(|it| it.left() > 0),
            Lane::Pursuit => self.aims.has_work(),
            Lane::Scouting | Lane::Search => true,
            Lane::Ordinary => Instant::now() >= self.course.ordinary_from,
        };
        let open = SHARES.into_iter().enumerate().filter(|&(_, (lane, _))| has_work(lane));
        let behind = open.min_by_key(|&(number, (_, share))| self.spent[number] / share);
        behind.map(|(number, (lane, _))| (number, lane)).expect("there is always scouting")
    }

    /// A number that no other turn of this campaign is likely to have.
    fn luck(&self, thread: &PoolThread) -> u64 {
        self.course.seed << 32 ^ (thread.number as u64) << 24 ^ self.turns
    }
}
