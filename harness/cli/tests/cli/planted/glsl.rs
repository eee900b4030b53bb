//! glslang and OpenGL each catch faults in GLSL, and in what the back end says about that.

use std::sync::Arc;

use naga_parity_emitters::{BackEnd, Emission, EmitRequest, Emitter, Side};
use naga_parity_load::{Language, Source};
use naga_parity_pipeline::Check::{Diff, Emit, ExecGl, Glslang};
use naga_parity_pipeline::{Blame, Check, Depth, Kind, Pipeline, Status};
use naga_parity_protocol::{Code, GlReflection};
use naga_parity_triage::shipped_suite;

use super::{can_run, settings};
use crate::program::Scratch;

/// It needs no more than ES 3.00, which binds by name.
const PLAIN_DRAW: &str = "// draw: triangles size=2x2
// input 0.0: 1.0 2.0 3.0 4.0
// input 0.1: 5.0 6.0 7.0 8.0
// texture 0.2: Rgba8Unorm 2x1
// input 0.2: 0 0xff
// sampler 0.3: nearest clamp
// immediates: 10.0 20.0
struct Pair { first: f32, second: f32 }
@group(0) @binding(0) var<uniform> low: vec4f;
@group(0) @binding(1) var<uniform> high: vec4f;
@group(0) @binding(2) var stripes: texture_2d<f32>;
@group(0) @binding(3) var clamping: sampler;
var<immediate> pair: Pair;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    var corners = array(vec2(-1.0, 1.0), vec2(1.0, 0.5), vec2(-0.5, -1.0));
    return vec4(corners[index], 0.5, 1.0);
}

@fragment fn pixel() -> @location(0) vec4f {
    let stripe = textureSampleLevel(stripes, clamping, vec2(1.25, 0.5), 0.0).x;
    return vec4(low.x - high.x, stripe, pair.first, pair.second);
}
";

#[derive(Clone, Copy, Debug)]
enum Edit {
    Text(&'static str, &'static str),
    Reflection(fn(&mut GlReflection)),
}

impl Emitter for Edit {
    fn name(&self) -> String {
        "edited".into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        let mut emissions = Side::Legacy.emit(request);
        for written in emissions.iter_mut().flatten() {
            let Code::Glsl { source, reflection } = &mut written.code else { continue };
            match self {
                Self::Text(from, to) => *source = source.replace(from, to),
                Self::Reflection(edit) => edit(reflection),
            }
        }
        emissions
    }
}

fn pipeline() -> Option<Pipeline> {
    let mut settings = settings(&[Glslang, ExecGl], Side::Legacy);
    settings.fail_on_diff = false;
    can_run(&settings).then(|| Pipeline::new(settings))
}

/// The check and kind of each fault of `edit` in a shader of the suite, at the depth of a campaign.
fn caught(pipeline: &mut Pipeline, name: &str, edit: Edit) -> Vec<(Check, Kind)> {
    let source = match name {
        "plain" => Source { language: Language::Wgsl, text: PLAIN_DRAW.into() },
        _ => shipped_suite().find(|it| it.0.ends_with(&format!(" {name}.wgsl"))).unwrap().1,
    };
    let subject = pipeline.parse(source).unwrap();
    pipeline.set_sides(&Side::Legacy, &Side::Custom(Arc::new(edit)));
    let checks = [Emit, Diff, Glslang, ExecGl].into();
    let verdict = pipeline.judge_by(&subject, &checks, &[BackEnd::Glsl], Depth::Tiered).unwrap();
    let own = verdict.findings.iter().filter(|it| it.blame == Blame::Candidate);
    own.map(|it| (it.check, it.kind)).collect()
}

