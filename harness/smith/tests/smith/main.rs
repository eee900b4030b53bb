//! What the generator promises.

mod bytes;
mod configuration;
mod inputs;
mod language;

use naga::Module;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga_smith::{Case, Config, SEED_BYTES};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn seeded_bytes(seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; SEED_BYTES];
    Pcg64::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}

fn cases(count: u64, config: &Config) -> impl Iterator<Item = Case> {
    (0..count).map(|seed| Case::generate(&seeded_bytes(seed), config))
}

fn unfenced() -> Config {
    let mut config = Config::default();
    config.fences.clear();
    config
}

fn validate(module: &Module) -> ModuleInfo {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    validator.validate(module).unwrap_or_else(|error| panic!("{error:?}"))
}

fn functions(module: &Module) -> impl Iterator<Item = &naga::Function> {
    let helpers = module.functions.iter().map(|(_, function)| function);
    helpers.chain(module.entry_points.iter().map(|entry| &entry.function))
}

fn expressions(module: &Module) -> usize {
    functions(module).map(|function| function.expressions.len()).sum()
}
