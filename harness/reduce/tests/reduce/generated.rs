//! Generated cases, which hold every kind of statement, expression and stage.

use naga_case::Case;
use naga_smith::{Config, SEED_BYTES, census};
use rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64;

use crate::{holds, reduced};

fn generated(seed: u64) -> Case {
    let mut bytes = vec![0; SEED_BYTES];
    rand_pcg::Pcg64::seed_from_u64(seed).fill_bytes(&mut bytes);
    let mut config = Config::default();
    config.statements = 4..=10;
    naga_smith::Case::generate(&bytes, &config).into()
}

fn expressions(module: &naga::Module) -> usize {
    let functions = module.functions.iter().map(|(_, function)| function);
    let entry_points = module.entry_points.iter().map(|entry_point| &entry_point.function);
    functions.chain(entry_points).map(|function| function.expressions.len()).sum()
}

#[test]
fn little_stays_beside_the_feature_that_a_bug_needs() {
    for seed in 0..60 {
        let case = generated(seed);
        let features: Vec<_> =
            census(&case.module).into_iter().filter(|&(_, count)| count > 0).collect();
        let (feature, _) = features[seed as usize * 7 % features.len()];
        let result = reduced(case, |case| holds(&case.module, feature));
        assert!(expressions(&result.module) <= 12, "seed {seed}, {feature}: {:#?}", result.module);
    }
}

/// A predicate that agrees at random leads the passes into shapes that no bug would.
#[test]
fn any_predicate_ends_in_a_case_that_it_accepted() {
    for seed in 100..106 {
        let hash = |case: &Case| xxh3_64(&postcard::to_allocvec(case).unwrap());
        let case = generated(seed);
        let (wanted, least) = (hash(&case) % 3, expressions(&case.module) / 2);
        reduced(case, |case| hash(case) % 3 == wanted && expressions(&case.module) >= least);
    }
}
