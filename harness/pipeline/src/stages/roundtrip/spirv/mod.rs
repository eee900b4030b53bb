//! IR to SPIR-V, through spirv-opt, and back through naga's SPIR-V front end.

mod blocks;
mod code;
mod escapes;
mod limits;
mod markers;
mod operations;
mod repairs;
mod switches;

use naga_case::{Case, SpvOptions, WriterOptions};
use naga_parity_diff::{Output, to_text};
use naga_parity_emitters::{BackEnd, Emitter, Refusal, Scope, Side, Unit, emit_one};
use naga_parity_load::FrontEnd;
use naga_parity_protocol::{self as protocol, Failure, Request};
use naga_parity_support::transcode;

use super::detours::Detours;
use super::trip::{Lost, Returned, Trip};
use crate::stages::case_run::{CaseRun, NO_DISPATCH};
use crate::stages::record::Fault;
use crate::{Kind, Target};
pub use code::Code;

/// The list of passes after which instructions get their operands from loops. It inlines nothing.
const OPERANDS_FROM_LOOPS: u8 = 4;

pub struct ThroughSpirv {
    optimized: Code,
}

impl Trip for ThroughSpirv {
    const TARGET: Target = Target::FrontEnd(FrontEnd::Spv);

    fn prepare(run: &mut CaseRun<'_>) -> Result<Self, Lost> {
        let scope = match run.subject.case.executed_stages()[..] {
            [] => return Err(Lost::Skipped(NO_DISPATCH.into())),
            [index] => Scope::EntryPoint(index),
            _ => Scope::Whole,
        };
        let words = write(run, scope).map_err(|reason| Lost::Skipped(reason.into()))?;

        // An option picks the passes, so that they stay the same while the module is reduced.
        let passes = run.subject.case.options.spv.version.1;
        let optimized = run.tools.spirv(&Request::Optimize(words, passes));
        let optimized = optimized.map_err(|failure| match failure {
            Failure::Skipped(reason) => Lost::Skipped(reason),
            // `spirv-val` reports what is wrong with such code.
            Failure::Invalid { .. } => Lost::Skipped("spirv-opt refused the code".into()),
            _ => Lost::Skipped("spirv-opt failed on the code".into()),
        })?;
        let mut optimized = Code::read(&optimized)
            .map_err(|_| Lost::Skipped("spirv-opt wrote malformed code".into()))?;
        if passes == OPERANDS_FROM_LOOPS {
            escapes::pass_operands_through_loops(&mut optimized);
        }
        Ok(Self { optimized: within_limits(optimized)? })
    }

    fn travel(
        &self,
        run: &CaseRun<'_>,
        reader: &dyn Emitter,
        detours: &mut Detours,
    ) -> Result<Returned, Lost> {
        let original = &run.subject.case;
        let (module, text) = read(run, self.optimized.clone(), reader, detours)?;
        // WGSL may have renamed the entry points.
        let stages = if original.draw.is_some() { original.executed_stages() } else { vec![0] };
        let names =
            stages.into_iter().filter_map(|it| Some(module.entry_points.get(it)?.name.clone()));
        let names: Vec<_> = names.collect();
        let Case { options, dispatch, draw, .. } = original.clone();
        let mut case = Case { module, options, dispatch, draw, ..Case::default() };
        case.name_executed_stages(names);
        Ok(Returned { subject: case.into(), text, moved: Default::default() })
    }
}

/// The module that `reader` makes of `code`, and that code as text for a report.
pub fn read(
    run: &CaseRun<'_>,
    mut code: Code,
    reader: &dyn Emitter,
    detours: &mut Detours,
) -> Result<(naga::Module, Option<String>), Lost> {
    detours.take("operand-signs", || operations::cast_operands(&mut code));
    detours.take("vector-logic", || operations::select_for_logic(&mut code));
    detours.take("default-case", || switches::number_default_cases(&mut code));
    detours.take("loop-exit-from-switch", || switches::relay_loop_exits(&mut code));
    let layers = detours.take("layer-counts", || markers::mark_layer_counts(&mut code));
    let quantizes = detours.take("quantization", || markers::mark_quantization(&mut code));
    let narrow = detours.take("16-bit-constants", || markers::mark_constants(&mut code));

    let words = code.words();
    let text = run.explains().then(|| to_text(Output::Spirv(&words)));
    // Only exact IR is sure to keep a marker.
    let marked = layers || quantizes || narrow;
    let mut module = reader.read_spirv(&words, marked).map_err(|refusal| match refusal {
        Refusal::Lacks(reason) => Lost::Skipped(reason),
        Refusal::Error(error) => {
            let message = format!("naga cannot read valid SPIR-V: {error}");
            Lost::failed(Fault::new(Kind::Invalid, message), text.as_deref())
        }
        other => Lost::failed(Fault::from(&other), text.as_deref()),
    })?;

    if layers {
        markers::restore_layer_counts(&mut module);
    }
    if quantizes {
        markers::restore_quantization(&mut module);
    }
    if narrow {
        markers::restore_constants(&mut module);
    }
    detours
        .take("result-types", || repairs::add_result_types(&mut module, &run.subject.case.module));
    detours.take("zeroed-atomics", || repairs::drop_zeroing_of_atomics(&mut module));
    detours.take("depth-gathers", || repairs::unsplat_gathers(&mut module));
    detours.take("image-parameters", || repairs::type_image_parameters(&mut module));

    // A case has no spans, and these would point into the binary.
    Ok((transcode(&module), text))
}

/// Skips code that holds something which the front end does not offer.
pub fn within_limits(code: Code) -> Result<Code, Lost> {
    limits::find(&code)
        .map_or(Ok(code), |what| Err(Lost::Skipped(format!("the SPIR-V front end lacks {what}"))))
}

/// Writes what runs with the shader's own binding numbers, so that the inputs still fit.
fn write(run: &CaseRun<'_>, scope: Scope) -> Result<Vec<u32>, &'static str> {
    let original = &run.subject.case;
    let spv = SpvOptions {
        version: (1, 3),
        // The front end flips Y back.
        flags: naga::back::spv::WriterFlags::ADJUST_COORDINATE_SPACE.bits(),
        capabilities: Some(limits::capabilities().map(|allowed| allowed as u32).collect()),
        use_storage_input_output_16: false,
        ..SpvOptions::default()
    };
    let options = WriterOptions { spv, fake_missing_bindings: true, ..original.options.clone() };
    let case = Case { options, warm_up: None, ..original.clone() };
    let writer = if run.settings.candidate.has_fixes() { &Side::Fixed } else { &Side::Legacy };
    let written = Unit::new(&case, run.info, scope)
        .and_then(|unit| emit_one(&**writer, &case, &unit, BackEnd::Spv));
    let limit = match written.map(|written| written.code) {
        Ok(protocol::Code::Spirv(words)) => return Ok(words),
        Err(refusal) => refusal.limit_of(BackEnd::Spv),
        Ok(_) => None,
    };
    // `emit` reports any other refusal.
    Err(limit.unwrap_or("no SPIR-V was emitted"))
}
