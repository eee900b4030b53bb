//! The table of math functions: what each gives, what it takes, and how exact it is.

use naga::{MathFunction, Scalar};

use crate::body::grid::Grid;
use crate::module::ty::Num;

/// The type of an argument, given that of the result.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Same,
    Lane,
    SameOrLane,
    /// A vector of the result's scalar, of the same drawn length for all arguments.
    Vector,
    /// The same, or a scalar.
    AnyLength,
    /// As many lanes of `i32`.
    Exponent,
    Square,
    Is(Num),
}

/// Where an argument of a strict function lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Domain {
    /// Any exact value.
    All,
    /// Small enough to multiply.
    Factor,
    /// Within 8 of zero.
    Tame,
    /// Strictly between -1 and 1.
    Unit,
    /// Not above zero. For integers, anything.
    Low,
    /// From 1 to 9. For integers, anything.
    High,
    /// As `High`, of either sign.
    NonZero,
    /// From 0 to 3.
    Small,
    /// Mostly a number of bits that the type has.
    Bits,
}

/// The grid of a float result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Accuracy {
    /// That of the arguments. Also for every integer result.
    Kept,
    Whole,
    On(Grid),
    /// A few products of the arguments, summed.
    Products,
    /// The specification allows some error.
    Inexact,
    /// The specification allows any error. Not drawn from this table in a strict function.
    Unbounded,
}

pub(super) struct Builtin {
    pub fun: MathFunction,
    pub gives: fn(Num) -> bool,
    pub arguments: &'static [(Shape, Domain)],
    pub accuracy: Accuracy,
}

const fn f32s(lanes: u32) -> Num {
    Num::new(Scalar::F32, lanes)
}

fn float(num: Num) -> bool {
    num.is_float()
}

fn not_f64(num: Num) -> bool {
    num.is_float() && num.bits() < 64
}

fn float_scalar(num: Num) -> bool {
    num.is_float() && !num.is_vector()
}

fn float_vector(num: Num) -> bool {
    num.is_float() && num.is_vector()
}

fn word(num: Num) -> bool {
    num == Num::U32
}

fn integer(num: Num) -> bool {
    num.is_integer()
}

macro_rules! builtins {
    (elsewhere: $($other:ident)*; $($($fun:ident)+: $gives:expr, $arguments:expr, $accuracy:expr;)*) => {
        pub(super) const BUILTINS: &[Builtin] = {
            use {Accuracy::*, Domain::*, Shape::*};
            &[$($(Builtin { fun: MathFunction::$fun, gives: $gives, arguments: &$arguments, accuracy: $accuracy },)+)*]
        };

        // A new function in naga fails to compile here.
        const _: fn(MathFunction) = |fun| match fun {
            $(MathFunction::$other)|* => {}
            $($(MathFunction::$fun)|+ => {})*
        };
    };
}

builtins! {
    // These give a matrix (see `composite`) or a struct (see `builtin::split`).
    elsewhere: Transpose Inverse Outer Modf Frexp;

    Abs: Num::is_numeric, [(Same, All)], Kept;
    Min Max: Num::is_numeric, [(Same, All), (Same, All)], Kept;
    Clamp: Num::is_numeric, [(Same, All), (Same, Low), (Same, High)], Kept;
    Sign: |num| num.is_float() || num.is_signed(), [(Same, All)], On(Grid::UNIT);
    Dot: |num| num.is_numeric() && !num.is_vector(), [(Vector, Factor), (Vector, Factor)], Products;

    Saturate: float, [(Same, All)], Kept;
    Ceil Floor Round Trunc: float, [(Same, All)], Whole;
    Fract: float, [(Same, Factor)], Kept;
    Step: float, [(Same, All), (Same, All)], On(Grid::UNIT);
    Ldexp: float, [(Same, Tame), (Exponent, Small)], On(Grid::new(6, 1));
    Fma: float, [(Same, Factor), (Same, Factor), (Same, Factor)], Products;
    Mix: float, [(Same, Factor), (Same, Factor), (SameOrLane, Factor)], Products;
    Cross: |num| num.is_float() && num.lanes == 3, [(Same, Factor), (Same, Factor)], Products;
    FaceForward: float_vector, [(Same, Factor), (Same, Factor), (Same, Factor)], Kept;
    QuantizeToF16: |num| num.scalar == Scalar::F32, [(Same, Factor)], Kept;

    Sin Cos Tan Asin Acos Atanh: not_f64, [(Same, Unit)], Inexact;
    Atan Sinh Cosh Tanh Asinh Exp Exp2 Radians Degrees: not_f64, [(Same, Tame)], Inexact;
    Acosh Log Log2: not_f64, [(Same, High)], Inexact;
    Atan2: not_f64, [(Same, NonZero), (Same, NonZero)], Inexact;
    Pow: not_f64, [(Same, High), (Same, Unit)], Inexact;
    Sqrt InverseSqrt: float, [(Same, High)], Inexact;
    SmoothStep: float, [(Same, Low), (Same, High), (Same, Tame)], Inexact;
    Length: float_scalar, [(AnyLength, NonZero)], Inexact;
    Distance: float_scalar, [(AnyLength, High), (AnyLength, Low)], Inexact;
    Normalize: float_vector, [(Same, NonZero)], Inexact;
    Reflect: float_vector, [(Same, Tame), (Same, Tame)], Inexact;
    Refract: float_vector, [(Same, Unit), (Same, Unit), (Lane, Unit)], Inexact;
    Determinant: float_scalar, [(Square, All)], Unbounded;

    CountTrailingZeros CountLeadingZeros CountOneBits ReverseBits FirstTrailingBit FirstLeadingBit:
        integer, [(Same, All)], Kept;
    ExtractBits: integer, [(Same, All), (Is(Num::U32), Bits), (Is(Num::U32), Bits)], Kept;
    InsertBits: integer, [(Same, All), (Same, All), (Is(Num::U32), Bits), (Is(Num::U32), Bits)], Kept;
    Dot4I8Packed: |num| num == Num::I32, [(Is(Num::U32), All), (Is(Num::U32), All)], Kept;
    Dot4U8Packed: word, [(Same, All), (Same, All)], Kept;

    // A multiple of 1/2 would round a tie when it is scaled to a fraction.
    Pack4x8snorm Pack4x8unorm: word, [(Is(f32s(4)), Unit)], Kept;
    Pack2x16snorm Pack2x16unorm: word, [(Is(f32s(2)), Unit)], Kept;
    Pack2x16float: word, [(Is(f32s(2)), NonZero)], Kept;
    Pack4xI8 Pack4xI8Clamp: word, [(Is(Num::I32.by(4)), All)], Kept;
    Pack4xU8 Pack4xU8Clamp: word, [(Is(Num::U32.by(4)), All)], Kept;
    Unpack4x8snorm Unpack4x8unorm: |num| num == f32s(4), [(Is(Num::U32), All)], Inexact;
    Unpack2x16snorm Unpack2x16unorm Unpack2x16float: |num| num == f32s(2), [(Is(Num::U32), All)], Inexact;
    Unpack4xI8: |num| num == Num::I32.by(4), [(Is(Num::U32), All)], Kept;
    Unpack4xU8: |num| num == Num::U32.by(4), [(Is(Num::U32), All)], Kept;
}
