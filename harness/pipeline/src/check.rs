//! The table of checks: the name, tool, back end and tier of each.

use naga_parity_emitters::BackEnd::{self, Glsl, Hlsl, Msl, Spv};
use naga_parity_protocol::Route;
use naga_parity_support::named_enum;

use Role::{Compiler, Device, StandIn, Witness};

/// What a check's tool does with code. Its self-test follows from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It validates or compiles it.
    Compiler,
    /// It runs it, on one of several adapters.
    Device,
    /// It compiles and runs it in place of the real toolchain.
    StandIn,
    /// It compiles and runs the shader's own text, without naga.
    Witness,
}

/// How many cases a slow check gets, of those that the diff has cleared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ration {
    /// In a seeded campaign, one case in this many. Powers of two, so that a case that one check
    /// takes is taken by the cheaper ones too, and they share the interpreter's run.
    pub one_in: u64,
    /// The same with one emitter on both sides, where the diff says nothing.
    pub alone_one_in: u64,
    /// In a fuzz target, this percentage of the time.
    pub percent: u32,
}

const EVERY_CASE: Option<Ration> = None;

const fn slow(one_in: u64, alone_one_in: u64, percent: u32) -> Option<Ration> {
    Some(Ration { one_in, alone_one_in, percent })
}

macro_rules! checks {
    ($($(#[$doc:meta])* $check:ident = $name:literal, $tool:expr, $ration:expr;)+) => {
        named_enum! {
            /// One question that is asked of a case.
            pub enum Check { $($(#[$doc])* $check = $name,)+ }
        }

        impl Check {
            /// The worker route of a check that needs a tool, whose code it takes, and to what end.
            pub fn tool(self) -> Option<(Route, Option<BackEnd>, Role)> {
                match self { $(Self::$check => $tool,)+ }
            }

            pub(crate) fn ration(self) -> Option<Ration> {
                match self { $(Self::$check => $ration,)+ }
            }
        }
    };
}

checks! {
    /// Both emitters write the module, or refuse it for a written limit of the target.
    Emit = "emit", None, EVERY_CASE;
    /// The two outputs have the same canonical form.
    Diff = "diff", None, EVERY_CASE;
    /// spirv-val accepts the SPIR-V.
    SpirvVal = "spirv-val", Some((Route::SpirvTools, Some(Spv), Compiler)), EVERY_CASE;
    /// DXC compiles the HLSL to valid DXIL.
    Dxc = "dxc", Some((Route::Dxc, Some(Hlsl), Compiler)), slow(32, 1, 8);
    /// Apple's compiler accepts the MSL.
    Metal = "metal", Some((Route::MetalCompiler, Some(Msl), Compiler)), slow(128, 1, 10);
    /// Khronos's reference compiler accepts the GLSL.
    Glslang = "glslang", Some((Route::Glslang, Some(Glsl), Compiler)), slow(32, 2, 4);
    /// Both emitters' SPIR-V gives the same result on Vulkan.
    ExecVulkan = "exec-vulkan", Some((Route::Vulkan, Some(Spv), Device)), slow(16, 4, 40);
    /// Both emitters' HLSL gives the same result on DX12.
    ExecDx12 = "exec-dx12", Some((Route::Dx12, Some(Hlsl), Device)), slow(16, 4, 40);
    /// Both emitters' MSL gives the same result on Metal.
    ExecMetal = "exec-metal", Some((Route::Metal, Some(Msl), Device)), slow(16, 4, 40);
    /// Both emitters' HLSL, compiled to SPIR-V by DXC, gives the same result on Vulkan.
    ExecHlslOnVulkan = "exec-hlsl-on-vulkan", Some((Route::HlslOnVulkan, Some(Hlsl), Device)), slow(64, 4, 7);
    /// Both emitters' MSL compiles as C++ and gives the same result.
    ExecMslOnCpu = "exec-msl-on-cpu", Some((Route::MslOnCpu, Some(Msl), StandIn)), slow(128, 1, 10);
    /// Both emitters' GLSL gives the same result on OpenGL.
    ExecGl = "exec-gl", Some((Route::Gl, Some(Glsl), Device)), slow(32, 4, 6);
    /// Each result agrees with the interpreter and with any `expect:` line.
    Reference = "reference", None, EVERY_CASE;
    /// The module means the same after a trip through one of naga's front ends.
    Roundtrip = "roundtrip", None, slow(16, 1, 5);
    /// The WGSL front end reads the same meaning from any spelling of the module.
    Spelling = "spelling", None, slow(32, 1, 2);
    /// Each operation gives the same value from a buffer, from overrides and from constants.
    Folding = "folding", None, slow(64, 2, 1);
    /// A valid shader is accepted, an invalid one is refused, and none makes naga panic.
    Validity = "validity", None, slow(32, 2, 1);
    /// Tint agrees with naga on whether WGSL is valid, and Dawn on what it computes.
    Tint = "tint", Some((Route::Dawn, None, Witness)), slow(128, 16, 1);
    /// The GLSL front end reads the same meaning from any spelling of the module.
    GlslSpelling = "glsl-spelling", None, slow(32, 1, 2);
    /// The SPIR-V front end reads the same meaning from what glslang and DXC make of the module.
    ForeignSpirv = "foreign-spirv", None, slow(64, 8, 2);
    /// naga reads a valid GLSL or SPIR-V file, and a driver that gets it directly computes the same.
    Direct = "direct", None, slow(1, 1, 1);
}

impl Check {
    /// The back end whose code its tool takes.
    pub fn back_end(self) -> Option<BackEnd> {
        self.tool().and_then(|(_, back_end, _)| back_end)
    }

    /// What its tool does, if it needs one.
    pub fn role(self) -> Option<Role> {
        self.tool().map(|(.., role)| role)
    }

    /// Whether its tool runs code.
    pub fn executes(self) -> bool {
        matches!(self.role(), Some(Device | StandIn))
    }

    /// Whether it gives WGSL of its own making to naga, and nothing else.
    pub fn reads_text(self) -> bool {
        matches!(self, Self::Spelling | Self::Folding | Self::Validity)
    }

    /// Whether it tests a front end, which the diff of two back ends says nothing about. What it
    /// writes goes by the case's seed.
    pub fn tests_a_front_end(self) -> bool {
        self.reads_text()
            || matches!(self, Self::Tint | Self::GlslSpelling | Self::ForeignSpirv | Self::Direct)
    }

    /// Whether it writes a module out and has a front end read it back.
    pub fn makes_a_trip(self) -> bool {
        matches!(self, Self::Roundtrip | Self::GlslSpelling | Self::ForeignSpirv)
    }

    /// The checks whose tools it needs: its own, or those that it borrows.
    pub fn needs(self) -> Vec<Self> {
        match self {
            Self::Roundtrip => vec![Self::SpirvVal],
            Self::ForeignSpirv => vec![Self::Glslang],
            Self::Direct => vec![Self::SpirvVal, Self::ExecVulkan],
            _ => Vec::from_iter(self.tool().map(|_| self)),
        }
    }

    /// The checks whose tools take the code of `back_end`.
    pub fn of(back_end: BackEnd) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |check| check.back_end() == Some(back_end))
    }
}
