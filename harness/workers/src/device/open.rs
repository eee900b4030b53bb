//! An open device, with the features and limits of its adapter.

use naga_parity_protocol::{Tool, Unavailable};
use wgpu::Features;

use super::{adapter, errors};

/// What a shader can use. A device is opened with those that its adapter has.
const USEFUL_FEATURES: Features = Features::BGRA8UNORM_STORAGE
    .union(Features::CLIP_DISTANCES)
    .union(Features::DUAL_SOURCE_BLENDING)
    .union(Features::FLOAT32_FILTERABLE)
    .union(Features::IMMEDIATES)
    .union(Features::MULTISAMPLE_ARRAY)
    .union(Features::PASSTHROUGH_SHADERS)
    .union(Features::PRIMITIVE_INDEX)
    .union(Features::RG11B10UFLOAT_RENDERABLE)
    .union(Features::SHADER_EARLY_DEPTH_TEST)
    .union(Features::SHADER_F16)
    .union(Features::SHADER_F64)
    .union(Features::SHADER_FLOAT32_ATOMIC)
    .union(Features::SHADER_I16)
    .union(Features::SHADER_INT64)
    .union(Features::SHADER_INT64_ATOMIC_ALL_OPS)
    .union(Features::SHADER_INT64_ATOMIC_MIN_MAX)
    .union(Features::SUBGROUP)
    .union(Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES)
    .union(Features::TEXTURE_ATOMIC)
    .union(Features::TEXTURE_FORMAT_16BIT_NORM)
    .union(Features::TEXTURE_INT64_ATOMIC)
    .union(Features::VERTEX_WRITABLE_STORAGE);

pub struct Device {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub backend: wgpu::Backend,
    pub limits: wgpu::Limits,
    pub tool: Tool,
    /// The kernel that ends each dispatch, where the API hides work that failed.
    pub receipts: Option<wgpu::ComputePipeline>,
}

impl Device {
    pub fn open(
        backend: wgpu::Backend,
        wanted: Option<&str>,
        options: wgpu::BackendOptions,
    ) -> Result<Self, Unavailable> {
        errors::capture_log();
        let (adapter, tool) = adapter::choose(backend, wanted, options)?;
        let limits = adapter.limits();
        let descriptor = wgpu::DeviceDescriptor {
            required_features: USEFUL_FEATURES & adapter.features(),
            required_limits: limits.clone(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..wgpu::DeviceDescriptor::default()
        };
        let opened = pollster::block_on(adapter.request_device(&descriptor));
        let (device, queue) = opened.map_err(|error| Unavailable {
            reason: format!("{} did not open: {error}", tool.name),
            remedy: "update its driver, or pick another with --adapter".into(),
        })?;
        errors::watch(&device);
        Ok(Self { adapter, device, queue, backend, limits, tool, receipts: None })
    }

    pub fn has(&self, features: Features) -> bool {
        self.device.features().contains(features)
    }
}
