//! The interfaces of vertex and fragment stages.

use naga::{
    Binding, BuiltIn, ConservativeDepth, EarlyDepthTest, Interpolation, Sampling, Scalar,
    ShaderStage,
};

use super::interface::{self, Port};
use crate::body::Body;
use crate::dice::Dice;
use crate::module::Smith;
use crate::module::compound::Length;
use crate::module::ty::Num;
use crate::{Feature, Fence};

/// The first Metal with `vertex_value`.
const PER_VERTEX_METAL: (u8, u8) = (4, 0);

pub(super) fn location(
    location: u32,
    interpolation: Option<Interpolation>,
    sampling: Option<Sampling>,
) -> Binding {
    Binding::Location { location, interpolation, sampling, blend_src: None, per_primitive: false }
}

/// A type that every API passes between stages.
fn io_type(smith: &Smith, dice: &mut Dice) -> Num {
    let half = if smith.has(Feature::Float16) { Scalar::F16 } else { Scalar::F32 };
    Num::new(
        dice.pick(&[Scalar::F32, Scalar::F32, half, half, Scalar::U32, Scalar::I32]),
        dice.range(1..=4),
    )
}

/// As WGSL's front end writes a location that has no attribute.
pub(super) fn plain(at: u32, num: Num) -> Port {
    let binding = match num.is_float() {
        true => location(at, Some(Interpolation::Perspective), Some(Sampling::Center)),
        false => location(at, Some(Interpolation::Flat), None),
    };
    Port { binding, ty: num.into() }
}

/// What passes to the fragment stage. Every stage of a module gets the same list.
pub(super) fn varyings(smith: &Smith) -> Vec<Port> {
    use Sampling::*;
    let dice = &mut smith.varyings.clone();
    let varying = |index| {
        let num = io_type(smith, dice);
        let (interpolation, sampling) = if num.is_float() && dice.percent(80) {
            let sampling = dice.pick(&[None, Some(Center), Some(Centroid), Some(Sample)]);
            (dice.pick(&[Interpolation::Perspective, Interpolation::Linear]), sampling)
        } else {
            (Interpolation::Flat, dice.pick(&[None, Some(First), Some(Either)]))
        };
        Port {
            binding: location(2 * index + dice.below(2), Some(interpolation), sampling),
            ty: num.into(),
        }
    };
    (0..smith.varyings.clone().fork().below(5) + 2 * u32::from(smith.draws()))
        .map(varying)
        .collect()
}

pub(super) fn per_primitive() -> Port {
    let interpolation = Some(Interpolation::Flat);
    let binding = Binding::Location {
        location: 12,
        interpolation,
        sampling: None,
        blend_src: None,
        per_primitive: true,
    };
    Port { binding, ty: Num::F32.by(4).into() }
}

/// What a vertex or mesh stage gives for each vertex.
pub(super) fn vertex_outputs(body: &mut Body) -> Vec<Port> {
    let mut ports = varyings(body.smith);
    ports.push(Port::built_in(
        BuiltIn::Position { invariant: body.dice.percent(20) },
        Num::F32.by(4),
    ));
    let unportable = body.smith.has(Feature::Unportable);
    if body.dice.percent(50) && unportable {
        ports.push(Port::built_in(BuiltIn::PointSize, Num::F32));
    }
    for (built_in, chance) in [(BuiltIn::ClipDistances, 5), (BuiltIn::CullDistance, 0)] {
        if body.dice.percent(if unportable { 40 } else { chance }) {
            let ty = body.smith.array(Num::F32.into(), Length::Fixed(body.dice.range(1..=4)));
            ports.push(Port::built_in(built_in, ty));
        }
    }
    ports
}

pub(super) fn vertex(body: &mut Body) {
    let mut inputs = interface::built_in_inputs(body, ShaderStage::Vertex, &[]);
    for at in 0..body.dice.below(6) {
        inputs.push(plain(at, io_type(body.smith, &mut body.dice)));
    }
    interface::arguments(body, inputs);
    let outputs = vertex_outputs(body);
    interface::result(body, outputs);
}

pub(super) fn fragment(body: &mut Body) -> Option<EarlyDepthTest> {
    let mut inputs = interface::built_in_inputs(body, ShaderStage::Fragment, &[]);
    for mut port in varyings(body.smith) {
        if let (true, &Binding::Location { location: at, .. }) =
            (body.dice.percent(4), &port.binding)
        {
            let ty = body.smith.array(port.ty, Length::Fixed(3));
            port = Port { binding: location(at, Some(Interpolation::PerVertex), None), ty };
            body.smith.options.msl.version = PER_VERTEX_METAL;
        }
        if body.dice.percent(85) {
            inputs.push(port);
        }
    }
    if body.smith.has(Feature::MeshStages) {
        inputs.push(per_primitive());
    }
    interface::arguments(body, inputs);
    fragment_result(body)
}

pub(super) fn fragment_result(body: &mut Body) -> Option<EarlyDepthTest> {
    let outputs = fragment_outputs(body);
    let writes_depth =
        outputs.iter().any(|port| port.binding == Binding::BuiltIn(BuiltIn::FragDepth));
    interface::result(body, outputs);
    let conservative = body.dice.pick(&[
        ConservativeDepth::GreaterEqual,
        ConservativeDepth::LessEqual,
        ConservativeDepth::Unchanged,
    ]);
    let test =
        if writes_depth { EarlyDepthTest::Allow { conservative } } else { EarlyDepthTest::Force };
    // A promise about the depth leaves the depth unspecified.
    body.dice.percent(if writes_depth && !body.smith.draws() { 40 } else { 10 }).then_some(test)
}

fn fragment_outputs(body: &mut Body) -> Vec<Port> {
    if body.dice.percent(8) {
        let source = |index| {
            let mut port = plain(0, Num::F32.by(4));
            if let Binding::Location { blend_src, .. } = &mut port.binding {
                *blend_src = Some(index);
            }
            port
        };
        return vec![source(0), source(1)];
    }
    let colors = 0..body.dice.pick(&[0, 1, 1, 1, 2, 3]);
    let stride = if body.smith.draws() { body.dice.range(1..=2) } else { 1 };
    let mut ports: Vec<_> =
        colors.map(|at| plain(at * stride, io_type(body.smith, &mut body.dice))).collect();
    for (built_in, num) in [(BuiltIn::FragDepth, Num::F32), (BuiltIn::SampleMask, Num::U32)] {
        if body.dice.percent(20)
            && !(built_in == BuiltIn::SampleMask && body.smith.fenced(Fence::SampleMask))
        {
            ports.push(Port::built_in(built_in, num));
        }
    }
    ports
}
