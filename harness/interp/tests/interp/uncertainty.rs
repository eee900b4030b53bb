use naga::proc::BoundsCheckPolicy;
use naga_interp::Hazard;

use crate::{OPEN, Shader};

/// A comparison that the accuracy of division leaves open.
const TOSS: &str = "fn toss() -> bool { return f32(src[3]) / f32(src[3]) < 1.0; }";

fn tossing(body: &str) -> Shader<'_> {
    Shader { declarations: TOSS, ..Shader::new(body) }
}

#[test]
fn an_open_branch_blurs_what_it_writes_and_nothing_after_it() {
    tossing("var x = 4u; if toss() { x = 6; } out[0] = x; x = 9; out[1] = x;")
        .gives(&["4 to 6", "9"], &[]);
    tossing("switch u32(toss()) { case 0: { out[0] = 1; } default: { out[1] = 2; } } out[2] = 3;")
        .gives(&["0 to 1", "0 to 2", "3"], &[]);
}

#[test]
fn an_open_return_blurs_the_rest_of_its_function_only() {
    let declarations =
        format!("{TOSS} fn f() -> u32 {{ if toss() {{ return 2; }} out[0] = 1; return 3; }}");
    Shader { declarations: &declarations, ..Shader::new("out[1] = f(); out[2] = 5;") }
        .gives(&["0 to 1", "2 to 3", "5"], &[]);
}

#[test]
fn an_open_loop_covers_every_number_of_iterations() {
    // The 9 reaches `out` only in the third iteration.
    let body = "var a = 0u; var b = 0u; while toss() { out[0] = b; b = a; a = 9; } out[1] = 1;";
    let outcome = tossing(body).gives(&["0 to 9", "1"], &[Hazard::UncertainLoop]);
    assert!(!outcome.is_safe());
}

#[test]
fn an_open_value_that_is_bounded_is_a_safe_index() {
    let mut shader = tossing("let items = array(5u, 6u, 90u); out[0] = items[u32(toss()) % 2];");
    shader.options.bounds_checks.index = BoundsCheckPolicy::Unchecked;
    assert!(!shader.gives(&["5 to 6"], &[]).needed_checks);
}

#[test]
fn each_policy_gives_what_naga_documents() {
    let body = "var items = array(5u, 6u, 7u); out[0] = items[src[3]]; items[src[3]] = 8; out[1] = items[0];";
    let mut shader = Shader::new(body);
    assert!(shader.gives(&["5 to 7", "5 to 8"], &[]).needed_checks);
    shader.options.bounds_checks.index = BoundsCheckPolicy::ReadZeroSkipWrite;
    shader.gives(&["0", "5"], &[]);
    shader.options.bounds_checks.index = BoundsCheckPolicy::Unchecked;
    assert!(!shader.gives(&[OPEN, OPEN], &[Hazard::OutOfBounds]).is_safe());
}

#[test]
fn division_by_zero_is_defined_only_with_checks() {
    let mut shader = Shader::new("out[0] = src[3] / src[0]; out[1] = src[3] / src[2];");
    assert!(shader.gives(&["3", "1"], &[]).needed_checks);
    shader.options.int_div_checks = false;
    shader.gives(&[OPEN, "1"], &[Hazard::UncheckedDivision]);
}
