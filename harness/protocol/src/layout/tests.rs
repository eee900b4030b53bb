//! The numbers here were worked out from `device.rs` in each back end of wgpu-hal 31.

use naga_case::HlslOptions;

use super::*;

const MIXED: &str = "
    @group(2) @binding(9) var<storage, read_write> late: array<u32>;
    @group(0) @binding(7) var<storage> input: array<u32>;
    @group(0) @binding(1) var<uniform> settings: vec4u;
    @group(0) @binding(8) var plain: sampler;
    @group(0) @binding(10) var shadow: sampler_comparison;
    @group(0) @binding(20) var color: texture_2d<f32>;
    @group(2) @binding(0) var readable: texture_storage_2d<r32uint, read>;
    @group(2) @binding(3) var depth: texture_depth_2d;
    @group(2) @binding(4) var<uniform> more: vec4u;";

fn layout_with(source: &str, hlsl: &HlslOptions) -> Layout {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let used = |handle: naga::Handle<naga::GlobalVariable>| {
        module.global_variables[handle].name.as_deref() != Some("unused")
    };
    Layout::new(&module, used, hlsl)
}

fn layout(source: &str) -> Layout {
    layout_with(source, &HlslOptions::default())
}

fn each<T>(layout: &Layout, field: impl Fn(&Binding) -> T) -> Vec<T> {
    layout.bindings.iter().map(field).collect()
}

fn register(space: u8, index: u32) -> Register {
    Register { space, index }
}

#[test]
fn vulkan_renumbers_each_group_from_zero() {
    let layout = layout(MIXED);
    assert_eq!(each(&layout, |b| b.at.binding), [1, 7, 8, 10, 20, 0, 3, 4, 9]);
    assert_eq!(each(&layout, |b| b.vulkan), [0, 1, 2, 3, 4, 0, 1, 2, 3]);
}

#[test]
fn dx12_counts_each_class_across_groups() {
    let layout = layout(MIXED);
    assert_eq!(each(&layout, |b| b.dx12.index), [0, 0, 0, 1, 1, 0, 3, 1, 1]);
    assert_eq!(each(&layout, |b| b.dx12.space), [0, 0, 255, 255, 0, 0, 0, 0, 0]);
    assert_eq!(layout.dx12.sampler_indices, [(0, register(0, 2))]);
    assert_eq!(layout.dx12.special_constants, Some(register(0, 2)));
}

#[test]
fn immediates_come_first_and_move_constant_buffers_to_space_one() {
    let layout = layout(&format!("{MIXED} var<immediate> data: vec3u;"));
    assert_eq!(layout.immediate_size, 12);
    assert_eq!(layout.dx12.immediates, Some(register(0, 0)));
    assert_eq!(layout.bindings[0].dx12, register(1, 1));
    assert_eq!(layout.bindings[1].dx12, register(0, 0));
    assert_eq!(layout.dx12.special_constants, Some(register(1, 3)));
    assert_eq!(layout.metal.immediates, Some(0));
    assert_eq!(each(&layout, |b| b.metal), [1, 2, 0, 1, 0, 1, 2, 3, 4]);
}

#[test]
fn dynamic_offsets_take_a_constant_buffer_after_their_group() {
    let hlsl = HlslOptions { dynamic_storage_offsets: true, ..HlslOptions::default() };
    let layout = layout_with(MIXED, &hlsl);
    assert_eq!(layout.dx12.storage_offsets, [(0, register(0, 1), 1), (2, register(0, 3), 1)]);
    assert_eq!(layout.bindings[7].dx12, register(0, 2));
    assert_eq!(layout.bindings[8].dx12_offset_index, Some(0));
    assert_eq!(layout.dx12.special_constants, Some(register(0, 4)));
}

#[test]
fn metal_sizes_list_unused_globals_too_in_handle_order() {
    let layout = layout(&format!("@group(1) @binding(5) var<storage> unused: array<f32>; {MIXED}"));
    assert_eq!(each(&layout, |b| b.metal), [0, 1, 0, 1, 0, 1, 2, 2, 3]);
    assert_eq!(layout.metal.sizes_buffer, 4);
    let sized: Vec<_> = layout.metal.sized.iter().map(|at| (at.group, at.binding)).collect();
    assert_eq!(sized, [(1, 5), (2, 9), (0, 7)]);
}

#[test]
fn external_textures_and_binding_arrays_take_several_places() {
    let layout = layout(
        "enable wgpu_binding_array;
        @group(0) @binding(0) var video: texture_external;
        @group(0) @binding(1) var many: binding_array<texture_2d<f32>, 5>;
        @group(0) @binding(2) var last: texture_2d<f32>;
        @group(0) @binding(3) var<uniform> settings: vec4u;",
    );
    assert_eq!(each(&layout, |b| b.vulkan), [0, 4, 5, 6]);
    assert_eq!(each(&layout, |b| b.dx12.index), [0, 3, 8, 1]);
    assert_eq!(each(&layout, |b| b.metal), [0, 1, 3, 2]);
    assert_eq!(layout.bindings[0].parameters, Some((register(0, 0), 0)));
}

#[test]
fn the_first_global_at_a_binding_counts() {
    let layout = layout(
        "@group(0) @binding(0) var<uniform> first: vec4u;
        @group(0) @binding(0) var second: sampler;",
    );
    assert_eq!(each(&layout, |b| b.kind), [Kind::Uniform]);
}
