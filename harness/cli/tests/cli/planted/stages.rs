//! Each route catches valid code that gets a stage, a subgroup operation or a barrier wrong.

use std::sync::Arc;

use naga_parity_emitters::{Emission, EmitRequest, Emitter, Side};
use naga_parity_load::Subject;
use naga_parity_pipeline::Check::{Emit, ExecHlslOnVulkan, ExecMslOnCpu, ExecVulkan};
use naga_parity_pipeline::{Blame, Check, Depth, Finding, Pipeline};
use naga_parity_protocol::Code;
use naga_parity_triage::shipped_suite;
use naga_smith::{Case, Config, Feature, census};
use rspirv::binary::Assemble;
use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{Decoration, GroupOperation, Op};

use super::{can_run, settings};

#[derive(Clone, Copy)]
enum Edit {
    Hlsl(&'static str, &'static str),
    Msl(&'static str, &'static str),
    Spirv(fn(&mut Instruction)),
}

impl Emitter for Edit {
    fn name(&self) -> String {
        "edited".into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        let mut emissions = Side::Legacy.emit(request);
        for written in emissions.iter_mut().flatten() {
            match (*self, &mut written.code) {
                (Self::Hlsl(from, to), Code::Hlsl { source, .. })
                | (Self::Msl(from, to), Code::Msl { source, .. }) => {
                    *source = source.replace(from, to)
                }
                (Self::Spirv(edit), Code::Spirv(words)) => {
                    let mut module = rspirv::dr::load_words(&words).unwrap();
                    module.all_inst_iter_mut().for_each(edit);
                    *words = module.assemble();
                }
                _ => {}
            }
        }
        emissions
    }
}

impl Edit {
    fn route(self) -> Check {
        match self {
            Self::Hlsl(..) => ExecHlslOnVulkan,
            Self::Msl(..) => ExecMslOnCpu,
            Self::Spirv(_) => ExecVulkan,
        }
    }
}

fn swap(instruction: &mut Instruction, from: Op, to: Op) {
    if instruction.class.opcode == from {
        let Instruction { result_type, result_id, operands, .. } = instruction.clone();
        *instruction = Instruction::new(to, result_type, result_id, operands);
    }
}

fn replace(instruction: &mut Instruction, from: impl Into<Operand>, to: impl Into<Operand>) {
    let (from, to) = (from.into(), to.into());
    instruction.operands.iter_mut().filter(|it| **it == from).for_each(|it| *it = to.clone());
}

/// The findings of `check` against `edit`.
fn findings(pipeline: &mut Pipeline, edit: Edit, check: Check, subject: &Subject) -> Vec<Finding> {
    pipeline.set_sides(&Side::Legacy, &Side::Custom(Arc::new(edit)));
    let back_ends = Vec::from_iter(edit.route().back_end());
    let verdict = pipeline.judge_by(subject, &[check].into(), &back_ends, Depth::Explain).unwrap();
    verdict.findings.into_iter().filter(|it| it.blame == Blame::Candidate).collect()
}

fn pipeline() -> Option<Pipeline> {
    let settings = settings(&[ExecVulkan, ExecHlslOnVulkan, ExecMslOnCpu], Side::Legacy);
    can_run(&settings).then(|| Pipeline::new(settings))
}

fn of_the_suite(pipeline: &mut Pipeline, name: &str) -> Subject {
    let (_, source) = shipped_suite().find(|it| it.0.ends_with(&format!("{name}.wgsl"))).unwrap();
    pipeline.parse(source).unwrap()
}

