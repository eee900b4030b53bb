//! What WGSL defines at run time, or leaves open there, and forbids in a constant expression.

use naga::{Expression, Literal, Scalar, ScalarKind, TypeInner};

use crate::printer::numbers::{integer, value};

const NOT_FINITE: &str = "a float must be finite";

/// The rule that an operation breaks if all its operands are constant. `lanes` has the scalars of each.
pub fn broken_rule(
    name: &str,
    expression: &Expression,
    types: &[TypeInner],
    lanes: &[Vec<Literal>],
) -> Option<&'static str> {
    let scalar = lanes[0][0].scalar();
    if let Expression::Access { .. } = expression {
        return (value(lanes[1][0]) >= types[0].components()?.into())
            .then_some("an index must be in bounds");
    }
    if name == "normalize" {
        return lanes[0].iter().all(|&it| value(it) == 0.0).then_some(NOT_FINITE);
    }
    let is_matrix = |ty: &TypeInner| matches!(ty, TypeInner::Matrix { .. });
    if name == "*" && types.iter().any(is_matrix) {
        return None;
    }
    (0..lanes.iter().map(Vec::len).max()?).find_map(|index| {
        let lane: Vec<_> = lanes.iter().map(|operand| operand[index % operand.len()]).collect();
        let floats: Vec<_> = lane.iter().map(|&it| value(it)).collect();
        match *expression {
            Expression::As { target, .. } if target.kind == ScalarKind::Float => {
                is_beyond(floats[0], target).then_some(NOT_FINITE)
            }
            _ if scalar.kind == ScalarKind::Float => of_floats(name, scalar, &floats),
            _ => of_integers(name, scalar, &Vec::from_iter(lane.into_iter().filter_map(integer))),
        }
    })
}

/// Whether a step may overflow although the result has a value, since only a sign is taken from it.
pub fn may_overflow_unseen(name: &str, lanes: &[Vec<Literal>]) -> bool {
    name == "faceForward"
        && lanes.iter().flatten().any(|&it| is_beyond(5.0 * value(it).powi(2), it.scalar()))
}

/// Whether no way of rounding brings `value` into the type.
fn is_beyond(value: f64, scalar: Scalar) -> bool {
    let limit = match scalar.width {
        2 => 65536.0,
        4 => 2f64.powi(128),
        _ => f64::MAX,
    };
    value.is_nan() || value.abs() > limit
}

fn of_integers(name: &str, scalar: Scalar, operands: &[i128]) -> Option<&'static str> {
    let bits = 8 * i128::from(scalar.width);
    let least = if scalar.kind == ScalarKind::Sint { -1i128 << (bits - 1) } else { 0 };
    let fits =
        |value: Option<i128>| value.is_some_and(|it| (least..least + (1 << bits)).contains(&it));
    Some(match (name, operands) {
        ("/" | "%", [_, 0]) => "a divisor must not be zero",
        ("/" | "%", &[left, -1]) if left == least => "a quotient must fit its type",
        ("<<" | ">>", &[_, by]) if by >= bits => "a shift must be less than the width",
        ("<<", &[left, by]) if !fits(left.checked_mul(1 << by)) => "a shift must lose no bits",
        ("clamp", [_, low, high]) if low > high => "the limits must be in order",
        ("extractBits" | "insertBits", [.., offset, count]) if offset + count > bits => {
            "a field must lie within the width"
        }
        _ => return None,
    })
}

fn of_floats(name: &str, scalar: Scalar, operands: &[f64]) -> Option<&'static str> {
    let bias = if scalar.width == 2 { 15.0 } else { 127.0 };
    let result = match (name, operands) {
        ("clamp", [_, low, high]) if low > high => return Some("the limits must be in order"),
        ("smoothstep", [low, high, _]) if low == high => return Some("the edges must differ"),
        ("ldexp", &[_, exponent]) if exponent > bias + 1.0 => {
            return Some("an exponent must fit the type");
        }
        ("quantizeToF16" | "pack2x16float", &[x]) => {
            return is_beyond(x, Scalar::F16).then_some(NOT_FINITE);
        }
        ("+", [a, b]) => a + b,
        ("-", [a, b]) => a - b,
        ("*", [a, b]) => a * b,
        ("/", [a, b]) => a / b,
        ("%", [a, b]) => a % b,
        ("fma", [a, b, c]) => a * b + c,
        ("pow", &[a, b]) if a > 0.0 => a.powf(b),
        ("ldexp", &[x, exponent]) => x * exponent.exp2(),
        ("sqrt", [x]) => x.sqrt(),
        ("inverseSqrt", [x]) => 1.0 / x.sqrt(),
        ("log" | "log2", [x]) => x.ln(),
        ("exp", [x]) => x.exp(),
        ("exp2", [x]) => x.exp2(),
        ("sinh" | "cosh", [x]) => x.cosh(),
        ("asin" | "acos", [x]) => x.asin(),
        ("acosh", [x]) => x.acosh(),
        ("atanh", [x]) => x.atanh(),
        ("degrees", [x]) => x.to_degrees(),
        _ => return None,
    };
    is_beyond(result, scalar).then_some(NOT_FINITE)
}
