//! Makes the bytes of a case into those of a similar one.

use std::ops::Range;

use crate::Feature;
use crate::dice::Dice;
use crate::genome::{Gene, Genome, HEADER, STATEMENT_BYTES, SWITCHES};

const GENE: usize = STATEMENT_BYTES as usize;
const OPTIONS: [Gene; 5] = [Gene::Checks, Gene::Spv, Gene::Hlsl, Gene::Msl, Gene::Launch];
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

    /// The same with three features on that `seed` chooses, each as likely as any other.
    pub fn unusual(&self, seed: u64) -> Self {
        let (mut dice, mut bytes) = (Dice::new(seed, []), self.0.clone());
        for _ in 0..3 {
            let feature = dice.pick(&Feature::ALL[1..]);
            bytes[feature as usize] = u8::MAX;
            if feature.chance(true) == 0 {
                // Neither executed nor drawn.
                (bytes[Feature::Execution as usize], bytes[SWITCHES as usize - 1]) = (u8::MAX, 0);
            }
        }
        Self(bytes)
    }

    /// Drops its statements, by halves and then singly, while `still_does` holds for what is left.
    pub fn cut_down(mut self, mut still_does: impl FnMut(&Self) -> bool) -> Self {
        while let all @ 2.. = self.statements() {
            let halves = [all / 2..all, 0..all / 2].map(|half| self.without(half));
            match halves.into_iter().find(&mut still_does) {
                Some(half) => self = half,
                None => break,
            }
        }
        for last in (0..self.statements()).rev() {
            let shorter = (self.statements() > 2).then(|| self.without(last..last + 1));
            self = shorter.filter(&mut still_does).unwrap_or(self);
        }
        self
    }

    /// Turns off each feature without which `still_does` holds, since any may meet a tool's limit.
    pub fn plain(mut self, mut still_does: impl FnMut(&Self) -> bool) -> Self {
        for &feature in Feature::ALL[1..].iter().rev() {
            if Genome(&self.0).switch(feature) < feature.chance(true).max(feature.chance(false)) {
                let mut without = self.clone();
                without.0[feature as usize] = 0;
                if still_does(&without) {
                    self = without;
                }
            }
        }
        self
    }

    /// A neighbour that `seed` chooses. It always has other inputs.
    pub fn neighbour(&self, seed: u64) -> Self {
        let (mut dice, mut bytes) = (Dice::new(seed, []), self.0.clone());
        let mut changed = vec![Gene::Inputs.bytes()];
        match dice.below(6) {
            0 => changed.extend(OPTIONS.map(Gene::bytes)),
            // A statement in front gives the others new operands.
            1 | 2 => {
                bytes.splice(START..START, [0; GENE]);
                changed.push(START..START + GENE);
            }
            3 => changed.extend([(); 8].map(|()| one_of(&mut dice, 0..SWITCHES as usize))),
            4 => changed.extend([(); 3].map(|()| one_of(&mut dice, SWITCHES as usize..START))),
            _ => {
                let statement = START + dice.below(self.statements() as u32) as usize * GENE;
                changed.push(statement..statement + GENE);
            }
        }
        changed.into_iter().flatten().for_each(|at| bytes[at] = dice.bits() as u8);
        Self(bytes)
    }
}

fn one_of(dice: &mut Dice, bytes: Range<usize>) -> Range<usize> {
    let at = bytes.start + dice.below(bytes.len() as u32) as usize;
    at..at + 1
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
    fn cutting_down_finds_two_statements_that_lie_apart() {
        let whole = numbered();
        let genes = Vec::from_iter(whole.0[START..].chunks(GENE));
        let wanted = [genes[1], genes[8]];
        let has_both = |it: &Variation| {
            wanted.iter().all(|&wanted| it.0[START..].chunks(GENE).any(|gene| gene == wanted))
        };
        assert_eq!(whole.clone().cut_down(has_both).0[START..], wanted.concat());
    }

    #[test]
    fn the_rarest_features_are_common_among_unusual_cases() {
        use crate::genome::Features;
        let count = |feature| {
            let has_it = |seed: &u64| {
                let unusual = Variation::of(vec![0; crate::SEED_BYTES]).unusual(*seed);
                Features::draw(&Genome(unusual.bytes()), &Default::default()).has(feature)
            };
            (0..1000).filter(has_it).count()
        };
        for feature in [Feature::DebugPrintf, Feature::RayPipelines, Feature::Float64] {
            assert!(count(feature) > 50, "{feature:?}");
        }
    }

    #[test]
    fn a_plain_case_keeps_only_the_feature_that_matters() {
        let is_on = |it: &Variation, feature: Feature| it.0[feature as usize] == u8::MAX;
        let all = Variation::of(vec![u8::MAX; crate::SEED_BYTES]);
        let plain = all.plain(|it| is_on(it, Feature::Textures));
        let on = Feature::ALL[1..].iter().filter(|&&it| is_on(&plain, it));
        assert_eq!(Vec::from_iter(on), [&Feature::Textures]);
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
