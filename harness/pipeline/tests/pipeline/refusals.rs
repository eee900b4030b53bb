//! Whose fault it is when emitters refuse a module.

use std::sync::Arc;

use naga_parity_emitters::{BackEnd, Emission, EmitRequest, Emitter, Refusal, Side};
use naga_parity_load::Subject;
use naga_parity_pipeline::{Blame, Check, Depth, Pipeline, Settings};

use crate::parse;

const EMPTY: &str = "@compute @workgroup_size(1) fn main() {}";
const LIMIT: &str = "bitcast from one type to another";

struct Refusing(&'static str);

impl Emitter for Refusing {
    fn name(&self) -> String {
        self.0.into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        vec![Err(Refusal::Error(self.0.into())); request.units.len() * request.back_ends.len()]
    }
}

fn refusing(error: &'static str) -> Side {
    Side::Custom(Arc::new(Refusing(error)))
}

fn blames(baseline: Side, candidate: Side) -> Vec<Blame> {
    blames_of(&parse(EMPTY).unwrap(), baseline, candidate)
}

fn blames_of(subject: &Subject, baseline: Side, candidate: Side) -> Vec<Blame> {
    blames_in(BackEnd::Hlsl, subject, baseline, candidate)
}

fn blames_in(back_end: BackEnd, subject: &Subject, baseline: Side, candidate: Side) -> Vec<Blame> {
    let mut settings = Settings::new("no-worker-is-needed");
    (settings.baseline, settings.candidate) = (baseline, candidate);
    (settings.checks, settings.back_ends) = ([Check::Emit].into(), vec![back_end]);
    let findings = Pipeline::new(settings).judge(subject, Depth::Full).unwrap().findings;
    findings.iter().map(|finding| finding.blame).collect()
}

#[test]
fn an_emitter_that_stopped_at_a_limit_is_no_witness_against_the_other() {
    assert_eq!(blames(refusing(LIMIT), refusing("a fault")), [Blame::Undecided]);
    assert_eq!(blames(refusing("a fault"), refusing(LIMIT)), [Blame::Undecided]);
    assert_eq!(blames(refusing("a fault"), refusing("another")), [Blame::Undecided; 2]);
    assert_eq!(blames(refusing(LIMIT), refusing(LIMIT)), []);
    assert_eq!(blames(Side::Legacy, refusing(LIMIT)), [Blame::Candidate]);
}

/// The prepass refuses this warm-up, unseen, and the single pass gets as far as a panic.
#[test]
fn a_failure_on_a_warm_up_that_the_target_cannot_take_is_a_skip() {
    let mut subject: Subject = parse(EMPTY).unwrap().case.into();
    let warm_up = "enable wgpu_binding_array;
        struct S { m: array<u32> }
        @group(0) @binding(0) var<storage> g: binding_array<S, 3>;
        @compute @workgroup_size(1) fn main() { let t = g[0].m[arrayLength(&g[0].m)]; }";
    subject.case.warm_up = Some(parse(warm_up).unwrap().case.module);
    assert_eq!(blames_of(&subject, Side::Legacy, Side::SinglePass), []);
}

#[test]
fn to_refuse_what_metal_lacks_is_no_regression_if_the_module_holds_it() {
    let shader = |ty: &str, body: &str| {
        let atomic = format!("@group(0) @binding(0) var<storage, read_write> a: atomic<{ty}>;");
        parse(&format!("{atomic} @compute @workgroup_size(1) fn main() {{ {body} }}")).unwrap()
    };
    let harmless = shader("u64", "atomicMax(&a, 1); let t = subgroupAdd(1u);");
    for (error, ty, body) in [
        ("64-bit atomics support only min and max", "u64", "let t = atomicLoad(&a);"),
        ("64-bit atomics support only min and max", "u64", "if true { atomicStore(&a, 1); }"),
        ("signed 64-bit atomics are not supported", "i64", "atomicMax(&a, 1);"),
        ("subgroup operations on 64-bit values", "u32", "let t = subgroupAdd(1lu);"),
    ] {
        let blames = |subject, candidate| blames_in(BackEnd::Msl, subject, Side::Legacy, candidate);
        let lacking = shader(ty, body);
        assert_eq!(blames(&lacking, Side::Fixed), [], "{body}");
        assert_eq!(blames(&lacking, refusing(error)), [], "{body}");
        assert_eq!(blames(&lacking, refusing("a fault")), [Blame::Candidate], "{body}");
        assert_eq!(blames(&harmless, refusing(error)), [Blame::Candidate], "{body}");
    }
}

#[test]
fn to_ask_for_a_later_spirv_is_no_regression_if_only_mesh_shading_gives_the_primitive_index() {
    const GEOMETRY: u32 = 2;
    const MESH_SHADING: u32 = 5283;
    let shader = "enable primitive_index; @fragment fn main(@builtin(primitive_index) i: u32) {}";
    let mut subject: Subject = parse(shader).unwrap().case.into();
    subject.case.options.spv.version = (1, 2);
    let mut blames = |capability, candidate| {
        subject.case.options.spv.capabilities = Some(vec![0, 1, capability]);
        blames_in(BackEnd::Spv, &subject, Side::Legacy, candidate)
    };
    assert_eq!(blames(MESH_SHADING, Side::Fixed), []);
    assert_eq!(blames(GEOMETRY, refusing("module requires SPIRV-1.4")), [Blame::Candidate]);
}

#[test]
fn to_ask_for_a_capability_that_the_module_needs_and_the_options_forbid_is_no_regression() {
    const ERROR: &str =
        "it requires at least one of the capabilities [StorageImageReadWithoutFormat]";
    const READ_WITHOUT_FORMAT: u32 = 55;
    let blames = |format: &str, extra: u32, candidate| {
        let shader = format!(
            "@group(0) @binding(0) var image: texture_storage_2d<{format}, read>;
             @compute @workgroup_size(1) fn main() {{ let t = textureLoad(image, vec2(0)); }}"
        );
        let mut subject: Subject = parse(&shader).unwrap().case.into();
        subject.case.options.spv.capabilities = Some(vec![0, 1, 50, 56, extra]);
        blames_in(BackEnd::Spv, &subject, Side::Legacy, candidate)
    };
    assert_eq!(blames("bgra8unorm", 0, Side::Fixed), []);
    assert_eq!(blames("bgra8unorm", READ_WITHOUT_FORMAT, refusing(ERROR)), [Blame::Candidate]);
    assert_eq!(blames("r32float", 0, refusing(ERROR)), [Blame::Candidate]);
}
