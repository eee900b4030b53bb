//! IR to SPIR-V by way of glslang or DXC, and back through naga's SPIR-V front end.

use naga_case::{Case, Dispatch, Resource};
use naga_parity_emitters::{BackEnd, Emitter, Scope, Side, Unit, emit_one};
use naga_parity_load::FrontEnd;
use naga_parity_protocol::layout::Kind;
use naga_parity_protocol::{self as protocol, Answer, Failure, Layout, Program, Request};
use naga_parity_spell::{Glsl, GlslHabit, Habits, Reader, Style};

use ::spirv::Op;

use super::detours::Detours;
use super::glsl::Stage;
use super::spirv::{self, Code};
use super::trip::{Lost, Returned, Trip};
use crate::stages::case_run::CaseRun;
use crate::stages::front_end::seed_of;
use crate::{Check, Target};

const SPV_IN: Target = Target::FrontEnd(FrontEnd::Spv);

/// Other checks report what is wrong with a compiler's input.
fn skipped(tool: &str, failure: Failure) -> Lost {
    Lost::Skipped(match failure {
        Failure::Skipped(reason) => reason,
        Failure::Invalid { .. } => format!("{tool} refused the code"),
        _ => format!("{tool} failed on the code"),
    })
}

/// DXC packs uniform buffers for Direct3D, which Vulkan may forbid.
fn code_of(run: &mut CaseRun<'_>, tool: &str, words: &[u32]) -> Result<Code, Lost> {
    let program = Program {
        code: protocol::Code::Spirv(words.into()),
        entry_points: Vec::new(),
        layout: Layout::default(),
    };
    run.tools
        .ask(Check::SpirvVal, &Request::Compile(program))
        .map_err(|failure| skipped("spirv-val", failure))?;
    spirv::within_limits(
        Code::read(words).map_err(|_| Lost::Skipped(format!("{tool} wrote malformed code")))?,
    )
}

pub struct ThroughGlslang {
    stage: Stage,
    plain: (Glsl, Code),
    /// The same with combined samplers, if it samples.
    combined: Option<Code>,
}

impl Trip for ThroughGlslang {
    const TARGET: Target = SPV_IN;
    const CHECK: Check = Check::ForeignSpirv;
    const TOOL: Option<&str> = Some("glslang");

    fn prepare(run: &mut CaseRun<'_>) -> Result<Self, Lost> {
        let stage = Stage::of(run)?;
        // Vulkan 1.0 has other storage buffers, and no subgroups.
        let is_old = seed_of(run.subject).is_multiple_of(3);
        let mut compile = |glsl: &Glsl| {
            let minor = u8::from(!is_old || glsl.text.contains("subgroup"));
            let words =
                run.tools.spirv(&Request::Vulkanize(glsl.text.clone(), stage.kind(), minor));
            code_of(run, "glslang", &words.map_err(|failure| skipped("glslang", failure))?)
        };
        let others = GlslHabit::TRIPPING
            .iter()
            .copied()
            .filter(|&it| !matches!(it, GlslHabit::CombinedSamplers | GlslHabit::ContinueInDo));
        let style = others.fold(stage.style, Style::with);
        let glsl = stage.spelled(style, Reader::Glslang)?;
        let other = stage.spelled(style.with(GlslHabit::CombinedSamplers), Reader::Glslang)?;
        let is_tried = other.text != glsl.text && stage.style.tripping().is_some();
        let (code, combined) = (compile(&glsl)?, is_tried.then(|| compile(&other).ok()).flatten());
        Ok(Self { stage, plain: (glsl, code), combined })
    }

    fn travel(
        &self,
        run: &CaseRun<'_>,
        reader: &dyn Emitter,
        detours: &mut Detours,
    ) -> Result<Returned, Lost> {
        let combined =
            self.combined.as_ref().filter(|_| !detours.avoid(GlslHabit::CombinedSamplers.name()));
        let (glsl, plain) = &self.plain;
        let (module, text) = spirv::read(run, combined.unwrap_or(plain).clone(), reader, detours)?;
        let mut returned = self.stage.returned(run, glsl, module, text)?;
        // Nothing says where a front end would bind the sampler of a pair.
        returned.subject.case.dispatch.take_if(|_| combined.is_some());
        Ok(returned)
    }
}

