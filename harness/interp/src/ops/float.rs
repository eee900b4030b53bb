//! The float functions that are correctly rounded, or inherit their accuracy from arithmetic.

use super::less;
use crate::value::{Cell, Int, Real, exponent, power_of_two};

/// A correctly rounded function that never decreases.
pub fn rising(x: Real, f: fn(f64) -> f64) -> Real {
    x.map(|low, high| Some((f(low), f(high))))
}

pub fn abs(x: Real) -> Real {
    x.map(|low, high| Some((low.max(-high).max(0.0), high.max(-low))))
}

pub fn sign(x: Real) -> Real {
    rising(x, |x| if x == 0.0 { 0.0 } else { x.signum() })
}

/// `min` or `max`. Of two subnormals it may give either.
fn pick(a: Real, b: Real, f: fn(f64, f64) -> f64) -> Real {
    let tiny = a.format.min_normal();
    a.map(|low, high| {
        let other = b.operand()?;
        let (least, most) = (f(low, other.0), f(high, other.1));
        let subnormal = |(low, high): (f64, f64)| low < tiny && high > -tiny && low != high;
        let either = subnormal((low, high)) && subnormal(other);
        Some(if either { (least.min(-tiny), most.max(tiny)) } else { (least, most) })
    })
}

pub fn min(a: Real, b: Real) -> Real {
    pick(a, b, f64::min)
}

pub fn max(a: Real, b: Real) -> Real {
    pick(a, b, f64::max)
}

/// Either of WGSL's two forms, which differ where `low > high`.
pub fn clamp(x: Real, low: Real, high: Real) -> Real {
    let nested = min(max(x, low), high);
    nested.join(max(min(x, low), nested))
}

pub fn saturate(x: Real) -> Real {
    rising(x, |x| x.clamp(0.0, 1.0))
}

pub fn fract(x: Real) -> Real {
    saturate(x - rising(x, f64::floor))
}

pub fn remainder(x: Real, y: Real) -> Real {
    x - y * rising(x / y, f64::trunc)
}

/// The fraction and the whole part.
pub fn modf(x: Real) -> (Cell, Cell) {
    let whole = rising(x, f64::trunc);
    let fraction = x.map(|low, high| {
        Some(if low.trunc() == high.trunc() { (low.fract(), high.fract()) } else { (-1.0, 1.0) })
    });
    (fraction.into(), whole.into())
}

/// The fraction and the exponent. WGSL does not give the exponent of zero, but every target does.
pub fn frexp(x: Real, int: Int) -> (Cell, Cell) {
    match x.operand() {
        Some((0.0, 0.0)) => (x.constant(0.0).into(), Cell::Int(0)),
        Some((low, high)) if (low > 0.0 || high < 0.0) && exponent(low) == exponent(high) => {
            let fraction = |end: f64| end / power_of_two(exponent(low)) / 2.0;
            let fraction = Real::between(x.format, fraction(low), fraction(high));
            (fraction.into(), int.wrap((exponent(low) + 1).into()))
        }
        _ => (Cell::Any, Cell::Any),
    }
}

pub fn ldexp(x: Real, exponent: Cell) -> Real {
    let bias = i128::from(x.format.bias());
    let (exponent, highest) = Int::I32.range(exponent);
    if exponent != highest || exponent > bias + 1 {
        return Real::any(x.format);
    }
    // In two steps, since the power itself may be beyond `f64`.
    let halves = [exponent / 2, exponent - exponent / 2].map(|half| power_of_two(half as i32));
    let scale = |end: f64| end * halves[0] * halves[1];
    let scaled = x.map(|low, high| {
        let (low, high, tiny) = (scale(low), scale(high), x.format.min_normal());
        let underflows = low < tiny && high > -tiny && !x.is_positive_zero();
        Some(if underflows { (low.min(-tiny), high.max(tiny)) } else { (low, high) })
    });
    if exponent + bias <= 0 { scaled.join(x.constant(0.0)) } else { scaled }
}

/// Whether `a < b`, if that is specified.
pub fn is_less(a: Real, b: Real) -> Option<bool> {
    less(a.operand()?, b.operand()?)
}

pub fn step(edge: Real, x: Real) -> Real {
    match is_less(x, edge) {
        Some(below) => x.constant(if below { 0.0 } else { 1.0 }),
        None if x.bounds().and(edge.bounds()).is_some() => Real::between(x.format, 0.0, 1.0),
        None => Real::any(x.format),
    }
}

pub fn smoothstep(low: Real, high: Real, x: Real) -> Real {
    let t = saturate((x - low) / (high - low));
    t * t * (x.constant(3.0) - x.constant(2.0) * t)
}

/// WGSL's form, or the reassociated one that HLSL and MSL define.
pub fn mix(x: Real, y: Real, t: Real) -> Real {
    (x * (t.constant(1.0) - t) + y * t).join(x + t * (y - x))
}
