//! The validators, compilers and devices that naga-parity runs in child processes.
//!
//! Each route is one [`Backend`] and one row in `start`.

mod apple;
mod backend;
mod command;
mod dawn;
mod device;
mod diagnostics;
mod dxc;
mod gl;
mod glslang;
mod hlsl_on_vulkan;
mod metal_compiler;
mod msl_on_cpu;
mod resources;
mod spirv_binary;
mod spirv_tools;
mod tool;

use naga_parity_protocol::{Parent, Request, Route, Unavailable};

use backend::{Backend, Started};

fn start(route: Route, adapter: Option<&str>) -> Started {
    match route {
        Route::SpirvTools => spirv_tools::start(),
        Route::Dxc => dxc::start(),
        Route::MetalCompiler => metal_compiler::start(),
        Route::Vulkan => device::start_vulkan(adapter),
        Route::Dx12 => device::start_dx12(adapter),
        Route::Metal => device::start_metal(adapter),
        Route::HlslOnVulkan => hlsl_on_vulkan::start(adapter),
        Route::MslOnCpu => msl_on_cpu::start(),
        Route::Glslang => glslang::start(),
        Route::Gl => gl::start(adapter),
        Route::Dawn => dawn::start(),
        Route::Command => command::start(),
    }
}

/// A route's tool in this process, as a floor for benchmarks.
pub struct Bare(Box<dyn Backend>);

impl Bare {
    /// Starts the tool, on the best adapter.
    pub fn start(route: Route) -> Result<Self, Unavailable> {
        start(route, None).map(Self)
    }

    /// Gives the tool a request, and ignores what it says.
    pub fn call(&mut self, request: Request) {
        self.0.call_once(request);
    }
}

/// Serves `route` on standard input and output, until standard input closes.
pub fn serve(route: Route, adapter: Option<&str>) -> std::io::Result<()> {
    let mut parent = Parent::connect()?;
    match start(route, adapter) {
        Ok(mut backend) => {
            parent.greet(Ok(backend.tool()))?;
            parent.serve(|request| backend.handle(request))
        }
        Err(unavailable) => parent.greet(Err(unavailable)),
    }
}
