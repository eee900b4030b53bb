//! Takes a request apart, and runs its dispatch or its draw.

use std::borrow::Cow;

use naga::ShaderStage;
use naga_case::{ColorTarget, Dispatch, Draw};
use naga_parity_protocol::{
    Code, DrawCall, EntryPoint, Failure, Layout, Outputs, Program, Request,
};

use super::bindings::{Bindings, Download};
use super::open::Device;
use super::receipt::{self, Receipt};
use super::{draw, errors, limits};
use crate::backend::{skip, unexpected};

/// Code in the form that one API takes.
#[derive(Clone, Copy)]
pub enum Shader<'a> {
    Spirv(&'a [u32]),
    Dxil(&'a [u8]),
    Msl(&'a str),
}

/// A request to execute, taken apart.
pub struct Execution {
    /// A compute stage, or a vertex and a fragment stage.
    pub stages: Vec<(Code, EntryPoint)>,
    pub layout: Layout,
    pub dispatch: Dispatch,
    pub draw: Option<(Draw, Vec<ColorTarget>)>,
}

impl TryFrom<Request> for Execution {
    type Error = Failure;

    fn try_from(request: Request) -> Result<Self, Failure> {
        use ShaderStage::{Compute, Fragment, Vertex};
        let (programs, dispatch, draw) = match request {
            Request::Execute(program, dispatch) => (vec![(program, Compute)], dispatch, None),
            Request::Draw(call) => {
                let DrawCall { stages: [vertex, fragment], dispatch, draw, targets } = *call;
                (vec![(vertex, Vertex), (fragment, Fragment)], dispatch, Some((draw, targets)))
            }
            other => return Err(unexpected(&other)),
        };
        let layout = programs[0].0.layout.clone();
        let stage = |(Program { code, entry_points, .. }, stage)| match <[EntryPoint; 1]>::try_from(
            entry_points,
        ) {
            Ok([entry]) if entry.stage == stage => Ok((code, entry)),
            _ => skip("a device takes exactly one entry point for each stage"),
        };
        Ok(Self {
            stages: programs.into_iter().map(stage).collect::<Result<_, _>>()?,
            layout,
            dispatch,
            draw,
        })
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

    /// `shaders` has the code of each of the stages.
    pub fn execute(&self, shaders: &[Shader], work: &Execution) -> Result<Outputs, Failure> {
        let Execution { stages, layout, dispatch, draw } = work;
        let Some((draw, targets)) = draw else {
            return self.run(shaders[0], &stages[0].1, layout, dispatch);
        };
        limits::check(self, &stages[1].1, layout, dispatch)?;
        draw::check(self, layout, draw, targets)?;
        errors::clear();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let bindings = Bindings::new(
            self,
            &mut encoder,
            layout,
            dispatch,
            wgpu::ShaderStages::VERTEX_FRAGMENT,
        )?;
        let stages =
            [0, 1].map(|it| (self.module(shaders[it], &stages[it].1), &*stages[it].1.name));
        let pipeline = draw::pipeline(&self.device, &bindings, &stages, draw, targets)?;
        errors::check()?;

        let images = draw::record(&self.device, &mut encoder, &pipeline, &bindings, draw, targets);
        let sign = |kernel| {
            Receipt::sign(
                &self.device,
                kernel,
                &mut encoder.begin_compute_pass(&Default::default()),
            )
        };
        let receipt = self.receipts.as_ref().map(sign);
        let mut download = bindings.download(&self.device, &mut encoder);
        for (at, image) in images {
            download.add_texture(&self.device, &mut encoder, at, image);
        }
        self.submit(encoder, download, receipt)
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
        let bindings =
            Bindings::new(self, &mut encoder, layout, dispatch, wgpu::ShaderStages::COMPUTE)?;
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
        self.submit(encoder, download, receipt)
    }

    fn submit(
        &self,
        mut encoder: wgpu::CommandEncoder,
        download: Download,
        receipt: Option<Receipt>,
    ) -> Result<Outputs, Failure> {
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
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(layout),
            module: &self.module(shader, entry),
            entry_point: Some(&entry.name),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        })
    }

    fn module(&self, shader: Shader, entry: &EntryPoint) -> wgpu::ShaderModule {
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
        module
    }
}
