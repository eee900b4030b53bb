//! Roots, exponentials and trigonometry, with the bounds of WGSL's table of accuracy.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::value::{Format, Real, power_of_two};

/// The bound for `f16`, or the one for wider formats.
fn by_format(x: Real, half: f64, single: f64) -> f64 {
    if x.format == Format::Half { half } else { single }
}

fn within_ulps(x: Real, ulps: f64, low: f64, high: f64) -> Option<(f64, f64)> {
    let format = x.format.accuracy();
    Some((low - ulps * format.ulp(low), high + ulps * format.ulp(high)))
}

/// The worse of an inherited bound and an absolute one around the monotonic function `f`.
fn or_absolute(inherited: Real, x: Real, f: fn(f64) -> f64, error: f64) -> Real {
    inherited.join(x.map(|low, high| {
        let (a, b) = (f(low), f(high));
        (a + b).is_finite().then(|| (a.min(b) - error, a.max(b) + error))
    }))
}

pub fn inverse_sqrt(x: Real) -> Real {
    x.map(|low, high| {
        within_ulps(x, 2.0, 1.0 / high.sqrt(), 1.0 / low.sqrt()).filter(|_| low > 0.0)
    })
}

/// The root of zero is taken to be zero, although WGSL's formula goes through infinity.
pub fn sqrt(x: Real) -> Real {
    if x.operand() == Some((0.0, 0.0)) {
        x.constant(0.0)
    } else {
        x.constant(1.0) / inverse_sqrt(x)
    }
}

fn exponential(x: Real, f: fn(f64) -> f64) -> Real {
    x.map(|low, high| {
        let ulps = by_format(x, 1.0, 3.0) + 2.0 * low.abs().max(high.abs());
        within_ulps(x, ulps, f(low), f(high))
    })
}

pub fn exp(x: Real) -> Real {
    exponential(x, f64::exp)
}

pub fn exp2(x: Real) -> Real {
    exponential(x, f64::exp2)
}

fn logarithm(x: Real, f: fn(f64) -> f64) -> Real {
    x.map(|low, high| {
        let near_one = low <= 2.0 && high >= 0.5;
        let error = if near_one { by_format(x, power_of_two(-7), power_of_two(-21)) } else { 0.0 };
        let (least, most) = within_ulps(x, 3.0, f(low), f(high)).filter(|_| low > 0.0)?;
        Some((least.min(f(low) - error), most.max(f(high) + error)))
    })
}

pub fn log(x: Real) -> Real {
    logarithm(x, f64::ln)
}

pub fn log2(x: Real) -> Real {
    logarithm(x, f64::log2)
}

pub fn pow(x: Real, y: Real) -> Real {
    exp2(y * log2(x))
}

/// The sine or cosine `f`, which is 1 at `peak` and -1 half a turn from there.
fn wave(x: Real, f: fn(f64) -> f64, peak: f64) -> Real {
    let error = by_format(x, power_of_two(-7), power_of_two(-11));
    x.map(|low, high| {
        let passes = |angle: f64| (low..=high).contains(&angle);
        let least = if passes(peak - PI) { -1.0 } else { f(low).min(f(high)) };
        let most = if passes(peak) { 1.0 } else { f(low).max(f(high)) };
        (low >= -PI && high <= PI).then_some((least - error, most + error))
    })
}

pub fn sin(x: Real) -> Real {
    wave(x, f64::sin, FRAC_PI_2)
}

pub fn cos(x: Real) -> Real {
    wave(x, f64::cos, 0.0)
}

pub fn tan(x: Real) -> Real {
    sin(x) / cos(x)
}

pub fn atan(x: Real) -> Real {
    x.map(|low, high| within_ulps(x, by_format(x, 5.0, 4096.0), low.atan(), high.atan()))
}

pub fn atan2(y: Real, x: Real) -> Real {
    let tiny = x.format.min_normal();
    let normal = |&(low, high): &(f64, f64)| low >= tiny || high <= -tiny;
    x.map(|low, high| {
        let y = y.operand().filter(normal)?;
        let ends = [y.0.atan2(low), y.0.atan2(high), y.1.atan2(low), y.1.atan2(high)];
        let (least, most) =
            (ends.into_iter().reduce(f64::min)?, ends.into_iter().reduce(f64::max)?);
        within_ulps(x, by_format(x, 5.0, 4096.0), least, most)
            .filter(|_| normal(&(low, high)) && high.max(-low) <= 1.0 / tiny)
    })
}

pub fn asin(x: Real) -> Real {
    let inherited = atan2(x, sqrt(x.constant(1.0) - x * x));
    or_absolute(inherited, x, f64::asin, by_format(x, 3.91e-3, 6.81e-5))
}

pub fn acos(x: Real) -> Real {
    let inherited = atan2(sqrt(x.constant(1.0) - x * x), x);
    or_absolute(inherited, x, f64::acos, by_format(x, 3.91e-3, 6.77e-5))
}

pub fn sinh(x: Real) -> Real {
    (exp(x) - exp(-x)) * x.constant(0.5)
}

pub fn cosh(x: Real) -> Real {
    (exp(x) + exp(-x)) * x.constant(0.5)
}

pub fn tanh(x: Real) -> Real {
    or_absolute(sinh(x) / cosh(x), x, f64::tanh, 1e-5)
}

pub fn asinh(x: Real) -> Real {
    log(x + sqrt(x * x + x.constant(1.0)))
}

pub fn acosh(x: Real) -> Real {
    log(x + sqrt(x * x - x.constant(1.0)))
}

pub fn atanh(x: Real) -> Real {
    let one = x.constant(1.0);
    log((one + x) / (one - x)) * x.constant(0.5)
}

pub fn degrees(x: Real) -> Real {
    x * x.constant(180.0 / PI)
}

pub fn radians(x: Real) -> Real {
    x * x.constant(PI / 180.0)
}
