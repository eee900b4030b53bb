//! Drives the HLSL back end.

use self::naga::back::hlsl::{
    BindTarget, ExternalTextureBindTarget, FragmentEntryPoint, OffsetsBindTarget, Options,
    PipelineOptions, SamplerHeapBindTargets, SamplerIndexBufferKey, ShaderModel, Writer,
};
use self::naga::proc::BoundsCheckPolicy;
use naga_parity_protocol::Code;
use naga_parity_protocol::layout::{Kind, Layout, Register};

use super::naga;
use super::task::{Task, entry_point_names, last};
use crate::{Reflection, Written};

/// Where wgpu-hal's heap of comparison samplers starts; the other starts at `s0`.
const COMPARISON_SAMPLER_HEAP: Register = Register { space: 0, index: 2048 };

pub fn write(task: &Task<'_>) -> Result<Written, String> {
    let options = options(task)?;
    let pipeline = pipeline_options(task);
    let fragment = task.linked.and_then(|(module, index)| {
        FragmentEntryPoint::new(module, &module.entry_points.get(index)?.name)
    });

    let (source, reflection) = task.text_after_warm_up(|text, modules| {
        let mut writer = Writer::new(text, &options, &pipeline);
        let results: Vec<_> = modules
            .iter()
            .map(|(module, info)| writer.write(module, info, fragment.as_ref()))
            .collect();
        last(results)
    })?;
    Ok(Written {
        code: Code::Hlsl { source, shader_model: task.options.hlsl.shader_model },
        reflection: Reflection {
            entry_points: entry_point_names(reflection.entry_point_names),
            capabilities: Vec::new(),
        },
    })
}

pub fn pipeline_options(task: &Task<'_>) -> PipelineOptions {
    PipelineOptions { entry_point: task.only.clone(), multisampled: task.options.hlsl.multisampled }
}

pub fn options(task: &Task<'_>) -> Result<Options, String> {
    let all = task.options;
    let mut options = Options {
        shader_model: shader_model(all.hlsl.shader_model)?,
        fake_missing_bindings: task.layout.is_none(),
        zero_initialize_workgroup_memory: all.zero_initialize_workgroup_memory,
        restrict_indexing: task.bounds_checks().index != BoundsCheckPolicy::Unchecked,
        force_loop_bounding: all.force_loop_bounding,
        task_dispatch_limits: task.task_dispatch_limits(),
        mesh_shader_primitive_indices_clamp: all.mesh_shader_primitive_indices_clamp,
        ray_query_initialization_tracking: all.ray_query_initialization_tracking,
        ..Options::default()
    };
    match task.layout {
        Some(layout) => bind(&mut options, layout, all.hlsl.restrict_buffer_indexing),
        // The back end invents no register for immediates, and panics without one.
        None => options.immediates_target = Some(target(Register { space: 100, index: 0 })),
    }
    Ok(options)
}

fn shader_model(version: (u8, u8)) -> Result<ShaderModel, String> {
    use ShaderModel::*;
    let models = [V5_0, V5_1, V6_0, V6_1, V6_2, V6_3, V6_4, V6_5, V6_6, V6_7, V6_8, V6_9];
    let wanted = format!("{}_{}", version.0, version.1);
    let model = models.into_iter().find(|model| model.to_str() == wanted);
    model.ok_or_else(|| format!("there is no shader model {}.{}", version.0, version.1))
}

fn target(register: Register) -> BindTarget {
    BindTarget { space: register.space, register: register.index, ..BindTarget::default() }
}

fn bind(options: &mut Options, layout: &Layout, restrict_buffers: bool) {
    for binding in &layout.bindings {
        let first = target(binding.dx12);
        if let Some((parameters, _)) = binding.parameters {
            let planes =
                [0, 1, 2].map(|plane| BindTarget { register: first.register + plane, ..first });
            let external = ExternalTextureBindTarget { planes, params: target(parameters) };
            options.external_texture_binding_map.insert(binding.at, external);
            continue;
        }
        let buffer = matches!(binding.kind, Kind::Uniform | Kind::Storage { .. });
        let bound = BindTarget {
            binding_array_size: binding.count,
            dynamic_storage_buffer_offsets_index: binding.dx12_offset_index,
            restrict_indexing: buffer && restrict_buffers,
            ..first
        };
        options.binding_map.insert(binding.at, bound);
    }

    let extras = &layout.dx12;
    options.immediates_target = extras.immediates.map(target);
    options.special_constants_binding = extras.special_constants.map(target);
    options.sampler_heap_target = SamplerHeapBindTargets {
        standard_samplers: target(Register::default()),
        comparison_samplers: target(COMPARISON_SAMPLER_HEAP),
    };
    for &(group, register) in &extras.sampler_indices {
        options
            .sampler_buffer_binding_map
            .insert(SamplerIndexBufferKey { group }, target(register));
    }
    for &(group, Register { space, index }, size) in &extras.storage_offsets {
        let offsets = OffsetsBindTarget { space, register: index, size };
        options.dynamic_storage_buffer_offsets_targets.insert(group, offsets);
    }
}
