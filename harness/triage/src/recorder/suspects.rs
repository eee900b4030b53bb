//! Keeps a frequent bug from spending a whole campaign on reductions.

use std::collections::HashMap;

use crate::identity::traits::Traits;

/// So many cases that fit a bug are reduced before the gaps between reductions start to double.
const ALWAYS_REDUCED: u64 = 4;

/// The bugs of this run that only a reduction tells apart, by the signature that they share before it.
#[derive(Default)]
pub(super) struct Suspects(HashMap<String, Vec<Suspect>>);

struct Suspect {
    signature: String,
    holds: Traits,
    /// How many cases had all that it holds.
    fitted: u64,
}

impl Suspects {
    pub(super) fn add(&mut self, provisional: String, signature: &str, holds: Traits) {
        let suspects = self.0.entry(provisional).or_default();
        if suspects.iter().all(|suspect| suspect.signature != signature) {
            suspects.push(Suspect { signature: signature.to_owned(), holds, fitted: 0 });
        }
    }

    /// The signature under which to count a case that holds `held` without reducing it, if any.
    /// A case that fits no suspect is always reduced.
    pub(super) fn presume(&mut self, provisional: &str, held: &Traits) -> Option<String> {
        let fitting = self.0.get_mut(provisional)?.iter_mut().filter(|s| s.holds.is_subset(held));
        let suspect = fitting.max_by_key(|suspect| (suspect.holds.len(), suspect.fitted))?;
        suspect.fitted += 1;
        let sampled = suspect.fitted <= ALWAYS_REDUCED || suspect.fitted.is_power_of_two();
        (!sampled).then(|| suspect.signature.clone())
    }
}
