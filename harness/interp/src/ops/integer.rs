//! Integer arithmetic. It wraps, and keeps a range where that is cheap, since ranges bound indices.

use crate::value::{Cell, Int};

#[inline]
pub fn add(int: Int, a: Cell, b: Cell) -> Cell {
    if let (Cell::Int(a), Cell::Int(b)) = (a, b) {
        return Cell::Int(a.wrapping_add(b) & int.mask);
    }
    let (a, b) = (int.range(a), int.range(b));
    int.between(a.0 + b.0, a.1 + b.1)
}

#[inline]
pub fn subtract(int: Int, a: Cell, b: Cell) -> Cell {
    let (a, b) = (int.range(a), int.range(b));
    int.between(a.0 - b.1, a.1 - b.0)
}

#[inline]
pub fn multiply(int: Int, a: Cell, b: Cell) -> Cell {
    if let (Cell::Int(a), Cell::Int(b)) = (a, b) {
        return Cell::Int(a.wrapping_mul(b) & int.mask);
    }
    let (a, b) = (unsigned(int, a), unsigned(int, b));
    match a.1.checked_mul(b.1) {
        Some(high) if high <= int.mask => Cell::between(a.0 * b.0, high),
        _ => Cell::Any,
    }
}

fn unsigned(int: Int, x: Cell) -> (u64, u64) {
    x.bit_range().unwrap_or((0, int.mask))
}

/// Whether `a / b` may divide by zero or overflow.
pub fn needs_guard(int: Int, a: Cell, b: Cell) -> bool {
    let (a, b) = (int.range(a), int.range(b));
    let may_be = |divisor| (b.0..=b.1).contains(&divisor);
    may_be(0) || int.signed && a.0 == int.min() && may_be(-1)
}

pub fn divide(int: Int, a: Cell, b: Cell) -> Cell {
    match (int.range(a), int.range(b)) {
        (_, (0, 0)) => a,
        // The minimum by -1 wraps to the minimum, as WGSL asks.
        (a, b) if a.0 == a.1 && b.0 == b.1 => int.wrap(a.0 / b.0),
        (a, b) if a.0 >= 0 && b.0 > 0 => int.between(a.0 / b.1, a.1 / b.0),
        _ => Cell::Any,
    }
}

pub fn remainder(int: Int, a: Cell, b: Cell) -> Cell {
    match (int.range(a), int.range(b)) {
        (_, (0, 0)) => Cell::Int(0),
        (a, b) if a.0 == a.1 && b.0 == b.1 => int.wrap(a.0 % b.0),
        (a, b) if a.0 >= 0 && b.0 >= 0 => int.between(0, a.1.min(b.1 - 1)),
        _ => Cell::Any,
    }
}

#[inline]
pub fn and(int: Int, a: Cell, b: Cell) -> Cell {
    match (a, b) {
        (Cell::Int(a), Cell::Int(b)) => Cell::Int(a & b),
        _ => Cell::between(0, unsigned(int, a).1.min(unsigned(int, b).1)),
    }
}

#[inline]
pub fn or(int: Int, a: Cell, b: Cell) -> Cell {
    match (a, b) {
        (Cell::Int(a), Cell::Int(b)) => Cell::Int(a | b),
        _ => {
            let (a, b) = (unsigned(int, a), unsigned(int, b));
            Cell::between(a.0.max(b.0), a.1.saturating_add(b.1).min(int.mask))
        }
    }
}

#[inline]
pub fn xor(a: Cell, b: Cell) -> Cell {
    a.bits().zip(b.bits()).map_or(Cell::Any, |(a, b)| Cell::Int(a ^ b))
}

/// The amount of a shift is taken modulo the width.
fn shift_amount(int: Int, amount: Cell) -> Option<u64> {
    amount.bits().map(|amount| amount & u64::from(int.bits - 1))
}

pub fn shift_left(int: Int, x: Cell, amount: Cell) -> Cell {
    shift_amount(int, amount).map_or(Cell::Any, |by| multiply(int, x, Cell::Int(1 << by)))
}

pub fn shift_right(int: Int, x: Cell, amount: Cell) -> Cell {
    let (low, high) = int.range(x);
    shift_amount(int, amount).map_or(Cell::Any, |by| int.between(low >> by, high >> by))
}

pub fn min(int: Int, a: Cell, b: Cell) -> Cell {
    let (a, b) = (int.range(a), int.range(b));
    int.between(a.0.min(b.0), a.1.min(b.1))
}

pub fn max(int: Int, a: Cell, b: Cell) -> Cell {
    let (a, b) = (int.range(a), int.range(b));
    int.between(a.0.max(b.0), a.1.max(b.1))
}

pub fn clamp(int: Int, x: Cell, low: Cell, high: Cell) -> Cell {
    let (x, low, high) = (int.range(x), int.range(low), int.range(high));
    int.between(x.0.max(low.0).min(high.0), x.1.max(low.1).min(high.1))
}

pub fn abs(int: Int, x: Cell) -> Cell {
    let (low, high) = int.range(x);
    int.between(low.max(-high).max(0), high.max(-low))
}

pub fn sign(int: Int, x: Cell) -> Cell {
    let (low, high) = int.range(x);
    int.between(low.signum(), high.signum())
}

pub fn dot(int: Int, a: &[Cell], b: &[Cell]) -> Cell {
    a.iter().zip(b).fold(Cell::Int(0), |sum, (&a, &b)| add(int, sum, multiply(int, a, b)))
}
