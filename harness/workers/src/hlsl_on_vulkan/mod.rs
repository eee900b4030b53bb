//! The route that runs HLSL on a Vulkan device, through DXC's SPIR-V output.
//!
//! It shows what naga's HLSL means to DXC's front end. It cannot show a fault that only DXIL has.

mod bindings;
mod limits;
mod semantics;
mod stages;

use naga_parity_protocol::{Answer, Code, DrawCall, EntryPoint, Failure, Program, Request, Tool};

use crate::backend::{Backend, Started, skip, unexpected};
use crate::dxc::{Compiler, Model};

const SPIRV_FLAGS: &[&str] = &[
    "-spirv",
    // For wave operations.
    "-fspv-target-env=vulkan1.1",
    // naga lays out uniform buffers for Direct3D's packing.
    "-fvk-use-dx-layout",
    // Direct3D gives a fragment `w` itself, and naga takes its reciprocal.
    "-fvk-use-dx-position-w",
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
    fn translate(&mut self, program: &Program, dual_source: bool) -> Result<Vec<u32>, Failure> {
        let Program { code: Code::Hlsl { source, shader_model }, entry_points, layout } = program
        else {
            return skip("only DX12 runs DXIL");
        };
        if let Some(reason) = limits::find(source, layout) {
            return skip(reason);
        }
        let annotated = stages::annotate(&bindings::annotate(source, layout)?, dual_source);
        let entry = &entry_points[0];
        match self.spirv(&(semantics::PRELUDE.to_owned() + &annotated), entry, *shader_model) {
            Err(Failure::Invalid { errors, log }) => {
                // The code is at fault only if it does not compile to DXIL either.
                self.compiler.dxil(source, entry, *shader_model)?;
                let error = format!("DXC's SPIR-V output alone fails: {}", errors.join("; "));
                Err(Failure::ToolLimit { error, log })
            }
            result => result,
        }
    }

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

    fn handle(&mut self, mut request: Request) -> Result<Answer, Failure> {
        let (programs, dispatch, special, dual_source) = match &mut request {
            Request::Execute(program, dispatch) | Request::Translate(program, dispatch) => {
                let workgroups = dispatch.workgroups;
                (std::slice::from_mut(program), dispatch, workgroups, false)
            }
            Request::Draw(call) => {
                let DrawCall { stages, dispatch, draw, targets } = &mut **call;
                let special = stages::count_from_zero(draw)?;
                (&mut stages[..], dispatch, special, targets.iter().any(|it| it.dual_source))
            }
            other => return Err(unexpected(other)),
        };
        let mut layout = programs[0].layout.clone();
        bindings::bind_root_constants(&mut layout, dispatch, special);
        for program in &mut *programs {
            program.layout = layout.clone();
            program.code = Code::Spirv(self.translate(program, dual_source)?);
        }
        if let [
            Program { code: Code::Spirv(vertex), .. },
            Program { code: Code::Spirv(fragment), .. },
        ] = programs
        {
            stages::check_link(vertex, fragment)?;
        }
        match request {
            Request::Translate(program, dispatch) => {
                Ok(Answer::Translated(Box::new((program, dispatch))))
            }
            request => self.vulkan.handle(request),
        }
    }
}
