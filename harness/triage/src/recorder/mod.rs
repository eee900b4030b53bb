//! Turns the findings of a run into reports: one for each bug, however often it is hit.

mod suspects;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use naga_parity_load::{Subject, stored};
use naga_parity_pipeline::{Depth, Finding, Kind, Pipeline, Relation};

use crate::campaign::Run;
use crate::confirm::{Confirmation, confirm};
use crate::identity::traits;
use crate::report::ledger::{Hits, Ledger, Moment};
use crate::report::{Draft, this_system};
use crate::store::MOST_EXAMPLES;
use crate::{
    Campaign, Error, Hit, Identity, Known, KnownFindings, Origin, Reduce, Signature, Store,
};
use suspects::Suspects;

/// A run that is killed loses at most this much of a bug's count.
const FLUSH_SECONDS: u64 = 10;

/// How a [`Recorder`] treats findings.
#[derive(Clone, Debug, Default)]
pub struct RecordOptions {
    /// Known findings get reports too, under their own names.
    pub include_known: bool,
    /// Names the run, so that repeating it does not count its hits twice. Unique by default.
    pub run: Option<String>,
}

/// What became of a hit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recorded {
    /// The name of its bug: a signature, or the name of a known finding.
    pub signature: String,
    /// It is a known finding.
    pub known: bool,
    /// It is the first hit of its bug in this run.
    pub first: bool,
    /// The folder of its report. A known finding has none unless they are included.
    pub report: Option<PathBuf>,
    /// It did not happen again when it was checked.
    pub flaky: bool,
}

/// This run's hits of one bug.
struct Tally {
    hits: Hits,
    /// The hits that the report has.
    flushed: Hits,
    /// `None` while another thread writes the report.
    folder: Option<PathBuf>,
    flaky: bool,
}

