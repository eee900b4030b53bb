//! A stream of decisions, the same on every platform.

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy, Debug)]
pub struct Dice(u64);

impl Dice {
    /// The stream of `seed` for whatever `subject` describes. Since it goes by what a thing is and
    /// not by where it stands, a reduction leaves the choices for what remains as they were.
    pub fn new(seed: u32, subject: &[u8]) -> Self {
        Self(xxh3_64_with_seed(subject, seed.into()))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = xxh3_64_with_seed(&self.0.to_le_bytes(), 0);
        self.0
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.bits() % limit as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
