//! A case's inputs and options, as the interpreter takes them.

use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga_case::{Case, Dispatch, Resource, WriterOptions};
use naga_interp as interp;
use naga_parity_emitters::BackEnd;
use naga_parity_protocol::Outputs;

pub fn dispatch<'a>(dispatch: &'a Dispatch, case: &Case) -> interp::Dispatch<'a> {
    interp::Dispatch::from_case(dispatch, &case.overrides)
}

/// The bytes of each buffer and texture.
pub fn bytes(dispatch: &Dispatch) -> Outputs {
    let bytes = dispatch.resources.iter().filter_map(|(at, resource)| match resource {
        Resource::Buffer(bytes) => Some((*at, bytes.clone())),
        Resource::Texture(texture) => Some((*at, texture.texels.clone())),
        Resource::Sampler(_) => None,
    });
    bytes.collect()
}

/// What `back_end` promises under `writer`.
pub fn options(writer: &WriterOptions, back_end: Option<BackEnd>) -> interp::Options {
    let mut options = interp::Options::from(writer);
    if back_end == Some(BackEnd::Hlsl) {
        // HLSL can only restrict, and leaves storage buffers and textures to Direct3D.
        let unchecked = BoundsCheckPolicy::Unchecked;
        let restrict_if = |on| if on { BoundsCheckPolicy::Restrict } else { unchecked };
        let restricts = writer.bounds_checks.index != unchecked;
        options.bounds_checks =
            BoundsCheckPolicies { index: restrict_if(restricts), ..BoundsCheckPolicies::default() };
        options.uniform_checks =
            Some(restrict_if(restricts && writer.hlsl.restrict_buffer_indexing));
        options.int_div_checks = true;
    }
    options
}
