//! Generated draws, and a user's, as far as it takes no device to see.

use naga_parity_load::{Subject, seeded_bytes, stored, wgsl_view};
use naga_parity_pipeline::draws_of;
use naga_parity_pipeline::reference::interpret;
use naga_parity_support::validate;
use naga_smith::{Config, DrawCase};

use crate::parse;

fn generated(count: u64) -> impl Iterator<Item = Subject> {
    let draw = |index| DrawCase::generate(&seeded_bytes(0, index), &Config::default());
    (0..count).map(move |index| naga_case::Case::from(draw(index)).into())
}

#[test]
fn generated_draws_are_defined_and_leave_few_words_unspecified() {
    let (mut safe, mut compared, mut unspecified) = (0, 0, 0);
    for Subject { case, .. } in generated(200) {
        let expected = interpret(&case, &validate(&case.module).unwrap(), None).unwrap();
        assert!(
            expected.hazards().iter().all(|it| !it.contains("race")),
            "{:?}",
            expected.hazards()
        );
        assert!(expected.written_words() > 0);
        safe += u32::from(expected.safe_to_dispatch());
        (compared, unspecified) = (compared + expected.words().0, unspecified + expected.words().1);
    }
    assert!(safe >= 190 && unspecified * 20 < compared, "{safe}, {unspecified} of {compared}");
}

#[test]
fn a_draw_comes_back_from_its_stored_form_and_from_its_header() {
    let mut viewed = 0;
    for subject in generated(40) {
        assert_eq!(
            stored::from_str(&stored::to_string(&subject)).unwrap().case.draw,
            subject.case.draw
        );
        let Some(again) = wgsl_view(&subject).ok().and_then(|text| parse(&text).ok()) else {
            continue;
        };
        let (mut before, after) = (subject.case.draw.unwrap(), again.case.draw.unwrap());
        before.vertex_stage.clone_from(&after.vertex_stage);
        assert_eq!(before, after);
        viewed += 1;
    }
    assert!(viewed >= 30, "only {viewed} came back");
}

const VERTEX: &str = "
    @group(0) @binding(0) var<uniform> camera: mat4x4<f32>;
    struct Out { @builtin(position) at: vec4f, @location(2) uv: vec2f, @location(4) @interpolate(flat) id: u32 }
    @vertex fn vs(@location(0) uv: vec2f, @location(1) at: vec3f) -> Out { return Out(camera * vec4(at, 1), uv, 7); }";
const FRAGMENT: &str =
    "@fragment fn fs(@location(2) uv: vec2f) -> @location(0) vec2f { return uv; }";
const STRANGER: &str = "@fragment fn other(@location(2) @interpolate(linear) z: f32) -> @location(1) f32 { return z; }";

#[test]
fn every_stage_of_a_shader_without_a_header_is_drawn() {
    let stages = |text: &str| {
        let names = |Subject { case, .. }: Subject| {
            let expected = interpret(&case, &validate(&case.module).unwrap(), None).unwrap();
            assert!(expected.written_words() >= 8 && expected.words().1 == 0, "{text}");
            format!("{} {}", case.draw.unwrap().vertex_stage, case.dispatch.unwrap().entry_point)
        };
        draws_of(&parse(text).unwrap()).into_iter().map(names).collect::<Vec<_>>()
    };
    assert_eq!(stages(&[VERTEX, FRAGMENT].concat()), ["vs fs"]);
    assert_eq!(stages(VERTEX), ["vs made_fragment_stage"]);
    assert_eq!(
        stages(&[STRANGER, VERTEX, FRAGMENT].concat()),
        ["made_vertex_stage other", "vs fs"]
    );
    assert_eq!(stages(&format!("// entry: fs\n{VERTEX}{FRAGMENT}")), [""; 0]);
}

#[test]
fn a_header_that_does_not_fit_its_draw_is_refused_by_name() {
    for (header, cause) in [
        ("draw: triangles size=65x1", "`size=65x1`"),
        ("draw: triangles stage=nothing", "no such vertex entry point"),
        ("draw: triangles vertices=0..900 instances=0..2", "at most 1024"),
        ("vertices: 1.0*5", "too few vertices"),
        ("vertices: 1.0*16", "5 words each"),
        ("vertices 3: 1.0*15", "buffer 3"),
        ("attributes 0: stride=8 0=float32x2", "location 1"),
        ("attributes 0: stride=8 0=float32x2 1=uint32x3", "must hold every attribute"),
        ("attributes 0: stride=20 0=float32x2 1=uint32x3+8", "location 1"),
        ("pixels 1: 0", "does not have"),
        ("pixels: 0*65", "holds 64"),
    ] {
        let error =
            parse(&format!("// {header}\n{VERTEX}{FRAGMENT}")).map(drop).unwrap_err().to_string();
        assert!(error.contains(cause), "{header}: {error}");
    }
}
