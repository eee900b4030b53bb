//! Runs the two stages of a draw.

use naga::valid::{GlobalUse, ModuleInfo};
use naga::{AddressSpace, Module, ShaderStage};
use naga_case::Draw;

use crate::draw::{Conventions, Signature, render};
use crate::error::Error;
use crate::exec::division::{Subgroups, WAYS};
use crate::invocation::QUAD;
use crate::limits::Meter;
use crate::program::Program;
use crate::run::run_until_settled;
use crate::{Dispatch, Options, Outcome};

/// Runs one draw. `dispatch` names its fragment stage, and has the resources of both stages.
///
/// # Errors
///
/// As [`run`](crate::run), and if the two stages or the vertex buffers do not fit each other.
pub fn run_draw(
    module: &Module,
    info: &ModuleInfo,
    dispatch: &Dispatch,
    draw: &Draw,
    options: &Options,
) -> Result<Outcome, Error> {
    let meter = &mut Meter::new(options);
    let mut program = |entry| Program::new(module, info, entry, dispatch, options, meter);
    let vertex = program((ShaderStage::Vertex, &draw.vertex_stage))?;
    let fragment = program((ShaderStage::Fragment, dispatch.entry_point))?;
    // A vertex may be shaded any number of times, and at any time before its own fragments.
    for (handle, global) in module.global_variables.iter() {
        let changed = (vertex.info[handle] | fragment.info[handle])
            .intersects(GlobalUse::WRITE | GlobalUse::ATOMIC);
        if changed && global.space != AddressSpace::Private && !vertex.info[handle].is_empty() {
            return Err(Error::Unsupported(
                "a vertex stage that uses a resource which the draw writes",
            ));
        }
    }

    let signatures =
        [&vertex, &fragment].map(|it| Signature::of(module, &it.sizes, it.entry_point));
    let colors = draw.color_targets(module, fragment.entry_point);
    let conventions =
        Conventions { flip_y: options.flip_y, clamps_depth: options.clamp_frag_depth };
    let mut all =
        Outcome { outputs: Default::default(), hazards: Default::default(), needed_checks: false };
    let targets = render(draw, &colors, &signatures, conventions, |stage, invocations| {
        let program = if stage == ShaderStage::Vertex { &vertex } else { &fragment };
        let quad = Subgroups::new(WAYS[0], QUAD, QUAD);
        let (mut outcome, returned) =
            run_until_settled(program, &quad, meter, |it| it.invoke(invocations))?;
        all.outputs.append(&mut outcome.outputs);
        all.hazards.append(&mut outcome.hazards);
        all.needed_checks |= outcome.needed_checks;
        Ok::<_, Error>(returned)
    })?;
    all.outputs.extend(targets.outputs());
    all.needed_checks |= targets.needed_clamp;
    Ok(all)
}
