//! The channels of each texture format.

use naga::StorageFormat;

/// How one channel of a texel is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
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
    pub fn bytes(self) -> u8 {
        match self {
            Self::Integer(bytes) | Self::Normalized(bytes) | Self::Float(bytes) => bytes,
            Self::Packed => 4,
        }
    }
}

macro_rules! formats {
    ($($count:literal x $channel:expr => $($format:ident)*;)*) => {
        pub const FORMATS: &[StorageFormat] = &[$($(StorageFormat::$format,)*)*];

        /// The number of channels in a texel, and their kind.
        pub fn channels(format: StorageFormat) -> (u32, Channel) {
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
