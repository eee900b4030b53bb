//! A float as the interval that WGSL accepts for it.
//!
//! An implementation may round either way, flush subnormals, fuse, and reassociate. So sums and
//! products are not rounded one by one. A `Real` keeps the unrounded result of the whole chain of
//! operations that made it, and enough about the chain to bound the error of any order of
//! evaluation: each rounding costs at most one epsilon of the chain's magnitude, and a chain whose
//! terms all fit into one significand is exact in every order.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::{Format, exponent, power_of_two};

/// The quantum of a value of which no bit is known, and (negated) of zero.
const INEXACT: i32 = -8192;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Real {
    /// The ends of the result without rounding.
    low: f64,
    high: f64,
    /// The result if no term cancelled another. Infinite for any value at all.
    magnitude: f64,
    /// Every term is a multiple of two to this power.
    quantum: i16,
    roundings: u16,
    /// For a product: the sum of its factors' absolute exponents, which bounds any partial product.
    spread: u16,
    /// Whether a zero is known to be positive. That of a computed zero is never known.
    positive_zero: bool,
    pub format: Format,
}

impl Real {
    pub const fn any(format: Format) -> Self {
        Self {
            low: f64::NEG_INFINITY,
            high: f64::INFINITY,
            magnitude: f64::INFINITY,
            quantum: INEXACT as i16,
            roundings: 0,
            spread: 0,
            positive_zero: false,
            format,
        }
    }

    /// A value from memory or a literal, which is neither flushed nor rounded.
    pub fn from_bits(format: Format, bits: u64) -> Self {
        let value = format.decode(bits);
        Self { positive_zero: bits == 0, ..Self::leaf(format, value, value) }
    }

    /// The result of an operation that is correctly rounded from any of `low..=high`.
    pub fn between(format: Format, low: f64, high: f64) -> Self {
        let (low, high) = format.flush(format.round_down(low), format.round_up(high));
        Self::leaf(format, low, high)
    }

    /// The start of a chain. Both ends are values of `format`, or not finite.
    fn leaf(format: Format, low: f64, high: f64) -> Self {
        if !(low >= -format.max() && high <= format.max()) {
            return Self::any(format);
        }
        let magnitude = low.abs().max(high.abs());
        let quantum = if low != high {
            INEXACT
        } else if low == 0.0 {
            -INEXACT
        } else {
            exponent(low) - 52 + (low.to_bits() | 1 << 52).trailing_zeros() as i32
        };
        let (quantum, spread) = (quantum as i16, spread_of(magnitude));
        Self { low, high, magnitude, quantum, spread, ..Self::any(format) }
    }

    /// `value` as a constant in a formula with `self`.
    pub fn constant(self, value: f64) -> Self {
        Self::between(self.format, value, value)
    }

    #[inline]
    pub fn is_any(self) -> bool {
        self.magnitude == f64::INFINITY
    }

    pub fn is_interval(self) -> bool {
        self.low != self.high
    }

    pub fn is_positive_zero(self) -> bool {
        self.positive_zero
    }

    /// Whether every partial result, in any order, fits into `precision` bits.
    #[inline]
    fn fits(self, precision: i32) -> bool {
        self.magnitude < power_of_two(i32::from(self.quantum) + precision)
    }

    /// Whether no order of evaluation rounds, flushes or overflows.
    #[inline]
    pub fn is_exact(self) -> bool {
        self.fits(self.format.precision())
            && i32::from(self.quantum) >= self.format.min_exponent()
            && self.magnitude <= self.format.max()
    }

    /// The least and greatest value that an implementation may have, if there are such.
    #[inline]
    pub fn bounds(self) -> Option<(f64, f64)> {
        if self.roundings == 0 || self.is_exact() {
            (!self.is_any()).then_some((self.low, self.high))
        } else {
            self.rounded_bounds()
        }
    }

    fn rounded_bounds(self) -> Option<(f64, f64)> {
        let format = self.format;
        let (low, high) = if self.roundings > 1 {
            // The interpreter's own arithmetic rounds too, which counts only for `f64`.
            let relative = f64::from(self.roundings) * (format.epsilon() + f64::EPSILON);
            let error = self.magnitude * relative / (1.0 - relative);
            if self.roundings == u16::MAX || relative > 0.5 || self.magnitude > format.max() - error
            {
                return None;
            }
            (self.low - error, self.high + error)
        } else if self.fits(f64::MANTISSA_DIGITS as i32) {
            (self.low, self.high)
        } else {
            // A rounding that is too small for `f64` to show never crosses zero.
            let outward = |end: f64, next: f64| if end == 0.0 { end } else { next };
            (outward(self.low, self.low.next_down()), outward(self.high, self.high.next_up()))
        };
        Self::between(format, low, high).bounds()
    }

    /// The bounds as the input of an operation, which may flush it.
    #[inline]
    pub fn operand(self) -> Option<(f64, f64)> {
        self.bounds().map(|(low, high)| self.format.flush(low, high))
    }

