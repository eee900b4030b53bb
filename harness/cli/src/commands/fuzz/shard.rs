//! `--shard I/N`: which cases of a campaign are this machine's.

use std::str::FromStr;

/// The cases whose index leaves the same remainder as `I` when divided by `N`. So shards may be
/// numbered from 0 or from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    remainder: u64,
    of: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(number, of)| {
            Some((number.parse::<u64>().ok()?, of.parse::<u32>().ok()?.into()))
        });
        match numbers {
            Some((number, of @ 1..)) if number <= of => Ok(Self { remainder: number % of, of }),
            _ => Err("write a shard as I/N, such as 2/4, with I at most N"),
        }
    }
}

impl Shard {
    /// The index of this shard's case `number`, counting from the index `start`.
    pub fn index(self, start: u64, number: u64) -> u64 {
        let first = start.saturating_add((self.remainder + self.of - start % self.of) % self.of);
        first.wrapping_add(number.wrapping_mul(self.of))
    }

    /// How many of the indices `start..end` are this shard's.
    pub fn count(self, start: u64, end: u64) -> u64 {
        end.saturating_sub(self.index(start, 0)).div_ceil(self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_every_case_once_however_they_are_numbered() {
        for names in [["0/3", "1/3", "2/3"], ["1/3", "2/3", "3/3"]] {
            let shards = names.map(|name| name.parse::<Shard>().unwrap());
            let indices = shards
                .iter()
                .flat_map(|shard| (0..shard.count(4, 15)).map(|number| shard.index(4, number)));
            let mut indices: Vec<_> = indices.collect();
            indices.sort();
            assert_eq!(indices, Vec::from_iter(4..15));
        }
    }

    #[test]
    fn a_shard_that_cannot_exist_is_refused() {
        for bad in ["4/3", "0/0", "2", "a/b", "-1/2"] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }
}
