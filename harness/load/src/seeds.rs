//! The bytes behind each case of a seeded campaign.

use rand_core::Rng;
use rand_pcg::Pcg64;
use xxhash_rust::xxh3::xxh3_128_with_seed;

/// The generator's input for case `index` of the campaign `seed`, the same on every platform.
pub fn seeded_bytes(seed: u64, index: u64) -> Vec<u8> {
    let state = xxh3_128_with_seed(&index.to_le_bytes(), seed);
    let mut bytes = vec![0; naga_smith::SEED_BYTES];
    Pcg64::new(state, 0).fill_bytes(&mut bytes);
    bytes
}
