//! One finding of one case, and where that came from.

use std::path::Path;

use naga_parity_load::Subject;
use naga_parity_pipeline::Finding;

use crate::markdown::printable;

/// Where a case came from.
#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    /// A shader or a stored case.
    File(&'a Path),
    /// A seeded campaign.
    Seed { seed: u64, index: u64 },
    /// A case of a seeded campaign, generated again without fences.
    Unfenced { seed: u64, index: u64 },
    /// A case that steering made of one of a seeded campaign.
    Steered { seed: u64, index: u64 },
    /// The reproducer of the known finding with this name.
    Known(&'a str),
    /// A fuzzer's input.
    Bytes(&'a [u8]),
}

/// One finding of one case.
#[derive(Clone, Copy, Debug)]
pub struct Hit<'a> {
    /// The case.
    pub subject: &'a Subject,
    /// What it gave.
    pub finding: &'a Finding,
    /// Where it came from.
    pub origin: Origin<'a>,
}

impl std::fmt::Display for Origin<'_> {
    /// As a user would name it to `naga-parity gen` or `check`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::File(path) => f.write_str(&printable(&path.to_string_lossy())),
            Self::Seed { seed, index } => write!(f, "--seed {seed} --index {index}"),
            Self::Unfenced { seed, index } => {
                write!(f, "--seed {seed} --index {index} --include-known")
            }
            Self::Steered { seed, index } => {
                write!(f, "a variation of --seed {seed} --index {index}")
            }
            Self::Known(name) => write!(f, "the reproducer of {name}"),
            Self::Bytes(_) => f.write_str("a fuzzer's input"),
        }
    }
}
