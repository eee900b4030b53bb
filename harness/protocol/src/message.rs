//! The requests that a worker takes and the replies that it gives. They are never stored.

use std::collections::BTreeMap;
use std::time::Duration;

use naga::{ResourceBinding, ShaderStage};
use naga_case::{ColorTarget, Dispatch, Draw};
use serde::{Deserialize, Serialize};

use crate::{GlReflection, Layout};

/// One external tool, or chain of tools. A worker process serves one route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Route {
    /// SPIRV-Tools: validates, assembles, disassembles and optimises.
    SpirvTools,
    /// DXC: HLSL to validated DXIL.
    Dxc,
    /// Apple's Metal compiler.
    MetalCompiler,
    /// SPIR-V on a Vulkan device.
    Vulkan,
    /// HLSL through DXC on a DX12 device.
    Dx12,
    /// MSL on a Metal device.
    Metal,
    /// HLSL through DXC's SPIR-V output on a Vulkan device.
    HlslOnVulkan,
    /// MSL as C++ on the CPU: a stand-in for Metal. It takes both `Compile` and `Execute`.
    MslOnCpu,
    /// Khronos's reference compiler for GLSL.
    Glslang,
    /// GLSL on an OpenGL driver, through EGL.
    Gl,
    /// Dawn, which compiles WGSL with Tint and runs it.
    Dawn,
    /// A user's command that is an emitter. It serves no check of its own.
    Command,
}

impl Route {
    /// Every route.
    pub const ALL: [Self; 12] = [
        Self::SpirvTools,
        Self::Dxc,
        Self::MetalCompiler,
        Self::Vulkan,
        Self::Dx12,
        Self::Metal,
        Self::HlslOnVulkan,
        Self::MslOnCpu,
        Self::Glslang,
        Self::Gl,
        Self::Dawn,
        Self::Command,
    ];

    /// The name of the check that this route serves, which also names it to `naga-parity worker`.
    pub fn name(self) -> &'static str {
        match self {
            Self::SpirvTools => "spirv-val",
            Self::Dxc => "dxc",
            Self::MetalCompiler => "metal",
            Self::Vulkan => "exec-vulkan",
            Self::Dx12 => "exec-dx12",
            Self::Metal => "exec-metal",
            Self::HlslOnVulkan => "exec-hlsl-on-vulkan",
            Self::MslOnCpu => "exec-msl-on-cpu",
            Self::Glslang => "glslang",
            Self::Gl => "exec-gl",
            Self::Dawn => "tint",
            Self::Command => "command",
        }
    }
}

/// What a worker found when it started.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tool {
    /// A short name for messages, such as `lavapipe` or `DXC`.
    pub name: String,
    /// Every version that bears on a result: compiler, adapter, driver.
    pub version: String,
    /// For a device route: the short names of all its adapters, the best first.
    pub adapters: Vec<String>,
}

/// Why a route cannot run here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason}; {remedy}")]
pub struct Unavailable {
    /// What is missing.
    pub reason: String,
    /// How to get it: a command, where there is one.
    pub remedy: String,
}

/// What an emitter wrote.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Code {
    /// SPIR-V words, whose header holds the version.
    Spirv(Vec<u32>),
    /// HLSL source.
    Hlsl { source: String, shader_model: (u8, u8) },
    /// MSL source.
    Msl { source: String, version: (u8, u8) },
    /// GLSL source: one shader for each entry point.
    Glsl { source: String, reflection: GlReflection },
    /// A DXIL container of one entry point. Its disassembly is empty until `Lower` gives it.
    Dxil { container: Vec<u8>, listing: String },
}

/// An entry point of emitted code.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct EntryPoint {
    /// Its name in the emitted code, which may differ from the IR's.
    pub name: String,
    /// Its stage.
    pub stage: ShaderStage,
    /// Its workgroup size, with overrides applied.
    pub workgroup_size: [u32; 3],
}

/// Emitted code and what a tool must know to use it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Program {
    /// The code.
    pub code: Code,
    /// The entry points in it. A program to execute has exactly one.
    pub entry_points: Vec<EntryPoint>,
    /// The layout that the code's binding map was made from.
    pub layout: Layout,
}

/// A draw, with the code of its stages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DrawCall {
    /// The vertex stage and the fragment stage. Their layouts have the same bindings.
    pub stages: [Program; 2],
    /// What they bind.
    pub dispatch: Dispatch,
    /// What is drawn.
    pub draw: Draw,
    /// Where the fragment stage's colours go.
    pub targets: Vec<ColorTarget>,
}

