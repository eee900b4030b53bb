//! The built-in functions on the bits of an integer. Each takes and gives zero-extended bits.

use crate::value::Int;

pub fn count_leading_zeros(int: Int, x: u64) -> u64 {
    (x.leading_zeros() - (64 - int.bits)).into()
}

pub fn count_trailing_zeros(int: Int, x: u64) -> u64 {
    x.trailing_zeros().min(int.bits).into()
}

pub fn reverse(int: Int, x: u64) -> u64 {
    x.reverse_bits() >> (64 - int.bits)
}

pub fn first_trailing(int: Int, x: u64) -> u64 {
    if x == 0 { int.mask } else { x.trailing_zeros().into() }
}

/// The highest bit that differs from the sign, or all ones if none does.
pub fn first_leading(int: Int, x: u64) -> u64 {
    let differing = if int.value(x) < 0 { x ^ int.mask } else { x };
    differing.checked_ilog2().map_or(int.mask, u64::from)
}

/// The part of a bit field that lies within the type, as its offset and a type of its width.
fn field(int: Int, offset: u64, count: u64) -> Option<(u64, Int)> {
    let count = count.min(u64::from(int.bits).saturating_sub(offset));
    (count > 0).then(|| (offset, Int::new(count as u32, int.signed)))
}

pub fn extract(int: Int, x: u64, offset: u64, count: u64) -> u64 {
    field(int, offset, count)
        .map_or(0, |(offset, field)| field.value(x >> offset & field.mask) as u64 & int.mask)
}

pub fn insert(int: Int, x: u64, new: u64, offset: u64, count: u64) -> u64 {
    field(int, offset, count)
        .map_or(x, |(offset, field)| x & !(field.mask << offset) | (new & field.mask) << offset)
}
