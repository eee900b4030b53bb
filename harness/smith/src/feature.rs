//! The parts of the language that a case turns on or off.

macro_rules! features {
    ($($(#[doc = $doc:literal])* $name:ident = $executed:literal, $other:literal;)*) => {
        /// A part of the language, or a habit of the generator, that each case turns on or off.
        ///
        /// Those marked *never executed* stay off in a case that has [`Feature::Execution`], and
        /// requiring one turns that off.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Feature { $($(#[doc = $doc])* $name,)* }

        impl Feature {
            /// Every feature.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The percentage of cases that have it, among those that are executed or the others.
            pub(crate) fn chance(self, executed: bool) -> u32 {
                match self { $(Self::$name => if executed { $executed } else { $other },)* }
            }
        }
    };
}

// What one back end lacks is rare, so that nine cases in ten are written for each target.
features! {
    /// The case has a dispatch, and keeps the rules that make its result defined.
    Execution = 72, 72;
    /// `f32`.
    Float32 = 75, 90;
    /// `f16`.
    Float16 = 12, 25;
    /// `f64`, which MSL lacks.
    Float64 = 3, 4;
    /// `i16` and `u16`.
    Int16 = 5, 14;
    /// `i64` and `u64`.
    Int64 = 8, 22;
    /// Matrices of each float type that is on.
    Matrices = 65, 65;
    /// Structs with more padding than their members need.
    Padding = 40, 40;
    /// Atomics of 32-bit integers.
    Atomics = 25, 25;
    /// Atomics of 64-bit integers, where those are on.
    WideAtomics = 20, 30;
    /// Atomics of `f32`, which HLSL lacks.
    FloatAtomics = 1, 2;
    /// Workgroup variables and barriers.
    WorkgroupMemory = 35, 35;
    /// Many invocations, and several workgroups.
    Parallelism = 35, 35;
    /// Subgroup operations.
    Subgroups = 5, 16;
    /// Pointers as arguments and as named values.
    Pointers = 50, 50;
    /// Immediate data.
    Immediates = 12, 20;
    /// Overrides, which may size arrays and workgroups.
    Overrides = 12, 12;
    /// Sampled and depth textures, and samplers.
    Textures = 15, 45;
    /// Storage textures.
    StorageTextures = 9, 25;
    /// Indices past the end of a value or variable, where the policy checks them.
    OutOfBounds = 30, 60;
    /// The same for buffers and textures, which HLSL leaves to the device.
    ResourcesOutOfBounds = 15, 60;
    /// Unused values and unreachable statements.
    DeadCode = 25, 25;
    /// Shapes that WGSL cannot say, such as fall-through and `isnan`.
    BeyondWgsl = 10, 40;
    /// Keywords, the names of naga's own helpers, duplicates, non-ASCII names, and none.
    HostileNames = 15, 30;
    /// Small features that some back end refuses, such as `inverse` and `draw_index`.
    Unportable = 1, 7;
    /// A vertex stage.
    VertexStage = 5, 45;
    /// A fragment stage.
    FragmentStage = 6, 55;
    /// A second compute entry point.
    SecondKernel = 5, 10;
    /// A module that the same writer writes first.
    WarmUp = 5, 5;
    /// Writer options other than those that wgpu asks for.
    Options = 75, 85;
    /// Task and mesh stages. *Never executed.*
    MeshStages = 0, 12;
    /// Ray queries. *Never executed.*
    RayQueries = 0, 10;
    /// The stages of a ray pipeline, and hit objects, which only SPIR-V has. *Never executed.*
    RayPipelines = 0, 4;
    /// Cooperative matrices, which HLSL lacks. *Never executed.*
    CooperativeMatrices = 0, 5;
    /// External textures, which SPIR-V lacks. *Never executed.*
    ExternalTextures = 0, 7;
    /// Binding arrays. *Never executed.*
    BindingArrays = 0, 12;
    /// `debugPrintf`, which HLSL lacks. *Never executed.*
    DebugPrintf = 0, 2;
    /// Language versions and SPIR-V capabilities that may be too few. *Never executed.*
    ShortVersions = 0, 4;
}
