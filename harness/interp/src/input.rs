//! What to run, and under which rules.

use std::collections::BTreeMap;

use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::{AddressSpace, ResourceBinding, StorageFormat};

/// The entry point that runs, and its inputs.
#[derive(Clone, Debug)]
pub struct Dispatch<'a> {
    /// The name of a compute entry point or, for a draw, of a fragment entry point.
    pub entry_point: &'a str,
    /// How many workgroups run along each axis.
    pub workgroups: [u32; 3],
    /// What each binding that the entry point uses holds at the start.
    pub resources: BTreeMap<ResourceBinding, Resource<'a>>,
    /// The immediate data.
    pub immediates: &'a [u8],
    /// Values for overrides: by `@id` in decimal where there is one, else by name.
    pub overrides: BTreeMap<String, f64>,
}

impl<'a> Dispatch<'a> {
    /// One workgroup of `entry_point`, with no inputs yet.
    pub fn new(entry_point: &'a str) -> Self {
        Self {
            entry_point,
            workgroups: [1; 3],
            resources: BTreeMap::new(),
            immediates: &[],
            overrides: BTreeMap::new(),
        }
    }
}

/// What one binding holds.
#[derive(Clone, Copy, Debug)]
pub enum Resource<'a> {
    /// A uniform or storage buffer. Its length sizes any runtime array.
    Buffer(&'a [u8]),
    /// A sampled, depth or storage texture.
    Texture(Texture<'a>),
    /// A sampler.
    Sampler(Sampler),
}

/// A texture. Its dimension and class come from the variable that it is bound to.
#[derive(Clone, Copy, Debug)]
pub struct Texture<'a> {
    /// How `texels` is encoded. A depth texture is `R16Unorm` or `R32Float`.
    pub format: StorageFormat,
    /// Width, height, and depth or layers (six for each cube) of level 0.
    pub size: [u32; 3],
    /// The number of mip levels, at least 1.
    pub levels: u32,
    /// The number of samples of each texel, at least 1.
    pub samples: u32,
    /// Level after level, each tightly packed: x fastest, then y, then z or layer. A multisampled
    /// texture has one texel here, which fills it.
    pub texels: &'a [u8],
}

/// A sampler that takes the nearest mip level, and does not clamp the level of detail.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampler {
    /// Linear filtering within a level.
    pub linear: bool,
    /// What happens outside the texture, on every axis.
    pub address: Address,
    /// Present for a comparison sampler.
    pub compare: Option<Compare>,
}

/// How a sampler treats coordinates outside the texture.
#[derive(Clone, Copy, Debug, Default)]
pub enum Address {
    /// The nearest texel of the edge.
    #[default]
    ClampToEdge,
    /// The texture tiles.
    Repeat,
    /// The texture tiles, every other tile flipped.
    MirrorRepeat,
}

/// How a comparison sampler compares the reference with a texel.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Compare {
    /// Passes when the reference is less than the texel.
    Less,
    /// Passes when the reference is at least the texel.
    GreaterEqual,
}

/// The checks that a back end was asked for, and the limits of a run. The default is WebGPU's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What an index out of bounds does.
    pub bounds_checks: BoundsCheckPolicies,
    /// Replaces `bounds_checks.buffer` for uniform buffers, which HLSL treats apart.
    pub uniform_checks: Option<BoundsCheckPolicy>,
    /// Whether integer division by zero, and of the minimum by -1, is defined.
    pub int_div_checks: bool,
    /// Whether that, a shift by the width or more, and a conversion of a float outside the range of
    /// the integer, give WGSL's values. If not, they harmlessly give any, as in GLSL.
    pub defines_edge_cases: bool,
    /// Whether workgroup memory starts as zero.
    pub zero_initialize_workgroup_memory: bool,
    /// Whether a vertex stage's position has its Y negated.
    pub flip_y: bool,
    /// Whether a fragment's depth is clamped to 0..=1. If not, one outside that is unspecified.
    pub clamp_frag_depth: bool,
    /// The most work to do. One scalar operation of one invocation costs about 2.
    pub fuel: u64,
    /// The most bytes to allocate for variables and values. One scalar takes 32 or more.
    pub memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        let policy = BoundsCheckPolicy::Restrict;
        Self {
            bounds_checks: BoundsCheckPolicies {
                index: policy,
                buffer: policy,
                image_load: policy,
                binding_array: policy,
            },
            uniform_checks: None,
            int_div_checks: true,
            defines_edge_cases: true,
            zero_initialize_workgroup_memory: true,
            flip_y: false,
            clamp_frag_depth: true,
            fuel: 50_000_000,
            memory: 256 << 20,
        }
    }
}

impl Options {
    /// The policy for indexing through a pointer into `space`.
    pub(crate) fn policy(&self, space: AddressSpace) -> BoundsCheckPolicy {
        match space {
            AddressSpace::Uniform => self.uniform_checks.unwrap_or(self.bounds_checks.buffer),
            AddressSpace::Storage { .. } => self.bounds_checks.buffer,
            _ => self.bounds_checks.index,
        }
    }
}
