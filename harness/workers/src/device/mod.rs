//! Runs emitted code on a device, through wgpu's passthrough, so that wgpu translates nothing.
//!
//! [`Device`] is the same for every API. `vulkan`, `dx12` and `metal` each add what passthrough
//! leaves to its caller there. Passthrough checks nothing, so every skip is decided beforehand.

mod adapter;
mod bindings;
mod dx12;
mod errors;
mod limits;
mod metal;
mod multisampled;
mod source_features;
mod texture;
mod vulkan;

use std::borrow::Cow;

use naga::ShaderStage;
use naga_case::Dispatch;
use naga_parity_protocol::{
    Code, EntryPoint, Failure, Layout, Outputs, Program, Request, Tool, Unavailable,
};
use wgpu::Features;

use bindings::Bindings;
pub use dx12::start as start_dx12;
pub use metal::start as start_metal;
pub use vulkan::start as start_vulkan;

/// What a compute shader can use. A device is opened with those that its adapter has.
const USEFUL_FEATURES: Features = Features::BGRA8UNORM_STORAGE
    .union(Features::FLOAT32_FILTERABLE)
    .union(Features::IMMEDIATES)
    .union(Features::MULTISAMPLE_ARRAY)
    .union(Features::PASSTHROUGH_SHADERS)
    .union(Features::RG11B10UFLOAT_RENDERABLE)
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
    .union(Features::TEXTURE_INT64_ATOMIC);

/// Code in the form that one API takes.
enum Shader<'a> {
    Spirv(&'a [u32]),
    Dxil(&'a [u8]),
    Msl(&'a str),
}

/// A request to execute, taken apart.
struct Execution {
    code: Code,
    entry: EntryPoint,
    layout: Layout,
    dispatch: Dispatch,
}

impl TryFrom<Request> for Execution {
    type Error = Failure;

    fn try_from(request: Request) -> Result<Self, Failure> {
        let Request::Execute(Program { code, entry_points, layout }, dispatch) = request else {
            return Err(crate::unexpected(&request));
        };
        match <[EntryPoint; 1]>::try_from(entry_points) {
            Ok([entry]) if entry.stage == ShaderStage::Compute => {
                Ok(Self { code, entry, layout, dispatch })
            }
            _ => skip("a device takes exactly one compute entry point"),
        }
    }
}

fn skip<T>(reason: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Skipped(reason.into()))
}

/// The entry point of a shader that only asks a device whether it is accepted.
fn probe_entry_point() -> EntryPoint {
    EntryPoint { name: "probe".into(), stage: ShaderStage::Compute, workgroup_size: [1; 3] }
}

struct Device {
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    backend: wgpu::Backend,
    limits: wgpu::Limits,
    tool: Tool,
}

impl Device {
    fn open(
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
        Ok(Self { adapter, device, queue, backend, limits, tool })
    }

    fn has(&self, features: Features) -> bool {
        self.device.features().contains(features)
    }

    fn accepts_probe(&self, shader: Shader) -> bool {
        let dispatch = Dispatch { workgroups: [1; 3], ..Dispatch::default() };
        self.run(shader, &probe_entry_point(), &Layout::default(), &dispatch).is_ok()
    }

    fn run(
        &self,
        shader: Shader,
        entry: &EntryPoint,
        layout: &Layout,
        dispatch: &Dispatch,
    ) -> Result<Outputs, Failure> {
        limits::check(self, entry, layout, dispatch)?;
        errors::clear();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let bindings = Bindings::new(self, &mut encoder, layout, dispatch)?;
        let pipeline = self.pipeline(shader, entry, &bindings.pipeline_layout);
        errors::check()?;

        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        bindings.bind(&mut pass);
        let [x, y, z] = dispatch.workgroups;
        pass.dispatch_workgroups(x, y, z);
        drop(pass);
        let download = bindings.download(&self.device, &mut encoder);
        self.queue.submit([encoder.finish()]);
        download.finish(&self.device)
    }

    fn pipeline(
        &self,
        shader: Shader,
        entry: &EntryPoint,
        layout: &wgpu::PipelineLayout,
    ) -> wgpu::ComputePipeline {
        let entry_points = [wgpu::PassthroughShaderEntryPoint {
            name: Cow::Borrowed(&entry.name),
            workgroup_size: entry.workgroup_size.into(),
        }];
        let mut source = wgpu::ShaderModuleDescriptorPassthrough {
            entry_points: Cow::Borrowed(&entry_points),
            ..Default::default()
        };
        match shader {
            Shader::Spirv(words) => source.spirv = Some(words.into()),
            Shader::Dxil(bytes) => source.dxil = Some(bytes.into()),
            Shader::Msl(text) => source.msl = Some(text.into()),
        }
        #[expect(unsafe_code, reason = "any other way, wgpu's own naga rewrites the code")]
        // SAFETY: nothing vouches for the code, which is why this process is a disposable worker.
        let module = unsafe { self.device.create_shader_module_passthrough(source) };
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(layout),
            module: &module,
            entry_point: Some(&entry.name),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        })
    }
}
