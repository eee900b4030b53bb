use naga_interp::{Accepted, Field};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{OPEN, Shader, binding};

fn results(body: &str, src: &[f32]) -> Vec<Field> {
    let src: Vec<u32> = src.iter().map(|it| it.to_bits()).collect();
    let outcome = Shader { element: "f32", src: &src, ..Shader::new(body) }.try_run().unwrap();
    outcome.outputs[&binding(1)].fields().to_vec()
}

#[track_caller]
fn gives(expression: &str, src: &[f32], expected: &str) {
    assert_eq!(results(&format!("out[0] = {expression};"), src)[0].show_accepted(), expected);
}

#[test]
fn what_no_order_rounds_is_exact() {
    gives("(src[0] + src[1]) * src[2] - src[0]", &[1.5, 0.25, -8.0], "-15.5");
}

#[test]
fn one_operation_may_round_either_way() {
    gives("src[0] + src[1]", &[1.0, 1e-30], "0.99999994 to 1.0000001");
    gives("src[0] + src[1]", &[16777216.0, 1.0], "16777216.0 to 16777218.0");
}

#[test]
fn a_subnormal_is_copied_but_may_be_flushed_by_arithmetic() {
    gives("src[0]", &[1e-40], "1e-40");
    let product = &results("out[0] = src[0] * src[1];", &[1e-40, 1e30])[0];
    assert!(product.accepts(0) && product.accepts((1e-40f32 * 1e30).to_bits().into()));
}

#[test]
fn overflow_and_what_is_outside_a_domain_are_open() {
    gives("src[0] * src[0] * src[1]", &[1e30, 1e-30], OPEN);
    gives("src[0] * src[1] * src[0]", &[1e30, 1e-30], OPEN);
    gives("src[0] / src[1]", &[1.0, 0.0], OPEN);
    gives("sqrt(src[0])", &[-1.0], OPEN);
    gives("sin(src[0])", &[4.0], OPEN);
    gives("min(src[0], 1.0)", &[f32::NAN], OPEN);
}

#[test]
fn the_sign_of_a_computed_zero_is_open() {
    let zero = &results("out[0] = src[0] * src[1];", &[0.0, -1.0])[0];
    assert!(zero.accepts(0) && zero.accepts(1 << 31) && !zero.accepts(1));
    gives("f32(bitcast<u32>(src[0] * src[1]) == 0)", &[0.0, -1.0], "0.0 to 1.0");
}

#[test]
fn intervals_are_narrow_enough_to_catch_a_fault() {
    for (expression, relative) in
        [("src[0] / src[1]", 1e-6), ("sqrt(src[0])", 2e-6), ("exp(src[1])", 2e-6)]
    {
        let accepted = results(&format!("out[0] = {expression};"), &[7.0, 3.0])[0].accepted;
        assert!(
            matches!(accepted, Accepted::Floats(low, high) if high - low < low * relative),
            "{expression}"
        );
    }
}

/// Floats of every size, and small ones that cancel.
fn floats() -> impl Strategy<Value = f32> {
    use proptest::num::f32::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    let scaled = (-9..9, -30..30).prop_map(|(digit, power)| digit as f32 * 2f32.powi(power));
    prop_oneof![POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO, -4f32..4.0, scaled]
}

proptest! {
    #![proptest_config(Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_order_of_evaluation_is_accepted(a in floats(), b in floats(), c in floats()) {
        let body = "let a = src[0]; let b = src[1]; let c = src[2];
            out[0] = a + b + c; out[1] = a * b * c; out[2] = a * b + c; out[3] = a * b / c;
            out[4] = pow(a, b); out[5] = tanh(a) - atan2(b, c); out[6] = asinh(a) * cos(b); out[7] = a % b;";
        let ways: [&[f32]; 8] = [
            &[a + b + c, a + (b + c), a + c + b],
            &[a * b * c, a * (b * c), a * c * b],
            &[a * b + c, a.mul_add(b, c)],
            &[a * b / c, a / c * b, a * b * c.recip()],
            &[a.powf(b)],
            &[a.tanh() - b.atan2(c)],
            &[a.asinh() * b.cos()],
            &[a % b, a - b * (a / b).trunc()],
        ];
        for (field, ways) in results(body, &[a, b, c]).iter().zip(ways) {
            for way in ways {
                prop_assert!(field.accepts(way.to_bits().into()), "{way:e} is not in {field:?}");
            }
        }
    }
}
