//! The three float formats. Every value of each is also an `f64`.

use half::f16;
use naga::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Half,
    Single,
    Double,
}

impl Format {
    pub fn of(scalar: Scalar) -> Self {
        Self::of_width(scalar.width.into())
    }

    pub fn of_width(bytes: u32) -> Self {
        match bytes {
            2 => Self::Half,
            4 => Self::Single,
            _ => Self::Double,
        }
    }

    /// The bits of the significand, the implicit one included.
    pub fn precision(self) -> i32 {
        match self {
            Self::Half => 11,
            Self::Single => 24,
            Self::Double => 53,
        }
    }

    /// The exponent of the largest finite value.
    pub fn bias(self) -> i32 {
        match self {
            Self::Half => 15,
            Self::Single => 127,
            Self::Double => 1023,
        }
    }

    pub fn min_exponent(self) -> i32 {
        1 - self.bias()
    }

    pub fn min_normal(self) -> f64 {
        power_of_two(self.min_exponent())
    }

    pub fn max(self) -> f64 {
        (2.0 - self.epsilon()) * power_of_two(self.bias())
    }

    /// The most that one rounding, in any direction, changes a normal value, relative to it.
    pub fn epsilon(self) -> f64 {
        power_of_two(1 - self.precision())
    }

    /// The format whose accuracy division and built-in functions have. WGSL has no `f64`, and
    /// Vulkan asks no more of it than of `f32`.
    pub fn accuracy(self) -> Self {
        if self == Self::Double { Self::Single } else { self }
    }

    /// The distance between neighbouring values around `value`.
    pub fn ulp(self, value: f64) -> f64 {
        power_of_two(exponent(value).max(self.min_exponent())) * self.epsilon()
    }

    /// The greatest value that is at most `value`, as if the exponent had no upper limit.
    pub fn round_down(self, value: f64) -> f64 {
        let ulp = self.ulp(value);
        if self == Self::Double { value } else { (value / ulp).floor() * ulp }
    }

    pub fn round_up(self, value: f64) -> f64 {
        -self.round_down(-value)
    }

    /// Extends an interval to zero where an end of it may be flushed.
    #[inline]
    pub fn flush(self, low: f64, high: f64) -> (f64, f64) {
        let tiny = self.min_normal();
        (
            if low > 0.0 && low < tiny { 0.0 } else { low },
            if high < 0.0 && high > -tiny { 0.0 } else { high },
        )
    }

    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Self::Half => f16::from_bits(bits as u16).to_f64(),
            Self::Single => f32::from_bits(bits as u32).into(),
            Self::Double => f64::from_bits(bits),
        }
    }

    /// The bits of the value nearest to `value`.
    pub fn encode(self, value: f64) -> u64 {
        match self {
            Self::Half => f16::from_f64(value).to_bits().into(),
            Self::Single => (value as f32).to_bits().into(),
            Self::Double => value.to_bits(),
        }
    }
}

/// Two to the power of `exponent`: 0 or infinity where that is not a normal `f64`.
#[inline]
pub fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent.clamp(-1023, 1024) + 1023) as u64) << 52)
}

/// The exponent of the highest bit of a normal `value`; -1023 for any smaller one.
#[inline]
pub fn exponent(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7ff) as i32 - 1023
}
