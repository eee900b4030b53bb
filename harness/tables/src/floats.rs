//! Tables of float operations. A result may be anywhere in WGSL's interval around the expected one.

use crate::table::Table;
use crate::types::Number;
use crate::types::Type::{self, F16, F32, F64, I32, I64, U32, U64};

/// What a rule gives where WGSL leaves the result open.
const OPEN: f64 = f64::NAN;

pub fn tables() -> Vec<Table> {
    vec![
        to_integer(F32, [I32, U32]),
        to_integer(F32, [I64, U64]),
        to_integer(F16, [I32, U32]),
        to_integer(F64, [I32, U32]),
        rounding(F32),
        rounding(F16),
        arithmetic(),
        transcendental(),
    ]
}

/// The greatest integer up to `limit` that has no more significant bits than the float type `ty`.
fn representable_below(ty: Type, limit: i128) -> i128 {
    let precision = match ty {
        F16 => 11,
        F32 => 24,
        _ => 53,
    };
    let dropped = (limit.ilog2() + 1).saturating_sub(precision);
    limit >> dropped << dropped
}

fn to_integer(ty: Type, targets: [Type; 2]) -> Table {
    let mut values = vec![0.0, 0.75, 1.0, 3.875, 65504.0];
    if ty != F16 {
        let limits = targets.map(|target| target.max());
        values.extend(limits.map(|limit| representable_below(ty, limit) as f64));
        values.extend(limits.map(|limit| (limit + 1) as f64));
        values.extend([1e20, f32::MAX.into()]);
    }
    let negated: Vec<_> = values[1..].iter().map(|it| -it).collect();
    let table = Table::new("float-to-integer", format!("{}-{}", ty.name(), targets[0].bits()));
    targets.into_iter().fold(table.floats("a", ty, &[values, negated].concat()), |table, to| {
        table.column(&format!("to_{}", to.name()), to, &format!("${}(a)", to.name()), move |row| {
            Some(Number::Int(row[0].int().clamp(to.min(), representable_below(ty, to.max()))))
        })
    })
}

fn rounding(ty: Type) -> Table {
    // The last half that the type has, and the whole number after it.
    let last_half = if ty == F16 { 1023.5 } else { 8388607.5 };
    let values = [0.25, 0.5, 1.0, 1.5, 2.5, 2.75, last_half, last_half + 1.5];
    let exponent = |a: f64| (-20..30).find(|&power| a.abs() < 2f64.powi(power)).unwrap_or(0);
    let nearest_even =
        |a: f64| if (a - a.trunc()).abs() == 0.5 { 2.0 * (a / 2.0).round() } else { a.round() };
    Table::new("float-rounding", ty.name())
        .floats("a", ty, &[values, values.map(|it| -it)].concat())
        .float("below", ty, "floor(a)", |[a]| a.floor())
        .float("above", ty, "ceil(a)", |[a]| a.ceil())
        .float("nearest", ty, "round(a)", move |[a]| nearest_even(a))
        .float("truncated", ty, "trunc(a)", |[a]| a.trunc())
        .float("fraction", ty, "fract(a)", |[a]| a - a.floor())
        .float("signum", ty, "sign(a)", |[a]| a / a.abs())
        .float("saturated", ty, "saturate(a)", |[a]| a.clamp(0.0, 1.0))
        .float("modf_fract", ty, "modf(a).fract", |[a]| a - a.trunc())
        .float("modf_whole", ty, "modf(a).whole", |[a]| a.trunc())
        .float("frexp_fract", ty, "frexp(a).fract", move |[a]| a / 2f64.powi(exponent(a)))
        .column("frexp_exp", I32, "$i32(frexp(a).exp)", move |row| {
            Some(Number::Int(exponent(row[0].float()).into()))
        })
        .float("scaled", ty, "ldexp(a, $i32(3))", |[a]| a * 8.0)
}

fn arithmetic() -> Table {
    let values = [-7.5, -2.0, 0.0, 0.1, 3.25, 1000.0];
    Table::new("float-arithmetic", "f32")
        .floats("a", F32, &values)
        .floats("b", F32, &values)
        .float("sum", F32, "a + b", |[a, b]| a + b)
        .float("product", F32, "a * b", |[a, b]| a * b)
        .float("quotient", F32, "a / b", |[a, b]| a / b)
        .float("remainder", F32, "a % b", |[a, b]| a - b * (a / b).trunc())
        .float("fused", F32, "fma(a, b, a)", |[a, b]| a * b + a)
        .float("least", F32, "min(a, b)", |[a, b]| a.min(b))
        .float("stepped", F32, "step(a, b)", |[a, b]| (a <= b).into())
        .float("blended", F32, "mix(a, b, 0.25)", |[a, b]| a * 0.75 + b * 0.25)
        .float("smoothed", F32, "smoothstep(a, b, $f32(1))", |[a, b]| {
            let t = ((1.0 - a) / (b - a)).clamp(0.0, 1.0);
            if a == b { OPEN } else { t * t * (3.0 - 2.0 * t) }
        })
}

fn transcendental() -> Table {
    type Function = (&'static str, fn(f64) -> f64);
    let functions: [Function; 20] = [
        ("sqrt", f64::sqrt),
        ("inverseSqrt", |a| 1.0 / a.sqrt()),
        ("exp", f64::exp),
        ("exp2", f64::exp2),
        ("log", f64::ln),
        ("log2", f64::log2),
        ("sin", f64::sin),
        ("cos", f64::cos),
        ("tan", f64::tan),
        ("asin", f64::asin),
        ("acos", f64::acos),
        ("atan", f64::atan),
        ("sinh", f64::sinh),
        ("cosh", f64::cosh),
        ("tanh", f64::tanh),
        ("asinh", f64::asinh),
        ("acosh", f64::acosh),
        ("atanh", f64::atanh),
        ("degrees", f64::to_degrees),
        ("radians", f64::to_radians),
    ];
    let table = Table::new("transcendental", "f32")
        .floats("a", F32, &[-3.0, -0.9, -0.25, 0.1, 0.5, 1.25, 2.0, 3.125])
        .float("power", F32, "pow(a, $f32(2.5))", |[a]| a.powf(2.5))
        .float("angle", F32, "atan2(a, $f32(-2))", |[a]| a.atan2(-2.0));
    functions.into_iter().fold(table, |table, (name, f)| {
        table.float(&format!("its_{name}"), F32, &format!("{name}(a)"), move |[a]| f(a))
    })
}
