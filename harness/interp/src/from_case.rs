//! The input of a run, from a case that `naga-smith` has generated.

use std::collections::BTreeMap;

use naga_case as case;

use crate::{Address, Compare, Dispatch, Options, Resource, Sampler, Texture};

impl<'a> Dispatch<'a> {
    /// The `dispatch` and the `overrides` of a `naga_smith::Case`.
    pub fn from_case(dispatch: &'a case::Dispatch, overrides: &BTreeMap<String, f64>) -> Self {
        Self {
            entry_point: &dispatch.entry_point,
            workgroups: dispatch.workgroups,
            resources: dispatch.resources.iter().map(|(at, it)| (*at, it.into())).collect(),
            immediates: &dispatch.immediates,
            overrides: overrides.clone(),
        }
    }
}

impl<'a> From<&'a case::Resource> for Resource<'a> {
    fn from(resource: &'a case::Resource) -> Self {
        match resource {
            case::Resource::Buffer(bytes) => Self::Buffer(bytes),
            case::Resource::Texture(texture) => Self::Texture(Texture {
                format: texture.format,
                size: texture.size,
                levels: texture.levels,
                samples: texture.samples,
                texels: &texture.texels,
            }),
            case::Resource::Sampler(sampler) => Self::Sampler(Sampler {
                linear: sampler.linear,
                address: match sampler.address {
                    case::Address::ClampToEdge => Address::ClampToEdge,
                    case::Address::Repeat => Address::Repeat,
                    case::Address::MirrorRepeat => Address::MirrorRepeat,
                },
                compare: sampler.compare.map(|compare| match compare {
                    case::Compare::Less => Compare::Less,
                    case::Compare::GreaterEqual => Compare::GreaterEqual,
                }),
            }),
        }
    }
}

/// What the SPIR-V and MSL back ends promise under the `options` of a case. HLSL checks less.
impl From<&case::WriterOptions> for Options {
    fn from(writer: &case::WriterOptions) -> Self {
        Self {
            bounds_checks: writer.bounds_checks,
            int_div_checks: writer.int_div_checks,
            zero_initialize_workgroup_memory: writer.zero_initialize_workgroup_memory,
            ..Self::default()
        }
    }
}
