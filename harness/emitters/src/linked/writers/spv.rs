//! Drives the SPIR-V back end.

use self::naga::back::spv::{
    BindingInfo, BindingMap, Capability, DebugInfo, Options, PipelineOptions, SourceLanguage,
    Writer, WriterFlags, ZeroInitializeWorkgroupMemoryMode,
};
use naga_parity_protocol::Code;
use naga_parity_protocol::layout::{Binding, Layout};

use super::naga;
use super::task::Task;
use crate::{Reflection, Written};

/// Stored cases have no spans, so any text serves as their source.
const DEBUG_INFO: DebugInfo<'static> = DebugInfo {
    source_code: "// The source of a case is its IR.\n",
    file_name: "case.wgsl",
    language: SourceLanguage::WGSL,
};

pub fn write(task: &Task<'_>) -> Result<Written, String> {
    let options = options(task);
    let pipeline = task
        .only
        .clone()
        .map(|(shader_stage, entry_point)| PipelineOptions { shader_stage, entry_point });
    let mut writer = Writer::new(&options).map_err(|error| error.to_string())?;
    if let Some((module, info)) = task.warm_up {
        // A writer must also be fit for use after an error.
        let _ = writer.write(module, info, None, &options.debug_info, &mut Vec::new());
    }
    let mut words = Vec::new();
    writer
        .write(task.module, task.info, pipeline.as_ref(), &options.debug_info, &mut words)
        .map_err(|error| error.to_string())?;

    let mut capabilities: Vec<_> =
        writer.get_capabilities_used().iter().map(|used| format!("{used:?}")).collect();
    capabilities.sort();
    let entry_points =
        task.module.entry_points.iter().map(|entry| Ok(entry.name.clone())).collect();
    Ok(Written { code: Code::Spirv(words), reflection: Reflection { entry_points, capabilities } })
}

pub fn options(task: &Task<'_>) -> Options<'static> {
    let (all, spv) = (task.options, &task.options.spv);
    let capabilities = spv.capabilities.as_ref();
    Options {
        lang_version: spv.version,
        flags: WriterFlags::from_bits_truncate(spv.flags),
        fake_missing_bindings: task.layout.is_none(),
        binding_map: task.layout.map(binding_map).unwrap_or_default(),
        capabilities: capabilities
            .map(|numbers| numbers.iter().copied().filter_map(Capability::from_u32).collect()),
        bounds_check_policies: task.bounds_checks(),
        zero_initialize_workgroup_memory: match (
            all.zero_initialize_workgroup_memory,
            spv.native_zero_initialization,
        ) {
            (false, _) => ZeroInitializeWorkgroupMemoryMode::None,
            (true, true) => ZeroInitializeWorkgroupMemoryMode::Native,
            (true, false) => ZeroInitializeWorkgroupMemoryMode::Polyfill,
        },
        force_loop_bounding: all.force_loop_bounding,
        ray_query_initialization_tracking: all.ray_query_initialization_tracking,
        trace_ray_argument_validation: spv.trace_ray_argument_validation,
        use_storage_input_output_16: spv.use_storage_input_output_16,
        debug_info: spv.debug_info.then_some(DEBUG_INFO),
        task_dispatch_limits: task.task_dispatch_limits(),
        mesh_shader_primitive_indices_clamp: all.mesh_shader_primitive_indices_clamp,
        emit_int_div_checks: all.int_div_checks,
    }
}

fn binding_map(layout: &Layout) -> BindingMap {
    let info = |binding: &Binding| BindingInfo {
        descriptor_set: binding.at.group,
        binding: binding.vulkan,
        binding_array_size: binding.count,
        external_texture: binding.parameters.is_some(),
    };
    layout.bindings.iter().map(|binding| (binding.at, info(binding))).collect()
}
