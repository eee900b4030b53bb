//! One bug has one signature, and two bugs have two.

use naga_parity_load::Subject;
use naga_parity_pipeline::{Blame, Check, Detail, Finding, Kind};
use naga_parity_support::Panic;
use naga_parity_triage::{Identity, Signature};

use crate::support::{case, division, finding_of};

fn finding(kind: Kind, message: &str) -> Finding {
    let parts: Vec<_> = message.split(if kind == Kind::Panic { ':' } else { '`' }).collect();
    let detail = match (kind, &parts[..]) {
        (Kind::Panic, [file, line, said]) => Detail::Panic(Panic {
            file: (*file).into(),
            line: line.parse().unwrap(),
            message: (*said).into(),
        }),
        (Kind::TextDiff, [_, name, _, old, _, new, _]) => {
            Detail::Helper { name: (*name).into(), lines: Some([(*old).into(), (*new).into()]) }
        }
        _ => Detail::None,
    };
    Finding { kind, message: message.into(), detail, ..finding_of(&division(0)) }
}

fn signature(finding: &Finding, subject: &Subject, reduced: bool) -> Signature {
    Identity::of(finding, subject).signature(subject, reduced)
}

fn name(kind: Kind, message: &str) -> String {
    let subject = case("var total = 1u; var sum_of = 2u; a[0] = total + sum_of;");
    signature(&finding(kind, message), &subject, false).name
}

/// Each row is one bug.
fn assert_bugs(kind: Kind, bugs: &[&[&str]]) {
    let mut seen = Vec::new();
    for messages in bugs {
        let first = name(kind, messages[0]);
        messages.iter().for_each(|message| assert_eq!(name(kind, message), first, "{message}"));
        assert!(!seen.contains(&first), "{first} holds two bugs");
        seen.push(first);
    }
}

#[test]
fn panics_go_by_place() {
    assert_bugs(
        Kind::Panic,
        &[
            &["src/back/spv/block.rs:12: no [3] here", "src/back/spv/block.rs:12: Vector"],
            &["src/back/spv/block.rs:13: no [3] here"],
            &["src/back/msl/block.rs:12: no [3] here"],
        ],
    );
}

#[test]
fn errors_go_by_message_without_names_types_and_numbers() {
    assert_bugs(
        Kind::Invalid,
        &[
            &[
                "a.hlsl:3:9: error: use of undeclared identifier 'total'",
                "use of undeclared identifier 'sum_of_1'; did you mean 'x'?",
                "use of undeclared identifier '_e12'",
            ],
            &[
                "use of undeclared identifier 'naga_f2i32'",
                "use of undeclared identifier 'naga_f2u64'",
            ],
            &[
                "use of undeclared identifier 'Constructarray4_int_'",
                "use of undeclared identifier 'ConstructS'",
            ],
            &[
                "cannot initialize a variable of type 'ret_Constructarray4_int_'",
                "cannot initialize a variable of type 'ret_Constructarray1_float_'",
            ],
            &["no matching function for call to 'select'"],
            &["no matching function for call to 'clamp'"],
            &[
                "cannot convert 'int3' to 'uint3'",
                "cannot convert 'half' to 'metal::uint2' (aka 'v<2>')",
            ],
            &["cannot convert 'metal::packed_int3' to 'uint3'"],
            &[
                "[VUID-X-None-10684] bad type '4[%_arr_uint]'",
                "[VUID-X-None-10684] bad type '17[%17]'",
            ],
            &["[VUID-X-None-04664] bad type '4[%_arr_uint]'"],
            &["Expected int scalar type: OpIAdd", "Expected float vector type: OpIAdd"],
            &["Expected int scalar type: OpISub"],
            &[
                "ValuePointer { size: None, s: S { k: Uint }, space: Function }",
                "ValuePointer { size: Some(Bi) }",
            ],
            &[
                "Function [0] 'f' is invalid: Bad Min",
                "Entry point go at Compute is invalid: Bad Min",
            ],
        ],
    );
}

