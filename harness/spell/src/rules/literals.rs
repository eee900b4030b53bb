//! Hexadecimal floats of every form, each held to its value in decimal.

use naga_parity_load::Claim;

use super::Trial;
use crate::dice::Dice;

/// Each suffix, how many digits its type holds exactly, and an exponent that leaves those normal.
const TYPES: [(&str, usize, usize); 2] = [("", 13, 900), ("f", 6, 100)];

pub fn any(dice: &mut Dice) -> Trial {
    let assertions = [(); 4].map(|()| assertion(dice));
    Trial { text: assertions.concat(), overrides: Default::default(), claim: Claim::Accepted }
}

fn assertion(dice: &mut Dice) -> String {
    let (suffix, most_digits, reach) = dice.pick(&TYPES);
    let count = 1 + dice.below(most_digits);
    let mantissa = dice.bits() >> (64 - 4 * count);
    // Tint refuses a mantissa past 64 bits, and naga 31 has `wgsl-in-long-hexadecimal-float`.
    let [leading, trailing] = [20, 2].map(|most| "0".repeat(dice.pick(&[0, 0, 1, most])));
    let mut digits = format!("{leading}{mantissa:0count$x}{trailing}");
    let point = dice.percent(70).then(|| dice.below(digits.len() + 1));
    let shift = trailing.len() as i32 - point.map_or(0, |at| digits.len() - at) as i32;
    point.iter().for_each(|&at| digits.insert(at, '.'));
    let wide = dice.below(2 * reach) as i32 - reach as i32;
    let scale = dice.pick(&[wide, wide % 8]);
    let exponent = match scale - 4 * shift {
        0 if point.is_some() && suffix.is_empty() => String::new(),
        exponent if dice.percent(50) => format!("p{exponent:+}"),
        exponent => format!("p{exponent}"),
    };
    let cased = |letter: char| if dice.percent(50) { letter.to_ascii_uppercase() } else { letter };
    let literal = String::from_iter(format!("0x{digits}{exponent}").chars().map(cased));
    let value = mantissa as f64 * 2f64.powi(scale);
    format!("const_assert {literal}{suffix} == {value:e};\n")
}
