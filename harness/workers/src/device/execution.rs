//! Takes a request apart, and runs its dispatch.

use std::borrow::Cow;

use naga::ShaderStage;
use naga_case::Dispatch;
use naga_parity_protocol::{Code, EntryPoint, Failure, Layout, Outputs, Program, Request};

use super::bindings::Bindings;
use super::open::Device;
use super::receipt::{self, Receipt};
use super::{errors, limits};
use crate::backend::{skip, unexpected};

/// Code in the form that one API takes.
pub enum Shader<'a> {
    Spirv(&'a [u32]),
    Dxil(&'a [u8]),
    Msl(&'a str),
}

/// A request to execute, taken apart.
pub struct Execution {
    pub code: Code,
    pub entry: EntryPoint,
    pub layout: Layout,
    pub dispatch: Dispatch,
}

impl TryFrom<Request> for Execution {
    type Error = Failure;

    fn try_from(request: Request) -> Result<Self, Failure> {
        let Request::Execute(Program { code, entry_points, layout }, dispatch) = request else {
            return Err(unexpected(&request));
        };
        match <[EntryPoint; 1]>::try_from(entry_points) {
            Ok([entry]) if entry.stage == ShaderStage::Compute => {
                Ok(Self { code, entry, layout, dispatch })
            }
            _ => skip("a device takes exactly one compute entry point"),
        }
    }
}

/// The entry point of a shader that only asks a device whether it is accepted.
pub fn probe_entry_point() -> EntryPoint {
    EntryPoint { name: "probe".into(), stage: ShaderStage::Compute, workgroup_size: [1; 3] }
}

impl Device {
    pub fn accepts_probe(&self, shader: Shader) -> bool {
        let dispatch = Dispatch { workgroups: [1; 3], ..Dispatch::default() };
        self.run(shader, &probe_entry_point(), &Layout::default(), &dispatch).is_ok()
    }

    /// From now on, `kernel` must show that each dispatch ran. See [`receipt`].
    pub fn demand_receipts(&mut self, kernel: Shader) {
        let layout = receipt::layout(&self.device);
        self.receipts = Some(self.pipeline(kernel, &probe_entry_point(), &layout));
    }

    pub fn run(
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
        let receipt = self.receipts.as_ref().map(|it| Receipt::sign(&self.device, it, &mut pass));
        drop(pass);
        let download = bindings.download(&self.device, &mut encoder);
        receipt.iter().for_each(|receipt| receipt.download(&mut encoder));
        self.queue.submit([encoder.finish()]);
        let outputs = download.finish(&self.device)?;
        receipt.map_or(Ok(()), Receipt::check).map(|()| outputs)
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