#[test]
fn a_changed_helper_goes_by_its_kind_and_the_change() {
    assert_bugs(
        Kind::TextDiff,
        &[
            &[
                "in helper `naga_div`: `x ? 1u : y` became `x ? 2u : y`",
                "in helper `naga_div`: `f(1)` became `f(2)`",
            ],
            &["in helper `naga_div`: `x == 0` became `x != 0`"],
            &["in helper `naga_mod`: `x ? 1u : y` became `x ? 2u : y`"],
        ],
    );
}

#[test]
fn mismatches_go_by_the_operations_of_the_reduced_case() {
    let mismatch = finding(Kind::Mismatch, "a[0]: expected 1, lavapipe gave 2");
    let of = |body| signature(&mismatch, &case(body), true).name;
    assert_eq!(of("a[0] = a[1] % a[2];"), of("a[0] = u32((vec2(i32(a[1])) % 3).x);"));
    assert_ne!(of("a[0] = a[1] % a[2];"), of("a[0] = a[1] / a[2];"));
    assert_ne!(of("a[0] = u32(f32(a[1]));"), of("a[0] = bitcast<u32>(bitcast<f32>(a[1]));"));
    assert!(signature(&mismatch, &division(0), false).provisional);
}

#[test]
fn names_are_stable_short_and_safe() {
    assert_eq!(
        name(Kind::Panic, "src/back/hlsl/help.rs:70: x"),
        "panic-hlsl-candidate-help-70-d778cd"
    );
    let hostile = name(Kind::Invalid, &"../é $(rm) <b>\\ CON: \0 wordy ".repeat(500));
    assert!(hostile.len() <= 80, "{hostile}");
    assert!(hostile.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)), "{hostile}");
}

#[test]
fn a_second_toolchain_keeps_the_signature_and_changes_the_identity() {
    let subject = division(0);
    let both = Finding { blame: Blame::Both, ..finding(Kind::Mismatch, "wrong") };
    let undecided =
        Finding { blame: Blame::Undecided, route: Some(Check::ExecDx12), ..both.clone() };
    assert_eq!(signature(&both, &subject, true), signature(&undecided, &subject, true));
    assert_ne!(Identity::of(&both, &subject), Identity::of(&undecided, &subject));
}

#[test]
fn a_reduction_may_decide_a_blame_but_not_change_one() {
    use Blame::{Both, Candidate, Toolchain, Undecided};
    let subject = division(0);
    let is_kept = |check, before, after| {
        let blamed = |blame| Finding {
            check,
            blame,
            sides_differ: check.executes(),
            ..finding(Kind::Mismatch, "a[0]: wrong")
        };
        Identity::of(&blamed(before), &subject).is_kept_by(&Identity::of(&blamed(after), &subject))
    };
    for after in [Undecided, Both, Toolchain] {
        assert!(is_kept(Check::Reference, Undecided, after), "{after}");
    }
    for (before, after) in [(Undecided, Candidate), (Both, Toolchain), (Toolchain, Undecided)] {
        assert!(!is_kept(Check::Reference, before, after), "{before} to {after}");
    }
    assert!(!is_kept(Check::ExecVulkan, Undecided, Both), "the two outputs no longer differ");
}

#[test]
fn a_signature_holds_none_of_the_shader_s_names() {
    let subject = case("var blurRadius = 1u; var a__b = 2u; var été = 3u; a[0] = blurRadius;");
    let name = |message: &str| signature(&finding(Kind::Invalid, message), &subject, false).name;
    let overflow = |function| name(&format!("undefined behaviour: signed overflow in {function}"));
    assert_eq!(overflow("twice"), overflow("main_"));
    assert_ne!(overflow("twice"), overflow("naga_div"));
    for spelt in ["blurRadius", "\"blurRadius\"", "'a_b'", "'u00e9_t_u00e9_'"] {
        assert_eq!(name(&format!("bad use of {spelt}")), name("bad use of"), "{spelt}");
    }
}
