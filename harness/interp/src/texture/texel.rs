//! Texel formats. A texture holds one cell for each channel, as it is stored.

use naga::{Scalar, StorageFormat as F};

use crate::memory::{Encoding, Leaf};
use crate::ops::{convert, pack};
use crate::value::{Cell, Format, Int, Real};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Channel {
    Unorm,
    Snorm,
    Uint,
    Sint,
    Float,
    /// The high bits of an `f16` without its sign.
    SmallFloat,
}

/// The layout of one texel.
#[derive(Clone, Copy, Debug)]
pub struct Texel {
    channel: Channel,
    /// The bits of each channel, the lowest first.
    widths: &'static [u32],
    /// Whether blue comes first and red third.
    swapped: bool,
}

impl Texel {
    pub fn new(format: F) -> Self {
        use Channel::{Float, Sint, SmallFloat, Snorm, Uint, Unorm};
        let (channel, widths): (_, &[u32]) = match format {
            F::R8Unorm => (Unorm, &[8]),
            F::R8Snorm => (Snorm, &[8]),
            F::R8Uint => (Uint, &[8]),
            F::R8Sint => (Sint, &[8]),
            F::R16Unorm => (Unorm, &[16]),
            F::R16Snorm => (Snorm, &[16]),
            F::R16Uint => (Uint, &[16]),
            F::R16Sint => (Sint, &[16]),
            F::R16Float => (Float, &[16]),
            F::R32Uint => (Uint, &[32]),
            F::R32Sint => (Sint, &[32]),
            F::R32Float => (Float, &[32]),
            F::R64Uint => (Uint, &[64]),
            F::Rg8Unorm => (Unorm, &[8; 2]),
            F::Rg8Snorm => (Snorm, &[8; 2]),
            F::Rg8Uint => (Uint, &[8; 2]),
            F::Rg8Sint => (Sint, &[8; 2]),
            F::Rg16Unorm => (Unorm, &[16; 2]),
            F::Rg16Snorm => (Snorm, &[16; 2]),
            F::Rg16Uint => (Uint, &[16; 2]),
            F::Rg16Sint => (Sint, &[16; 2]),
            F::Rg16Float => (Float, &[16; 2]),
            F::Rg32Uint => (Uint, &[32; 2]),
            F::Rg32Sint => (Sint, &[32; 2]),
            F::Rg32Float => (Float, &[32; 2]),
            F::Rgba8Unorm | F::Bgra8Unorm => (Unorm, &[8; 4]),
            F::Rgba8Snorm => (Snorm, &[8; 4]),
            F::Rgba8Uint => (Uint, &[8; 4]),
            F::Rgba8Sint => (Sint, &[8; 4]),
            F::Rgba16Unorm => (Unorm, &[16; 4]),
            F::Rgba16Snorm => (Snorm, &[16; 4]),
            F::Rgba16Uint => (Uint, &[16; 4]),
            F::Rgba16Sint => (Sint, &[16; 4]),
            F::Rgba16Float => (Float, &[16; 4]),
            F::Rgba32Uint => (Uint, &[32; 4]),
            F::Rgba32Sint => (Sint, &[32; 4]),
            F::Rgba32Float => (Float, &[32; 4]),
            F::Rgb10a2Uint => (Uint, &[10, 10, 10, 2]),
            F::Rgb10a2Unorm => (Unorm, &[10, 10, 10, 2]),
            F::Rg11b10Ufloat => (SmallFloat, &[11, 11, 10]),
        };
        Self { channel, widths, swapped: format == F::Bgra8Unorm }
    }

    pub fn channels(self) -> usize {
        self.widths.len()
    }

    /// The type that a shader sees.
    pub fn scalar(self) -> Scalar {
        match self.channel {
            Channel::Uint if self.widths[0] == 64 => Scalar::U64,
            Channel::Uint => Scalar::U32,
            Channel::Sint => Scalar::I32,
            Channel::Unorm | Channel::Snorm | Channel::Float | Channel::SmallFloat => Scalar::F32,
        }
    }

    /// The distance between neighbouring values of a normalised format, else 0.
    pub fn step(self) -> f64 {
        let normalized = matches!(self.channel, Channel::Unorm | Channel::Snorm);
        if normalized { 1.0 / self.int(0).max() as f64 } else { 0.0 }
    }

    /// The component of a colour that a stored channel holds.
    pub fn component(self, channel: usize) -> usize {
        if self.swapped && channel < 3 { 2 - channel } else { channel }
    }

    fn int(self, channel: usize) -> Int {
        Int::new(self.widths[channel], matches!(self.channel, Channel::Snorm | Channel::Sint))
    }

    pub fn leaf(self, texel: usize, channel: usize) -> Leaf {
        let bits = |widths: &[u32]| u64::from(widths.iter().sum::<u32>());
        Leaf {
            offset: texel as u64 * bits(self.widths) + bits(&self.widths[..channel]),
            bits: self.widths[channel],
            encoding: match self.channel {
                Channel::Float => Encoding::Float,
                Channel::Snorm | Channel::Sint => Encoding::Signed,
                Channel::Unorm | Channel::Uint | Channel::SmallFloat => Encoding::Unsigned,
            },
        }
    }

    /// The colour that the `stored` channels stand for.
    pub fn decode(self, stored: &[Cell]) -> [Cell; 4] {
        let scalar = self.scalar();
        let mut color = [Cell::zero(scalar); 4];
        color[3] = convert::convert(Scalar::U32, scalar, Cell::Int(1));
        for (channel, &cell) in stored.iter().enumerate() {
            let int = self.int(channel);
            color[self.component(channel)] = match self.channel {
                Channel::Unorm | Channel::Snorm => pack::from_normalized(int, cell).into(),
                Channel::Uint | Channel::Sint => pack::extend(int, Int::of(scalar), cell),
                Channel::Float => {
                    convert::resize(cell.real(Format::of_width(int.bits / 8)), Format::Single)
                        .into()
                }
                Channel::SmallFloat => {
                    let half =
                        cell.bits().map_or(Cell::Any, |bits| Cell::Int(bits << (15 - int.bits)));
                    convert::resize(convert::bits_float(Format::Half, half), Format::Single).into()
                }
            };
        }
        color
    }

    /// What `channel` holds after `color` is stored.
    pub fn encode(self, channel: usize, color: &[Cell]) -> Cell {
        let (int, cell) = (self.int(channel), color[self.component(channel)]);
        let real = cell.real(Format::Single);
        match self.channel {
            // Direct3D allows 0.6 of a step.
            Channel::Unorm | Channel::Snorm => pack::to_normalized(int, real, 0.1),
            Channel::Uint | Channel::Sint => pack::saturate(Int::of(self.scalar()), int, cell),
            Channel::Float => convert::resize(real, Format::of_width(int.bits / 8)).into(),
            Channel::SmallFloat => small_float(int.bits, real).unwrap_or(Cell::Any),
        }
    }
}

fn small_float(bits: u32, x: Real) -> Option<Cell> {
    let (low, high) = convert::resize(x, Format::Half).operand()?;
    let [low, high] = [low, high].map(|end| if end > 0.0 { Format::Half.encode(end) } else { 0 });
    let step = 1 << (15 - bits);
    Some(Cell::between(low / step, high.div_ceil(step)))
}
