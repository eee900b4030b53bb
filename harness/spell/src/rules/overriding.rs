//! The value that a pipeline gives an override. It is a double, which WebGPU converts by Web IDL's rules.

use naga_parity_load::Claim;

use super::Trial;
use crate::dice::Dice;

/// Each numeric type, its directive, its least and greatest value, and a step that leaves that range.
const TYPES: [(&str, &str, f64, f64, f64); 6] = [
    ("i32", "", i32::MIN as f64, i32::MAX as f64, 1.0),
    ("u32", "", 0.0, u32::MAX as f64, 1.0),
    ("i16", "enable wgpu_int16;", i16::MIN as f64, i16::MAX as f64, 1.0),
    ("u16", "enable wgpu_int16;", 0.0, u16::MAX as f64, 1.0),
    ("f32", "", f32::MIN as f64, f32::MAX as f64, 1e32),
    ("f16", "enable f16;", -65504.0, 65504.0, 16.0),
];

pub fn any(dice: &mut Dice) -> Trial {
    let (ty, directive, least, greatest, step) = dice.pick(&TYPES);
    let (end, outwards) = dice.pick(&[(least, -step), (greatest, step)]);
    // An integer loses its fraction.
    let fraction = if ty.starts_with('f') { 0.0 } else { 0.75 };
    let digits =
        |value: f64| if fraction == 0.0 { format!("{value:?}") } else { value.to_string() };
    let fits =
        |given, expected| (ty, given, format!("{ty}({})", digits(expected)), Claim::Accepted);
    let (ty, given, expected, claim) = match dice.below(5) {
        0 => fits(end, end),
        1 => fits(3.0 + fraction, 3.0),
        2 => {
            let given = dice.pick(&[0.0, -0.0, 1.0, -1.0, 0.5, 256.0]);
            ("bool", given, (given != 0.0).to_string(), Claim::Accepted)
        }
        _ => {
            let rule = format!("the value of an override must fit its type ({ty})");
            (ty, end + outwards, "given".into(), Claim::Refused(rule))
        }
    };
    let (id, key) = dice.pick(&[("", "given"), ("@id(7) ", "7")]);
    // Any other value divides by zero, which is refused.
    let text = format!(
        "{directive}
{id}override given: {ty};
override quotient = 1u / u32(given == {expected});
@compute @workgroup_size(1) fn main() {{ var kept = quotient; }}
"
    );
    Trial { text, overrides: [(key.into(), given)].into(), claim }
}
