//! Textures and samplers to bind.

use naga::{ImageClass, ImageDimension, Literal, Scalar, ScalarKind, StorageFormat};

use naga_case::formats::{Channel, channels};

use super::scalar;
use crate::dice::Dice;
use crate::{Address, Compare, Sampler, Texture};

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
