//! The written list of what makes a dispatch too large for a device, whatever its API.

use naga::ImageClass;
use naga_case::{Dispatch, Resource};
use naga_parity_protocol::layout::{Binding, Kind};
use naga_parity_protocol::{EntryPoint, Failure, Layout};

use super::open::Device;
use crate::backend::skip;

/// The most bytes in all the buffers and textures of one dispatch.
const MEMORY: u64 = 64 << 20;

pub fn check(
    device: &Device,
    entry: &EntryPoint,
    layout: &Layout,
    dispatch: &Dispatch,
) -> Result<(), Failure> {
    if dispatch.resources.values().map(memory).fold(0, u64::saturating_add) > MEMORY {
        return skip(format!("a dispatch holds more than {} MiB", MEMORY >> 20));
    }
    let limits = &device.limits;
    let count = |counts: fn(&Binding) -> bool| {
        layout.bindings.iter().filter(|binding| counts(binding)).count() as u32
    };
    let (storage, uniform) = (
        count(|b| matches!(b.kind, Kind::Storage { .. })),
        count(|b| matches!(b.kind, Kind::Uniform)),
    );
    let images =
        count(|b| matches!(b.kind, Kind::Texture { class: ImageClass::Storage { .. }, .. }));
    let sampled = count(|b| matches!(b.kind, Kind::Texture { .. })) - images;
    let samplers = count(|b| matches!(b.kind, Kind::Sampler { .. }));
    let is_dx12 = device.backend == wgpu::Backend::Dx12;
    let offsets = if is_dx12 { count(|b| b.dx12_offset_index.is_some()) } else { 0 };
    let groups = layout.bindings.last().map_or(0, |last| last.at.group.saturating_add(1));
    let [x, y, z] = entry.workgroup_size;
    let invocations = x.saturating_mul(y).saturating_mul(z);
    let workgroups = dispatch.workgroups.into_iter().fold(0, u32::max);
    let demands = [
        ("bind groups", groups, limits.max_bind_groups),
        ("storage buffers", storage, limits.max_storage_buffers_per_shader_stage),
        ("uniform buffers", uniform, limits.max_uniform_buffers_per_shader_stage),
        (
            "buffers",
            storage + uniform,
            limits.max_buffers_and_acceleration_structures_per_shader_stage,
        ),
        ("storage textures", images, limits.max_storage_textures_per_shader_stage),
        ("sampled textures", sampled, limits.max_sampled_textures_per_shader_stage),
        ("samplers", samplers, limits.max_samplers_per_shader_stage),
        ("dynamic offsets", offsets, limits.max_dynamic_storage_buffers_per_pipeline_layout),
        ("immediate data", layout.immediate_size, limits.max_immediate_size),
        ("workgroup size", x, limits.max_compute_workgroup_size_x),
        ("workgroup size", y, limits.max_compute_workgroup_size_y),
        ("workgroup size", z, limits.max_compute_workgroup_size_z),
        ("workgroup size", invocations, limits.max_compute_invocations_per_workgroup),
        ("workgroups", workgroups, limits.max_compute_workgroups_per_dimension),
    ];
    demands.into_iter().try_for_each(|(what, needed, most)| within(what, needed, most))
}

pub fn within<T: PartialOrd>(what: &str, needed: T, most: T) -> Result<(), Failure> {
    if needed > most { skip(format!("past the device's limit on {what}")) } else { Ok(()) }
}

fn memory(resource: &Resource) -> u64 {
    match resource {
        Resource::Buffer(bytes) => bytes.len() as u64,
        // It holds one texel, which fills every sample.
        Resource::Texture(texture) if texture.samples > 1 => {
            let factors = texture.size.into_iter().chain([texture.samples]).map(u64::from);
            factors.fold(texture.texels.len() as u64, u64::saturating_mul)
        }
        Resource::Texture(texture) => texture.texels.len() as u64,
        Resource::Sampler(_) => 0,
    }
}
