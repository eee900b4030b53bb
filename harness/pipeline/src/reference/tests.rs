//! The comparisons on small shaders, and the interpreter on the conformance suite.

use std::path::Path;

use naga::ResourceBinding;
use naga_parity_emitters::BackEnd;
use naga_parity_load::{Language, Source, Subject};
use naga_parity_protocol::Outputs;
use naga_parity_support::validate;

use super::{Expected, interpret};
use crate::{Pipeline, Settings, ValueDifference};

const OUT: ResourceBinding = ResourceBinding { group: 0, binding: 1 };

fn parse(text: &str) -> Subject {
    let source = Source { language: Language::Wgsl, text: text.to_owned() };
    Pipeline::new(Settings::new("unused")).parse(source).unwrap()
}

fn run(subject: &Subject, target: Option<BackEnd>) -> Expected {
    interpret(&subject.case, &validate(&subject.case.module).unwrap(), target).unwrap()
}

/// Words 0 to 3 are `count`, padding, and the two components of `items[0]`.
fn sample(header: &str, body: &str) -> Subject {
    parse(&format!(
        "// input 0.1: 0*4\n{header}
        struct Out {{ count: i32, items: array<vec2<f32>, 1> }}
        @group(0) @binding(1) var<storage, read_write> out: Out;
        @compute @workgroup_size(1) fn main() {{ {body} }}"
    ))
}

const BODY: &str = "out.count -= 7; out.items[0] = vec2(0.0, 1.0 / f32(out.count + 11));";
const QUARTER: u32 = 0.25f32.to_bits();
const MINUS_SEVEN: u32 = (-7i32).cast_unsigned();

fn outputs(words: &[u32]) -> Outputs {
    [(OUT, words.iter().flat_map(|word| word.to_le_bytes()).collect())].into()
}

fn judge(expected: &Expected, outputs: &Outputs, by: &str) -> Vec<ValueDifference> {
    expected.describe(expected.wrong_values(&[], outputs).values(), by)
}

fn lines(differences: Vec<ValueDifference>) -> Vec<String> {
    differences.iter().map(ToString::to_string).collect()
}

#[test]
fn a_mismatch_is_named_by_field_and_decoded() {
    let expected = run(&sample("", BODY), None);
    assert_eq!(expected.words(), (3, 0));
    assert_eq!(judge(&expected, &outputs(&[MINUS_SEVEN, 99, 1 << 31, QUARTER + 1]), "X"), []);
    assert_eq!(
        lines(judge(&expected, &outputs(&[0, 0, QUARTER]), "X"))[..2],
        ["out.count: expected -7, X gave 0", "out.items[0].x: expected 0.0, X gave 0.25"]
    );
    assert_eq!(judge(&expected, &outputs(&[MINUS_SEVEN, 0, 0]), "X")[0].actual, "nothing");
}

#[test]
fn a_result_is_unspecified_if_all_that_the_shader_writes_is() {
    let specifies = |header, body| {
        let subject = sample(header, body);
        run(&subject, None).specifies_result(&subject.expected)
    };
    let open = "out.items[0] = vec2(sqrt(f32(out.count - 1)));";
    assert!(specifies("", BODY) && specifies("", "_ = out.count;"));
    assert!(!specifies("", open));
    assert!(!specifies("// expect: 0", open));
    assert!(specifies("// expect: _ _ 0.5", open));
}

#[test]
fn expectations_are_checked_in_fields_and_in_padding() {
    let subject = sample("// expect: 7 5 _ 0.25", BODY);
    let expected = run(&subject, None);
    assert_eq!(
        lines(expected.judge_expectations(&subject.expected)),
        [
            "out.count: expected 7, the interpreter gave -7",
            "word 1 of out: expected 5, the interpreter gave 0"
        ]
    );
    let against = |words| {
        expected.describe(expected.against_author(&subject.expected, &outputs(words)).values(), "X")
    };
    assert_eq!(against(&[7, 5, 9, QUARTER + 1]), []);
    assert_eq!(lines(against(&[7, 5, 9, 0])), ["out.items[0].y: expected 0.25, X gave 0.0"]);
}

#[test]
fn a_round_trip_differs_only_where_no_value_satisfies_both() {
    let before = run(&sample("", BODY), None);
    let after = |body| lines(before.judge_round_trip(&run(&sample("", body), None), "X"));
    assert_eq!(after("out.count = -7; out.items[0].y = 0.25;"), [""; 0]);
    assert_eq!(
        after("out.count = 7; out.items[0].y = 0.25;"),
        ["out.count: expected -7, X gave 7"]
    );
    assert_eq!(after("").len(), 2, "a shader that no longer uses the buffer leaves it as it was");
}

#[test]
fn hlsl_checks_no_storage_buffer() {
    let subject = sample("", "out.items[out.count + 1].x = 1.0;");
    assert!(run(&subject, None).depends_on_target());
    assert!(run(&subject, Some(BackEnd::Spv)).safe_to_dispatch());
    assert!(!run(&subject, Some(BackEnd::Hlsl)).safe_to_dispatch());
}

#[test]
fn the_interpreter_gives_every_word_of_the_conformance_suite() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus/conformance");
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let (mut faults, mut count) = (Vec::new(), 0);
    for file in files.filter(|file| file.path().extension() == Some("wgsl".as_ref())) {
        let subject = parse(&std::fs::read_to_string(file.path()).unwrap());
        let expected = run(&subject, None);
        let mut found =
            [expected.hazards(), lines(expected.judge_expectations(&subject.expected))].concat();
        // An interpreter that left everything open would pass too.
        for expectation in &subject.expected {
            let output = &expected.outcome.outputs[&expectation.at];
            let open = output.fields().iter().enumerate().filter(|(_, field)| {
                let word = expectation.words.get(field.bits.start as usize / 32);
                !field.is_specified() && word.is_some_and(Option::is_some)
            });
            found.extend(open.map(|(index, _)| format!("{} is open", output.path(index))));
        }
        faults.extend(found.iter().map(|it| format!("{}: {it}", file.file_name().display())));
        count += usize::from(subject.feature.is_some() && !subject.expected.is_empty());
    }
    // naga's WGSL front end has a known fault there.
    let known = "layout-nested-align.wgsl: out[1]: expected 14, the interpreter gave 11";
    assert_eq!(faults, [known], "{}", faults.join("\n"));
    assert!(count >= 60, "{count}");
}
