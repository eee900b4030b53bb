//! Whether a known finding still happens.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use naga_parity_emitters::{BackEnd, Side};
use naga_parity_load::{Subject, seeded_bytes};
use naga_parity_pipeline::{Check, Depth, Finding, Kind, Pipeline, Relation, Settings};
use naga_smith::{Config, Fence, case_or_draw};

use crate::confirm::Confirmation;
use crate::identity::traits;
use crate::{Known, KnownFindings, Reduce, shipped_suite};

/// The short campaign judges at most this many cases, of the first so many that are generated.
const MOST_JUDGED: usize = 200;
const MOST_GENERATED: u64 = 20_000;

/// What has become of a known finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    /// Its reproducer still gives it.
    Reproduces,
    /// Its check passes, and the suite and a campaign of this many cases agree.
    Fixed(u64),
    /// Its check passes on its reproducer, and nothing more was tried.
    Passes,
    /// It is a toolchain's fault, which the version that is installed here does not have.
    Absent,
    /// Its reproducer no longer gives it, but this speaks against a fix.
    Unfixed(String),
    /// This machine cannot tell, for this reason.
    Skipped(String),
    /// The known finding itself needs mending, for this reason.
    Broken(String),
}

/// Looks for known findings in the candidate.
pub struct Verifier<'a> {
    known: &'a KnownFindings,
    pipeline: Pipeline,
    sides: [Side; 2],
    campaign_time: Duration,
    reduce: Reduce<'a>,
    /// The suite's cases that gave findings, for each choice of checks and back ends.
    suites: BTreeMap<(BTreeSet<Check>, Vec<BackEnd>), Vec<Failing>>,
}

/// A case with its name and its findings.
type Failing = (String, Subject, Vec<Finding>);

impl<'a> Verifier<'a> {
    /// It will use the emitters and tools of `settings`, and give each short campaign this long.
    pub fn new(
        known: &'a KnownFindings,
        settings: Settings,
        campaign_time: Duration,
        reduce: Reduce<'a>,
    ) -> Self {
        let sides = [settings.baseline.clone(), settings.candidate.clone()];
        let (pipeline, suites) = (Pipeline::new(settings), BTreeMap::new());
        Self { known, pipeline, sides, campaign_time, reduce, suites }
    }

    /// Judges its reproducer and, if that passes, whether anything else speaks against a fix.
    pub fn verify(&mut self, known: &Known) -> Verification {
        match self.reproducer_passes(known) {
            Ok(_) if known.toolchain().is_some() => Verification::Absent,
            Ok(_) if self.campaign_time.is_zero() => Verification::Passes,
            Ok(subject) => self
                .confirm_fix(known, &subject)
                .map_or_else(Verification::Unfixed, Verification::Fixed),
            Err(verification) => verification,
        }
    }

    /// The reproducer, if the candidate passes the checks that `known` is about.
    fn reproducer_passes(&mut self, known: &Known) -> Result<Subject, Verification> {
        let (rule, [_, candidate]) = (&known.rule, &self.sides);
        // On both sides, a refusal that only one emitter makes would read as a limit of the target.
        self.pipeline.set_sides(
            candidate,
            if rule.is_of_baseline_alone() { &Side::Fixed } else { candidate },
        );
        let subject = known.subject(&mut self.pipeline).map_err(Verification::Broken)?;
        let verdict =
            self.pipeline.judge_by(&subject, &rule.checks(), &rule.back_ends(), Depth::Explain);
        let verdict = verdict.map_err(|error| Verification::Broken(error.to_string()))?;

        let is_refusal =
            |finding: &Finding| known.fixed_by_refusal && finding.kind == Kind::EmitError;
        // Code that is not meant to run has been judged once it has compiled.
        let compiled = subject.case.dispatch.is_none()
            && rule.back_ends().iter().all(|it| verdict.compiled.contains(it));
        let (own, others): (Vec<_>, Vec<_>) =
            verdict.findings.iter().partition(|it| known.matches(it, &subject, true));
        if own.iter().any(|finding| rule.fits_contents(finding, &subject)) {
            Err(Verification::Reproduces)
        } else if let Some(finding) = own.first().filter(|_| *candidate == Side::Legacy) {
            let check = finding.check;
            Err(Verification::Broken(format!(
                "`holds` or `output` misses what {check} finds in its own reproducer"
            )))
        } else if let Some(other) =
            own.iter().chain(&others).find(|it| !it.is_harmless() && !is_refusal(it))
        {
            // A toolchain's fault hides whether naga's is gone, and without a vote looks like naga's.
            let mut both = [known].into_iter().chain(self.known.matching(other, &subject, false));
            let unfixed = if both.any(|it| it.toolchain().is_some()) {
                Verification::Skipped
            } else {
                Verification::Unfixed
            };
            Err(unfixed(format!("{} fails in another way: {}", other.check, other.message)))
        } else if compiled || known.fixed_by_refusal {
            Ok(subject)
        } else {
            verdict
                .why_skipped(|it| rule.is_about(it))
                .map_or(Ok(subject), |it| Err(Verification::Skipped(it)))
        }
    }

