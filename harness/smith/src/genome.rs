//! Divides the input into genes, each of which decides one part of the case.
//!
//! First comes one byte for each feature, then four for each declaration, then eight for each
//! top-level statement. A gene seeds a stream of its own, so changing a byte changes one part. An
//! input that is too short is read again from its start.

use std::ops::{Range, RangeInclusive};

use crate::dice::Dice;
use crate::{Config, Feature};

/// Leaves room for more features, so that adding one keeps the meaning of stored inputs.
pub(crate) const SWITCHES: u64 = 48;
const DECLARATION_BYTES: u64 = 4;
pub(crate) const STATEMENT_BYTES: u64 = 8;
pub(crate) const HEADER: u64 = SWITCHES + (Gene::Warm as u64 + 1) * DECLARATION_BYTES;
/// The last switch, which chooses a draw when it is at least this: one input in four.
const DRAWS_FROM: u8 = 192;
const _: () = assert!((Feature::ALL.len() as u64) < SWITCHES);

/// How many random bytes give a case of the usual size.
pub const SEED_BYTES: usize = (HEADER + 10 * STATEMENT_BYTES) as usize;

/// What a declaration's gene decides.
#[derive(Clone, Copy)]
pub(crate) enum Gene {
    Inputs,
    Checks,
    Spv,
    Hlsl,
    Msl,
    Launch,
    Types,
    Constants,
    Overrides,
    ReadOnly,
    Storage,
    Private,
    Workgroup,
    Textures,
    StorageTextures,
    Helpers,
    Interfaces,
    Varyings,
    Warm,
}

impl Gene {
    /// Where it is in an input that is long enough.
    pub fn bytes(self) -> Range<usize> {
        let start = (SWITCHES + self as u64 * DECLARATION_BYTES) as usize;
        start..start + DECLARATION_BYTES as usize
    }
}

pub(crate) struct Genome<'a>(pub &'a [u8]);

impl Genome<'_> {
    /// The byte at `position`, and how many times the input ran out before it.
    fn at(&self, position: u64) -> (u8, u64) {
        match self.0.len() as u64 {
            0 => (0, position),
            length => (self.0[(position % length) as usize], position / length),
        }
    }

    fn dice(&self, site: u64, start: u64, length: u64) -> Dice {
        Dice::new(site, (start..start + length).map(|position| self.at(position).0))
    }

    /// A percentage to compare with the chance of `feature`.
    pub fn switch(&self, feature: Feature) -> u32 {
        let (byte, laps) = self.at(feature as u64);
        let shift = if laps == 0 { 0 } else { Dice::new(feature as u64, [byte]).below(256) };
        // Zeros, which fuzzers favour, turn on execution and nothing else.
        let byte = if feature == Feature::Execution { byte } else { !byte };
        (u32::from(byte) + shift) % 256 * 100 / 255
    }

    pub fn draws(&self) -> bool {
        self.at(SWITCHES - 1).0 >= DRAWS_FROM
    }

    pub fn declaration(&self, gene: Gene) -> Dice {
        self.dice(gene as u64, gene.bytes().start as u64, DECLARATION_BYTES)
    }

    /// One stream for each top-level statement. A gene keeps its meaning when it is moved.
    pub fn statements(&self, allowed: &RangeInclusive<u32>) -> impl Iterator<Item = Dice> {
        let given = (self.0.len() as u64).saturating_sub(HEADER).div_ceil(STATEMENT_BYTES);
        let count = given.max((*allowed.start()).into()).min((*allowed.end()).into());
        (0..count).map(move |index| {
            let site = if index < given { 0 } else { index + 1 };
            self.dice(site, HEADER + index * STATEMENT_BYTES, STATEMENT_BYTES)
        })
    }
}

/// The features of one case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Features(u64);

impl Features {
    pub fn draw(genome: &Genome, config: &Config) -> Self {
        let wanted = |feature: Feature, executed: bool| {
            config.required.contains(&feature)
                || genome.switch(feature) < feature.chance(executed)
                    && config.allowed.contains(&feature)
        };
        let executed = wanted(Feature::Execution, true)
            && config.required.iter().all(|feature| feature.chance(true) > 0);
        let on = Feature::ALL.iter().filter(|&&feature| wanted(feature, executed));
        let features = Self(on.fold(0, |bits, &feature| bits | 1 << feature as u32));
        if executed { features } else { features.without(Feature::Execution) }
    }

    pub fn of_a_draw(genome: &Genome, config: &Config) -> Self {
        use Feature::*;
        let wanted = |&&feature: &&Feature| match feature {
            Execution | Float32 | Parallelism | VertexStage | FragmentStage => true,
            WorkgroupMemory | Subgroups | SecondKernel | WarmUp => false,
            _ if feature.chance(true) == 0 => false,
            _ if config.required.contains(&feature) => true,
            // Textures are most of what a fragment stage is for.
            _ => {
                genome.switch(feature) < feature.chance(feature != Textures)
                    && config.allowed.contains(&feature)
            }
        };
        Self(
            Feature::ALL.iter().filter(wanted).fold(0, |bits, &feature| bits | 1 << feature as u32),
        )
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    pub fn without(self, feature: Feature) -> Self {
        Self(self.0 & !(1 << feature as u32))
    }
}
