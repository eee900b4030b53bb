//! Textures and samplers to bind.

use naga::{ImageClass, ImageDimension, Literal, Scalar, ScalarKind, StorageFormat};

use super::scalar;
use crate::dice::Dice;
use crate::{Address, Compare, Sampler, Texture};

/// How one channel of a texel is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channel {
    /// An integer of this many bytes.
    Integer(u8),
    /// A fraction of this many bytes.
    Normalized(u8),
    /// A float of this many bytes.
    Float(u8),
    /// All the channels, in one word.
    Packed,
}

impl Channel {
    fn bytes(self) -> u8 {
        match self {
            Self::Integer(bytes) | Self::Normalized(bytes) | Self::Float(bytes) => bytes,
            Self::Packed => 4,
        }
    }
}

macro_rules! formats {
    ($($count:literal x $channel:expr => $($format:ident)*;)*) => {
        pub(crate) const FORMATS: &[StorageFormat] = &[$($(StorageFormat::$format,)*)*];

        /// The number of channels in a texel, and their kind.
        pub(crate) fn channels(format: StorageFormat) -> (u32, Channel) {
            use Channel::*;
            match format { $($(StorageFormat::$format)|* => ($count, $channel),)* }
        }
    };
}

formats! {
    1 x Normalized(1) => R8Unorm R8Snorm;
    2 x Normalized(1) => Rg8Unorm Rg8Snorm;
    4 x Normalized(1) => Rgba8Unorm Rgba8Snorm Bgra8Unorm;
    1 x Normalized(2) => R16Unorm R16Snorm;
    2 x Normalized(2) => Rg16Unorm Rg16Snorm;
    4 x Normalized(2) => Rgba16Unorm Rgba16Snorm;
    1 x Integer(1) => R8Uint R8Sint;
    2 x Integer(1) => Rg8Uint Rg8Sint;
    4 x Integer(1) => Rgba8Uint Rgba8Sint;
    1 x Integer(2) => R16Uint R16Sint;
    2 x Integer(2) => Rg16Uint Rg16Sint;
    4 x Integer(2) => Rgba16Uint Rgba16Sint;
    1 x Integer(4) => R32Uint R32Sint;
    2 x Integer(4) => Rg32Uint Rg32Sint;
    4 x Integer(4) => Rgba32Uint Rgba32Sint;
    1 x Integer(8) => R64Uint;
    1 x Float(2) => R16Float;
    2 x Float(2) => Rg16Float;
    4 x Float(2) => Rgba16Float;
    1 x Float(4) => R32Float;
    2 x Float(4) => Rg32Float;
    4 x Float(4) => Rgba32Float;
    1 x Packed => Rgb10a2Uint Rgb10a2Unorm Rg11b10Ufloat;
}

/// A small texture of this type, without texels. Its sides are powers of two.
pub(crate) fn shape(
    dice: &mut Dice,
    dim: ImageDimension,
    arrayed: bool,
    class: ImageClass,
) -> Option<Texture> {
    use StorageFormat as F;
    let multi = class.is_multisampled();
    let format = match class {
        ImageClass::External => return None,
        ImageClass::Storage { format, .. } => format,
        ImageClass::Depth { .. } => F::R16Unorm,
        // The first of each can be multisampled, and the floats can be filtered.
        ImageClass::Sampled { kind, .. } => dice.pick(
            &match kind {
                ScalarKind::Uint => [F::Rgba8Uint, F::Rgba32Uint, F::Rg16Uint],
                ScalarKind::Sint => [F::Rgba8Sint, F::Rgba32Sint, F::R16Sint],
                _ => [F::Rgba16Float, F::Rgba8Unorm, F::Rg16Float],
            }[..if multi { 1 } else { 3 }],
        ),
    };
    let [width, height, depth] = [(); 3].map(|()| dice.pick(&[2, 4, 4]));
    let layers = if arrayed { dice.range(2..=3) } else { 1 };
    let size = match dim {
        ImageDimension::D1 => [width, 1, layers],
        ImageDimension::D2 => [width, height, layers],
        ImageDimension::D3 => [width, height, depth],
        ImageDimension::Cube => [width, width, 6 * layers],
    };
    let mipmapped = class.is_mipmapped() && dim != ImageDimension::D1;
    let levels = if mipmapped { dice.range(1..=2) } else { 1 };
    Some(Texture { format, size, levels, samples: if multi { 4 } else { 1 }, texels: Vec::new() })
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

/// Gives `texture` its texels. Floats are tame.
pub(crate) fn fill(dice: &mut Dice, texture: &mut Texture, dim: ImageDimension) {
    let channel = channels(texture.format).1;
    texture.texels = vec![0; texture.byte_size(dim).unwrap_or(0)];
    for bytes in texture.texels.chunks_exact_mut(channel.bytes().into()) {
        let literal = match channel {
            Channel::Float(width) => scalar::literal(dice, Scalar::float(width)),
            Channel::Integer(width) | Channel::Normalized(width) => {
                Literal::U64(scalar::integer(dice, width))
            }
            // As small floats, these have an exponent of 14 or 15.
            Channel::Packed => Literal::U64(dice.bits() & 0x0fc3_f87f | 0x701c_0380),
        };
        let mut wide = [0; 8];
        scalar::encode(literal, &mut wide);
        bytes.copy_from_slice(&wide[..bytes.len()]);
    }
}

pub(crate) fn sampler(dice: &mut Dice, comparison: bool) -> Sampler {
    Sampler {
        linear: dice.percent(25),
        address: dice.pick(&[Address::ClampToEdge, Address::Repeat, Address::MirrorRepeat]),
        compare: comparison.then(|| dice.pick(&[Compare::Less, Compare::GreaterEqual])),
    }
}
