//! A case's inputs and options, as the interpreter takes them.

use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga_case::{Address, Case, Compare, Dispatch, Resource, WriterOptions};
use naga_interp as interp;
use naga_parity_emitters::BackEnd;
use naga_parity_protocol::Outputs;

pub fn dispatch<'a>(dispatch: &'a Dispatch, case: &Case) -> interp::Dispatch<'a> {
    interp::Dispatch {
        entry_point: &dispatch.entry_point,
        workgroups: dispatch.workgroups,
        resources: dispatch.resources.iter().map(|(at, it)| (*at, resource(it))).collect(),
        immediates: &dispatch.immediates,
        overrides: case.overrides.clone(),
    }
}

fn resource(resource: &Resource) -> interp::Resource<'_> {
    match resource {
        Resource::Buffer(bytes) => interp::Resource::Buffer(bytes),
        Resource::Texture(texture) => interp::Resource::Texture(interp::Texture {
            format: texture.format,
            size: texture.size,
            levels: texture.levels,
            samples: texture.samples,
            texels: &texture.texels,
        }),
        Resource::Sampler(sampler) => interp::Resource::Sampler(interp::Sampler {
            linear: sampler.linear,
            address: match sampler.address {
                Address::ClampToEdge => interp::Address::ClampToEdge,
                Address::Repeat => interp::Address::Repeat,
                Address::MirrorRepeat => interp::Address::MirrorRepeat,
            },
            compare: sampler.compare.map(|compare| match compare {
                Compare::Less => interp::Compare::Less,
                Compare::GreaterEqual => interp::Compare::GreaterEqual,
            }),
        }),
    }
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
    let mut options = interp::Options::default();
    options.bounds_checks = writer.bounds_checks;
    options.int_div_checks = writer.int_div_checks;
    options.zero_initialize_workgroup_memory = writer.zero_initialize_workgroup_memory;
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
