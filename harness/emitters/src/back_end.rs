//! The back ends of naga that are compared.

use naga::valid::Capabilities;
use naga::{Module, back};
use naga_case::WriterOptions;
use naga_parity_protocol::{Code, GlReflection};
use naga_parity_support::{named_enum, validate_for};

named_enum! {
    /// A language that an emitter writes.
    pub enum BackEnd {
        /// SPIR-V.
        Spv = "spv",
        /// HLSL.
        Hlsl = "hlsl",
        /// MSL.
        Msl = "msl",
        /// GLSL.
        Glsl = "glsl",
    }
}

impl BackEnd {
    /// Its language, as people write it.
    pub fn language(self) -> &'static str {
        match self {
            Self::Spv => "SPIR-V",
            Self::Hlsl => "HLSL",
            Self::Msl => "MSL",
            Self::Glsl => "GLSL",
        }
    }

    /// The extension of a file that holds its output as text.
    pub fn text_extension(self) -> &'static str {
        match self {
            Self::Spv => "spvasm",
            Self::Hlsl => "hlsl",
            Self::Msl => "metal",
            Self::Glsl => "glsl",
        }
    }

    /// Its output, from `words` if that is binary and otherwise from `source`.
    pub(crate) fn code(
        self,
        words: Vec<u32>,
        source: String,
        reflection: GlReflection,
        options: &WriterOptions,
    ) -> Code {
        match self {
            Self::Spv => Code::Spirv(words),
            Self::Hlsl => Code::Hlsl { source, shader_model: options.hlsl.shader_model },
            Self::Msl => Code::Msl { source, version: options.msl.version },
            Self::Glsl => Code::Glsl { source, reflection },
        }
    }

    pub(crate) fn capabilities(self) -> Capabilities {
        match self {
            Self::Spv => back::spv::supported_capabilities(),
            Self::Hlsl => back::hlsl::supported_capabilities(),
            Self::Msl => back::msl::supported_capabilities(),
            Self::Glsl => back::glsl::supported_capabilities(),
        }
    }

    /// The capabilities that every back end supports.
    pub fn portable_capabilities() -> Capabilities {
        Self::ALL.iter().fold(Capabilities::all(), |all, back_end| all & back_end.capabilities())
    }

    /// A capability that a valid module needs and that the back end says it does not support.
    pub fn missing_capability(self, module: &Module) -> Option<&'static str> {
        let mut allowed = self.capabilities();
        validate_for(module, allowed).err()?;
        let mut lacked = allowed.complement().iter_names();
        let enough = lacked.find(|&(_, capability)| {
            allowed |= capability;
            validate_for(module, allowed).is_ok()
        });
        enough.map(|(name, _)| name)
    }
}
