//! SPIR-V on a Vulkan device.

mod driver;
mod support;

use naga_parity_protocol::{Answer, Code, Failure, Request, Tool};

use super::execution::{Execution, Shader};
use super::open::Device;
use crate::backend::{Backend, Started, skip};
pub use driver::{prepare_environment, swiftshader, tune_drivers};
use support::Support;

struct Vulkan {
    device: Device,
    support: Support,
}

pub fn start(adapter: Option<&str>) -> Started {
    prepare_environment();
    let device = Device::open(wgpu::Backend::Vulkan, adapter, wgpu::BackendOptions::default())?;
    let support = Support {
        features: device.device.features(),
        downlevel: device.adapter.get_downlevel_capabilities().flags,
        workgroup_memory: device.limits.max_compute_workgroup_storage_size,
        driver: driver::Facts::of(&device.adapter),
        is_lavapipe: device.tool.name == "lavapipe",
    };
    Ok(Box::new(Vulkan { device, support }))
}

impl Backend for Vulkan {
    fn tool(&self) -> Tool {
        self.device.tool.clone()
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let work = Execution::try_from(request)?;
        let shaders = work.stages.iter().map(|(code, _)| match code {
            Code::Spirv(module) => self.support.check(module).map(|()| Shader::Spirv(module)),
            _ => skip("Vulkan takes only SPIR-V"),
        });
        self.device.execute(&shaders.collect::<Result<Vec<_>, _>>()?, &work).map(Answer::Outputs)
    }
}
