//! Makes the bytes of a case into those of a similar one.

use std::ops::Range;

use crate::Feature;
use crate::dice::Dice;
use crate::genome::{Gene, HEADER, STATEMENT_BYTES, SWITCHES};

const GENE: usize = STATEMENT_BYTES as usize;
const START: usize = HEADER as usize;

/// The bytes of one case, with at least one statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation(Vec<u8>);

impl Variation {
    /// Takes at least [`SEED_BYTES`](crate::SEED_BYTES) bytes.
    pub fn of(bytes: Vec<u8>) -> Self {
        assert!(bytes.len() >= crate::SEED_BYTES);
        Self(bytes)
    }

    /// What the generator takes.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn statements(&self) -> usize {
        (self.0.len() - START) / GENE
    }

    fn without(&self, statements: Range<usize>) -> Self {
        let mut bytes = self.0.clone();
        bytes.drain(START + statements.start * GENE..START + statements.end * GENE);
        Self(bytes)
    }

    /// The same, asking to be executed.
    pub fn executed(&self) -> Self {
        let mut bytes = self.0.clone();
        bytes[Feature::Execution as usize] = 0;
        Self(bytes)
    }

    /// Drops half of its statements for as long as `still_does` holds for what is left.
    pub fn cut_down(mut self, mut still_does: impl FnMut(&Self) -> bool) -> Self {
        while let all @ 2.. = self.statements() {
            let halves = [all / 2..all, 0..all / 2].map(|half| self.without(half));
            match halves.into_iter().find(&mut still_does) {
                Some(half) => self = half,
                None => break,
            }
        }
        self
    }

    /// A neighbour that `seed` chooses. It always has other inputs.
    pub fn neighbour(&self, seed: u64) -> Self {
        let (mut dice, mut bytes) = (Dice::new(seed, []), self.0.clone());
        let mut changed = vec![Gene::Inputs.bytes()];
        match dice.below(6) {
            0 => changed.extend([Gene::Checks, Gene::Spv, Gene::Hlsl, Gene::Msl].map(Gene::bytes)),
            // A statement in front gives the others new operands.
            1 | 2 => {
                bytes.splice(START..START, [0; GENE]);
                changed.push(START..START + GENE);
            }
            3 => {
                let switch = dice.below(SWITCHES as u32) as usize;
                changed.push(switch..switch + 1);
            }
            4 => {
                let declaration = dice.range(SWITCHES as u32..=START as u32 - 1) as usize;
                changed.push(declaration..declaration + 1);
            }
            _ => {
                let statement = START + dice.below(self.statements() as u32) as usize * GENE;
                changed.push(statement..statement + GENE);
            }
        }
        changed.into_iter().flatten().for_each(|at| bytes[at] = dice.bits() as u8);
        Self(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered() -> Variation {
        Variation::of((0..crate::SEED_BYTES).map(|at| at as u8).collect())
    }

    #[test]
    fn cutting_down_finds_the_one_statement_that_matters() {
        let whole = numbered();
        for wanted in whole.0[START..].chunks(GENE) {
            let has_it = |it: &Variation| it.0[START..].chunks(GENE).any(|gene| gene == wanted);
            assert_eq!(whole.clone().cut_down(has_it).0, [&whole.0[..START], wanted].concat());
        }
    }

    #[test]
    fn a_neighbour_has_other_inputs_and_keeps_most_statements() {
        let whole = numbered();
        for seed in 0..100 {
            let near = whole.neighbour(seed);
            assert_ne!(near.0[Gene::Inputs.bytes()], whole.0[Gene::Inputs.bytes()]);
            let kept = |gene: &&[u8]| near.0[START..].chunks(GENE).any(|it| it == *gene);
            assert!(whole.0[START..].chunks(GENE).filter(kept).count() + 1 >= whole.statements());
        }
    }
}
