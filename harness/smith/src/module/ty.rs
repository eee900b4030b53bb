//! The types of data, as values that are cheap to copy and compare.

use naga::{Scalar, ScalarKind, TypeInner, VectorSize};

/// A scalar (one lane) or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Num {
    pub scalar: Scalar,
    pub lanes: u32,
}

impl Num {
    pub const BOOL: Self = Self::new(Scalar::BOOL, 1);
    pub const U32: Self = Self::new(Scalar::U32, 1);
    pub const I32: Self = Self::new(Scalar::I32, 1);
    pub const F32: Self = Self::new(Scalar::F32, 1);

    pub const fn new(scalar: Scalar, lanes: u32) -> Self {
        Self { scalar, lanes }
    }

    /// The same scalar in another number of lanes.
    pub const fn by(self, lanes: u32) -> Self {
        Self::new(self.scalar, lanes)
    }

    /// The same number of lanes of another scalar.
    pub const fn of(self, scalar: Scalar) -> Self {
        Self::new(scalar, self.lanes)
    }

    pub fn bits(self) -> u32 {
        u32::from(self.scalar.width) * 8
    }

    pub fn is_bool(self) -> bool {
        self.scalar.kind == ScalarKind::Bool
    }

    pub fn is_float(self) -> bool {
        self.scalar.kind == ScalarKind::Float
    }

    pub fn is_signed(self) -> bool {
        self.scalar.kind == ScalarKind::Sint
    }

    pub fn is_integer(self) -> bool {
        self.is_signed() || self.scalar.kind == ScalarKind::Uint
    }

    pub fn is_numeric(self) -> bool {
        !self.is_bool()
    }

    pub fn is_vector(self) -> bool {
        self.lanes > 1
    }

    pub fn size(self) -> Option<VectorSize> {
        self.is_vector().then(|| vector_size(self.lanes))
    }

    pub fn inner(self) -> TypeInner {
        match self.size() {
            Some(size) => TypeInner::Vector { size, scalar: self.scalar },
            None => TypeInner::Scalar(self.scalar),
        }
    }
}

pub(crate) fn vector_size(lanes: u32) -> VectorSize {
    match lanes {
        2 => VectorSize::Bi,
        3 => VectorSize::Tri,
        _ => VectorSize::Quad,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Matrix {
    pub column: Num,
    pub columns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ty {
    Num(Num),
    Matrix(Matrix),
    Atomic(Scalar),
    /// An array or a struct, by its place in the module's list of them.
    Compound(u32),
}

impl From<Num> for Ty {
    fn from(num: Num) -> Self {
        Self::Num(num)
    }
}

impl From<Matrix> for Ty {
    fn from(matrix: Matrix) -> Self {
        Self::Matrix(matrix)
    }
}

/// A set of types, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TypeSet(u128);

const FIRST_MATRIX: u32 = 40;
const FIRST_ATOMIC: u32 = FIRST_MATRIX + 27;
const FIRST_COMPOUND: u32 = FIRST_ATOMIC + 10;

impl TypeSet {
    pub const NUMS: Self = Self((1 << FIRST_MATRIX) - 1);
    pub const MATRICES: Self = Self((1 << FIRST_ATOMIC) - (1 << FIRST_MATRIX));
    pub const F16_MATRICES: Self = Self(0x1ff << FIRST_MATRIX);
    /// Those of three or four rows.
    pub const TALL_MATRICES: Self = Self(0o666_666_666 << FIRST_MATRIX);
    pub const ATOMICS: Self = Self((1 << FIRST_COMPOUND) - (1 << FIRST_ATOMIC));

    /// The set of `ty` alone. It is empty for a compound that came too late to get a bit, which
    /// is then never found by a search.
    pub fn of(ty: Ty) -> Self {
        let index = |scalar: Scalar| match scalar.kind {
            ScalarKind::Float => scalar.width.ilog2() - 1,
            ScalarKind::Sint => scalar.width.ilog2() + 2,
            ScalarKind::Uint => scalar.width.ilog2() + 5,
            _ => 9,
        };
        let bit = match ty {
            Ty::Num(num) => index(num.scalar) * 4 + num.lanes - 1,
            Ty::Matrix(Matrix { column, columns }) => {
                FIRST_MATRIX + index(column.scalar) * 9 + (columns - 2) * 3 + column.lanes - 2
            }
            Ty::Atomic(scalar) => FIRST_ATOMIC + index(scalar),
            Ty::Compound(index) => FIRST_COMPOUND + index,
        };
        Self(1u128.checked_shl(bit).unwrap_or(0))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