pub struct ThroughDxc {
    code: Code,
    layout: Layout,
    dispatch: Dispatch,
}

impl Trip for ThroughDxc {
    const TARGET: Target = SPV_IN;
    const CHECK: Check = Check::ForeignSpirv;
    const TOOL: Option<&str> = Some("DXC");
    const BY_WAY_OF: Option<BackEnd> = Some(BackEnd::Hlsl);

    fn prepare(run: &mut CaseRun<'_>) -> Result<Self, Lost> {
        let lost = |reason: &str| Lost::Skipped(reason.into());
        let mut case = Case { warm_up: None, ..run.subject.case.clone() };
        (case.options.fake_missing_bindings, case.options.hlsl.special_constants) = (false, true);
        let (index, dispatch) = run
            .subject
            .dispatched()
            .zip(case.dispatch.clone())
            .ok_or_else(|| lost("the case has no kernel to run"))?;
        if BackEnd::Hlsl.missing_capability(&case.module).is_some() {
            return Err(lost("HLSL lacks a capability"));
        }
        // The HLSL must be right, whichever naga is on trial.
        let program = Unit::new(&case, run.info, Scope::EntryPoint(index)).and_then(|unit| {
            Ok(emit_one(&*Side::Fixed, &case, &unit, BackEnd::Hlsl)?.program(&unit))
        });
        let program = program
            .ok()
            .filter(|it| it.entry_points.len() == 1)
            .ok_or_else(|| lost("no HLSL was emitted"))?;
        let answer = run.tools.ask(Check::ExecHlslOnVulkan, &Request::Translate(program, dispatch));
        if let Answer::Translated(translated) = answer.map_err(|failure| skipped("DXC", failure))?
            && let (Program { code: protocol::Code::Spirv(words), layout, .. }, mut dispatch) =
                *translated
        {
            // HLSL reads a constant buffer in rows of 16 bytes, and the front end rounds a struct up too.
            for binding in layout.bindings.iter().filter(|it| it.kind == Kind::Uniform) {
                if let Some(Resource::Buffer(bytes)) = dispatch.resources.get_mut(&binding.at) {
                    bytes.resize(bytes.len().next_multiple_of(32), 0);
                }
            }
            return Ok(Self { code: code_of(run, "DXC", &words)?, layout, dispatch });
        }
        Err(lost("DXC failed on the code"))
    }

    fn travel(
        &self,
        run: &CaseRun<'_>,
        reader: &dyn Emitter,
        detours: &mut Detours,
    ) -> Result<Returned, Lost> {
        let has =
            |ops: &[Op]| self.code.module.all_inst_iter().any(|it| ops.contains(&it.class.opcode));
        let compares = has(&[Op::ImageSampleDrefExplicitLod, Op::ImageDrefGather]);
        // No fix mends these two, so the first trip does without its code, or without its result.
        if compares && has(&[Op::ImageFetch]) && detours.avoid("fetch-from-compared") {
            return Ok(Returned {
                subject: Case::default().into(),
                text: None,
                moved: Default::default(),
            });
        }
        let is_run = !(has(&[Op::AtomicSMin, Op::AtomicSMax]) && detours.avoid("atomic-signs"));
        let (mut module, text) = spirv::read(run, self.code.clone(), reader, detours)?;
        // The code has the pipeline's binding numbers, and the inputs have the shader's.
        for at in
            module.global_variables.iter_mut().filter_map(|(_, global)| global.binding.as_mut())
        {
            let bound = self
                .layout
                .bindings
                .iter()
                .find(|it| (it.at.group, it.vulkan) == (at.group, at.binding));
            *at = bound.map_or(*at, |it| it.at);
        }
        let entry_point = module.entry_points.first().map(|it| it.name.clone()).unwrap_or_default();
        let dispatch = is_run.then(|| Dispatch { entry_point, ..self.dispatch.clone() });
        let case =
            Case { module, dispatch, options: run.subject.case.options.clone(), ..Case::default() };
        Ok(Returned { subject: case.into(), text, moved: Default::default() })
    }
}
