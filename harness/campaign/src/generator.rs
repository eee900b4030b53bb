//! The cases that a run makes of an input's bytes.

use naga_parity_load::Subject;
use naga_parity_pipeline::Settings;
use naga_parity_triage::KnownFindings;
use naga_smith::{Config, case_or_draw};
use xxhash_rust::xxh3::xxh3_64;

use crate::Kept;

/// One input in this many also gives a case without fences.
const UNFENCED_ONE_IN: u64 = 4;

/// The generator, as one run has it set.
#[derive(Clone, Debug)]
pub struct Generator {
    config: Config,
    unfenced: Config,
}

impl Generator {
    /// Including known findings lifts the fences that keep it off them. With the series of fixes on
    /// both sides, only those of unfixed bugs stand.
    pub fn new(include_known: bool, fixed: bool) -> Self {
        let (mut config, mut unfenced) = (Config::default(), Config::default());
        unfenced.fences.clear();
        if include_known {
            config.fences.clear();
        } else if fixed {
            config.fences = KnownFindings::shipped().fences_despite_fixes();
        }
        Self { config, unfenced }
    }

    /// The generator of a run with these settings.
    pub fn of(settings: &Settings, include_known: bool) -> Self {
        Self::new(include_known, settings.have_fixes())
    }

    /// The case that `bytes` stand for.
    pub fn case(&self, bytes: &[u8]) -> Subject {
        case_or_draw(bytes, &self.config).into()
    }

    /// The case of a variation, which may have as few as one statement.
    pub fn variation(&self, kept: &Kept) -> Subject {
        let mut config = if kept.unfenced { &self.unfenced } else { &self.config }.clone();
        config.statements = 1..=*config.statements.end();
        Subject { spelling: kept.spelling, ..case_or_draw(kept.variation.bytes(), &config).into() }
    }

    /// For some inputs, the same without fences. A fence keeps a known bug from the tools, but two
    /// outputs can be compared whatever bugs they share.
    pub fn unfenced_case(&self, bytes: &[u8]) -> Option<Subject> {
        let chosen =
            !self.config.fences.is_empty() && xxh3_64(bytes).is_multiple_of(UNFENCED_ONE_IN);
        chosen.then(|| case_or_draw(bytes, &self.unfenced).into())
    }
}
