//! The known bugs that the generator keeps off.

macro_rules! fences {
    ($($(#[doc = $doc:literal])* $fence:ident = $name:literal;)*) => {
        /// Keeps the generator off one known bug, which would otherwise hide others.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Fence { $($(#[doc = $doc])* $fence,)* }

        impl Fence {
            /// Every fence.
            pub const ALL: &[Self] = &[$(Self::$fence),*];

            /// The name by which a known finding refers to this fence.
            pub fn name(self) -> &'static str {
                match self { $(Self::$fence => $name,)* }
            }
        }
    };
}

fences! {
    /// No argument points at a member, an element or a column.
    PointerToPart = "pointer-to-part";
    /// In an executed case, `continuing` uses no value that the body read from writable memory.
    ContinuingUsesBody = "continuing-uses-body";
    /// Nothing is named like one of HLSL's image query helpers.
    ImageQueryNames = "image-query-names";
    /// The dot product of signed integers does not overflow in an executed function.
    SignedDotOverflow = "signed-dot-overflow";
    /// No float is converted to a 16-bit integer.
    FloatToInt16 = "float-to-int16";
    /// `countLeadingZeros` and `firstLeadingBit` take only 32-bit integers.
    LeadingBitWidth = "leading-bit-width";
    /// No parameter has the type `ValuePointer`.
    ValuePointerArgument = "value-pointer-argument";
    /// In an executed case, an expression that MSL would give another type or precedence has a name.
    MslPromotedScalar = "msl-promoted-scalar";
    /// No executed case multiplies two scalars that are 16-bit integers.
    MslU16Product = "msl-u16-product";
    /// No expression is an operand of two packed dot products.
    PackedDotOperand = "packed-dot-operand";
    /// No executed case has `modf` or `frexp` of `f16`.
    MslF16Split = "msl-f16-modf-frexp";
    /// No executed case has a subgroup operation on 64-bit integers.
    MslWideSubgroup = "msl-64-bit-subgroup-operation";
    /// No executed case has an atomic on an arrayed texture.
    MslLayerAtomic = "msl-texture-atomic-layer";
    /// Nothing is named `ulong`.
    MslUlongName = "msl-name-ulong";
    /// Nothing is named like HLSL's helpers for zero values, constructors and array lengths.
    HlslHelperNames = "hlsl-helper-names";
    /// No executed case widens an integer and changes its sign in one conversion.
    MixedSignWidening = "mixed-sign-widening";
    /// In an executed case, bits are counted, reversed, extracted and inserted only in 32.
    BitOperationWidth = "bit-operation-width";
    /// In an executed case, `frexp` takes only `f32`.
    FrexpWidth = "frexp-width";
    /// No uniform buffer of an executed case holds a matrix of `f16`.
    UniformF16Matrix = "uniform-f16-matrix";
    /// A texture load that is restricted has signed coordinates.
    UnsignedCoordinate = "restricted-unsigned-coordinate";
    /// No executed case counts the layers of a storage texture.
    LayersWithoutLevels = "layers-without-levels";
    /// No stage reads or writes the sample mask.
    SampleMask = "sample-mask";
    /// No case falls through later in a switch than one that shares its body.
    FallThroughAfterSharedCase = "fall-through-after-shared-case";
    /// A module with a packed dot product has a shader model below 6.4.
    Dot4addLiteral = "dot4add-literal";
    /// Nothing is named like HLSL's special constants.
    SpecialConstantNames = "special-constant-names";
    /// A struct that ends in a runtime array has no matrix of two rows as a member.
    TwoRowMatrixInUnsizedStruct = "two-row-matrix-in-unsized-struct";
    /// Only a comparison, a gather or a clamp samples at `SampleLevel::Zero`.
    SampleLevelZero = "sample-level-zero";
    /// Task and mesh stages take no local or subgroup index, and their memory is zeroed.
    MeshStageInputs = "mesh-stage-inputs";
    /// In an executed case, a call that HLSL writes without parentheses has a name.
    UnparenthesisedBuiltin = "unparenthesised-builtin";
    /// A subgroup built-in is never a member of a struct.
    SubgroupInputInStruct = "subgroup-input-in-struct";
    /// No member follows a vector of three 64-bit integers directly.
    MslTightVec3 = "msl-tight-64-bit-vec3";
    /// Every entry point reads the immediate data, if there is any.
    UnusedImmediates = "unused-immediates";
    /// Outside buffers, an executed case stores to a struct's two-row matrix only by fixed columns.
    TwoRowMatrixStore = "two-row-matrix-store";
    /// An array of two-row matrices is taken from a struct only through a pointer.
    TwoRowMatrixArrayValue = "two-row-matrix-array-value";
    /// Bitwise subgroup operations take only unsigned integers.
    SignedSubgroupBits = "signed-subgroup-bits";
    /// No executed case unpacks the lowest signed fraction.
    SnormMinimum = "snorm-minimum";
    /// A member that holds the local invocation index has a name of its own.
    MslLocalIndexName = "msl-local-index-name";
    /// No fixed-size array has a struct with a matrix, but for a direct member of two rows.
    NestedMatrixInArray = "nested-matrix-in-array";
    /// No executed case has a storage texture of two 32-bit integers.
    Rg32IntegerStorage = "rg32-integer-storage";
    /// In an executed case, an `f64` that HLSL would compute as a `float` has a name.
    F64Narrowed = "f64-narrowed";
    /// No array or struct is stored to the place that it was just loaded from.
    SelfCopy = "self-copy";
    /// The stride of an array is the size of its element, rounded up to that one's alignment.
    WideStride = "wide-stride";
    /// A constant vector is never composed of shorter vectors.
    ConstantVectorParts = "constant-vector-parts";
    /// In an executed fragment stage, a comparison at level zero has constant coordinates.
    MslImplicitLevel = "msl-implicit-level";
    /// In an executed fragment stage, a query or a load names a constant mip level.
    FragmentLevel = "fragment-level";
}