    /// Applies a correctly rounded operation. `f` maps the ends of its input to those of its result.
    pub fn map(self, f: impl FnOnce(f64, f64) -> Option<(f64, f64)>) -> Self {
        match self.operand().and_then(|(low, high)| f(low, high)) {
            Some((low, high)) => Self::between(self.format, low, high),
            None => Self::any(self.format),
        }
    }

    /// A value that allows whatever `self` or `other` does.
    pub fn join(self, other: Self) -> Self {
        match (self.bounds(), other.bounds()) {
            (Some((a, b)), Some((c, d))) => Self {
                positive_zero: self.positive_zero && other.positive_zero,
                ..Self::leaf(self.format, a.min(c), b.max(d))
            },
            _ => Self::any(self.format),
        }
    }

    /// The chain as the input of one more operation.
    #[inline]
    fn flushed(self) -> Self {
        let (low, high) = self.format.flush(self.low, self.high);
        let quantum = if low == high { self.quantum } else { INEXACT as i16 };
        Self { low, high, quantum, positive_zero: false, ..self }
    }

    /// Allows for underflow and overflow of the operation that has just been added to the chain.
    #[inline]
    fn checked(mut self) -> Self {
        if self.is_exact() {
            return self;
        }
        let tiny = self.format.min_normal();
        if self.low < tiny && self.high > -tiny && (self.low, self.high) != (0.0, 0.0) {
            self.low = if self.low >= 0.0 { 0.0 } else { self.low.min(-tiny) };
            self.high = if self.high <= 0.0 { 0.0 } else { self.high.max(tiny) };
            self.magnitude = self.magnitude.max(tiny);
            self.quantum = INEXACT as i16;
        }
        let may_overflow = self.magnitude > self.format.max() / 2.0 && self.bounds().is_none();
        if may_overflow { Self::any(self.format) } else { self }
    }

    #[inline]
    fn roundings_with(self, other: Self) -> u16 {
        self.roundings.saturating_add(other.roundings).saturating_add(1)
    }
}

fn spread_of(magnitude: f64) -> u16 {
    if magnitude == 0.0 { 0 } else { exponent(magnitude).unsigned_abs() as u16 }
}

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        let flushed = self.flushed();
        Self { low: -flushed.high, high: -flushed.low, ..flushed }
    }
}

impl Add for Real {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (a, b) = (self.flushed(), other.flushed());
        let magnitude = a.magnitude + b.magnitude;
        if magnitude == f64::INFINITY {
            return Self::any(a.format);
        }
        let (quantum, roundings) = (a.quantum.min(b.quantum), a.roundings_with(b));
        // In another order, a partial sum may be subnormal and flushed.
        let may_flush = roundings > 1 && i32::from(quantum) < a.format.min_exponent();
        let lost = if may_flush { a.format.min_normal() } else { 0.0 };
        let (low, high) = (a.low + b.low - lost, a.high + b.high + lost);
        let spread = spread_of(magnitude);
        Self { low, high, magnitude: magnitude + lost, quantum, roundings, spread, ..a }.checked()
    }
}

impl Sub for Real {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Real {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.flushed(), other.flushed());
        let magnitude = a.magnitude * b.magnitude;
        let spread = a.spread.saturating_add(b.spread);
        // In another order, the large factors or the small ones may meet and leave the range.
        let reordered = a.spread > spread_of(a.magnitude) || b.spread > spread_of(b.magnitude);
        let net = if magnitude == 0.0 { spread } else { spread_of(magnitude) };
        let reach = (i32::from(spread) + i32::from(net)) / 2;
        if !magnitude.is_finite() || reordered && reach >= a.format.bias() - 1 {
            return Self::any(a.format);
        }
        if a.magnitude == 0.0 || b.magnitude == 0.0 {
            return Self { spread, ..a.constant(0.0) };
        }
        let ends = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
        let low = ends.into_iter().fold(f64::INFINITY, f64::min);
        let high = ends.into_iter().fold(f64::NEG_INFINITY, f64::max);
        let quantum = (i32::from(a.quantum) + i32::from(b.quantum)).clamp(INEXACT, -INEXACT) as i16;
        let quantum = if low == high { quantum } else { INEXACT as i16 };
        Self { low, high, magnitude, quantum, roundings: a.roundings_with(b), spread, ..a }
            .checked()
    }
}

impl Div for Real {
    type Output = Self;

    /// The product with a reciprocal that is 2.5 ULP off. As a factor it takes part in reordering.
    fn div(self, divisor: Self) -> Self {
        let accuracy = self.format.accuracy();
        let allowed = accuracy.min_normal()..=1.0 / accuracy.min_normal();
        let usable = |&(low, high): &(f64, f64)| {
            (low > 0.0 || high < 0.0)
                && allowed.contains(&low.abs())
                && allowed.contains(&high.abs())
        };
        let Some((low, high)) = divisor.operand().filter(usable) else {
            return Self::any(self.format);
        };
        let off = |end: f64| 2.5 * accuracy.epsilon() * end.abs();
        let (low, high) = (1.0 / high, 1.0 / low);
        self.mul(Self::leaf(self.format, low - off(low), high + off(high)))
    }
}