/// Files the findings of one run. All its jobs share it.
pub struct Recorder {
    store: Store,
    known: KnownFindings,
    include_known: bool,
    run: String,
    known_hits: BTreeMap<String, AtomicU64>,
    tallies: Mutex<HashMap<String, Tally>>,
    suspects: Mutex<Suspects>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Recorder {
    /// Touches no file until there is something to write.
    pub fn new(
        reports_dir: impl Into<PathBuf>,
        known: KnownFindings,
        options: RecordOptions,
    ) -> Self {
        let random = || format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        Self {
            store: Store::new(reports_dir),
            include_known: options.include_known,
            run: options.run.unwrap_or_else(random),
            known_hits: known
                .countable()
                .map(|known| (known.name.clone(), AtomicU64::new(0)))
                .collect(),
            known,
            tallies: Mutex::default(),
            suspects: Mutex::default(),
        }
    }

    /// The known findings that it goes by.
    pub fn known(&self) -> &KnownFindings {
        &self.known
    }

    /// Whether both sides have `finding`, and only a reduction could tell it from a known one.
    pub fn looks_known(
        &self,
        pipeline: &mut Pipeline,
        finding: &Finding,
        subject: &Subject,
    ) -> bool {
        let possible = self.known.possible(finding, subject);
        if finding.relation() != Relation::Shared
            || possible.is_empty()
            || self.known.matching(finding, subject, false).is_some()
        {
            return false;
        }
        let explained =
            confirm(pipeline, subject, finding, &Identity::of(finding, subject), Depth::Explain);
        explained
            .is_some_and(|it| possible.iter().any(|known| known.rule.fits_contents(&it, subject)))
    }

    /// Counts a hit. The first of each new bug is reduced, confirmed and written as a report.
    pub fn record(
        &self,
        pipeline: &mut Pipeline,
        hit: Hit<'_>,
        reduce: Option<Reduce<'_>>,
    ) -> Result<Recorded, Error> {
        let Hit { subject, finding, .. } = hit;
        let known = self.known.matching(finding, subject, false);
        if let Some(known) = known.filter(|_| !self.include_known) {
            return Ok(self.count_known(known));
        }
        if !self.include_known
            && let Some(known) = self.known.fixed_by_series(pipeline, finding, subject)
        {
            return Ok(self.count_known(known));
        }
        let signature = name(known, finding, subject, false);
        // Each step would wait out the time limit. `naga-parity reduce` can do that later.
        let reduce = reduce.filter(|_| finding.kind != Kind::Timeout);
        if reduce.is_some()
            && known.is_none()
            && (signature.provisional || !self.known.possible(finding, subject).is_empty())
        {
            return self.tell_apart(pipeline, hit, signature, reduce);
        }
        self.file_once(&signature, hit, reduce.is_some(), || {
            let confirmed = Confirmation::new(pipeline, subject, finding, reduce);
            Draft::confirmed(pipeline, signature.clone(), &confirmed, known)
        })
    }

    /// Records a hit that another process saw, without judging its case in this one.
    pub fn record_unconfirmed(
        &self,
        pipeline: &Pipeline,
        hit: Hit<'_>,
        flaky: bool,
    ) -> Result<Recorded, Error> {
        let Hit { subject, finding, .. } = hit;
        let signature = name(None, finding, subject, false);
        self.file_once(&signature, hit, false, || {
            let (subject, finding) = (Cow::Borrowed(subject), finding.clone());
            let confirmed =
                Confirmation { subject, finding, authored: None, reduced: false, flaky };
            Draft::unconfirmed(pipeline, signature.clone(), &confirmed)
        })
    }

    /// Reduces a hit to learn which bug it is.
    fn tell_apart(
        &self,
        pipeline: &mut Pipeline,
        hit: Hit<'_>,
        provisional: Signature,
        reduce: Option<Reduce<'_>>,
    ) -> Result<Recorded, Error> {
        if hit.subject.source.is_none() && !matches!(hit.origin, Origin::File(_)) {
            let held = traits::held_by(&hit.subject.case.module);
            let presumed = locked(&self.suspects).presume(&provisional.name, &held);
            match presumed.as_deref().map(|name| (name, self.known.by_signature(name, hit.finding)))
            {
                Some((_, Some(known))) if !self.include_known => return Ok(self.count_known(known)),
                Some((name, _)) => return self.count_again(name, hit.finding, None),
                None => {}
            }
        }

        let confirmed = Confirmation::new(pipeline, hit.subject, hit.finding, reduce);
        let known = self.known.matching(&confirmed.finding, &confirmed.subject, confirmed.reduced);
        // The reducer may rename or reshape what a rule goes by. Without `include_known`, the case
        // as it was has been asked already.
        let known = known.or_else(|| {
            let cured = self
                .include_known
                .then(|| self.known.fixed_by_series(pipeline, hit.finding, hit.subject));
            cured.flatten().filter(|it| it.name != self.known.series().name)
        });
        let signature = name(known, &confirmed.finding, &confirmed.subject, confirmed.reduced);
        let recorded = match known.filter(|_| !self.include_known) {
            Some(known) => self.count_known(known),
            None => self.file_once(&signature, hit, confirmed.reduced, || {
                let mut draft = Draft::confirmed(pipeline, signature.clone(), &confirmed, known);
                draft
                    .record
                    .aliases
                    .extend((provisional.name != signature.name).then(|| provisional.name.clone()));
                draft
            })?,
        };
        // An estimate must excuse nothing, so it may lead only to a new bug or to a fix.
        if !recorded.flaky && (known.is_none() || hit.finding.relation() == Relation::Fix) {
            let by_traits = confirmed.reduced && provisional.provisional;
            let holds = by_traits.then(|| traits::telling(&confirmed.subject.case.module));
            locked(&self.suspects).add(
                provisional.name,
                &signature.name,
                holds.unwrap_or_default(),
            );
        }
        Ok(recorded)
    }

    /// Counts a hit of `signature`, and files `draft` unless a report as good is there already.
    fn file_once(
        &self,
        signature: &Signature,
        hit: Hit<'_>,
        reduces: bool,
        draft: impl FnOnce() -> Draft,
    ) -> Result<Recorded, Error> {
        let name = &signature.name;
        let mut tallies = locked(&self.tallies);
        // One hit that did not repeat must not make a regression flaky for the rest of the run.
        let retries = |tally: &Tally| tally.flaky && hit.finding.relation() == Relation::Regression;
        let mut hits = Hits::one();
        match tallies.get(name) {
            Some(tally) if retries(tally) => hits.count += tally.hits.count,
            Some(_) => {
                drop(tallies);
                return self.count_again(name, hit.finding, Some(hit.subject));
            }
            None => {}
        }
        let flushed = hits.clone();
        let ledger = Ledger::of(&self.run, hits.clone());
        tallies.insert(name.clone(), Tally { hits, flushed, folder: None, flaky: false });
        drop(tallies);

        let file = || {
            let (folder, earlier) = self.store.lock()?.place_of(name);
            if earlier.is_some_and(|report| !report.record.flaky && report.is_reduced() >= reduces)
            {
                let example = stored::to_string(hit.subject);
                self.store.lock()?.count(&folder, &ledger, Some(example.as_bytes()))?;
                return Ok((folder, false));
            }
            let mut draft = draft();
            draft.trace(hit.origin, hit.subject);
            draft.record.hits = ledger;
            let flaky = draft.record.flaky;
            Ok((self.store.lock()?.file(draft)?, flaky))
        };
        // After a failure the next hit tries again.
        let (folder, flaky) = file().inspect_err(|_| drop(locked(&self.tallies).remove(name)))?;
        if let Some(tally) = locked(&self.tallies).get_mut(name) {
            (tally.folder, tally.flaky) = (Some(folder.clone()), flaky);
        }
        Ok(self.recorded(name, hit.finding, true, folder, flaky))
    }

    /// Counts a further hit. Only the first few, and one every few seconds, reach the disk.
    fn count_again(
        &self,
        signature: &str,
        finding: &Finding,
        example: Option<&Subject>,
    ) -> Result<Recorded, Error> {
        let mut folder = self.store.root.join(signature);
        let mut flaky = false;
        if let Some(tally) = locked(&self.tallies).get_mut(signature) {
            tally.hits.count += 1;
            tally.hits.last = Moment::now();
            let example = example.filter(|_| tally.hits.count <= 1 + MOST_EXAMPLES as u64);
            if example.is_some() || tally.hits.last.0 >= tally.flushed.last.0 + FLUSH_SECONDS {
                self.flush(tally, example)?;
            }
            folder = tally.folder.clone().unwrap_or(folder);
            flaky = tally.flaky;
        }
        Ok(self.recorded(signature, finding, false, folder, flaky))
    }

    fn flush(&self, tally: &mut Tally, example: Option<&Subject>) -> Result<(), Error> {
        let Some(folder) = &tally.folder else { return Ok(()) };
        if tally.hits.count > tally.flushed.count {
            let example = example.map(stored::to_string);
            let hits = Ledger::of(&self.run, tally.hits.clone());
            self.store.lock()?.count(folder, &hits, example.as_deref().map(str::as_bytes))?;
            tally.flushed = tally.hits.clone();
        }
        Ok(())
    }

    fn count_known(&self, known: &Known) -> Recorded {
        let earlier = self.known_hits[&known.name].fetch_add(1, Ordering::Relaxed);
        Recorded {
            signature: known.name.clone(),
            known: true,
            first: earlier == 0,
            report: None,
            flaky: false,
        }
    }

    fn recorded(
        &self,
        name: &str,
        finding: &Finding,
        first: bool,
        report: PathBuf,
        flaky: bool,
    ) -> Recorded {
        let known = self.known.by_signature(name, finding).is_some();
        Recorded { signature: name.to_owned(), known, first, report: Some(report), flaky }
    }

    /// Writes the counts that are still in memory. Recording may go on afterwards.
    pub fn finish(&self) -> Result<(), Error> {
        locked(&self.tallies).values_mut().try_for_each(|tally| self.flush(tally, None))
    }

    /// Keeps this run's counts for `naga-parity triage`. A later call replaces them.
    pub fn save_campaign(&self, campaign: &Campaign) -> Result<(), Error> {
        let Campaign { started, seconds, cases, seed, checks, tools } = campaign.clone();
        let hits =
            self.known_hits.iter().map(|(name, n)| (name.clone(), n.load(Ordering::Relaxed)));
        let known = hits.filter(|&(_, hits)| hits > 0).collect();
        let (id, system, started) = (self.run.clone(), this_system(), started.into());
        let run = Run { id, system, started, seconds, cases, seed, checks, tools, known };
        self.store.lock()?.put_run(&run)
    }
}

/// A known finding goes by its own name, and any other by its signature.
fn name(known: Option<&Known>, finding: &Finding, subject: &Subject, reduced: bool) -> Signature {
    match known {
        Some(known) => Signature { name: known.name.clone(), provisional: false },
        None => Identity::of(finding, subject).signature(subject, reduced),
    }
}
