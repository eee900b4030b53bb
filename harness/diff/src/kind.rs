//! The kinds of helper function that naga's prepass writes.

macro_rules! helper_kinds {
    ($($(#[$doc:meta])+ $variant:ident = $name:literal,)+) => {
        /// A kind of helper function, named after naga's own key for it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum HelperKind {
            $($(#[$doc])+ $variant,)+
        }

        impl HelperKind {
            /// Every kind, in order.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// The target and the kind, such as `hlsl:ImageQuery`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}

helper_kinds! {
    /// Guarded integer division or remainder.
    SpvBinaryOp = "spv:BinaryOp",
    /// Rebuilds a value that a uniform buffer holds with its matrices split into columns.
    SpvConvertFromStd140CompatType = "spv:ConvertFromStd140CompatType",
    /// Picks a column of a two-row matrix by a dynamic index.
    SpvMatCx2GetColumn = "spv:MatCx2GetColumn",
    /// The zero value of a type.
    HlslZeroValue = "hlsl:ZeroValue",
    /// The length of a storage buffer.
    HlslArrayLength = "hlsl:ArrayLength",
    /// Samples with coordinates clamped to the edge.
    HlslImageSample = "hlsl:ImageSample",
    /// The size of a texture, or its number of levels, layers or samples.
    HlslImageQuery = "hlsl:ImageQuery",
    /// Loads from an external texture.
    HlslImageLoad = "hlsl:ImageLoad",
    /// Widens a texel of one component to four.
    HlslImageLoadScalar = "hlsl:ImageLoadScalar",
    /// Builds a struct or an array.
    HlslConstructor = "hlsl:Constructor",
    /// Reads or writes a two-row matrix that a struct holds as columns.
    HlslStructMatrixAccess = "hlsl:StructMatrixAccess",
    /// `abs`, `extractBits` or `insertBits`.
    HlslMath = "hlsl:Math",
    /// Wrapping negation.
    HlslUnaryOp = "hlsl:UnaryOp",
    /// Guarded division or remainder.
    HlslBinaryOp = "hlsl:BinaryOp",
    /// Saturating conversion of a float to an integer.
    HlslCast = "hlsl:Cast",
    /// A bitcast that changes the width of the components.
    HlslBitcast = "hlsl:Bitcast",
    /// The committed or candidate intersection of a ray query.
    HlslRayQueryIntersection = "hlsl:RayQueryIntersection",
    /// Wrapping negation.
    MslUnaryOp = "msl:UnaryOp",
    /// Guarded integer division or remainder.
    MslBinaryOp = "msl:BinaryOp",
    /// Integer `abs` or `dot`.
    MslMath = "msl:Math",
    /// Saturating conversion of a float to an integer.
    MslCast = "msl:Cast",
    /// Loads from an external texture.
    MslImageLoad = "msl:ImageLoad",
    /// Samples with coordinates clamped to the edge.
    MslImageSample = "msl:ImageSample",
    /// The size of an external texture.
    MslImageQuerySize = "msl:ImageQuerySize",
    /// Loads a cooperative matrix.
    MslCooperativeLoad = "msl:CooperativeLoad",
    /// Multiplies and adds cooperative matrices.
    MslCooperativeMultiplyAdd = "msl:CooperativeMultiplyAdd",
    /// The committed or candidate intersection of a ray query.
    MslRayQueryGetIntersection = "msl:RayQueryGetIntersection",
}
