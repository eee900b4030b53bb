//! The checks, and the route and target of each.

use naga_parity_protocol::Route;

use crate::Target;
use crate::named::named_enum;

named_enum! {
    /// One question that is asked of a case.
    pub enum Check {
        /// Both emitters write the module, or refuse it for a written limit of the target.
        Emit = "emit",
        /// The two outputs have the same canonical form.
        Diff = "diff",
        /// spirv-val accepts the SPIR-V.
        SpirvVal = "spirv-val",
        /// DXC compiles the HLSL to valid DXIL.
        Dxc = "dxc",
        /// Apple's compiler accepts the MSL.
        Metal = "metal",
        /// Both emitters' SPIR-V gives the same result on Vulkan.
        ExecVulkan = "exec-vulkan",
        /// Both emitters' HLSL gives the same result on DX12.
        ExecDx12 = "exec-dx12",
        /// Both emitters' MSL gives the same result on Metal.
        ExecMetal = "exec-metal",
        /// Both emitters' HLSL, compiled to SPIR-V by DXC, gives the same result on Vulkan.
        ExecHlslOnVulkan = "exec-hlsl-on-vulkan",
        /// Both emitters' MSL compiles as C++ and gives the same result. A stand-in for Metal.
        ExecMslOnCpu = "exec-msl-on-cpu",
        /// Each result agrees with the interpreter and with any `expect:` line.
        Reference = "reference",
        /// The module means the same after a trip through one of naga's front ends.
        Roundtrip = "roundtrip",
    }
}

impl Check {
    /// The worker route of a check that needs a tool, and the target whose code it takes.
    pub fn route(self) -> Option<(Route, Target)> {
        Some(match self {
            Self::SpirvVal => (Route::SpirvTools, Target::Spv),
            Self::Dxc => (Route::Dxc, Target::Hlsl),
            Self::Metal => (Route::MetalCompiler, Target::Msl),
            Self::ExecVulkan => (Route::Vulkan, Target::Spv),
            Self::ExecDx12 => (Route::Dx12, Target::Hlsl),
            Self::ExecMetal => (Route::Metal, Target::Msl),
            Self::ExecHlslOnVulkan => (Route::HlslOnVulkan, Target::Hlsl),
            Self::ExecMslOnCpu => (Route::MslOnCpu, Target::Msl),
            Self::Emit | Self::Diff | Self::Reference | Self::Roundtrip => return None,
        })
    }
}
