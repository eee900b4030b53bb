//! Where each resource is bound on Vulkan, DX12 and Metal, by wgpu-hal's rules.
//!
//! The emit stage makes naga's binding maps from a [`Layout`], and an executor makes its pipeline
//! layout from the same one, so the two cannot disagree.

mod assign;
#[cfg(test)]
mod tests;

use naga::{ImageClass, ImageDimension, ResourceBinding};
use serde::{Deserialize, Serialize};

/// The resources of one pipeline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layout {
    /// In order of group, then binding.
    pub bindings: Vec<Binding>,
    /// The size of the immediate data in bytes, a multiple of 4; 0 for none.
    pub immediate_size: u32,
    /// DX12's bindings that belong to no resource.
    pub dx12: Dx12Extras,
    /// Metal's bindings that belong to no resource.
    pub metal: MetalExtras,
}

/// One resource and its place in each API.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Binding {
    /// Its group and binding in the shader.
    pub at: ResourceBinding,
    /// What it is.
    pub kind: Kind,
    /// The number of elements, for a binding array.
    pub count: Option<u32>,
    /// Its binding in the descriptor set `at.group`.
    pub vulkan: u32,
    /// Its register, of the class that `kind` implies. For an external texture: the first plane's.
    pub dx12: Register,
    /// For a storage buffer with a dynamic offset: its index among those of its group.
    pub dx12_offset_index: Option<u32>,
    /// Its slot among buffers, textures or samplers, as `kind` implies (a binding array is a
    /// buffer). For an external texture: the first plane's.
    pub metal: u32,
    /// For an external texture: the `b` register and Metal buffer slot of its parameters.
    pub parameters: Option<(Register, u32)>,
}

/// What a binding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    /// A uniform buffer.
    Uniform,
    /// A storage buffer.
    Storage { writable: bool },
    /// Any texture, external ones included.
    Texture { dim: ImageDimension, arrayed: bool, class: ImageClass },
    /// A sampler.
    Sampler { comparison: bool },
    /// An acceleration structure.
    AccelerationStructure,
}

/// An HLSL register, without its class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Register {
    /// The register space.
    pub space: u8,
    /// The number in that space.
    pub index: u32,
}

/// DX12's bindings that belong to no resource.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dx12Extras {
    /// The `b` register of the immediate data.
    pub immediates: Option<Register>,
    /// For each group with samplers: the `t` register of its sampler index buffer.
    pub sampler_indices: Vec<(u32, Register)>,
    /// For each group with dynamic storage offsets: their `b` register and their number.
    pub storage_offsets: Vec<(u32, Register, u32)>,
    /// The `b` register of the special constants.
    pub special_constants: Option<Register>,
}

/// Metal's bindings that belong to no resource.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MetalExtras {
    /// The buffer slot of the immediate data.
    pub immediates: Option<u32>,
    /// The buffer slot of the sizes of runtime arrays, after every other buffer.
    pub sizes_buffer: u32,
    /// What the sizes buffer lists: every runtime-sized global of the module, in handle order.
    pub sized: Vec<ResourceBinding>,
}
