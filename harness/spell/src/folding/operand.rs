//! Seeded operands, in the forms that constants come in.

use half::f16;
use naga::{
    BinaryOperator, Expression, Literal, MathFunction, Scalar, ScalarKind, TypeInner, VectorSize,
};

use crate::dice::Dice;

#[derive(Clone, Debug)]
pub enum Operand {
    Scalar(Literal),
    /// A zero value, and the same written out.
    Zero(TypeInner, Box<Self>),
    Splat(VectorSize, Box<Self>),
    Composed(TypeInner, Vec<Self>),
}

/// Where the numbers of an operand lie.
#[derive(Clone, Copy)]
enum Range {
    Zero,
    /// Integers from 0 to below this.
    Below(usize),
    /// Floats from 0 to 1, where most functions are defined.
    Unit,
    Small,
    /// The edges of every type.
    Extreme,
}

/// One operand for each of `types`, which are in the order of the IR.
pub fn for_operation(
    expression: &Expression,
    types: &[TypeInner],
    dice: &mut Dice,
) -> Vec<Operand> {
    let usual = dice.pick(&[Range::Unit, Range::Small, Range::Small, Range::Extreme]);
    let bits = 8 * usize::from(types[0].scalar_width().unwrap_or(4));
    let operands = types.iter().enumerate().map(|(index, ty)| {
        let range = match (expression, index) {
            (Expression::Access { .. }, 1) => {
                Range::Below(types[0].components().unwrap_or(0) as usize + 1)
            }
            (
                Expression::Binary {
                    op: BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight,
                    ..
                },
                1,
            )
            | (Expression::Math { fun: MathFunction::ExtractBits, .. }, 1..)
            | (Expression::Math { fun: MathFunction::InsertBits, .. }, 2..) => {
                Range::Below(dice.pick(&[4, bits / 2 + 1, bits + 2]))
            }
            _ => usual,
        };
        Operand::new(ty, range, dice)
    });
    operands.collect()
}

impl Operand {
    fn new(ty: &TypeInner, range: Range, dice: &mut Dice) -> Self {
        if dice.percent(7) && !matches!(range, Range::Zero) {
            return Self::Zero(ty.clone(), Box::new(Self::new(ty, Range::Zero, dice)));
        }
        let parts = match *ty {
            TypeInner::Matrix { columns, rows, scalar } => {
                vec![TypeInner::Vector { size: rows, scalar }; columns as usize]
            }
            TypeInner::Vector { size, scalar } if dice.percent(20) => {
                return Self::Splat(
                    size,
                    Box::new(Self::new(&TypeInner::Scalar(scalar), range, dice)),
                );
            }
            TypeInner::Vector { size, scalar } if matches!(range, Range::Zero) => {
                vec![TypeInner::Scalar(scalar); size as usize]
            }
            TypeInner::Vector { size, scalar } => vector_parts(size as usize, scalar, dice),
            _ => return Self::Scalar(literal(ty.scalar().unwrap_or(Scalar::BOOL), range, dice)),
        };
        Self::Composed(ty.clone(), parts.iter().map(|part| Self::new(part, range, dice)).collect())
    }

    /// The vectors that its vectors are made of, however deep.
    pub fn vectors_within(&self) -> Vec<&Self> {
        let Self::Composed(ty, parts) = self else { return Vec::new() };
        let own = parts
            .iter()
            .filter(|part| matches!(ty, TypeInner::Vector { .. }) && part.lanes().len() > 1);
        own.chain(parts.iter().flat_map(Self::vectors_within)).collect()
    }

    /// Its scalars, in order.
    pub fn lanes(&self) -> Vec<Literal> {
        match self {
            Self::Scalar(literal) => vec![*literal],
            Self::Zero(_, written_out) => written_out.lanes(),
            Self::Splat(size, value) => value.lanes().repeat(*size as usize),
            Self::Composed(_, parts) => parts.iter().flat_map(Self::lanes).collect(),
        }
    }
}

/// Scalars and shorter vectors.
fn vector_parts(size: usize, scalar: Scalar, dice: &mut Dice) -> Vec<TypeInner> {
    let (mut parts, mut left) = (Vec::new(), size);
    while left > 0 {
        let length = dice.pick(&[1, 1, 1, 2, 3]).min(left).min(size - 1);
        let size = [None, Some(VectorSize::Bi), Some(VectorSize::Tri)][length - 1];
        parts.push(
            size.map_or(TypeInner::Scalar(scalar), |size| TypeInner::Vector { size, scalar }),
        );
        left -= length;
    }
    parts
}

fn literal(scalar: Scalar, range: Range, dice: &mut Dice) -> Literal {
    if scalar.kind == ScalarKind::Float {
        let value = float(range, dice);
        return match scalar.width {
            2 => Literal::F16(f16::from_f64(value.clamp(f16::MIN.into(), f16::MAX.into()))),
            4 => Literal::F32(value as f32),
            _ => Literal::F64(value),
        };
    }
    let top = 1u64 << (8 * scalar.width - 1);
    let bits = match range {
        Range::Zero => 0,
        Range::Below(limit) => dice.below(limit) as u64,
        Range::Unit => dice.below(4) as u64,
        Range::Small if scalar.kind == ScalarKind::Sint => (dice.below(41) as i64 - 20) as u64,
        Range::Small => dice.below(300) as u64,
        Range::Extreme => {
            let any = dice.bits();
            dice.pick(&[
                0,
                1,
                u64::MAX,
                top,
                top - 1,
                top + 1,
                top / 2,
                255,
                65536,
                1 << 24 | 1,
                any,
                any,
            ])
        }
    };
    match scalar {
        Scalar::I16 => Literal::I16(bits as i16),
        Scalar::U16 => Literal::U16(bits as u16),
        Scalar::I32 => Literal::I32(bits as i32),
        Scalar::U32 => Literal::U32(bits as u32),
        Scalar::I64 => Literal::I64(bits as i64),
        Scalar::U64 => Literal::U64(bits),
        _ => Literal::Bool(bits & 1 == 1),
    }
}

fn float(range: Range, dice: &mut Dice) -> f64 {
    const EXTREMES: [f64; 12] = [
        0.0,
        0.5,
        1.0,
        0.001,
        100.0,
        65504.0,
        7e4,
        8_388_609.0,
        2_147_483_648.0,
        4_294_967_296.0,
        1e20,
        3e38,
    ];
    let sign = dice.pick(&[1.0, 1.0, -1.0]);
    match range {
        Range::Zero => 0.0,
        Range::Unit | Range::Below(_) => (1 + dice.below(64)) as f64 / 64.0,
        Range::Small => sign * dice.below(17) as f64 / dice.pick(&[1.0, 2.0, 2.0, 4.0, 3.0]),
        Range::Extreme => sign * dice.pick(&EXTREMES),
    }
}
