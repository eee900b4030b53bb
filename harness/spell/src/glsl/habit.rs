//! The habits that a spelling in GLSL may have.

use naga_parity_support::named_enum;

use crate::Habits;

named_enum! {
    /// A way to write something in GLSL that means the same as the plain way.
    pub enum GlslHabit {
        /// Expressions as operands, with the fewest brackets.
        Nesting = "nesting",
        /// Functions that are declared before `main`, and defined after it.
        Prototypes = "prototypes",
        /// One name for functions with different parameters.
        Overloads = "overloads",
        /// A result that comes back through an `out` parameter.
        OutParameters = "out-parameters",
        /// `in`, `const`, `restrict` and precisions.
        Qualifiers = "qualifiers",
        /// `#define` with and without parameters, `#if` and `#ifdef`.
        Macros = "macros",
        /// Hexadecimal and octal numbers, exponents and suffixes.
        LiteralForms = "literal-forms",
        /// Conversions that are left to the compiler.
        Implicit = "implicit-conversions",
        /// Constructors that regroup, widen and cut their arguments.
        Constructors = "constructors",
        /// A scalar for a splat, `^^`, `==` of vectors, `mod` and `mix`.
        Operators = "operators",
        /// `v.r`, `v.s` and `v[0]` for `v.x`, and stores through a swizzle.
        Components = "components",
        /// `+=` and its kin.
        Compound = "compound-assignment",
        /// `++`, `--`, assignments and commas as values, and other ways to say a value again.
        SideEffects = "side-effects",
        /// `{a, b}` for a constructor.
        Initializers = "initializers",
        /// `float a[2]` for `float[2] a`.
        Declarators = "declarators",
        /// `for` and `do`, and branches without braces or the other way round.
        Control = "control-flow",
        /// A name that hides another in a block.
        Shadowing = "shadowing",
        /// Blocks with an instance name.
        Instances = "instance-names",
        /// `std140` for storage buffers.
        Std140 = "std140",
        /// Specialisation constants.
        Specialized = "specialisation-constants",
        /// `textureProj`.
        Projections = "projections",
        /// A matrix from one vector.
        MatrixFromVector = "matrix-from-vector",
        /// An array whose length follows from its initialiser.
        UnsizedArrays = "unsized-arrays",
        /// `const in` for a parameter.
        TwoQualifiers = "two-qualifiers",
        /// `__VERSION__`.
        VersionMacro = "version-macro",
        /// A product in `#if`.
        ProductInIf = "product-in-if",
        /// `mix` of Booleans.
        BooleanMix = "boolean-mix",
        /// A letter for a component of a column that is assigned to.
        ColumnSwizzles = "column-swizzles",
        /// `return 1` for a `uint` or a `float`.
        ConvertedResults = "converted-results",
        /// An instance name for a block that ends in an array of no fixed length.
        UnsizedInstances = "unsized-instances",
        /// `texelFetchOffset`.
        FetchOffsets = "fetch-offsets",
        /// Push constants with no `std430`.
        DefaultLayout = "default-layout",
        /// An assignment on the right of `&&` or `||`.
        ShortCircuits = "short-circuits",
        /// A `do` loop whose condition is reached by `continue`.
        ContinueInDo = "continue-in-do",
        /// One variable for a texture and its sampler. naga reads that only as SPIR-V.
        CombinedSamplers = "combined-samplers",
    }
}

impl Habits for GlslHabit {
    const EACH: &[Self] = Self::ALL;
    const TRIPPING: &[Self] = &[
        Self::MatrixFromVector,
        Self::UnsizedArrays,
        Self::TwoQualifiers,
        Self::VersionMacro,
        Self::ProductInIf,
        Self::BooleanMix,
        Self::ColumnSwizzles,
        Self::ConvertedResults,
        Self::UnsizedInstances,
        Self::FetchOffsets,
        Self::DefaultLayout,
        Self::ShortCircuits,
        Self::ContinueInDo,
        Self::CombinedSamplers,
    ];
    const NESTING: Self = Self::Nesting;
}
