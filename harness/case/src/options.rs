//! The options of naga's back ends as plain data, so that they suit any build of naga.
//!
//! Binding maps are not here: they follow from the module. The defaults are what wgpu asks for.

use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};

/// Every option that changes what a back end writes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct WriterOptions {
    /// HLSL knows only `restrict_indexing`, which is on unless `index` is `Unchecked`.
    pub bounds_checks: BoundsCheckPolicies,
    /// Gives every loop a counter that ends it.
    pub force_loop_bounding: bool,
    /// Guards integer division in SPIR-V and MSL. HLSL always does.
    pub int_div_checks: bool,
    /// Zeroes workgroup memory at the start of an entry point.
    pub zero_initialize_workgroup_memory: bool,
    /// Tracks whether each ray query has been initialised.
    pub ray_query_initialization_tracking: bool,
    /// The most mesh workgroups that a task shader may start: along one axis, and in all.
    pub task_dispatch_limits: Option<(u32, u32)>,
    /// Clamps the indices that a mesh shader writes.
    pub mesh_shader_primitive_indices_clamp: bool,
    /// Gives the writers no binding map, and lets them invent one. Such output is not executed.
    pub fake_missing_bindings: bool,
    /// Options of the SPIR-V back end alone.
    pub spv: SpvOptions,
    /// Options of the HLSL back end alone.
    pub hlsl: HlslOptions,
    /// Options of the MSL back end alone.
    pub msl: MslOptions,
}

impl Default for WriterOptions {
    fn default() -> Self {
        let policy = BoundsCheckPolicy::Restrict;
        Self {
            bounds_checks: BoundsCheckPolicies {
                index: policy,
                buffer: policy,
                image_load: policy,
                binding_array: BoundsCheckPolicy::Unchecked,
            },
            force_loop_bounding: true,
            int_div_checks: true,
            zero_initialize_workgroup_memory: true,
            ray_query_initialization_tracking: true,
            task_dispatch_limits: None,
            mesh_shader_primitive_indices_clamp: true,
            fake_missing_bindings: false,
            spv: SpvOptions::default(),
            hlsl: HlslOptions::default(),
            msl: MslOptions::default(),
        }
    }
}

/// Options of the SPIR-V back end.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct SpvOptions {
    /// The SPIR-V version, major and minor.
    pub version: (u8, u8),
    /// The bits of `naga::back::spv::WriterFlags`.
    pub flags: u32,
    /// The numbers of the only capabilities that the writer may use, if it is restricted.
    pub capabilities: Option<Vec<u32>>,
    /// Leaves the zeroing of workgroup memory to the driver.
    pub native_zero_initialization: bool,
    /// Checks the arguments of `traceRay`.
    pub trace_ray_argument_validation: bool,
    /// Lets stage inputs and outputs be `f16`.
    pub use_storage_input_output_16: bool,
    /// Embeds source text and line numbers. Needs the `DEBUG` flag too.
    pub debug_info: bool,
}

impl Default for SpvOptions {
    fn default() -> Self {
        Self {
            version: (1, 5),
            flags: 0,
            capabilities: None,
            native_zero_initialization: false,
            trace_ray_argument_validation: true,
            use_storage_input_output_16: true,
            debug_info: false,
        }
    }
}

/// Options of the HLSL back end.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct HlslOptions {
    /// The shader model, major and minor.
    pub shader_model: (u8, u8),
    /// Binds the constants behind `num_workgroups` and the first vertex and instance.
    pub special_constants: bool,
    /// Gives every storage buffer a dynamic offset, which a dispatch sets to 0.
    pub dynamic_storage_offsets: bool,
    /// Sets `restrict_indexing` on the bind target of every buffer.
    pub restrict_buffer_indexing: bool,
    /// The pipeline renders to multisampled attachments.
    pub multisampled: bool,
    /// Trims a vertex stage's outputs to what the module's first fragment stage reads.
    pub link_fragment_stage: bool,
}

impl Default for HlslOptions {
    fn default() -> Self {
        Self {
            shader_model: (6, 8),
            special_constants: true,
            dynamic_storage_offsets: false,
            restrict_buffer_indexing: false,
            multisampled: false,
            link_fragment_stage: false,
        }
    }
}

/// Options of the MSL back end.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct MslOptions {
    /// The language version, major and minor.
    pub version: (u8, u8),
    /// Names varyings as SPIRV-Cross does.
    pub spirv_cross_compatibility: bool,
    /// Declares samplers in the source, with state drawn from this seed, and does not bind them.
    /// Such output is not executed if it has a sampler.
    pub inline_samplers: Option<u32>,
    /// Allows the point size, and writes it where the shader does not.
    pub allow_and_force_point_size: bool,
    /// Where vertex stages read their attributes themselves: the buffers that hold them.
    pub vertex_pulling: Option<Vec<VertexBuffer>>,
}

impl Default for MslOptions {
    fn default() -> Self {
        Self {
            version: (3, 2),
            spirv_cross_compatibility: false,
            inline_samplers: None,
            allow_and_force_point_size: false,
            vertex_pulling: None,
        }
    }
}

/// One vertex buffer of MSL's vertex pulling.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VertexBuffer {
    /// The bytes from one element to the next.
    pub stride: u32,
    /// What picks the element.
    pub step: VertexStep,
    /// What an element holds.
    pub attributes: Vec<VertexAttribute>,
}

/// What picks the element of a vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum VertexStep {
    /// Always the first.
    Constant,
    /// The vertex index.
    ByVertex,
    /// The instance index.
    ByInstance,
}

/// One attribute in a vertex buffer.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VertexAttribute {
    /// The `@location` that it feeds.
    pub location: u32,
    /// Its offset in the element, in bytes.
    pub offset: u32,
    /// Its WebGPU vertex format, such as `unorm8x4`.
    pub format: String,
}
