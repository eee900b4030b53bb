//! The refusals that are limits of a target, and so skips. Any other refusal is a finding.
//!
//! A module that needs a capability outside the back end's `supported_capabilities()` is skipped
//! too, however the back end fails on it.

use crate::Target;

/// The target, a part of the error's text, and the reason under which it is counted.
const LIMITS: &[(Target, &str, &str)] = &[
    (
        Target::Spv,
        "requires at least one of the capabilities",
        "a SPIR-V capability is not allowed",
    ),
    (Target::Spv, "module requires SPIRV-", "the SPIR-V version is too low"),
    (
        Target::Spv,
        "unimplemented Atomics out-of-bounds handling",
        "no ReadZeroSkipWrite for atomics",
    ),
    (
        Target::Spv,
        "unimplemented Texture array out-of-bounds handling",
        "no ReadZeroSkipWrite for binding arrays",
    ),
    (Target::Hlsl, "requires shader model", "the shader model is too low"),
    (Target::Hlsl, "Unsupported builtin", "HLSL lacks a built-in value"),
    (Target::Hlsl, "builtin Base", "HLSL lacks a built-in value"),
    (Target::Hlsl, "builtin WorkGroupSize", "HLSL lacks a built-in value"),
    (Target::Hlsl, "bitcast from", "HLSL lacks a bit cast between these types"),
    (Target::Hlsl, "write_expr_math", "HLSL lacks a math function"),
    (Target::Msl, "not supported for target MSL version", "the MSL version is too low"),
    (Target::Msl, "prior to MSL", "the MSL version is too low"),
    (Target::Msl, "BuiltIn ", "MSL lacks a built-in value"),
    (Target::Msl, "standard function '", "MSL lacks a math function"),
];

/// The reason to skip, if `error` is a limit of `target`.
pub fn reason(target: Target, error: &str) -> Option<&'static str> {
    let listed = LIMITS.iter().find(|&&(of, text, _)| of == target && error.contains(text));
    listed.map(|&(_, _, reason)| reason)
}
