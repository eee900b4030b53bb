//! Takes a draw through the stages, whoever runs the two shaders.

use naga::ShaderStage;
use naga_case::{ColorTarget, Draw, Topology};

use super::attributes;
use super::fragments::Assembled;
use super::stage::Signature;
use super::targets::Targets;
use crate::error::Error;
use crate::invocation::{Duty, Invocation, Returned};

/// The most invocations of the fragment stage.
const MAX_FRAGMENTS: usize = 1 << 16;

/// What the targets' APIs and the writers' options do to a position and a depth.
#[derive(Clone, Copy, Debug)]
pub struct Conventions {
    pub flip_y: bool,
    pub clamps_depth: bool,
}

/// `run` is called once for each stage, with all its invocations.
pub fn render<'a, E: From<Error>>(
    draw: &'a Draw,
    colors: &[ColorTarget],
    [vertex_stage, fragment_stage]: &[Signature; 2],
    conventions: Conventions,
    mut run: impl FnMut(ShaderStage, &[Invocation]) -> Result<Vec<Returned>, E>,
) -> Result<Targets<'a>, E> {
    check_limits(draw)?;
    let corners = match draw.topology {
        Topology::Triangles => 3,
        Topology::Points => 1,
    };
    let per_instance = draw.vertices.len() / corners;
    let mut invocations = Vec::new();
    for instance in draw.instances.clone() {
        for vertex in draw.vertices.clone().take(per_instance * corners) {
            let inputs =
                vertex_stage.inputs.iter().map(|it| attributes::fetch(draw, it, vertex, instance));
            let inputs = inputs.collect::<Result<Vec<_>, _>>()?.concat();
            invocations.push(Invocation { inputs, duty: Duty::Live });
        }
    }
    let vertices = run(ShaderStage::Vertex, &invocations)?;
    let vertices: Vec<_> = vertices.iter().map(|it| &it.outputs[..]).collect();

    let (mut fragments, mut invocations) = (Vec::new(), Vec::new());
    for (index, vertices) in vertices.chunks(corners).enumerate() {
        let primitive =
            Assembled::new(draw, vertex_stage, vertices, index % per_instance, conventions.flip_y)?;
        for (fragment, invocation) in
            primitive.map_or(Ok(Vec::new()), |it| it.fragments(fragment_stage))?
        {
            fragments.push(fragment);
            invocations.push(invocation);
        }
        if fragments.len() > MAX_FRAGMENTS {
            return Err(Error::Unsupported("draws of more than 65,536 fragments").into());
        }
    }
    let mut targets = Targets::new(draw, colors);
    for (fragment, returned) in fragments.iter().zip(run(ShaderStage::Fragment, &invocations)?) {
        targets.merge(fragment_stage, fragment, &returned, conventions.clamps_depth)?;
    }
    Ok(targets)
}

fn check_limits(draw: &Draw) -> Result<(), Error> {
    if draw.vertices.len() as u64 * draw.instances.len() as u64 > Draw::MAX_VERTICES {
        Err(Error::Unsupported("draws of more than 1,024 vertices"))
    } else if !draw.size.iter().all(|side| (1..=Draw::MAX_SIDE).contains(side)) {
        Err(Error::Unsupported("targets that are empty, or have more than 64 pixels along a side"))
    } else if !matches!(draw.samples, 1 | 4) {
        Err(Error::Malformed("a draw has 1 sample or 4".into()))
    } else {
        Ok(())
    }
}
