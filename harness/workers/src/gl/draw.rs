//! The state, the vertex buffers and the targets of a draw.

use glow::HasContext;
use naga::{Scalar, ScalarKind};
use naga_case::vertex_format::{VertexChannel, VertexFormat};
use naga_case::{ColorTarget, Draw, Topology, VertexAttribute, VertexStep};
use naga_parity_protocol::{Failure, Outputs};

use super::context::{Gl, failed};
use super::program::Linked;
use super::resources::buffer;
use super::texture::{Format, Uploaded};
use crate::backend::skip;

/// The least that OpenGL 4.3 has of each.
const TARGETS: u32 = 8;
const ATTRIBUTES: u32 = 16;
/// The uniform by which naga adds the first instance, which `gl_InstanceID` leaves out.
const FIRST_INSTANCE: &str = "naga_vs_first_instance";

/// Draws, and gives the targets. naga has flipped the positions, so the first row is the top one.
pub fn run(
    gl: &Gl,
    program: &Linked<'_>,
    draw: &Draw,
    targets: &[ColorTarget],
) -> Result<Outputs, Failure> {
    bind_vertices(gl, draw)?;
    let (colors, depth) = bind_targets(gl, draw, targets)?;
    let mode = match draw.topology {
        Topology::Triangles => glow::TRIANGLES,
        Topology::Points => glow::POINTS,
    };
    // SAFETY: a context is current, and the buffers hold every vertex that the draw names.
    unsafe {
        gl.viewport(0, 0, draw.size[0] as i32, draw.size[1] as i32);
        gl.front_face(glow::CW);
        (gl.provoking_vertex)(glow::FIRST_VERTEX_CONVENTION);
        gl.enable(glow::PROGRAM_POINT_SIZE);
        gl.enable(glow::DEPTH_TEST);
        gl.depth_func(glow::ALWAYS);
        (0..program.reflections[0].clip_distances)
            .for_each(|it| gl.enable(glow::CLIP_DISTANCE0 + it));
        if let Some(at) = program.uniform(gl, FIRST_INSTANCE) {
            gl.uniform_1_u32(Some(&at), draw.instances.start);
        }
        let (first, vertices) = (draw.vertices.start as i32, draw.vertices.len() as i32);
        let instances = draw.instances.len() as i32;
        gl.draw_arrays_instanced_base_instance(
            mode,
            first,
            vertices,
            instances,
            draw.instances.start,
        );
    }
    let mut outputs = Outputs::new();
    for (target, mut texture) in targets.iter().zip(colors) {
        if draw.samples > 1 {
            let resolved = Uploaded::blank(gl, Format::of(target.format)?, draw.size, 1)?;
            texture.copy_to(gl, &resolved)?;
            texture = resolved;
        }
        outputs.insert(target.at(), texture.download(gl));
    }
    outputs.extend((draw.samples == 1).then(|| (Draw::DEPTH, depth.download(gl))));
    Ok(outputs)
}

