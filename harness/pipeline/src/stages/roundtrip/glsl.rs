//! IR to GLSL with our own printer, and back through naga's GLSL front end.

use naga::{AddressSpace, Module, ShaderStage};
use naga_case::{Case, Resource};
use naga_parity_emitters::{Emitter, Refusal, Scope, Side, Unit};
use naga_parity_load::FrontEnd;
use naga_parity_spell::{Glsl, GlslHabit, Reader, Style, spell_glsl};

use super::detours::Detours;
use super::trip::{Lost, Returned, Trip};
use crate::reference::Moved;
use crate::stages::case_run::CaseRun;
use crate::stages::front_end::{interface, is_explored, limits, seed_of};
use crate::stages::record::Fault;
use crate::{Check, Kind, Target};

/// One entry point of a case, as the printer takes it.
pub struct Stage {
    module: Module,
    info: naga::valid::ModuleInfo,
    is_executed: bool,
    pub style: Style<GlslHabit>,
}

impl Stage {
    /// The kernel that runs, or else an entry point that the seed picks.
    pub fn of(run: &CaseRun<'_>) -> Result<Self, Lost> {
        let (subject, seed) = (run.subject, seed_of(run.subject));
        if !is_explored(subject) {
            return Err(Lost::Skipped(
                "a shader that a person wrote needs a `spelling:` line".into(),
            ));
        }
        let picked = (seed as usize).checked_rem(subject.case.module.entry_points.len());
        let index = subject
            .dispatched()
            .or(picked)
            .ok_or_else(|| Lost::Skipped("the module has no entry point".into()))?;
        let unit = Unit::new(&subject.case, run.info, Scope::EntryPoint(index))
            .map_err(|_| Lost::Skipped("the overrides could not be resolved".into()))?;
        let (module, info) = (unit.module.into_owned(), unit.info.into_owned());
        Ok(Self {
            module,
            info,
            is_executed: subject.dispatched().is_some(),
            style: Style::new(seed),
        })
    }

    pub fn kind(&self) -> ShaderStage {
        self.module.entry_points[0].stage
    }

    pub fn spelled(&self, style: Style<GlslHabit>, reader: Reader) -> Result<Glsl, Lost> {
        spell_glsl(&self.module, &self.info, style, reader).map_err(Lost::Skipped)
    }

    /// The case that came back as `module`, with its buffers laid out as `glsl` has them.
    pub fn returned(
        &self,
        run: &CaseRun<'_>,
        glsl: &Glsl,
        module: Module,
        text: Option<String>,
    ) -> Result<Returned, Lost> {
        if let Some(fault) = interface::compare_locations(&self.module, &module) {
            return Err(Lost::Failed(Box::new(fault), text));
        }
        let (original, mut moved) = (&run.subject.case, Moved::new());
        let mut dispatch = original.dispatch.clone().filter(|_| self.is_executed);
        if let Some(dispatch) = &mut dispatch {
            dispatch.entry_point = "main".into();
            for &(handle, packing) in &glsl.packings {
                let global = &self.module.global_variables[handle];
                let bytes = match global.binding.and_then(|at| dispatch.resources.get_mut(&at)) {
                    Some(Resource::Buffer(bytes)) => bytes,
                    _ if global.space == AddressSpace::Immediate => &mut dispatch.immediates,
                    _ => continue,
                };
                let moves = packing.moves(&self.module, global.ty, bytes.len());
                *bytes = moves.apply(bytes);
                moved.extend(global.binding.map(|at| (at, moves)));
            }
        }
        let case = Case {
            module,
            dispatch,
            options: original.options.clone(),
            glsl: original.glsl,
            ..Case::default()
        };
        Ok(Returned { subject: case.into(), text, moved })
    }
}

pub struct ThroughGlsl(Stage);

impl Trip for ThroughGlsl {
    const TARGET: Target = Target::FrontEnd(FrontEnd::Glsl);
    const CHECK: Check = Check::GlslSpelling;

    fn prepare(run: &mut CaseRun<'_>) -> Result<Self, Lost> {
        Stage::of(run).map(Self)
    }

    fn travel(
        &self,
        run: &CaseRun<'_>,
        reader: &dyn Emitter,
        detours: &mut Detours,
    ) -> Result<Returned, Lost> {
        let Self(stage) = self;
        let tripping = stage
            .style
            .tripping()
            .filter(|&it| it != GlslHabit::CombinedSamplers && !detours.avoid(it.name()));
        let glsl =
            stage.spelled(tripping.map_or(stage.style, |it| stage.style.with(it)), Reader::Naga)?;
        let lacked = |what| Lost::Skipped(format!("the GLSL front end lacks {what}"));
        if let Some(what) = glsl.beyond_naga {
            return Err(lacked(what));
        }
        let was_lacking = || Side::Legacy.read_glsl(&glsl.text, stage.kind()).is_err();
        let module =
            reader.read_glsl(&glsl.text, stage.kind()).map_err(|refusal| match refusal {
                Refusal::Lacks(reason) => Lost::Skipped(reason),
                Refusal::Error(error) => limits::of_glsl(&error)
                    .filter(|_| was_lacking())
                    .map(lacked)
                    .unwrap_or_else(|| {
                        let fault = Fault::new(
                            Kind::RefusedValid,
                            format!("naga refuses a valid shader: {error}"),
                        );
                        Lost::failed(fault, Some(&glsl.text))
                    }),
                other => Lost::failed(Fault::from(&other), Some(&glsl.text)),
            })?;
        stage.returned(run, &glsl, naga_parity_support::transcode(&module), Some(glsl.text.clone()))
    }
}
