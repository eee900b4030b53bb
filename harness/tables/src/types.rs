//! WGSL's scalar types and their values.

use half::f16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

/// A value before it is fitted to a type.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    /// It wraps around.
    Int(i128),
    /// It is rounded to the nearest.
    Float(f64),
}

impl Number {
    pub fn int(self) -> i128 {
        match self {
            Self::Int(value) => value,
            Self::Float(value) => value as i128,
        }
    }

    pub fn float(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }
}

impl Type {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn bits(self) -> i128 {
        match self {
            Self::I16 | Self::U16 | Self::F16 => 16,
            Self::I32 | Self::U32 | Self::F32 => 32,
            Self::I64 | Self::U64 | Self::F64 => 64,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::I16 | Self::I32 | Self::I64)
    }

    pub fn min(self) -> i128 {
        if self.is_signed() { -(1 << (self.bits() - 1)) } else { 0 }
    }

    pub fn max(self) -> i128 {
        self.min() + (1 << self.bits()) - 1
    }

    /// The float of this type that is nearest to `value`.
    pub fn round(self, value: f64) -> f64 {
        match self {
            Self::F16 => f16::from_f64(value).to_f64(),
            Self::F32 => f64::from(value as f32),
            _ => value,
        }
    }

    /// `number` as words of a header. A 16-bit type has a word to itself.
    pub fn words(self, number: Number) -> String {
        let bits = match self {
            Self::F16 => f16::from_f64(number.float()).to_bits().into(),
            Self::F32 => {
                let text = format!("{:?}", number.float() as f32);
                // A word is a float only if it has a point.
                return if text.contains('.') { text } else { text.replace('e', ".0e") };
            }
            Self::F64 => number.float().to_bits(),
            _ => number.int().rem_euclid(1 << self.bits()) as u64,
        };
        let word = |word: u64| match word as i32 {
            small @ -999..=999 => small.to_string(),
            large => format!("{large:#x}"),
        };
        if self.bits() == 64 { format!("{} {}", word(bits), word(bits >> 32)) } else { word(bits) }
    }
}
