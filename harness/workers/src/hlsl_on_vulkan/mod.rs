//! The route that runs HLSL on a Vulkan device, through DXC's SPIR-V output.
//!
//! It shows what naga's HLSL means to DXC's front end. It cannot show a fault that only DXIL has.

mod bindings;
mod limits;
mod semantics;

use naga_parity_protocol::{Answer, Code, EntryPoint, Failure, Program, Request, Tool};

use crate::backend::{Backend, Started, unexpected};
use crate::dxc::{Compiler, Model};

const SPIRV_FLAGS: &[&str] = &[
    "-spirv",
    // For wave operations.
    "-fspv-target-env=vulkan1.1",
    // naga lays out uniform buffers for Direct3D's packing.
    "-fvk-use-dx-layout",
];

/// Words of the complaints of DXC's SPIR-V validator that no driver shares.
const HARMLESS: [&str; 2] = [
    // naga gives `num_workgroups` the semantic of `workgroup_id`, so that one is declared twice.
    "VUID-StandaloneSpirv-OpEntryPoint-09658",
    // Direct3D packs a member into the last row of a matrix or array.
    "must follow scalar uniform buffer layout rules",
];

struct HlslOnVulkan {
    compiler: Compiler,
    vulkan: Box<dyn Backend>,
}

pub fn start(adapter: Option<&str>) -> Started {
    let compiler = Compiler::find()?;
    Ok(Box::new(HlslOnVulkan { compiler, vulkan: crate::device::start_vulkan(adapter)? }))
}

impl HlslOnVulkan {
    fn spirv(
        &mut self,
        source: &str,
        entry: &EntryPoint,
        model: Model,
    ) -> Result<Vec<u32>, Failure> {
        let mut compile = |level| {
            let flags = [SPIRV_FLAGS, &[level]].concat();
            let bytes = match self.compiler.compile(source, entry, model, &flags) {
                Err(Failure::Invalid { log, .. }) if HARMLESS.iter().any(|it| log.contains(it)) => {
                    self.compiler.compile(source, entry, model, &[&flags[..], &["-Vd"]].concat())
                }
                result => result,
            }?;
            Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect::<Vec<_>>())
        };
        // The optimiser costs time, and its faults would look like naga's. But without it DXC does
        // not see that naga's texel offsets are constants.
        let mut module = compile("-O0")?;
        if semantics::has_variable_offsets(&module) {
            module = compile("-O1")?;
        }
        Ok(semantics::mend(&module))
    }
}

impl Backend for HlslOnVulkan {
    fn tool(&self) -> Tool {
        let device = self.vulkan.tool();
        Tool { version: format!("{}; {}", self.compiler.version(), device.version), ..device }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        if let Request::Execute(Program { code: Code::Dxil { .. }, .. }, _) = request {
            return Err(Failure::Skipped("only DX12 runs DXIL".into()));
        }
        let Request::Execute(
            Program { code: Code::Hlsl { source, shader_model }, entry_points, mut layout },
            mut dispatch,
        ) = request
        else {
            return Err(unexpected(&request));
        };
        if let Some(reason) = limits::find(&source, &layout) {
            return Err(Failure::Skipped(reason.into()));
        }
        bindings::bind_root_constants(&mut layout, &mut dispatch);
        let annotated = semantics::PRELUDE.to_owned() + &bindings::annotate(&source, &layout)?;
        let entry = &entry_points[0];
        let words = match self.spirv(&annotated, entry, shader_model) {
            Err(Failure::Invalid { errors, log }) => {
                // The code is at fault only if it does not compile to DXIL either.
                self.compiler.dxil(&source, entry, shader_model)?;
                let error = format!("DXC's SPIR-V output alone fails: {}", errors.join("; "));
                return Err(Failure::ToolLimit { error, log });
            }
            result => result?,
        };
        let program = Program { code: Code::Spirv(words), entry_points, layout };
        self.vulkan.handle(Request::Execute(program, dispatch))
    }
}