/// Gives the cleared colour targets, and the depth target.
fn bind_targets(
    gl: &Gl,
    draw: &Draw,
    targets: &[ColorTarget],
) -> Result<(Vec<Uploaded>, Uploaded), Failure> {
    if targets.iter().any(|it| it.location >= TARGETS) {
        return skip("the draw has more targets than the driver takes");
    }
    let attachment = |location| match targets.iter().any(|it| it.location == location) {
        true => glow::COLOR_ATTACHMENT0 + location,
        false => glow::NONE,
    };
    let (float, integer) = ([Draw::CLEAR_FLOAT as f32; 4], [Draw::CLEAR_INTEGER; 4]);
    let mut colors = Vec::new();
    // SAFETY: a context is current, and each clear value has all its channels.
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(gl.create_framebuffer().map_err(failed)?));
        let depth = Uploaded::blank(gl, Format::DEPTH_32, draw.size, draw.samples)?;
        depth.attach(gl, glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT);
        for target in targets {
            let color = Uploaded::blank(gl, Format::of(target.format)?, draw.size, draw.samples)?;
            color.attach(gl, glow::FRAMEBUFFER, attachment(target.location));
            colors.push(color);
        }
        let used = targets.iter().map(|it| it.location + 1).max().unwrap_or(1);
        gl.draw_buffers(&Vec::from_iter((0..used).map(attachment)));
        gl.clear_buffer_f32_slice(glow::DEPTH, 0, &float[..1]);
        for &ColorTarget { location, format, channels, dual_source } in targets {
            match Scalar::from(format).kind {
                ScalarKind::Uint => gl.clear_buffer_u32_slice(glow::COLOR, location, &integer),
                ScalarKind::Sint => {
                    gl.clear_buffer_i32_slice(glow::COLOR, location, &integer.map(u32::cast_signed))
                }
                _ => gl.clear_buffer_f32_slice(glow::COLOR, location, &float),
            }
            gl.color_mask_draw_buffer(location, true, channels > 1, channels > 2, channels > 3);
            if dual_source {
                gl.enable(glow::BLEND);
                gl.blend_func_separate(glow::ONE, glow::SRC1_COLOR, glow::ONE, glow::SRC1_ALPHA);
            }
        }
        Ok((colors, depth))
    }
}

fn bind_vertices(gl: &Gl, draw: &Draw) -> Result<(), Failure> {
    let attributes = draw.buffers.iter().flat_map(|buffer| &buffer.layout.attributes);
    if attributes
        .map(|it| it.location)
        .chain([draw.buffers.len() as u32])
        .any(|it| it >= ATTRIBUTES)
    {
        return skip("the draw has more attributes than the driver takes");
    }
    // SAFETY: a context is current, and no memory of ours is passed.
    unsafe {
        gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(failed)?));
        for (slot, data) in (0..).zip(&draw.buffers) {
            let (stride, divisor) = match data.layout.step {
                VertexStep::Constant => (0, 0),
                VertexStep::ByVertex => (data.layout.stride, 0),
                VertexStep::ByInstance => (data.layout.stride, 1),
            };
            let buffer = buffer(gl, glow::ARRAY_BUFFER, None, &data.bytes)?;
            gl.bind_vertex_buffer(slot, Some(buffer), 0, stride as i32);
            gl.vertex_binding_divisor(slot, divisor);
            data.layout.attributes.iter().try_for_each(|it| bind_attribute(gl, slot, it))?;
        }
    }
    Ok(())
}

fn bind_attribute(gl: &Gl, slot: u32, attribute: &VertexAttribute) -> Result<(), Failure> {
    use VertexChannel::*;
    let VertexAttribute { location, offset, ref format } = *attribute;
    let Some(VertexFormat { channel, widths, is_bgra }) = VertexFormat::named(format) else {
        return skip("wgpu has no such vertex format");
    };
    let ty = match (channel, widths[0]) {
        (Uint | Unorm, 8) => glow::UNSIGNED_BYTE,
        (Uint | Unorm, 10) => glow::UNSIGNED_INT_2_10_10_10_REV,
        (Uint | Unorm, 16) => glow::UNSIGNED_SHORT,
        (Uint | Unorm, _) => glow::UNSIGNED_INT,
        (Sint | Snorm, 8) => glow::BYTE,
        (Sint | Snorm, 10) => glow::INT_2_10_10_10_REV,
        (Sint | Snorm, 16) => glow::SHORT,
        (Sint | Snorm, _) => glow::INT,
        (Float, 16) => glow::HALF_FLOAT,
        (Float, _) => glow::FLOAT,
    };
    let size = if is_bgra { glow::BGRA as i32 } else { widths.len() as i32 };
    // SAFETY: a context is current, and no memory of ours is passed.
    unsafe {
        match channel {
            Uint | Sint => gl.vertex_attrib_format_i32(location, size, ty, offset),
            Unorm | Snorm | Float => {
                gl.vertex_attrib_format_f32(location, size, ty, channel != Float, offset)
            }
        }
        gl.vertex_attrib_binding(location, slot);
        gl.enable_vertex_attrib_array(location);
    }
    Ok(())
}
