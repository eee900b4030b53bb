//! Pointers, and what each bounds-check policy makes of an index.

use naga::proc::BoundsCheckPolicy;

/// The cell where a value starts, or the several where it may.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub region: u32,
    /// The first candidate.
    pub offset: u32,
    /// The entry of [`Spreads`] that gives the other candidates.
    pub spread: Option<u32>,
    pub reach: Reach,
}

impl Pointer {
    pub fn to(region: usize) -> Self {
        Self { region: region as u32, offset: 0, spread: None, reach: Reach::Inside }
    }

    /// Whether it points at one place, in bounds.
    pub fn is_exact(self) -> bool {
        self.spread.is_none() && self.reach == Reach::Inside
    }
}

/// Whether an access happens. Along a chain of indices the greatest holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Inside,
    MaybeSkipped,
    /// Reads give zero and writes do nothing.
    Skipped,
    /// It may be out of bounds, and nothing checks.
    Wild,
}

/// The elements that an index may pick.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub first: usize,
    pub count: usize,
    pub reach: Reach,
    /// Whether the policy had a say.
    pub checked: bool,
}

impl Choice {
    /// For an index from `low` to `high` into `length` elements.
    #[inline]
    pub fn new((low, high): (i128, i128), length: usize, policy: BoundsCheckPolicy) -> Self {
        let (first, last) = (low.max(0), high.min(length as i128 - 1));
        let checked = (first, last) != (low, high);
        let (first, count, reach) = match policy {
            _ if !checked => (first, last - first + 1, Reach::Inside),
            // naga promises some element, not which.
            BoundsCheckPolicy::Restrict if length > 0 => (0, length as i128, Reach::Inside),
            BoundsCheckPolicy::ReadZeroSkipWrite if first > last => (0, 1, Reach::Skipped),
            BoundsCheckPolicy::ReadZeroSkipWrite => (first, last - first + 1, Reach::MaybeSkipped),
            BoundsCheckPolicy::Restrict | BoundsCheckPolicy::Unchecked => (0, 1, Reach::Wild),
        };
        Self { first: first as usize, count: count as usize, reach, checked }
    }
}

/// One uncertain index in a chain of accesses.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    outer: Option<u32>,
    count: u32,
    stride: u32,
}

/// The uncertain indices of all pointers, kept apart so that a pointer stays small.
#[derive(Debug, Default)]
pub struct Spreads(Vec<Spread>);

impl Spreads {
    /// `pointer` moved to the chosen of its elements, which have `stride` cells each.
    #[inline]
    pub fn step(&mut self, pointer: Pointer, choice: Choice, stride: usize) -> Pointer {
        let mut spread = pointer.spread;
        if choice.count > 1 {
            self.0.push(Spread {
                outer: spread,
                count: choice.count as u32,
                stride: stride as u32,
            });
            spread = Some(self.0.len() as u32 - 1);
        }
        let offset = pointer.offset + (choice.first * stride) as u32;
        Pointer { offset, spread, reach: pointer.reach.max(choice.reach), ..pointer }
    }

    /// Every offset that an access through `pointer` may touch.
    pub fn candidates(&self, pointer: Pointer) -> Vec<usize> {
        if pointer.reach >= Reach::Skipped {
            return Vec::new();
        }
        let mut offsets = vec![pointer.offset as usize];
        let mut next = pointer.spread;
        while let Some(Spread { outer, count, stride }) = next.map(|at| self.0[at as usize]) {
            let steps = (0..count as usize).map(|index| index * stride as usize);
            offsets = steps.flat_map(|step| offsets.iter().map(move |at| at + step)).collect();
            next = outer;
        }
        offsets
    }
}
