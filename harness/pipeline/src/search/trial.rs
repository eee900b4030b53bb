//! One run of the interpreter, and how good its inputs were.

use naga_case::{Case, Dispatch};
use naga_interp::{Accepted, Error, Hazard, Outcome, Trace};
use naga_parity_emitters::BackEnd;

use super::sites::Sites;
use crate::reference::inputs;

/// What the `reference` check gives a case.
pub const FULL_FUEL: u64 = 50_000_000;

pub struct Trial {
    pub trace: Trace,
    pub error: Option<Error>,
    /// The trace of a run under HLSL's weaker checks, if that run is the only one that is undefined.
    pub undefined_in_hlsl: Option<Trace>,
    pub reached: usize,
    /// It ends, and is defined.
    safe: bool,
    /// A wrong result would show.
    pub tells: bool,
    /// From 0 to 1: how much of what it writes is specified, and whether it is free of races and
    /// of indices out of bounds.
    quality: f64,
    /// The share of all statements that it reached.
    share: f64,
    pub cost: u64,
}

impl Trial {
    pub fn run(case: &Case, sites: &Sites<'_>, dispatch: &Dispatch, fuel: u64) -> Self {
        let trace = |back_end| {
            let mut options = inputs::options(case, back_end);
            options.fuel = fuel;
            naga_interp::trace(
                &case.module,
                sites.info,
                &inputs::dispatch(dispatch, case),
                &options,
            )
        };
        let (outcome, own) = trace(None.into());
        let safe = outcome.as_ref().is_ok_and(Outcome::is_safe);
        let in_hlsl = (safe && outcome.as_ref().is_ok_and(|it| it.needed_checks && sites.writes))
            .then(|| trace(Some(BackEnd::Hlsl).into()));
        let runs = 1 + u64::from(in_hlsl.is_some());
        let undefined_in_hlsl =
            in_hlsl.filter(|(outcome, _)| !outcome.as_ref().is_ok_and(Outcome::is_safe));
        let specified = outcome.as_ref().map_or(0.0, |it| specified_share(it, sites.writes));
        let clean = outcome.as_ref().map_or(0.0, |outcome| {
            let raced = outcome.hazards.iter().any(|it| matches!(it, Hazard::Race(_)));
            let flaws = [raced, outcome.needed_checks, undefined_in_hlsl.is_some()];
            flaws.iter().filter(|&&flaw| !flaw).count() as f64 / 3.0
        });
        let reached = sites.counted().filter(|site| own.reached(site.statement)).count();
        // Setting up costs time but hardly any fuel.
        let bytes: usize = inputs::bytes(dispatch).values().map(Vec::len).sum();
        Self {
            cost: runs * (own.fuel() + 2 * bytes as u64 + 50 * sites.all.len() as u64),
            trace: own,
            error: outcome.err(),
            undefined_in_hlsl: undefined_in_hlsl.map(|(_, trace)| trace),
            share: (reached + 1) as f64 / (sites.counted().count() + 1) as f64,
            reached,
            safe,
            tells: specified > 0.0,
            quality: (2.0 * specified + clean) / 3.0,
        }
    }

    pub fn runs(&self) -> bool {
        self.safe
    }

    pub fn ran_dry(&self) -> bool {
        self.error == Some(Error::OutOfFuel)
    }

    pub fn fuel(&self) -> u64 {
        self.trace.fuel()
    }

    /// Whether other inputs could do no better.
    pub fn is_final(&self) -> bool {
        let hopeless = matches!(self.error, Some(Error::Malformed(_)));
        hopeless || self.safe && self.share == 1.0 && self.quality > 0.95
    }

    /// What the search steers by. It goes where more is reached, and looks there for a run that ends.
    pub fn promise(&self) -> f64 {
        let ends = f64::from(u8::from(self.error.is_none()));
        self.share * if self.safe && self.tells { 2.0 + self.quality } else { 1.0 + ends / 4.0 }
    }

    /// Inputs that leave at the first guard test nothing, so they rank below those that go further
    /// and do not end: a check that is skipped says more than one that passes for nothing.
    pub fn score(&self) -> f64 {
        match self.safe && self.tells {
            true => 2.0 + self.share * (2.0 + self.quality),
            false => {
                self.share + 1e-6 * f64::from(u8::from(self.safe) + u8::from(self.error.is_none()))
            }
        }
    }
}

/// The share of the written values in which a wrong one would show.
fn specified_share(outcome: &Outcome, should_write: bool) -> f64 {
    let (mut written, mut specified) = (0u32, 0.0);
    for field in outcome.outputs.values().flat_map(|it| it.fields()).filter(|it| it.written) {
        written += 1;
        specified += match field.accepted {
            Accepted::Any => 0.0,
            // Many a fault gives zero too.
            _ if field.exact() == Some(0) => 0.5,
            Accepted::Between(..) => 0.5,
            Accepted::Bits(_) | Accepted::Floats(..) => 1.0,
        };
    }
    match written {
        0 => f64::from(!should_write),
        // A few values, or a few open ones, say as much as many.
        _ => (specified / f64::from(written) * 1.25).min(1.0),
    }
}