/// WGSL for an implementation of WebGPU.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WgslJob {
    /// The shader.
    pub text: String,
    /// The compute entry point to make a pipeline of, if any.
    pub entry_point: Option<String>,
    /// The values of that pipeline's overrides.
    pub overrides: BTreeMap<String, f64>,
    /// What the pipeline binds and runs, and the index of the driver. Without it nothing runs.
    pub run: Option<(Layout, Dispatch, usize)>,
}

/// One job for a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Validate or compile every entry point. Answered by `Accepted`.
    Compile(Program),
    /// Give the compiled form as text: SPIR-V assembly, or DXIL's. Answered by `Text`.
    Disassemble(Program),
    /// Run a dispatch. Answered by `Outputs`.
    Execute(Program, Dispatch),
    /// Run a draw. Answered by `Outputs`.
    Draw(Box<DrawCall>),
    /// Turn SPIR-V assembly into words. Answered by `Spirv`.
    Assemble(String),
    /// Run spirv-opt, so that the code gains phi nodes, inlining and merged returns. The number
    /// picks one of several lists of passes. Answered by `Spirv`.
    Optimize(Vec<u32>, u8),
    /// Turn the HLSL or DXIL of one entry point into DXIL with its listing. Answered by `Code`.
    Lower(Program),
    /// Compile GLSL for Vulkan 1.0, or for this later minor version. Answered by `Spirv`.
    Vulkanize(String, ShaderStage, u8),
    /// Give the SPIR-V, and the bindings, with which a dispatch of HLSL would run. Answered by `Translated`.
    Translate(Program, Dispatch),
    /// Compile WGSL, and perhaps run it. Answered by `Accepted` or `Outputs`.
    Wgsl(Box<WgslJob>),
    /// Run a command. Answered by `Ended`, whatever its exit status.
    Run(Invocation),
}

/// A command to run. Its last argument is a new folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invocation {
    /// Its path, or its name on `PATH`.
    pub program: String,
    /// The arguments before the folder.
    pub arguments: Vec<String>,
    /// The name and text of each file to put in the folder.
    pub inputs: Vec<(String, String)>,
    /// The names of the files to take from it afterwards.
    pub outputs: Vec<String>,
}

/// How a command ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// Its exit status, unless a signal ended it.
    pub code: Option<i32>,
    /// That status or signal, in words.
    pub status: String,
    /// Its standard error.
    pub log: String,
    /// Those of the wanted files that it left.
    pub outputs: BTreeMap<String, Vec<u8>>,
}

/// The final bytes of every writable buffer and storage texture, laid out as in the `Dispatch`, and
/// of a draw's targets.
pub type Outputs = BTreeMap<ResourceBinding, Vec<u8>>;

/// A job that was done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// The code is valid.
    Accepted,
    /// A disassembly.
    Text(String),
    /// SPIR-V words.
    Spirv(Vec<u32>),
    /// The result of a dispatch.
    Outputs(Outputs),
    /// Code in another form.
    Code(Code),
    /// A dispatch in another form.
    Translated(Box<(Program, Dispatch)>),
    /// The end of a command.
    Ended(Ending),
}

/// A job that was not done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Failure {
    /// The job is on a written list of what this route lacks. The reason is counted, so it holds
    /// no name or number from the case.
    #[error("skipped: {0}")]
    Skipped(String),
    /// The code is invalid, or showed undefined behaviour when it ran. Each error is one line and
    /// becomes one finding.
    #[error("{}", errors.join("; "))]
    Invalid { errors: Vec<String>, log: String },
    /// The tool refused valid code for a limit of its own that is on a written list.
    #[error("{error}")]
    ToolLimit { error: String, log: String },
    /// The worker or its tool gave no answer in time.
    #[error("no answer within {seconds} s")]
    Timeout { seconds: u64 },
    /// The worker or its tool died, lost its device, flooded its output or failed in a way that
    /// nobody has classified.
    #[error("{error}")]
    Crash { error: String, log: String },
}

impl Failure {
    /// A timeout after `limit`, rounded up to whole seconds.
    pub fn timeout(limit: Duration) -> Self {
        Self::Timeout { seconds: limit.as_secs_f64().ceil() as u64 }
    }
}
