//! The route that runs HLSL on a Vulkan device, through DXC's SPIR-V output.
//!
//! It shows what naga's HLSL means to DXC's front end. It cannot show a fault that only DXIL has.

mod bindings;
mod limits;

use naga_parity_protocol::{Answer, Code, Failure, Program, Request, Tool};

use crate::Backend;
use crate::dxc::Compiler;

const SPIRV_FLAGS: &[&str] = &[
    "-spirv",
    // For wave operations.
    "-fspv-target-env=vulkan1.1",
    // naga lays out uniform buffers for Direct3D's packing.
    "-fvk-use-dx-layout",
    // The optimiser costs time, and its faults would look like naga's.
    "-O0",
];

struct HlslOnVulkan {
    compiler: Compiler,
    vulkan: Box<dyn Backend>,
}

pub fn start(adapter: Option<&str>) -> crate::Started {
    let compiler = Compiler::find()?;
    Ok(Box::new(HlslOnVulkan { compiler, vulkan: crate::device::start_vulkan(adapter)? }))
}

impl Backend for HlslOnVulkan {
    fn tool(&self) -> Tool {
        let device = self.vulkan.tool();
        Tool { version: format!("{}; {}", self.compiler.version(), device.version), ..device }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let Request::Execute(
            Program { code: Code::Hlsl { source, shader_model }, entry_points, mut layout },
            mut dispatch,
        ) = request
        else {
            return Err(crate::unexpected(&request));
        };
        if let Some(reason) = limits::find(&source, &layout) {
            return Err(Failure::Skipped(reason.into()));
        }
        bindings::bind_root_constants(&mut layout, &mut dispatch);
        let annotated = bindings::annotate(&source, &layout)?;
        let entry = &entry_points[0];
        let bytes = match self.compiler.compile(&annotated, entry, shader_model, SPIRV_FLAGS) {
            Err(Failure::Invalid { errors, log }) => {
                // The code is at fault only if it does not compile to DXIL either.
                self.compiler.dxil(&source, entry, shader_model)?;
                let error = format!("DXC's SPIR-V output alone fails: {}", errors.join("; "));
                return Err(Failure::ToolLimit { error, log });
            }
            result => result?,
        };
        let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let program = Program { code: Code::Spirv(words), entry_points, layout };
        self.vulkan.handle(Request::Execute(program, dispatch))
    }
}
