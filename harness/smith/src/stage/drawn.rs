//! The two stages of a draw that is executed, and the buffers that feed it.
//!
//! Each value that the vertex stage passes on comes from an attribute or from a small expression,
//! and the fragment stage stores every input that it has.

use naga::{
    BinaryOperator, Binding, BuiltIn, EarlyDepthTest, Function, Sampling, ScalarKind, ShaderStage,
};
use naga_case::Topology;

use super::geometry;
use super::graphics::{self, plain};
use super::interface::{self, Port};
use crate::body::{Body, Expr, Value};
use crate::module::compound::Length;
use crate::module::ty::{Num, Ty};
use crate::module::vertex_buffers::Contents;
use crate::{Draw, VertexStep};

/// Where an output of the vertex stage comes from.
enum Source {
    /// The attribute at this location.
    Attribute(u32),
    /// The row of this table for the vertex and the instance.
    Table(Vec<[f64; 4]>),
    Expression,
}

pub(super) fn vertex(mut body: Body, draw: &mut Draw) -> Function {
    body.keep_off_written_resources();
    let mut attributes = Vec::new();
    let mut attribute = |body: &mut Body, num: Num, contents| {
        let last = attributes.last().map(|it: &(u32, Num, Contents)| it.0);
        // Past six attributes, gaps could pass WebGPU's 16 locations.
        let gap = body.dice.below(2) * u32::from(attributes.len() < 6);
        let location = last.map_or(0, |last| last + 1) + gap;
        attributes.push((location, num, contents));
        Source::Attribute(location)
    };

    // lavapipe divides by the `w` of a pixel's centre, wherever it interpolates.
    let off_centre = |port: &Port| {
        use naga::Interpolation::Perspective;
        matches!(
            port.binding,
            Binding::Location {
                interpolation: Some(Perspective),
                sampling: Some(Sampling::Centroid | Sampling::Sample),
                ..
            }
        )
    };
    let perspective = draw.samples == 1 || !graphics::varyings(body.smith).iter().any(off_centre);
    let positions = geometry::positions(&mut body.dice, draw, perspective);
    let position =
        Port::built_in(BuiltIn::Position { invariant: body.dice.percent(20) }, Num::F32.by(4));
    let mut outputs = vec![match draw.instances.len() == 1 && body.dice.flip() {
        true => (position, attribute(&mut body, Num::F32.by(4), Contents::Rows(positions))),
        false => (position, Source::Table(positions)),
    }];
    for port in graphics::varyings(body.smith) {
        let source = match (port.ty, &port.binding) {
            (Ty::Num(num), Binding::Location { interpolation, .. }) if body.dice.percent(80) => {
                // What is the same at every vertex hides how it was interpolated.
                let varies = *interpolation != Some(naga::Interpolation::Flat) || body.dice.flip();
                let steps = [VertexStep::ByVertex, VertexStep::ByInstance, VertexStep::Constant];
                let step = body.dice.pick(&steps[..if varies { 1 } else { 3 }]);
                attribute(&mut body, num, Contents::Drawn(step))
            }
            _ => Source::Expression,
        };
        outputs.push((port, source));
    }
    // lavapipe loses a linear value where it cuts a triangle.
    let is_linear = |port: &Port| {
        matches!(
            port.binding,
            Binding::Location { interpolation: Some(naga::Interpolation::Linear), .. }
        )
    };
    let may_clip =
        draw.topology == Topology::Triangles && !outputs.iter().any(|it| is_linear(&it.0));
    if may_clip && body.dice.percent(16) {
        let ty = body.smith.array(Num::F32.into(), Length::Fixed(body.dice.range(1..=4)));
        let rows = geometry::clip_distances(&mut body.dice, draw);
        outputs.push((Port::built_in(BuiltIn::ClipDistances, ty), Source::Table(rows)));
    }
    body.dice.shuffle(&mut outputs);

    let indices = [BuiltIn::VertexIndex, BuiltIn::InstanceIndex];
    let has_table = outputs.iter().any(|it| matches!(it.1, Source::Table(_)));
    let mut inputs = interface::built_in_inputs(
        &mut body,
        ShaderStage::Vertex,
        &indices[..if has_table { 2 } else { 0 }],
    );
    inputs.extend(attributes.iter().map(|&(location, num, _)| plain(location, num)));
    let inputs = interface::declare(&mut body, inputs, is_exact);
    let input = |wanted: &dyn Fn(&Binding) -> bool| {
        inputs.iter().find(|it| wanted(&it.0)).map(|it| it.1.expr)
    };
    let row = indices.map(|index| input(&|it| *it == Binding::BuiltIn(index)));
    let row =
        row[0].zip(row[1]).map(|(vertex, instance)| row_of(&mut body, draw, vertex, instance));

    let value = |(port, source): &(Port, Source)| match (source, row) {
        (Source::Attribute(at), _) => {
            input(&|it| matches!(it, Binding::Location { location, .. } if location == at))
                .expect("it is declared")
        }
        (Source::Table(rows), Some(row)) => body.look_up(rows, row, port.ty),
        _ => body.computed_output(port.ty),
    };
    let values = outputs.iter().map(value).collect();
    draw.buffers = body.smith.vertex_buffers(&mut body.dice, draw, attributes);
    interface::result_in_order(&mut body, outputs.into_iter().map(|it| it.0).collect());
    body.returning(values)
}

/// Numbers the vertices of all instances from 0. A wrong index picks another row, not a wild one.
fn row_of(body: &mut Body, draw: &Draw, vertex: Expr, instance: Expr) -> Expr {
    use BinaryOperator::{Add, Modulo, Multiply, Subtract};
    let count = draw.vertices.len() as u32;
    let vertex = body.with_number(vertex, Subtract, draw.vertices.start, Num::U32);
    let instance = body.with_number(instance, Subtract, draw.instances.start, Num::U32);
    let earlier = body.with_number(instance, Multiply, count, Num::U32);
    let row = body.binary(Add, earlier, vertex);
    body.with_number(row, Modulo, count * draw.instances.len() as u32, Num::U32)
}

/// A float that a device has fetched or interpolated may be rounded, and must steer nothing.
fn is_exact(port: &Port) -> bool {
    !matches!(port.ty, Ty::Num(num) if num.scalar.kind == ScalarKind::Float)
}

pub(super) fn fragment(body: &mut Body, draw: &Draw) -> Option<EarlyDepthTest> {
    let mut inputs = graphics::varyings(body.smith);
    inputs.retain(|_| body.dice.percent(85));
    let position = BuiltIn::Position { invariant: false };
    let per_sample = |port: &Port| {
        matches!(port.binding, Binding::Location { sampling: Some(Sampling::Sample), .. })
    };
    let samples = draw.samples > 1 && inputs.iter().any(per_sample);
    let required = [position, BuiltIn::SampleIndex];
    inputs.extend(interface::built_in_inputs(
        body,
        ShaderStage::Fragment,
        &required[..1 + usize::from(samples)],
    ));
    let inputs = interface::declare(body, inputs, is_exact);

    let find =
        |wanted: fn(&Binding) -> bool| inputs.iter().find(|it| wanted(&it.0)).map(|it| it.1.expr);
    let position = find(|it| matches!(it, Binding::BuiltIn(BuiltIn::Position { .. })));
    let sample = find(|it| *it == Binding::BuiltIn(BuiltIn::SampleIndex));
    body.number_fragments(position.expect("it is required"), sample, draw.size);
    body.observe_inputs(inputs.into_iter().map(|it| it.1).collect::<Vec<Value>>());
    graphics::fragment_result(body)
}
