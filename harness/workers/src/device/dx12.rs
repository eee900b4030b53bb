//! DXIL on a DX12 device: an emitter's own, or HLSL that the user's DXC compiles.
//!
//! hal itself binds the special constants, the dynamic offsets and the sampler heaps, at the
//! registers that `Layout` gave naga.

use naga_parity_protocol::{Answer, Failure, Request, Tool};

use super::adapter;
use super::dxil::Gate;
use super::execution::{Execution, Shader};
use super::open::Device;
use crate::backend::{Backend, Started};
use crate::dxc::Compiler;

struct Dx12 {
    device: Device,
    gate: Gate,
}

pub fn start(wanted: Option<&str>) -> Started {
    adapter::require(wgpu::Backend::Dx12)?;
    let compiler = Compiler::find()?;
    // wgpu compiles nothing here, but with FXC it would hide every feature of shader model 6.
    let mut options = wgpu::BackendOptions::default();
    let dxc_path = compiler.library().to_string_lossy().into_owned();
    options.dx12.shader_compiler = wgpu::Dx12Compiler::DynamicDxc { dxc_path };
    let device = Device::open(wgpu::Backend::Dx12, wanted, options)?;
    let accepts = |dxil: &[u8]| device.accepts_probe(Shader::Dxil(dxil));
    let gate = Gate::new(compiler, &device.tool.name, device.device.features(), accepts)?;
    Ok(Box::new(Dx12 { device, gate }))
}

impl Backend for Dx12 {
    fn tool(&self) -> Tool {
        let version = format!("{}, {}", self.device.tool.version, self.gate.version());
        Tool { version, ..self.device.tool.clone() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let work = Execution::try_from(request)?;
        let compiled = work.stages.iter().map(|(code, entry)| self.gate.admit(code, entry));
        let compiled: Vec<_> = compiled.collect::<Result<_, _>>()?;
        let shaders: Vec<_> = compiled.iter().map(|dxil| Shader::Dxil(dxil)).collect();
        self.device.execute(&shaders, &work).map(Answer::Outputs)
    }
}