#[test]
fn opengl_catches_valid_code_that_is_wrong() {
    let Some(pipeline) = &mut pipeline() else { return };
    let swap_blocks = |it: &mut GlReflection| {
        it.resources.values_mut().filter(|at| at.binding < 2).for_each(|at| at.binding ^= 1)
    };
    let faults = [
        ("atomics", Edit::Text("atomicMin", "atomicMax")),
        ("atomics", Edit::Text(", - ", ", ")),
        ("loop-exits", Edit::Text("continue;", "break;")),
        ("linear-algebra", Edit::Text("determinant(", "-determinant(")),
        ("pointers", Edit::Text("inout ", "in ")),
        ("runtime-array", Edit::Text(".length()", ".length() - 1")),
        ("zero-values", Edit::Text("(0.0)", "(1.0)")),
        ("matrix-storage", Edit::Text("std430", "std430, row_major")),
        ("draw-derivatives", Edit::Text("dFdx(", "dFdy(")),
        ("draw-discard", Edit::Text("discard;", "")),
        ("draw-discard", Edit::Text("-gl_Position.y", "gl_Position.y")),
        ("draw-centroid", Edit::Text("centroid ", "")),
        ("draw-interpolation", Edit::Text("noperspective ", "smooth ")),
        ("draw-indices", Edit::Text(" + naga_vs_first_instance", "")),
        ("draw-dual-source", Edit::Text("_fs2p_location1 = ", "_fs2p_location0 = ")),
        ("plain", Edit::Text("z * 2.0 - gl_Position.w", "z")),
        ("plain", Edit::Reflection(swap_blocks)),
        ("plain", Edit::Reflection(|it| it.samplers.clear())),
        ("plain", Edit::Reflection(|it| it.immediates.values_mut().for_each(|at| *at = 0))),
    ];
    let results = faults.map(|(name, edit)| (name, edit, caught(pipeline, name, edit)));
    let missed = Vec::from_iter(results.iter().filter(|it| it.2 != [(ExecGl, Kind::Mismatch)]));
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn glslang_catches_invalid_code_and_counting_a_lost_barrier() {
    let Some(pipeline) = &mut pipeline() else { return };
    let without_precision = Edit::Text("precision highp float;", "");
    assert_eq!(caught(pipeline, "plain", without_precision), [(Glslang, Kind::Invalid)]);
    for lost in ["memoryBarrierShared();", " barrier();"] {
        let found = caught(pipeline, "barriers", Edit::Text(lost, ""));
        assert!(found.contains(&(Emit, Kind::Invalid)), "{lost}: {found:?}");
    }
    assert_eq!(caught(pipeline, "plain", Edit::Text("void main() {", "void main() { {}")), []);
}

#[test]
fn a_case_that_nagas_glsl_cannot_say_runs_in_a_second_form() {
    let text = "struct Padded { a: u32, @align(16) b: u32, c: mat2x2f }
        @group(0) @binding(0) var<uniform> src: Padded;
        @group(0) @binding(1) var<storage, read_write> out: Padded;
        @compute @workgroup_size(1) fn main() { out = src; out.b = countOneBits(src.b) + 1u; }";
    let Some(pipeline) = &mut pipeline() else { return };
    let subject = pipeline.parse(Source { language: Language::Wgsl, text: text.into() }).unwrap();
    let mut status = |edit| {
        pipeline.set_sides(&Side::Legacy, &Side::Custom(Arc::new(edit)));
        let verdict = pipeline.judge_by(&subject, &[ExecGl].into(), &[BackEnd::Glsl], Depth::Full);
        verdict.unwrap().outcomes.remove(0).status
    };
    assert_eq!(status(Edit::Text("+ 1u", "+ 0x1u")), Status::Passed);
    assert_eq!(status(Edit::Text("+ 1u", "+ 2u")), Status::Failed);
}

#[test]
fn what_glsl_leaves_undefined_is_skipped_and_not_passed() {
    let Some(pipeline) = &mut pipeline() else { return };
    let table = [
        ("7 2", "a[0] / a[1]", true),
        ("7 0", "a[0] / a[1]", false),
        ("7 31", "a[0] << a[1]", true),
        ("7 32", "a[0] << a[1]", false),
        ("7 2", "u32(f32(a[0]) - f32(a[1]))", true),
        ("7 9", "u32(f32(a[0]) - f32(a[1]))", false),
        ("7 1", "a[a[1]]", true),
        ("7 2", "a[a[1]]", false),
    ];
    for (input, value, is_defined) in table {
        let text = format!(
            "// input: {input}
            @group(0) @binding(0) var<storage> a: array<u32, 2>;
            @group(0) @binding(1) var<storage, read_write> out: u32;
            @compute @workgroup_size(1) fn main() {{ out = {value}; }}"
        );
        let subject = pipeline.parse(Source { language: Language::Wgsl, text }).unwrap();
        let verdict = pipeline.judge_by(&subject, &[ExecGl].into(), &[BackEnd::Glsl], Depth::Full);
        let status = verdict.unwrap().outcomes.remove(0).status;
        assert_ne!(status, Status::Failed, "{value} of {input}");
        assert_eq!(status == Status::Passed, is_defined, "{value} of {input}: {status:?}");
    }
}

#[test]
fn a_shader_gets_the_oldest_version_that_has_what_it_needs() {
    let kernel = "@compute @workgroup_size(1) fn main() {}";
    let table = [
        ("()", "@fragment fn main() {}", "300 es"),
        ("()", kernel, "310 es"),
        ("()", "enable wgpu_f64; @fragment fn main() { var x = 1lf; }", "450 core"),
        ("(version: Core(330))", "@fragment fn main() {}", "330 core"),
        ("(version: Core(330))", kernel, "420 core"),
        ("(version: Core(460))", kernel, "460 core"),
    ];
    for (options, shader, version) in table {
        let scratch = Scratch::new();
        scratch.write("a.wgsl", format!("// options: (glsl: {options})\n{shader}"));
        let ended = scratch.run("emit a.wgsl --target glsl --entry-point main");
        assert!(ended.stdout.starts_with(&format!("#version {version}\n")), "{shader}: {ended:?}");
    }
}