    /// Gives the number of generated cases that agree, or what does not.
    fn confirm_fix(&mut self, known: &Known, reproducer: &Subject) -> Result<u64, String> {
        let [baseline, candidate] = &self.sides;
        self.pipeline.set_sides(baseline, candidate);
        let (checks, back_ends) = known.scope();
        let judge =
            |pipeline: &mut Pipeline, checks: &BTreeSet<Check>, name: String, subject: Subject| {
                let verdict = pipeline.judge_by(&subject, checks, &back_ends, Depth::Full);
                (name, subject, verdict.map(|verdict| verdict.findings).unwrap_or_default())
            };
        let every_check = self.pipeline.settings().checks.clone();
        let whole =
            judge(&mut self.pipeline, &every_check, "its reproducer".into(), reproducer.clone());
        self.objection(known, &whole)?;

        let suite = self.suites.entry((checks.clone(), back_ends.clone())).or_insert_with(|| {
            let judged = shipped_suite().filter_map(|(name, source)| {
                let subject = self.pipeline.parse(source).ok()?;
                Some(judge(&mut self.pipeline, &checks, name, subject))
            });
            judged.filter(|(.., findings)| !findings.is_empty()).collect()
        });
        suite.clone().iter().try_for_each(|case| self.objection(known, case))?;

        let (started, mut judged) = (Instant::now(), 0);
        for (index, subject) in cases_like(known, reproducer).take(MOST_JUDGED) {
            let name = format!("case {index} of the short campaign");
            let case = judge(&mut self.pipeline, &checks, name, subject);
            self.objection(known, &case)?;
            judged += 1;
            if started.elapsed() > self.campaign_time {
                break;
            }
        }
        Ok(judged)
    }

    /// Fails if the candidate does worse on this case, or still has the bug in it.
    fn objection(
        &mut self,
        known: &Known,
        (name, subject, findings): &Failing,
    ) -> Result<(), String> {
        for finding in findings {
            let objects = match finding.relation() {
                Relation::Fix => None,
                Relation::Regression => Some("does worse than the baseline"),
                Relation::Different => match self.which(known, finding, subject) {
                    Some(name) if name != known.name => None,
                    _ => Some("fails in another way"),
                },
                Relation::Shared => {
                    let may_be =
                        known.rule.fits_finding(finding, subject) && known.rule.is_held_by(subject);
                    let is = may_be
                        && self.which(known, finding, subject).is_some_and(|it| it == known.name);
                    is.then_some("still has it")
                }
            };
            if let Some(what) = objects {
                return Err(format!("the candidate {what} on {name}: {}", finding.message));
            }
        }
        Ok(())
    }

    /// The name of the known finding that `finding` is, after a reduction if it takes one.
    fn which(&mut self, sought: &Known, finding: &Finding, subject: &Subject) -> Option<String> {
        let name = |finding: &Finding, subject: &Subject, reduced| {
            let own = sought.matches(finding, subject, reduced).then_some(sought);
            own.or(self.known.matching(finding, subject, reduced)).map(|known| known.name.clone())
        };
        name(finding, subject, false).or_else(|| {
            let reduced =
                Confirmation::new(&mut self.pipeline, subject, finding, Some(self.reduce));
            name(&reduced.finding, &reduced.subject, true)
        })
    }
}

/// Generated cases that may hold the bug: those that its fence would have changed or, without a
/// fence, those that share the reproducer's most telling features.
fn cases_like(known: &Known, reproducer: &Subject) -> impl Iterator<Item = (u64, Subject)> {
    let lifted =
        Fence::ALL.iter().copied().find(|fence| known.fence.as_deref() == Some(fence.name()));
    let mut config = Config::default();
    config.fences.retain(|&fence| Some(fence) != lifted);
    let telling = traits::telling(&reproducer.case.module);
    (0..MOST_GENERATED).filter_map(move |index| {
        let bytes = seeded_bytes(0, index);
        let case = case_or_draw(&bytes, &config);
        let is_like = match lifted {
            Some(_) => {
                format!("{case:?}") != format!("{:?}", case_or_draw(&bytes, &Config::default()))
            }
            None => telling.is_subset(&traits::held_by(&case.module)),
        };
        is_like.then(|| (index, case.into()))
    })
}
