//! Integer types, and the way between their bits and their values.

use naga::{Scalar, ScalarKind};

use super::Cell;

/// An integer type. A boolean is an unsigned integer of one bit.
#[derive(Clone, Copy, Debug)]
pub struct Int {
    pub bits: u32,
    pub signed: bool,
    /// All `bits` set.
    pub mask: u64,
}

impl Int {
    pub const U32: Self = Self::new(32, false);
    pub const I32: Self = Self::new(32, true);

    pub const fn new(bits: u32, signed: bool) -> Self {
        Self { bits, signed, mask: u64::MAX >> (64 - bits) }
    }

    pub fn of(scalar: Scalar) -> Self {
        let bits = if scalar.kind == ScalarKind::Bool { 1 } else { u32::from(scalar.width) * 8 };
        Self::new(bits, scalar.kind == ScalarKind::Sint)
    }

    pub fn min(self) -> i128 {
        if self.signed { -self.max() - 1 } else { 0 }
    }

    pub fn max(self) -> i128 {
        (self.mask >> u32::from(self.signed)).into()
    }

    #[inline]
    pub fn value(self, bits: u64) -> i128 {
        let unused = 64 - self.bits;
        if self.signed { ((bits << unused).cast_signed() >> unused).into() } else { bits.into() }
    }

    /// `value` modulo the size of the type.
    #[inline]
    pub fn wrap(self, value: i128) -> Cell {
        Cell::Int(value as u64 & self.mask)
    }

    /// The least and greatest value of `cell`.
    #[inline]
    pub fn range(self, cell: Cell) -> (i128, i128) {
        match cell.bit_range().map(|(low, high)| (self.value(low), self.value(high))) {
            Some((low, high)) if low <= high => (low, high),
            _ => (self.min(), self.max()),
        }
    }

    /// Every value from `low` to `high`, wrapped.
    #[inline]
    pub fn between(self, low: i128, high: i128) -> Cell {
        if low >> self.bits == high >> self.bits {
            Cell::between(low as u64 & self.mask, high as u64 & self.mask)
        } else {
            Cell::Any
        }
    }
}
