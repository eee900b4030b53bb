//! What one scalar of a type holds, in every element of the arrays that it is in.

use half::f16;
use naga::{Scalar, ScalarKind};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The same numbers on every machine.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 += 1;
        (xxh3_64_with_seed(&self.0.to_le_bytes(), 0) % end as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// One value throughout.
    Same(f64),
    /// The element's index, times this. Indices and offsets that do not collide look so.
    Ramp(f64),
    /// `start + step * n`, with a random `n` below `count`.
    Among { start: f64, step: f64, count: u32 },
    /// Random bits, as packed data has. Each half is a normal `f16`.
    Bits,
}

impl Fill {
    /// Positive, so that roots and quotients are specified.
    pub const UNIT: Self = Self::Among { start: 0.125, step: 0.125, count: 8 };
    pub const SIGNED: Self = Self::Among { start: -3.75, step: 0.5, count: 16 };

    pub fn below(count: u32) -> Self {
        Self::Among { start: 0.0, step: 1.0, count }
    }

    /// Any fill that suits `scalar`. `literals` are the numbers that the shader itself holds.
    pub fn any(dice: &mut Dice, scalar: Scalar, repeated: bool, literals: &[f64]) -> Self {
        let is_float = scalar.kind == ScalarKind::Float;
        let literal = |dice: &mut Dice| dice.pick(literals) + dice.pick(&[0.0, 0.0, 1.0, -1.0]);
        match (dice.below(if repeated { 10 } else { 4 }), is_float) {
            (0, _) if !literals.is_empty() => Self::Same(literal(dice)),
            (0..4, true) => {
                Self::Same(dice.pick(&[0.0, 1.0, -1.0, 0.5, 2.0, 0.0625, 4.0, 16.0, -8.0, 256.0]))
            }
            (0..4, false) => {
                Self::Same(dice.pick(&[0, 0, 1, 1, 2, 3, 4, 8, 16, 32, 64, 256, 300]).into())
            }
            (4, true) => Self::Ramp(dice.pick(&[0.0625, 1.0])),
            (5, true) => Self::UNIT,
            (6, true) => Self::SIGNED,
            (_, true) => {
                let step = dice.pick(&[1.0 / 256.0, 0.125, 1.0, 8.0]);
                Self::Among { start: step * dice.pick(&[0.5, -7.5]), step, count: 16 }
            }
            (4 | 5, false) => Self::Ramp(dice.pick(&[1.0, 1.0, 2.0, 4.0])),
            (6, false) => Self::Bits,
            (_, false) => Self::below(dice.pick(&[2, 4, 8, 16, 64, 256])),
        }
    }

    /// Writes the value of element `index` at the start of `bytes`.
    pub fn write(self, scalar: Scalar, index: usize, dice: &mut Dice, bytes: &mut [u8]) {
        let value = match self {
            Self::Same(value) => value,
            Self::Ramp(step) => step * index as f64,
            Self::Among { start, step, count } => start + step * dice.below(count as usize) as f64,
            Self::Bits => (dice.below(u32::MAX as usize) & 0xb7ff_b7ff | 0x3000_3000) as f64,
        };
        let bits = match (scalar.kind, scalar.width) {
            (ScalarKind::Float, 2) => f16::from_f64(value.clamp(-1024.0, 1024.0)).to_bits().into(),
            (ScalarKind::Float, 4) => (value as f32).to_bits().into(),
            (ScalarKind::Float, _) => value.to_bits(),
            _ => (value as i64).cast_unsigned(),
        };
        let width = usize::from(scalar.width);
        bytes[..width].copy_from_slice(&bits.to_le_bytes()[..width]);
    }
}
