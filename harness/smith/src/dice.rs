//! A stream of decisions, the same on every platform.

use std::ops::RangeInclusive;

/// SplitMix64. Every draw takes exactly one step, so that one decision never shifts the next.
#[derive(Clone, Debug)]
pub(crate) struct Dice(u64);

impl Dice {
    /// The stream that `bytes` stand for at the place `site`.
    pub fn new(site: u64, bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut dice = Self(site).fork();
        for byte in bytes {
            dice = Self(dice.0 ^ u64::from(byte)).fork();
        }
        dice
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// A stream of its own, which costs this one a single draw however much is taken from it.
    pub fn fork(&mut self) -> Self {
        Self(self.bits())
    }

    /// Scales instead of dividing, so that a slightly different `limit` gives a nearby result.
    pub fn below(&mut self, limit: u32) -> u32 {
        (((self.bits() >> 32) * u64::from(limit)) >> 32) as u32
    }

    pub fn range(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    pub fn flip(&mut self) -> bool {
        self.percent(50)
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// One of `items`, if there is any.
    pub fn choose<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count() as u32;
        items.nth(self.below(count) as usize)
    }

    /// One of `items` by its weight, if any has one.
    pub fn weighted<T>(&mut self, items: impl Iterator<Item = (u32, T)> + Clone) -> Option<T> {
        let mut left = self.below(items.clone().map(|(weight, _)| weight).sum());
        for (weight, item) in items {
            if left < weight {
                return Some(item);
            }
            left -= weight;
        }
        None
    }

    /// A waiting time, roughly exponential, of an event that comes at the rate `weight`.
    pub fn wait(&mut self, weight: u32) -> u32 {
        // A logarithm in fixed point: the leading zeros, and a line between powers of two.
        let bits = self.bits() | 1;
        let zeros = bits.leading_zeros();
        let rest = (!(bits << zeros << 1) >> 48) as u32;
        (zeros << 16 | rest) / weight
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
