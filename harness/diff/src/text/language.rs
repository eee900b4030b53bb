//! How a helper is told from a user's function in HLSL and MSL.
//!
//! A name is not enough: HLSL reserves few of them, so a user may call a function `ConstructLight`.
//! But each back end lays out every function of the module in one way, and its helpers in another.

use crate::HelperKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Hlsl,
    Msl,
}

impl Language {
    /// The kind of helper that would bear this name.
    pub(super) fn kind_named(self, name: &str) -> Option<HelperKind> {
        match self {
            Self::Hlsl => hlsl_kind(name),
            Self::Msl => msl_kind(name),
        }
    }

    /// Whether a function is laid out as a helper. `rest` follows the `(` of its parameters.
    pub(super) fn has_helper_layout(self, kind: HelperKind, rest: &str) -> bool {
        match (self, kind) {
            // The module's functions have each parameter on a line of its own.
            (Self::Msl, _) => !rest.starts_with('\n'),
            // These names are reserved.
            (Self::Hlsl, HelperKind::HlslImageLoad | HelperKind::HlslImageSample) => true,
            // The module's functions open their body on a new line, and initialise every local.
            (Self::Hlsl, _) => rest.split_once(')').is_some_and(|(_, body)| {
                [" {", "\n{\n    uint ret;\n", "\n{\n    uint4 ret;\n"]
                    .iter()
                    .any(|start| body.starts_with(start))
            }),
        }
    }
}

fn hlsl_kind(name: &str) -> Option<HelperKind> {
    let starts = |prefix| name.starts_with(prefix);
    Some(match name {
        "naga_abs" | "naga_extractBits" | "naga_insertBits" => HelperKind::HlslMath,
        "naga_neg" => HelperKind::HlslUnaryOp,
        "naga_div" | "naga_mod" => HelperKind::HlslBinaryOp,
        "nagaTextureSampleBaseClampToEdge" => HelperKind::HlslImageSample,
        "nagaTextureLoadExternal" => HelperKind::HlslImageLoad,
        "NagaBufferLength" | "NagaBufferLengthRW" => HelperKind::HlslArrayLength,
        "GetCommittedIntersection" | "GetCandidateIntersection" => {
            HelperKind::HlslRayQueryIntersection
        }
        _ if starts("naga_f2") => HelperKind::HlslCast,
        _ if starts("naga_bitcast_") => HelperKind::HlslBitcast,
        _ if starts("Naga") => HelperKind::HlslImageQuery,
        _ if starts("ZeroValue") => HelperKind::HlslZeroValue,
        _ if starts("Construct") => HelperKind::HlslConstructor,
        _ if starts("GetMat") || starts("SetMat") => HelperKind::HlslStructMatrixAccess,
        _ if starts("LoadedStorageValueFrom") => HelperKind::HlslImageLoadScalar,
        _ => return None,
    })
}

fn msl_kind(name: &str) -> Option<HelperKind> {
    Some(match name {
        "naga_abs" => HelperKind::MslMath,
        "naga_neg" => HelperKind::MslUnaryOp,
        "naga_div" | "naga_mod" => HelperKind::MslBinaryOp,
        "naga_f2i32" | "naga_f2u32" | "naga_f2i64" | "naga_f2u64" => HelperKind::MslCast,
        "nagaTextureLoadExternal" => HelperKind::MslImageLoad,
        "nagaTextureSampleBaseClampToEdge" => HelperKind::MslImageSample,
        "nagaTextureDimensionsExternal" => HelperKind::MslImageQuerySize,
        "NagaCooperativeLoad" => HelperKind::MslCooperativeLoad,
        "NagaCooperativeMultiplyAdd" => HelperKind::MslCooperativeMultiplyAdd,
        "ray_query_get_intersection_true" | "ray_query_get_intersection_false" => {
            HelperKind::MslRayQueryGetIntersection
        }
        _ if name.starts_with("naga_dot_") => HelperKind::MslMath,
        _ => return None,
    })
}
