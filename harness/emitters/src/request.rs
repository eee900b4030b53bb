//! What a worker is told about one unit: naga 31's own options, as JSON.
//!
//! Another naga takes the fields that it knows, and passes over the rest.

use std::mem::take;

use naga::back::{hlsl, msl, spv};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Unit;
use crate::linked::NativeOptions;

pub fn unit(unit: &Unit<'_>, options: NativeOptions) -> Value {
    json!({
        "entry_point": unit.scope.entry_point(),
        "sized": unit.layout.as_ref().map(|layout| &layout.metal.sized),
        "spv": spv_options(&options.spv),
        "hlsl": hlsl_options(options.hlsl),
        "hlsl_pipeline": options.hlsl_pipeline,
        "msl": msl_options(options.msl),
        "msl_pipeline": msl_pipeline(options.msl_pipeline),
        "glsl": {
            "version": options.glsl.version,
            "flags": Vec::from_iter(options.glsl.writer_flags.iter_names().map(|(name, _)| name)),
            "bindings": entries(&options.glsl.binding_map, BINDING),
            "zero_initialize_workgroup_memory": options.glsl.zero_initialize_workgroup_memory,
            "bounds_check_policies": options.glsl_policies,
        },
    })
}

/// A naga that lacks the shader model could not read the other options with it among them.
pub fn with_model_apart(mut unit: Value) -> Value {
    let mut hlsl = unit["hlsl"].take();
    hlsl["model"] = hlsl["shader_model"].take();
    unit["hlsl"] = without(hlsl, "shader_model");
    unit
}

/// A map as naga reads it: a list of objects, each with a key and a value under these names.
fn entries<K: Serialize, V: Serialize>(
    map: impl IntoIterator<Item = (K, V)>,
    names: [&str; 2],
) -> Value {
    map.into_iter().map(|(key, value)| json!({ names[0]: key, names[1]: value })).collect()
}

const BINDING: [&str; 2] = ["resource_binding", "bind_target"];

fn spv_options(options: &spv::Options<'_>) -> Value {
    json!({
        "version": options.lang_version,
        "debug_info": options.debug_info.as_ref().map(|info| [info.file_name, info.source_code]),
        "flags": options.flags.iter_names().map(|(name, _)| name).collect::<Vec<_>>(),
        "fake_missing_bindings": options.fake_missing_bindings,
        "bindings": entries(&options.binding_map, BINDING),
        "capabilities": options.capabilities.as_ref().map(|all| all.iter().map(|&one| one as u32).collect::<Vec<_>>()),
        "bounds_check_policies": options.bounds_check_policies,
        "zero_initialization": format!("{:?}", options.zero_initialize_workgroup_memory),
        "force_loop_bounding": options.force_loop_bounding,
        "ray_query_initialization_tracking": options.ray_query_initialization_tracking,
        "trace_ray_argument_validation": options.trace_ray_argument_validation,
        "use_storage_input_output_16": options.use_storage_input_output_16,
        "task_dispatch_limits": options.task_dispatch_limits,
        "mesh_shader_primitive_indices_clamp": options.mesh_shader_primitive_indices_clamp,
        "emit_int_div_checks": options.emit_int_div_checks,
    })
}

fn hlsl_options(mut options: hlsl::Options) -> Value {
    let bindings = entries(take(&mut options.binding_map), BINDING);
    let samplers = take(&mut options.sampler_buffer_binding_map)
        .into_iter()
        .map(|(key, target)| (key.group, target));
    let offsets = take(&mut options.dynamic_storage_buffer_offsets_targets);
    let external = take(&mut options.external_texture_binding_map);
    let mut json = json!(options);
    json["bindings"] = bindings;
    json["sampler_buffer_binding_map"] = entries(samplers, ["group", "bind_target"]);
    json["dynamic_storage_buffer_offsets_targets"] = entries(offsets, ["index", "bind_target"]);
    json["external_texture_binding_map"] = entries(external, BINDING);
    // Its name before naga 28.
    json["push_constants_target"] = json["immediates_target"].clone();
    without(json, "binding_map")
}

/// Every entry point has the same resources, so they are sent once.
fn msl_options(mut options: msl::Options) -> Value {
    let resources = take(&mut options.per_entry_point_map).into_values().next();
    let mut json = json!(options);
    json["resources"] = json!(resources.map(|resources| json!({
        "bindings": entries(resources.resources, BINDING),
        "sizes_buffer": resources.sizes_buffer,
        "immediates_buffer": resources.immediates_buffer,
        "push_constant_buffer": resources.immediates_buffer,
    })));
    json
}

fn msl_pipeline(mut options: msl::PipelineOptions) -> Value {
    let lengths = take(&mut options.binding_array_length_map);
    let mut json = json!(options);
    json["binding_array_length_map"] = entries(lengths, ["resource_binding", "count"]);
    // Before naga 27, a buffer could step only by vertex or by instance.
    for buffer in json["vertex_buffer_mappings"].as_array_mut().into_iter().flatten() {
        buffer["indexed_by_vertex"] = (buffer["step_mode"] == "ByVertex").into();
    }
    json
}

fn without(mut json: Value, key: &str) -> Value {
    json.as_object_mut().and_then(|fields| fields.remove(key));
    json
}

pub fn ron() -> ron::Options {
    ron::Options::default().without_recursion_limit()
}

pub fn to_ron(module: &naga::Module) -> String {
    ron().to_string(module).expect("RON can write naga's IR")
}
