//! How bytes map to cases.

use arbitrary::{Arbitrary, Unstructured};
use naga_smith::{Case, Config, SEED_BYTES, census};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{cases, expressions, seeded_bytes, unfenced, validate};

/// The bound that docs/generator.md states.
const MOST_EXPRESSIONS: usize = 6000;

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_a_valid_module_of_bounded_size(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..8),
            prop::collection::vec(any::<u8>(), 0..2000),
            (any::<u8>(), 0..2000usize).prop_map(|(byte, length)| vec![byte; length]),
        ]
    ) {
        let module = Case::generate(&bytes, &unfenced()).module;
        validate(&module);
        prop_assert!((20..=MOST_EXPRESSIONS).contains(&expressions(&module)));
    }
}

#[test]
fn no_bytes_give_a_case_that_runs() {
    let case = Case::generate(&[], &Config::default());
    assert!(case.dispatch.is_some());
    assert!(census(&case.module)["statement:Store"] > 1);
}

#[test]
fn arbitrary_reads_the_same_bytes() {
    let bytes = [seeded_bytes(1), seeded_bytes(2)].concat();
    let show = |case: Case| format!("{case:?}");
    let mut input = Unstructured::new(&bytes);
    let first = show(Case::arbitrary(&mut input).unwrap());
    assert_eq!(first, show(Case::generate(&bytes[..SEED_BYTES], &Config::default())));
    let rest = show(Case::arbitrary_take_rest(input).unwrap());
    assert_eq!(rest, show(Case::generate(&bytes[SEED_BYTES..], &Config::default())));
}

/// Fails on a platform that draws differently. After a change to the generator, store the new sum.
#[test]
fn the_same_bytes_give_the_same_cases_everywhere() {
    let text: String = cases(50, &Config::default()).map(|case| format!("{case:?}")).collect();
    let sum = text.bytes().fold(0u64, |sum, byte| sum.wrapping_mul(1_000_003) ^ u64::from(byte));
    assert_eq!(sum, 7_068_430_257_001_501_378);
}

#[test]
fn a_changed_byte_changes_a_small_part() {
    let count = |bytes: &[u8]| census(&Case::generate(bytes, &Config::default()).module);
    // The share of IR features that one module has and the other lacks, in percent.
    let distance = |left: &[u8], right: &[u8]| {
        let (left, right) = (count(left), count(right));
        let shared = left.iter().map(|(name, &n)| n.min(right.get(name).copied().unwrap_or(0)));
        let all = left.values().sum::<u32>().max(right.values().sum());
        100 - 100 * shared.sum::<u32>() / all
    };
    let median = |mut distances: Vec<u32>| {
        distances.sort_unstable();
        distances[distances.len() / 2]
    };
    let mutated = |position: usize| {
        let mut bytes = seeded_bytes(position as u64);
        bytes[position] ^= 0x55;
        distance(&seeded_bytes(position as u64), &bytes)
    };
    let near = median((0..SEED_BYTES).map(mutated).collect());
    let far = median(
        (0..100).map(|seed| distance(&seeded_bytes(seed), &seeded_bytes(seed + 100))).collect(),
    );
    assert!(near * 3 < far, "a mutation moves {near}%, and other bytes {far}%");
}