#[test]
fn each_route_catches_a_wrong_stage() {
    let Some(pipeline) = &mut pipeline() else { return };
    let faults = [
        ("draw-derivatives", Edit::Spirv(|it| swap(it, Op::DPdxFine, Op::DPdyFine))),
        ("draw-derivatives", Edit::Hlsl("ddx(", "ddy(")),
        ("draw-derivatives", Edit::Msl("dfdy(", "dfdx(")),
        (
            "draw-interpolation",
            Edit::Spirv(|it| replace(it, Decoration::NoPerspective, Decoration::Centroid)),
        ),
        ("draw-interpolation", Edit::Hlsl("nointerpolation ", "")),
        ("draw-centroid", Edit::Msl("centroid_perspective", "center_perspective")),
        ("draw-discard", Edit::Spirv(|it| swap(it, Op::Kill, Op::Return))),
        ("draw-discard", Edit::Hlsl("discard;", "")),
        ("draw-discard", Edit::Msl("metal::discard_fragment();", "")),
        ("draw-indices", Edit::Hlsl(".first_instance", ".first_vertex")),
        ("draw-indices", Edit::Msl("uint2(b0, b1)", "uint2(b1, b0)")),
    ];
    for (index, (name, edit)) in faults.into_iter().enumerate() {
        let subject = of_the_suite(pipeline, name);
        let found = findings(pipeline, edit, edit.route(), &subject);
        assert!(found.iter().any(|it| !it.values.is_empty()), "fault {index}: {found:?}");
    }
}

#[test]
fn a_wrong_pixel_comes_with_its_picture() {
    let Some(pipeline) = &mut pipeline() else { return };
    let subject = of_the_suite(pipeline, "draw-discard");
    let edit = Edit::Spirv(|it| swap(it, Op::Kill, Op::Return));
    let pictures = findings(pipeline, edit, ExecVulkan, &subject).remove(0).evidence.pixels;
    assert_eq!(pictures.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["color0", "depth"]);
    let wrong = pictures[0].rows.iter().flatten().map(|pixel| pixel.wrong);
    assert_eq!(wrong.collect::<Vec<_>>(), [false, true, false, false]);
    let pixel = &pictures[0].rows[0][1];
    assert_eq!((&*pixel.expected[0], &*pixel.actual[0]), ("77", "2"));
}

#[test]
fn each_route_catches_a_wrong_scan_in_a_generated_case() {
    let Some(pipeline) = &mut pipeline() else { return };
    let mut config = Config::default();
    config.allowed = vec![];
    config.required = vec![Feature::Execution, Feature::Subgroups];
    let scans = |case: &Case| {
        let text = format!("{:?}", case.module.entry_points[0].function.body);
        text.contains("op: Add, collective_op: ExclusiveScan") && census(&case.module).len() < 60
    };
    let cases =
        (0..).map(|index| Case::generate(&naga_parity_load::seeded_bytes(0, index), &config));
    let subject = cases.take(2000).find(scans).unwrap().into();
    for edit in [
        Edit::Spirv(|it| replace(it, GroupOperation::ExclusiveScan, GroupOperation::Reduce)),
        Edit::Hlsl("WavePrefixSum", "WaveActiveSum"),
        Edit::Msl("simd_prefix_exclusive_sum", "simd_sum"),
    ] {
        let found = findings(pipeline, edit, edit.route(), &subject);
        assert!(found.iter().any(|it| !it.values.is_empty()), "{}: {found:?}", edit.route());
    }
}

#[test]
fn counting_catches_a_lost_or_weakened_barrier_without_any_tool() {
    let pipeline = &mut Pipeline::new(settings(&[Emit], Side::Legacy));
    let subject = of_the_suite(pipeline, "barriers");
    let only_orders = |it: &mut Instruction| {
        if it.class.opcode == Op::ControlBarrier {
            *it = Instruction::new(Op::MemoryBarrier, None, None, it.operands[1..].to_vec());
        }
    };
    for edit in [
        Edit::Spirv(only_orders),
        Edit::Hlsl("GroupMemoryBarrierWithGroupSync", "GroupMemoryBarrier"),
        Edit::Hlsl("DeviceMemory", "GroupMemory"),
        Edit::Msl("mem_threadgroup", "mem_none"),
        Edit::Msl("threadgroup_barrier", "simdgroup_barrier"),
    ] {
        let found = findings(pipeline, edit, Emit, &subject);
        assert!(found.iter().any(|it| it.message.contains("lost or weakened")), "{found:?}");
    }
    let stronger = Edit::Hlsl("GroupMemory", "AllMemory");
    assert_eq!(findings(pipeline, stronger, Emit, &subject), []);
}
