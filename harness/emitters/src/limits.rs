//! The refusals that are limits of a target, and so skips. Any other refusal is a finding.
//!
//! A module that needs a capability outside the back end's `supported_capabilities()` is skipped
//! too, however the back end fails on it.

use crate::{BackEnd, Refusal};

const UNKNOWN_LENGTH: &str = "bounds checks for a binding array of unknown length";

const NO_GLSL_TYPE: &str = "GLSL lacks `f16` and 64-bit integers";

/// The target, a part of the error's text, and the reason under which it is counted.
const LIMITS: &[(BackEnd, &str, &str)] = &[
    (
        BackEnd::Spv,
        "requires at least one of the capabilities",
        "a SPIR-V capability is not allowed",
    ),
    (BackEnd::Spv, "module requires SPIRV-", "the SPIR-V version is too low"),
    (
        BackEnd::Spv,
        "unimplemented Atomics out-of-bounds handling",
        "no ReadZeroSkipWrite for atomics",
    ),
    (
        BackEnd::Spv,
        "unimplemented Texture array out-of-bounds handling",
        "no ReadZeroSkipWrite for binding arrays",
    ),
    (BackEnd::Spv, UNKNOWN_LENGTH, UNKNOWN_LENGTH),
    (BackEnd::Msl, UNKNOWN_LENGTH, UNKNOWN_LENGTH),
    (BackEnd::Hlsl, "cooperative matrices", "HLSL lacks cooperative matrices"),
    (BackEnd::Hlsl, "requires shader model", "the shader model is too low"),
    (BackEnd::Hlsl, "Unsupported builtin", "HLSL lacks a built-in value"),
    (BackEnd::Hlsl, "builtin Base", "HLSL lacks a built-in value"),
    (BackEnd::Hlsl, "builtin WorkGroupSize", "HLSL lacks a built-in value"),
    (BackEnd::Hlsl, "bitcast from", "HLSL lacks a bit cast between these types"),
    (BackEnd::Hlsl, "write_expr_math", "HLSL lacks a math function"),
    (BackEnd::Msl, "not supported for target MSL version", "the MSL version is too low"),
    (BackEnd::Msl, "prior to MSL", "the MSL version is too low"),
    (BackEnd::Msl, "BuiltIn ", "MSL lacks a built-in value"),
    (BackEnd::Msl, "standard function '", "MSL lacks a math function"),
    (BackEnd::Glsl, "doesn't support the required feature", "no version of GLSL has a feature"),
    (BackEnd::Glsl, "The specified version isn't supported", "there is no such version of GLSL"),
    (BackEnd::Glsl, "unsupported external", "the GLSL version is too low"),
    (BackEnd::Glsl, "scalar with an unsupported width", NO_GLSL_TYPE),
    (BackEnd::Glsl, "GLSL has no ", NO_GLSL_TYPE),
    (BackEnd::Glsl, "write type CooperativeMatrix", "GLSL lacks cooperative matrices"),
    (BackEnd::Glsl, "GLSL cannot bitcast", "GLSL lacks a bit cast between these types"),
    (BackEnd::Glsl, "with multiple samplers", "GLSL gives a texture only one sampler"),
    (BackEnd::Glsl, "Multiple immediates", "GLSL has only one variable of immediate data"),
    (BackEnd::Glsl, "`First` sampling", "GLSL cannot choose the vertex of a flat value"),
    (BackEnd::Glsl, "from depth textures", "GLSL cannot load from a depth texture"),
    (BackEnd::Glsl, "format BGRA8", "GLSL lacks a storage format"),
    (BackEnd::Glsl, "don't support textureGrad", "GLSL lacks a way of sampling"),
];

impl Refusal {
    /// The reason to skip, if this is a limit of `back_end`.
    pub fn limit_of(&self, back_end: BackEnd) -> Option<&'static str> {
        let Self::Error(error) = self else { return None };
        let listed = LIMITS.iter().find(|&&(of, text, _)| of == back_end && error.contains(text));
        listed.map(|&(_, _, reason)| reason)
    }
}
