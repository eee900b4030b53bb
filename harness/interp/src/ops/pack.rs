//! Packing of several small numbers into one `u32`, the first lowest.

use super::convert::{bits_float, concatenate, float_bits, resize, slice};
use super::{fill, integer};
use crate::value::{Cell, Format, Int, Real};

/// A float as a normalised integer, which may be `slack` steps further off than the nearest.
pub fn to_normalized(int: Int, x: Real, slack: f64) -> Cell {
    let Some((low, high)) = x.operand() else { return Cell::Any };
    let scale = |end: f64| end.clamp(if int.signed { -1.0 } else { 0.0 }, 1.0) * int.max() as f64;
    let (low, high) = (Format::Single.round_down(scale(low)), Format::Single.round_up(scale(high)));
    // A tie goes either way: WGSL rounds it up, but no target promises that.
    int.between((low - 0.5 - slack).ceil() as i128, (high + 0.5 + slack).floor() as i128)
}

/// The value of a normalised integer, within 3 ULP.
pub fn from_normalized(int: Int, x: Cell) -> Real {
    let (low, high) = int.range(x);
    let value = |end: i128, side: f64| {
        let exact = (end as f64 / int.max() as f64).max(-1.0);
        if end == 0 { 0.0 } else { exact + side * 3.0 * Format::Single.ulp(exact) }
    };
    Real::between(Format::Single, value(low, -1.0), value(high, 1.0))
}

/// The type of each of `count` parts of a `u32`.
fn part(count: usize, signed: bool) -> Int {
    Int::new(32 / count as u32, signed)
}

pub fn pack_normalized(signed: bool, x: &[Cell]) -> Cell {
    let int = part(x.len(), signed);
    concatenate(int.bits, x.iter().map(|it| to_normalized(int, it.real(Format::Single), 0.0)))
}

pub fn unpack_normalized(signed: bool, x: Cell, out: &mut [Cell]) {
    let int = part(out.len(), signed);
    fill(out, |index| from_normalized(int, slice(x, int.bits, index)));
}

pub fn pack_halves(x: &[Cell]) -> Cell {
    let halves = [x[0], x[1]].map(|it| resize(it.real(Format::Single), Format::Half));
    // One half out of range leaves the whole word open.
    if halves.iter().any(|half| half.is_any()) {
        return Cell::Any;
    }
    concatenate(16, halves.into_iter().map(float_bits))
}

pub fn unpack_halves(x: Cell, out: &mut [Cell]) {
    fill(out, |index| resize(bits_float(Format::Half, slice(x, 16, index)), Format::Single));
}

/// `x`, of type `from`, clamped to the values of `to`.
pub fn saturate(from: Int, to: Int, x: Cell) -> Cell {
    let (low, high) = from.range(x);
    to.between(low.clamp(to.min(), to.max()), high.clamp(to.min(), to.max()))
}

/// `x`, of the narrower type `from`, as a value of `to`.
pub fn extend(from: Int, to: Int, x: Cell) -> Cell {
    let (low, high) = from.range(x);
    to.between(low, high)
}

pub fn pack_bytes(x: &[Cell]) -> Cell {
    concatenate(8, x.iter().map(|&it| slice(it, 8, 0)))
}

pub fn pack_bytes_clamped(int: Int, x: &[Cell]) -> Cell {
    concatenate(8, x.iter().map(|&it| saturate(int, part(4, int.signed), it)))
}

pub fn unpack_bytes(int: Int, x: Cell) -> [Cell; 4] {
    std::array::from_fn(|index| extend(part(4, int.signed), int, slice(x, 8, index)))
}

pub fn dot_packed(int: Int, a: Cell, b: Cell) -> Cell {
    integer::dot(int, &unpack_bytes(int, a), &unpack_bytes(int, b))
}
