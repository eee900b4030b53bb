//! Small programs that keep the rules of WGSL, each with a twin that breaks one.

mod literals;
mod overriding;
mod table;
mod typing;

use std::collections::BTreeMap;

use naga_parity_load::Claim;

use crate::dice::Dice;

/// How many rules of the table, and how many overloads, one seed tries.
const PAIRS: usize = 4;

/// A shader, and what a front end must make of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The WGSL.
    pub text: String,
    /// The values of those of its overrides that have no initializer.
    pub overrides: BTreeMap<String, f64>,
    /// Whether it is valid.
    pub claim: Claim,
}

/// The trials of one seed.
pub fn trials(seed: u32) -> Vec<Trial> {
    let mut dice = Dice::new(seed, b"rules");
    let pair = |_| [table::any(&mut dice), typing::any(&mut dice)];
    let written = (0..PAIRS).flat_map(pair).flatten().map(|(text, claim)| trial(text, claim));
    let mut trials = Vec::from_iter(written);

    trials.extend([literals::any(&mut dice), overriding::any(&mut dice)]);
    trials
}

/// Each way to keep or break each rule of the table, in the setting that `seed` gives it.
pub fn every_trial(seed: u32) -> Vec<Trial> {
    let all = table::all(&mut Dice::new(seed, b"rules"));
    all.into_iter().map(|(text, claim)| trial(text, claim)).collect()
}

fn trial(text: String, claim: Claim) -> Trial {
    let needs_f16 =
        text.contains("f16") && !text.contains("enable") && !text.contains("no directive");
    let text = if needs_f16 { format!("enable f16;\n{text}") } else { text };
    Trial { text, overrides: BTreeMap::new(), claim }
}
