//! The entry point that runs, and what it binds.

use std::collections::BTreeMap;

use naga::{ImageDimension, ResourceBinding, StorageFormat};

use crate::formats::channels;

/// One compute dispatch and its inputs.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Dispatch {
    /// The IR name of a compute entry point or, beside a draw, of a fragment entry point.
    pub entry_point: String,
    /// How many workgroups run along each axis. A draw has none.
    pub workgroups: [u32; 3],
    /// What each binding that the entry point uses holds at the start.
    pub resources: BTreeMap<ResourceBinding, Resource>,
    /// The immediate data: empty, or as long as the variable's type, rounded up to 4 bytes.
    #[cfg_attr(feature = "serde", serde(with = "hex"))]
    pub immediates: Vec<u8>,
}

/// What one binding holds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Resource {
    /// A uniform or storage buffer. Its length is a multiple of 4, and sizes any runtime array.
    Buffer(#[cfg_attr(feature = "serde", serde(with = "hex"))] Vec<u8>),
    /// A sampled, depth or storage texture.
    Texture(Texture),
    /// A sampler.
    Sampler(Sampler),
}

/// A texture. Its dimension and class come from the variable that it is bound to.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Texture {
    /// How `texels` is encoded. A depth texture is `R16Unorm`.
    pub format: StorageFormat,
    /// Width, height, and depth or layers (six for each cube) of level 0.
    pub size: [u32; 3],
    /// The number of mip levels, at least 1.
    pub levels: u32,
    /// 1, or 4 for a multisampled texture.
    pub samples: u32,
    /// Level after level, each tightly packed: x fastest, then y, then z or layer. No API can
    /// upload to a multisampled texture, so it has one texel here, which fills it.
    #[cfg_attr(feature = "serde", serde(with = "hex"))]
    pub texels: Vec<u8>,
}

impl Texture {
    /// The bytes that one texel takes.
    pub fn texel_bytes(&self) -> usize {
        let (count, channel) = channels(self.format);
        count as usize * usize::from(channel.bytes())
    }

    /// The length that `texels` must have in a texture of `dim`, unless that overflows.
    pub fn byte_size(&self, dim: ImageDimension) -> Option<usize> {
        if self.samples > 1 {
            return Some(self.texel_bytes());
        }
        let [width, height, depth] = self.size;
        (0..self.levels).try_fold(0usize, |total, level| {
            let shrunk = |side: u32| side.checked_shr(level).map(|side| side.max(1));
            let depth = if dim == ImageDimension::D3 { shrunk(depth)? } else { depth };
            let sides = [shrunk(width)?, shrunk(height)?, depth].map(|side| side as usize);
            total.checked_add(sides.into_iter().try_fold(self.texel_bytes(), usize::checked_mul)?)
        })
    }
}

/// A sampler whose level of detail is not clamped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sampler {
    /// Linear filtering within a level. Between levels it is always the nearest.
    pub linear: bool,
    /// What happens outside the texture, on every axis.
    pub address: Address,
    /// Present for a comparison sampler.
    pub compare: Option<Compare>,
}

/// How a sampler treats coordinates outside the texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Compare {
    /// Passes when the reference is less than the texel.
    Less,
    /// Passes when the reference is at least the texel.
    GreaterEqual,
}
