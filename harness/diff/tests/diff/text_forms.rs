//! HLSL and MSL.

use std::ops::Range;
use std::sync::LazyLock;

use naga_parity_diff::{
    Comparison, Output, check_definitions, compare, helper_kinds, to_text, unified_diff,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{COMPUTE, parse, seeded, summary, write_hlsl, write_msl};

type Language = for<'a> fn(&'a str) -> Output<'a>;

static SAMPLES: LazyLock<[(Language, String); 2]> = LazyLock::new(|| {
    let module = parse(COMPUTE);
    [
        (|text| Output::Hlsl(text), write_hlsl(&module)),
        (|text| Output::Msl(text), write_msl(&module)),
    ]
});

/// The item whose first line holds `header`, up to its closing line.
fn item(text: &str, header: &str) -> Range<usize> {
    let at = text.find(header).unwrap_or_else(|| panic!("no {header} in {text}"));
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let brace = start + text[start..].find("\n}").unwrap() + 1;
    start..brace + text[brace..].find('\n').unwrap() + 1
}

fn without(text: &str, header: &str) -> String {
    text.replacen(&text[item(text, header)], "", 1)
}

fn moved(text: &str, header: &str, before: &str) -> String {
    let mut result = without(text, header);
    result.insert_str(item(&result, before).start, &text[item(text, header)]);
    result
}

#[test]
fn order_of_helpers_and_blank_lines_do_not_count() {
    for (language, text) in &*SAMPLES {
        let changed = moved(text, "uint naga_div(", "int naga_div(").replace("}\n\n", "}\n\n\n");
        let changed = moved(&changed, " naga_mod(int", "int naga_div(int");
        assert_eq!(compare(language(text), language(&changed)), Comparison::Same);
        assert_eq!(unified_diff(language(text), language(&changed)), "");
        assert_eq!(check_definitions(language(&changed)), Ok(()));
    }
}

#[test]
fn a_blank_line_inside_an_item_counts() {
    for (language, text) in &*SAMPLES {
        summary(language(text), language(&text.replacen("    return", "\n    return", 1)));
    }
}

#[test]
fn a_dropped_helper_shows_in_both_checks() {
    for (language, text) in &*SAMPLES {
        let changed = without(text, "int naga_mod(");
        let said = summary(language(text), language(&changed));
        assert_eq!(said, "only the baseline defines helper `naga_mod`");
        let fault = check_definitions(language(&changed)).unwrap_err().message;
        assert_eq!(fault, "`naga_mod` is called but never defined");
    }
}

#[test]
fn a_helper_after_its_use_shows_in_the_raw_text() {
    for (language, text) in &*SAMPLES {
        let changed = without(text, "int naga_neg(") + &text[item(text, "int naga_neg(")];
        let fault = check_definitions(language(&changed)).unwrap_err().message;
        assert_eq!(fault, "`naga_neg` is called before it is defined");
    }
}

#[test]
fn a_helper_before_its_type_shows_in_the_raw_text() {
    let (language, text) = &SAMPLES[0];
    let changed = moved(text, "Pair ConstructPair(", "struct Pair ");
    let fault = check_definitions(language(&changed)).unwrap_err().message;
    assert_eq!(fault, "`ConstructPair` uses `Pair` before it is declared");
}

#[test]
fn a_missing_or_late_overload_is_not_cleared() {
    for (language, text) in &*SAMPLES {
        let undecided = Comparison::MissingOverload { name: "naga_div".into() };
        let missing = without(text, "uint naga_div(");
        let late = moved(text, "uint naga_div(", " naga_mod(int");
        assert_eq!(compare(language(&missing), language(text)), undecided);
        for changed in [missing, late] {
            assert_eq!(check_definitions(language(&changed)), Ok(()));
            assert_eq!(compare(language(text), language(&changed)), undecided);
            assert!(unified_diff(language(text), language(&changed)).contains("-uint naga_div("));
        }
    }
}

#[test]
fn a_helper_defined_twice_is_a_difference() {
    for (language, text) in &*SAMPLES {
        let helper = &text[item(text, "int naga_neg(")];
        let changed = text.replacen(helper, &helper.repeat(2), 1);
        assert!(summary(language(text), language(&changed)).ends_with("`naga_neg` twice"));
    }
}

#[test]
fn the_diff_shows_only_the_changed_line() {
    for (language, text) in &*SAMPLES {
        let changed = moved(text, " naga_mod(int", "int naga_div(int");
        let changed = changed.replacen("rhs == 0u", "rhs == 9u", 1);
        assert!(summary(language(text), language(&changed)).starts_with("in helper `naga_div`: "));
        let diff = unified_diff(language(text), language(&changed));
        let lines: Vec<_> = diff.lines().skip(2).filter(|l| l.starts_with(['+', '-'])).collect();
        assert!(matches!(lines[..], [_, new] if new.contains("rhs == 9u")), "{diff}");
    }
}

#[test]
fn methods_and_strings_call_no_helper() {
    let text = "void f(\n) {\n    a.naga_div(1);\n    log(\"\\\" naga_mod(\");\n}\n";
    assert_eq!(check_definitions(Output::Msl(text)), Ok(()));
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// Any character that is no space belongs to an operator, a literal or a name.
    #[test]
    fn changing_one_character_of_live_code_shows(msl: bool, at: Index, new in "[-+*/<&|0-9a-z]") {
        let (language, text) = &SAMPLES[usize::from(msl)];
        // naga writes the four accessors of a matrix together, and the sample calls only one.
        let mut live = text.clone();
        while live.contains("void SetMat") {
            live = without(&live, "void SetMat");
        }
        let places: Vec<_> = live.match_indices(|c: char| !c.is_whitespace()).collect();
        let &(at, old) = at.get(&places);
        prop_assume!(old != new);
        let changed = format!("{}{new}{}", &live[..at], &live[at + 1..]);
        prop_assert_ne!(compare(language(text), language(&changed)), Comparison::Same);
    }

    #[test]
    fn no_text_panics(msl: bool, cuts: [Index; 2], noise in "([\\[\\]{}()\"\\\\;#é\n ]|typedef |naga_div|struct ){0,8}") {
        let (language, text) = &SAMPLES[usize::from(msl)];
        let [from, to] = cuts.map(|cut| cut.index(text.len()));
        let changed = format!("{}{noise}{}", &text[..from], &text[to..]);
        for (text, changed) in [(text, &changed), (&changed, &noise)] {
            let (text, changed) = (language(text), language(changed));
            let _ = (check_definitions(changed), helper_kinds(changed), to_text(changed));
            let is_same = compare(text, changed) == Comparison::Same;
            prop_assert_eq!(unified_diff(text, changed).is_empty(), is_same);
        }
    }
}

#[test]
fn an_inline_sampler_named_like_a_helper_is_no_call() {
    let text = "kernel void main_(\n) {\n    constexpr metal::sampler naga_dot_int2_(\n        metal::coord::normalized\n    );\n}\n";
    let check = |text| check_definitions(Output::Msl(text)).map_err(|bad| bad.message);
    let call = text.replace("constexpr metal::sampler ", "");
    assert_eq!((check(text), check(&call).is_err()), (Ok(()), true));
}
