//! The cases that a run makes of an input's bytes.

use naga_parity_load::Subject;
use naga_smith::{Case, Config};
use xxhash_rust::xxh3::xxh3_64;

/// One input in this many also gives a case without fences.
const UNFENCED_ONE_IN: u64 = 4;

/// The generator, as one run has it set.
#[derive(Clone, Debug)]
pub struct Generator {
    config: Config,
    unfenced: Config,
}

impl Generator {
    /// Including known findings lifts the fences that keep it off them.
    pub fn new(include_known: bool) -> Self {
        let mut unfenced = Config::default();
        unfenced.fences.clear();
        Self { config: if include_known { unfenced.clone() } else { Config::default() }, unfenced }
    }

    /// The case that `bytes` stand for.
    pub fn case(&self, bytes: &[u8]) -> Subject {
        Case::generate(bytes, &self.config).into()
    }

    /// For some inputs, the same without fences. A fence keeps a known bug from the tools, but two
    /// outputs can be compared whatever bugs they share.
    pub fn unfenced_case(&self, bytes: &[u8]) -> Option<Subject> {
        let chosen =
            !self.config.fences.is_empty() && xxh3_64(bytes).is_multiple_of(UNFENCED_ONE_IN);
        chosen.then(|| Case::generate(bytes, &self.unfenced).into())
    }
}
