//! Drives the GLSL back end of whichever crate the parent module calls `naga`.

use self::naga::back::glsl::{Options, PipelineOptions, ReflectionInfo, Writer, WriterFlags};
use self::naga::proc::BoundsCheckPolicies;
use self::naga::{EntryPoint, GlobalVariable, Handle, Module};
use naga_parity_protocol::{Code, GlReflection};

use super::naga;
use super::writers::task::Task;
use crate::{Reflection, Written};

/// A shader has one entry point, so a whole module gives one shader after another. A writer serves
/// one module, so there is no warm-up.
pub fn write(task: &Task<'_>) -> Result<Written, String> {
    let (options, policies) = (options(task), policies(task));
    let (mut source, mut reflection) = (String::new(), GlReflection::default());
    for entry in &task.module.entry_points {
        let pipeline = pipeline_options(entry);
        let info = Writer::new(&mut source, task.module, task.info, &options, &pipeline, policies)
            .and_then(|mut writer| writer.write())
            .map_err(|error| error.to_string())?;
        add(&mut reflection, info, task.module);
    }
    let entry_points = vec![Ok("main".into()); task.module.entry_points.len()];
    Ok(Written {
        code: Code::Glsl { source, reflection },
        reflection: Reflection { entry_points, capabilities: Vec::new() },
    })
}

pub fn options(task: &Task<'_>) -> Options {
    let slots = task.layout.into_iter().flat_map(|layout| layout.gl_slots());
    Options {
        version: task.unit.glsl.version,
        writer_flags: WriterFlags::from_bits_truncate(task.unit.glsl.flags),
        binding_map: slots.filter_map(|(it, slot)| Some((it.at, slot.try_into().ok()?))).collect(),
        zero_initialize_workgroup_memory: task.options.zero_initialize_workgroup_memory,
    }
}

pub fn policies(task: &Task<'_>) -> BoundsCheckPolicies {
    let mut policies = task.bounds_checks();
    if !task.unit.glsl.checks_image_loads {
        policies.image_load = naga::proc::BoundsCheckPolicy::Unchecked;
    }
    policies
}

fn pipeline_options(entry: &EntryPoint) -> PipelineOptions {
    PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None }
}

fn add(all: &mut GlReflection, info: ReflectionInfo, module: &Module) {
    let bound = |name: &String, global: Handle<GlobalVariable>| {
        Some((name.clone(), module.global_variables[global].binding?))
    };
    all.resources.extend(info.uniforms.iter().filter_map(|(&global, name)| bound(name, global)));
    for (name, mapping) in &info.texture_mapping {
        all.resources.extend(bound(name, mapping.texture));
        all.samplers.extend(mapping.sampler.and_then(|sampler| bound(name, sampler)));
    }
    all.immediates.extend(info.immediates_items.into_iter().map(|it| (it.access_path, it.offset)));
    all.clip_distances += info.clip_distance_count;
}
