//! Drives the MSL back end.

use self::naga::back::msl::sampler::{
    Address, BorderColor, CompareFunc, Coord, Filter, InlineSampler,
};
use self::naga::back::msl::{
    AttributeMapping, BindExternalTextureTarget, BindSamplerTarget, BindTarget,
    EntryPointResources, Options, PipelineOptions, Slot, VertexBufferMapping, VertexBufferStepMode,
    Writer,
};

use naga_case::{VertexBuffer, VertexStep};
use naga_parity_protocol::Code;
use naga_parity_protocol::layout::{Binding, Kind, Layout};
use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::naga;
use super::task::{Task, entry_point_names, last};
use crate::{Reflection, Written};

/// wgpu-hal hands out the slots of vertex buffers downwards from here.
const LAST_BUFFER_SLOT: u32 = 30;

pub fn write(task: &Task<'_>) -> Result<Written, String> {
    let (options, pipeline) = (options(task), pipeline_options(task)?);
    let (source, translation) = task.text_after_warm_up(|text, modules| {
        let mut writer = Writer::new(text);
        let results: Vec<_> = modules
            .iter()
            .map(|(module, info)| writer.write(module, info, &options, &pipeline))
            .collect();
        last(results)
    })?;
    Ok(Written {
        code: Code::Msl { source, version: task.options.msl.version },
        reflection: Reflection {
            entry_points: entry_point_names(translation.entry_point_names),
            capabilities: Vec::new(),
        },
    })
}

pub fn options(task: &Task<'_>) -> Options {
    let (all, msl) = (task.options, &task.options.msl);
    let resources = task.layout.map(|layout| resources(layout, msl.inline_samplers.is_some()));
    let entry_points = task.module.entry_points.iter();
    Options {
        lang_version: msl.version,
        per_entry_point_map: entry_points
            .filter_map(|entry| Some((entry.name.clone(), resources.clone()?)))
            .collect(),
        inline_samplers: msl.inline_samplers.map(inline_sampler).into_iter().collect(),
        spirv_cross_compatibility: msl.spirv_cross_compatibility,
        fake_missing_bindings: task.layout.is_none(),
        bounds_check_policies: task.bounds_checks(),
        zero_initialize_workgroup_memory: all.zero_initialize_workgroup_memory,
        force_loop_bounding: all.force_loop_bounding,
        task_dispatch_limits: task.task_dispatch_limits(),
        mesh_shader_primitive_indices_clamp: all.mesh_shader_primitive_indices_clamp,
        emit_int_div_checks: all.int_div_checks,
        ray_query_initialization_tracking: all.ray_query_initialization_tracking,
    }
}

pub fn pipeline_options(task: &Task<'_>) -> Result<PipelineOptions, String> {
    let msl = &task.options.msl;
    let buffers = msl.vertex_pulling.iter().flatten().zip((0..=LAST_BUFFER_SLOT).rev());
    let bindings = task.layout.iter().flat_map(|layout| &layout.bindings);
    Ok(PipelineOptions {
        entry_point: task.only.clone(),
        allow_and_force_point_size: msl.allow_and_force_point_size,
        vertex_pulling_transform: msl.vertex_pulling.is_some(),
        vertex_buffer_mappings: buffers.map(vertex_buffer).collect::<Result<_, _>>()?,
        binding_array_length_map: bindings
            .filter_map(|binding| Some((binding.at, binding.count?)))
            .collect(),
    })
}

fn vertex_buffer((buffer, id): (&VertexBuffer, u32)) -> Result<VertexBufferMapping, String> {
    let attributes = buffer.attributes.iter().map(|attribute| {
        let format = Deserialize::deserialize(attribute.format.as_str().into_deserializer())
            .map_err(|_: serde::de::value::Error| {
                format!("there is no vertex format `{}`", attribute.format)
            })?;
        Ok(AttributeMapping {
            shader_location: attribute.location,
            offset: attribute.offset,
            format,
        })
    });
    Ok(VertexBufferMapping {
        id,
        stride: buffer.stride,
        step_mode: match buffer.step {
            VertexStep::Constant => VertexBufferStepMode::Constant,
            VertexStep::ByVertex => VertexBufferStepMode::ByVertex,
            VertexStep::ByInstance => VertexBufferStepMode::ByInstance,
        },
        attributes: attributes.collect::<Result<_, String>>()?,
    })
}

fn resources(layout: &Layout, inline_samplers: bool) -> EntryPointResources {
    let targets =
        layout.bindings.iter().map(|binding| (binding.at, target(binding, inline_samplers)));
    EntryPointResources {
        resources: targets.collect(),
        immediates_buffer: layout.metal.immediates.map(slot),
        sizes_buffer: Some(slot(layout.metal.sizes_buffer)),
    }
}

/// Metal has far fewer slots than the type can count, and its compiler says so.
fn slot(index: u32) -> Slot {
    Slot::try_from(index).unwrap_or(Slot::MAX)
}

fn target(binding: &Binding, inline_samplers: bool) -> BindTarget {
    let first = slot(binding.metal);
    let mut target = BindTarget::default();
    match (binding.kind, binding.parameters) {
        (_, Some((_, parameters))) => {
            let planes = [0, 1, 2].map(|plane| slot(binding.metal + plane));
            target.external_texture =
                Some(BindExternalTextureTarget { planes, params: slot(parameters) });
        }
        _ if binding.count.is_some() => target.buffer = Some(first),
        (Kind::Uniform | Kind::Storage { .. } | Kind::AccelerationStructure, _) => {
            target.buffer = Some(first)
        }
        (Kind::Texture { .. }, _) => target.texture = Some(first),
        (Kind::Sampler { .. }, _) if inline_samplers => {
            target.sampler = Some(BindSamplerTarget::Inline(0))
        }
        (Kind::Sampler { .. }, _) => target.sampler = Some(BindSamplerTarget::Resource(first)),
    }
    target.mutable = match binding.kind {
        Kind::Storage { writable } => writable,
        Kind::Texture { class: ::naga::ImageClass::Storage { access, .. }, .. } => {
            access != ::naga::StorageAccess::LOAD
        }
        _ => false,
    };
    target
}

/// Reads `seed` as digits, each of which picks one part of the sampler's state.
fn inline_sampler(mut seed: u32) -> InlineSampler {
    fn pick<T: Clone>(seed: &mut u32, choices: &[T]) -> T {
        let count = choices.len() as u32;
        let digit = *seed % count;
        *seed /= count;
        choices[digit as usize].clone()
    }
    use Address::*;
    use CompareFunc::*;
    let seed = &mut seed;
    let filters = [Filter::Nearest, Filter::Linear];
    let borders =
        [BorderColor::TransparentBlack, BorderColor::OpaqueBlack, BorderColor::OpaqueWhite];
    InlineSampler {
        address: [(); 3].map(|()| {
            pick(seed, &[ClampToEdge, Repeat, MirroredRepeat, ClampToZero, ClampToBorder])
        }),
        border_color: pick(seed, &borders),
        mag_filter: pick(seed, &filters),
        min_filter: pick(seed, &filters),
        mip_filter: pick(seed, &[None, Some(Filter::Nearest), Some(Filter::Linear)]),
        lod_clamp: pick(seed, &[None, Some(0.5..10.0)]),
        max_anisotropy: pick(seed, &[None, std::num::NonZeroU32::new(8)]),
        compare_func: pick(
            seed,
            &[Never, Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, Always],
        ),
        coord: pick(seed, &[Coord::Normalized, Coord::Pixel]),
    }
}
