//! The table from each of naga's math functions to the operation that computes it.

use naga::{MathFunction as Mf, Scalar, TypeInner};

use super::{
    Number, bits, component, convert, fill, float, geometry, integer, pack, transcendental as tr,
};
use crate::value::{Cell, Format, Int, Real};

/// One call of a math function by one invocation.
pub struct Call<'a> {
    /// The type of the first argument.
    pub ty: &'a TypeInner,
    /// For `frexp`, the type that the module gives the exponent.
    pub exponent: Option<Scalar>,
    /// The arguments, then empty slices.
    pub arguments: [&'a [Cell]; 4],
    pub out: &'a mut [Cell],
}

impl Call<'_> {
    pub fn evaluate(self, fun: Mf) {
        let scalar = self.scalar();
        let (int, format) = (Int::of(scalar), Format::of(scalar));
        let is_float = matches!(Number::of(scalar), Number::Float(_));
        let [a, b, c, _] = self.arguments;
        match fun {
            Mf::Abs if is_float => self.unary(float::abs),
            Mf::Abs => self.cells(|[x]| integer::abs(int, x)),
            Mf::Sign if is_float => self.unary(float::sign),
            Mf::Sign => self.cells(|[x]| integer::sign(int, x)),
            Mf::Min if is_float => self.reals(|[a, b]| float::min(a, b)),
            Mf::Min => self.cells(|[a, b]| integer::min(int, a, b)),
            Mf::Max if is_float => self.reals(|[a, b]| float::max(a, b)),
            Mf::Max => self.cells(|[a, b]| integer::max(int, a, b)),
            Mf::Clamp if is_float => self.reals(|[x, low, high]| float::clamp(x, low, high)),
            Mf::Clamp => self.cells(|[x, low, high]| integer::clamp(int, x, low, high)),
            Mf::Saturate => self.unary(float::saturate),
            Mf::Ceil => self.unary(|x| float::rising(x, f64::ceil)),
            Mf::Floor => self.unary(|x| float::rising(x, f64::floor)),
            Mf::Round => self.unary(|x| float::rising(x, f64::round_ties_even)),
            Mf::Trunc => self.unary(|x| float::rising(x, f64::trunc)),
            Mf::Fract => self.unary(float::fract),
            Mf::Modf => self.split(float::modf),
            Mf::Frexp => {
                let exponent = self.exponent.map_or(int, Int::of);
                self.split(|x| float::frexp(x, exponent))
            }
            Mf::Ldexp => self.cells(|[x, power]| float::ldexp(x.real(format), power).into()),
            Mf::Fma => self.reals(|[a, b, c]| a * b + c),
            Mf::Mix => self.reals(|[x, y, t]| float::mix(x, y, t)),
            Mf::Step => self.reals(|[edge, x]| float::step(edge, x)),
            Mf::SmoothStep => self.reals(|[low, high, x]| float::smoothstep(low, high, x)),
            Mf::QuantizeToF16 => self.unary(convert::quantize_to_f16),

            Mf::Sqrt => self.unary(tr::sqrt),
            Mf::InverseSqrt => self.unary(tr::inverse_sqrt),
            Mf::Exp => self.unary(tr::exp),
            Mf::Exp2 => self.unary(tr::exp2),
            Mf::Log => self.unary(tr::log),
            Mf::Log2 => self.unary(tr::log2),
            Mf::Pow => self.reals(|[x, y]| tr::pow(x, y)),
            Mf::Sin => self.unary(tr::sin),
            Mf::Cos => self.unary(tr::cos),
            Mf::Tan => self.unary(tr::tan),
            Mf::Asin => self.unary(tr::asin),
            Mf::Acos => self.unary(tr::acos),
            Mf::Atan => self.unary(tr::atan),
            Mf::Atan2 => self.reals(|[y, x]| tr::atan2(y, x)),
            Mf::Sinh => self.unary(tr::sinh),
            Mf::Cosh => self.unary(tr::cosh),
            Mf::Tanh => self.unary(tr::tanh),
            Mf::Asinh => self.unary(tr::asinh),
            Mf::Acosh => self.unary(tr::acosh),
            Mf::Atanh => self.unary(tr::atanh),
            Mf::Degrees => self.unary(tr::degrees),
            Mf::Radians => self.unary(tr::radians),

            Mf::Dot if is_float => self.one(geometry::dot(format, a, b)),
            Mf::Dot => self.one(integer::dot(int, a, b)),
            Mf::Length => self.one(geometry::length(format, a)),
            Mf::Distance => self.one(geometry::distance(format, a, b)),
            Mf::Normalize => geometry::normalize(format, a, self.out),
            Mf::Cross => geometry::cross(format, a, b, self.out),
            Mf::FaceForward => geometry::face_forward(format, [a, b, c], self.out),
            Mf::Reflect => geometry::reflect(format, a, b, self.out),
            Mf::Refract => geometry::refract(format, [a, b, c], self.out),
            Mf::Outer => geometry::outer(format, a, b, self.out),
            Mf::Transpose => geometry::transpose(self.rows(), a, self.out),
            Mf::Determinant => self.one(geometry::determinant(format, a)),
            Mf::Inverse => geometry::inverse(format, a, self.out),

            Mf::CountLeadingZeros => self.bits(|[x]| bits::count_leading_zeros(int, x)),
            Mf::CountTrailingZeros => self.bits(|[x]| bits::count_trailing_zeros(int, x)),
            Mf::CountOneBits => self.bits(|[x]| x.count_ones().into()),
            Mf::ReverseBits => self.bits(|[x]| bits::reverse(int, x)),
            Mf::FirstLeadingBit => self.bits(|[x]| bits::first_leading(int, x)),
            Mf::FirstTrailingBit => self.bits(|[x]| bits::first_trailing(int, x)),
            Mf::ExtractBits => self.bits(|[x, at, count]| bits::extract(int, x, at, count)),
            Mf::InsertBits => self.bits(|[x, new, at, count]| bits::insert(int, x, new, at, count)),

            Mf::Pack4x8snorm | Mf::Pack2x16snorm => self.one(pack::pack_normalized(true, a)),
            Mf::Pack4x8unorm | Mf::Pack2x16unorm => self.one(pack::pack_normalized(false, a)),
            Mf::Pack2x16float => self.one(pack::pack_halves(a)),
            Mf::Pack4xI8 | Mf::Pack4xU8 => self.one(pack::pack_bytes(a)),
            Mf::Pack4xI8Clamp | Mf::Pack4xU8Clamp => self.one(pack::pack_bytes_clamped(int, a)),
            Mf::Unpack4x8snorm | Mf::Unpack2x16snorm => {
                pack::unpack_normalized(true, a[0], self.out)
            }
            Mf::Unpack4x8unorm | Mf::Unpack2x16unorm => {
                pack::unpack_normalized(false, a[0], self.out)
            }
            Mf::Unpack2x16float => pack::unpack_halves(a[0], self.out),
            Mf::Unpack4xI8 => self.out.copy_from_slice(&pack::unpack_bytes(Int::I32, a[0])),
            Mf::Unpack4xU8 => self.out.copy_from_slice(&pack::unpack_bytes(Int::U32, a[0])),
            Mf::Dot4I8Packed => self.one(pack::dot_packed(Int::I32, a[0], b[0])),
            Mf::Dot4U8Packed => self.one(pack::dot_packed(Int::U32, a[0], b[0])),
        }
    }

    fn scalar(&self) -> Scalar {
        self.ty.scalar().unwrap_or(Scalar::U32)
    }

    fn rows(&self) -> usize {
        if let TypeInner::Matrix { rows, .. } = *self.ty { rows as usize } else { 1 }
    }

    fn one(self, result: impl Into<Cell>) {
        self.out[0] = result.into();
    }

    /// Applies `f` to each component of `N` arguments.
    fn cells<const N: usize>(self, f: impl Fn([Cell; N]) -> Cell) {
        fill(self.out, |index| f(std::array::from_fn(|n| component(self.arguments[n], index))));
    }

    fn bits<const N: usize>(self, f: impl Fn([u64; N]) -> u64) {
        self.cells(|cells: [Cell; N]| {
            let known = cells.iter().all(|cell| cell.bits().is_some());
            if known { Cell::Int(f(cells.map(|cell| cell.bits().unwrap_or(0)))) } else { Cell::Any }
        });
    }

    fn reals<const N: usize>(self, f: fn([Real; N]) -> Real) {
        let format = Format::of(self.scalar());
        self.cells(|cells| f(cells.map(|cell| cell.real(format))).into());
    }

    fn unary(self, f: fn(Real) -> Real) {
        let format = Format::of(self.scalar());
        self.cells(|[x]| f(x.real(format)).into());
    }

    /// Fills a struct of two members, each of the shape of the argument.
    fn split(self, f: impl Fn(Real) -> (Cell, Cell)) {
        let (format, x) = (Format::of(self.scalar()), self.arguments[0]);
        for (index, cell) in x.iter().enumerate() {
            (self.out[index], self.out[x.len() + index]) = f(cell.real(format));
        }
    }
}
