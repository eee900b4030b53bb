//! What surrounds the module: the warm-up, the size of the dispatch or the draw, and the writers' options.

use naga_case::{Case, GlslOptions, WriterOptions};

use super::edits::Edits;
use crate::base::Base;

pub(super) fn simplify(_: &Base) -> Edits<'_> {
    let edits: [fn(&mut Case); 14] = [
        |case| case.glsl.version = GlslOptions::default().version,
        |case| case.glsl.flags = GlslOptions::default().flags,
        |case| case.warm_up = None,
        |case| case.dispatch = None,
        |case| case.dispatch.iter_mut().for_each(|dispatch| dispatch.workgroups = [1; 3]),
        |case| case.draw.iter_mut().for_each(|draw| draw.samples = 1),
        |case| case.draw.iter_mut().for_each(|draw| draw.size = draw.size.map(|n| n.div_ceil(2))),
        |case| case.draw.iter_mut().for_each(|draw| draw.instances.end = draw.instances.start + 1),
        |case| {
            case.draw
                .iter_mut()
                .for_each(|draw| draw.vertices.end = draw.vertices.end.min(draw.vertices.start + 3))
        },
        |case| {
            case.draw.iter_mut().for_each(|draw| draw.instances = 0..draw.instances.len() as u32)
        },
        |case| resize_workgroups(case, |size| size.map(|n| n.min(1))),
        |case| {
            resize_workgroups(case, |[x, y, z]| {
                [x.saturating_mul(y).saturating_mul(z).min(2), y.min(1), z.min(1)]
            })
        },
        |case| resize_workgroups(case, |size| size.map(|n| n.div_ceil(2))),
        |case| case.module.entry_points.iter_mut().for_each(|entry| entry.early_depth_test = None),
    ];
    Edits::each(edits, |draft, edit| {
        edit(&mut draft.case);
        Some(())
    })
}

fn resize_workgroups(case: &mut Case, resize: fn([u32; 3]) -> [u32; 3]) {
    for entry_point in &mut case.module.entry_points {
        entry_point.workgroup_size = resize(entry_point.workgroup_size);
        entry_point.workgroup_size_overrides = None;
    }
}

type Reset = fn(&mut WriterOptions);

macro_rules! resets {
    ($($($field:ident).+),+ $(,)?) => {
        &[$(|options| options.$($field).+ = WriterOptions::default().$($field).+),+]
    };
}

const RESETS: &[Reset] = resets![
    bounds_checks.index,
    bounds_checks.buffer,
    bounds_checks.image_load,
    bounds_checks.binding_array,
    force_loop_bounding,
    int_div_checks,
    zero_initialize_workgroup_memory,
    ray_query_initialization_tracking,
    task_dispatch_limits,
    mesh_shader_primitive_indices_clamp,
    fake_missing_bindings,
    spv.version,
    spv.flags,
    spv.capabilities,
    spv.native_zero_initialization,
    spv.trace_ray_argument_validation,
    spv.use_storage_input_output_16,
    spv.debug_info,
    hlsl.shader_model,
    hlsl.special_constants,
    hlsl.dynamic_storage_offsets,
    hlsl.restrict_buffer_indexing,
    hlsl.multisampled,
    hlsl.link_fragment_stage,
    msl.version,
    msl.spirv_cross_compatibility,
    msl.inline_samplers,
    msl.allow_and_force_point_size,
    msl.vertex_pulling,
];

fn effective_resets(options: &WriterOptions) -> impl Iterator<Item = &'static Reset> {
    let is_default = *options == WriterOptions::default();
    RESETS.iter().filter(move |reset| {
        !is_default && {
            let mut changed = options.clone();
            reset(&mut changed);
            changed != *options
        }
    })
}

pub(crate) fn changed_options(options: &WriterOptions) -> u64 {
    effective_resets(options).count() as u64
}

pub(super) fn reset_options(base: &Base) -> Edits<'_> {
    Edits::together(effective_resets(&base.case.options), |draft, resets| {
        resets.iter().for_each(|reset| reset(&mut draft.case.options));
        Some(())
    })
}
