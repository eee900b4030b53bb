//! Where the cells of a type lie in a buffer, and what they are called.

use naga::{Handle, Module, Scalar, ScalarKind, Type, TypeInner, VectorSize};

use crate::value::{Cell, Format, Int, Real, Sizes};

/// How to read the bits of a field. The channels of normalised and packed formats are integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// An unsigned integer.
    Unsigned,
    /// A two's complement integer.
    Signed,
    /// An IEEE 754 float.
    Float,
}

/// The place of one cell in a resource.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// In bits.
    pub offset: u64,
    pub bits: u32,
    pub encoding: Encoding,
}

impl Leaf {
    pub fn read(self, bytes: &[u8]) -> Option<u64> {
        let end = (self.offset + u64::from(self.bits)).div_ceil(8);
        let bytes = bytes.get((self.offset / 8) as usize..end as usize)?;
        let whole = bytes.iter().rfold(0u64, |whole, &byte| whole << 8 | u64::from(byte));
        Some(whole >> (self.offset % 8) & Int::new(self.bits, false).mask)
    }

    pub fn cell(self, bytes: &[u8]) -> Option<Cell> {
        self.read(bytes).map(|bits| match self.encoding {
            Encoding::Float => Real::from_bits(Format::of_width(self.bits / 8), bits).into(),
            Encoding::Unsigned | Encoding::Signed => Cell::Int(bits),
        })
    }
}

/// A type with the IR's offsets and strides, in bytes, and the length of every array.
#[derive(Debug)]
pub enum Shape {
    /// A scalar is a vector of size 1.
    Vector {
        scalar: Scalar,
        size: usize,
    },
    /// Also a matrix.
    Array {
        element: Box<Shape>,
        length: usize,
        stride: u64,
    },
    Struct(Vec<(String, u64, Shape)>),
}

impl Shape {
    /// The shape of `ty` in `bytes` bytes, which a runtime array fills, with one element at least.
    pub fn new(module: &Module, sizes: &Sizes, ty: Handle<Type>, bytes: u64) -> Self {
        match module.types[ty].inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => {
                Self::Vector { scalar, size: 1 }
            }
            TypeInner::Vector { size, scalar } => Self::Vector { scalar, size: size as usize },
            TypeInner::Matrix { columns, rows, scalar } => Self::Array {
                element: Box::new(Self::Vector { scalar, size: rows as usize }),
                length: columns as usize,
                stride: u64::from(scalar.width) * if rows == VectorSize::Bi { 2 } else { 4 },
            },
            TypeInner::Array { base, size, stride } => {
                let stride = u64::from(stride);
                let length = sizes.length(size).unwrap_or((bytes / stride.max(1)).max(1) as usize);
                Self::Array { element: Box::new(Self::new(module, sizes, base, 0)), length, stride }
            }
            TypeInner::Struct { ref members, .. } => {
                let members = members.iter().enumerate().map(|(index, member)| {
                    let name = member.name.clone().unwrap_or_else(|| format!("member{index}"));
                    let offset = u64::from(member.offset);
                    (
                        name,
                        offset,
                        Self::new(module, sizes, member.ty, bytes.saturating_sub(offset)),
                    )
                });
                Self::Struct(members.collect())
            }
            // No other type is ever in shared memory.
            _ => Self::Vector { scalar: Scalar::U32, size: 1 },
        }
    }

    pub fn cells(&self) -> usize {
        match self {
            Self::Vector { size, .. } => *size,
            Self::Array { element, length, .. } => element.cells().saturating_mul(*length),
            Self::Struct(members) => {
                members.iter().map(|(.., shape)| shape.cells()).fold(0, usize::saturating_add)
            }
        }
    }

    /// Calls `f` with each cell's leaf and its index in its vector, for a value at byte `start`.
    pub fn visit(&self, start: u64, f: &mut impl FnMut(Leaf, usize)) {
        match self {
            Self::Vector { scalar, size } => {
                let encoding = match scalar.kind {
                    ScalarKind::Float | ScalarKind::AbstractFloat => Encoding::Float,
                    ScalarKind::Sint | ScalarKind::AbstractInt => Encoding::Signed,
                    ScalarKind::Uint | ScalarKind::Bool => Encoding::Unsigned,
                };
                let bits = u32::from(scalar.width) * 8;
                for index in 0..*size {
                    let offset = start * 8 + index as u64 * u64::from(bits);
                    f(Leaf { offset, bits, encoding }, index);
                }
            }
            Self::Array { element, length, stride } => {
                (0..*length as u64).for_each(|index| element.visit(start + index * stride, f));
            }
            Self::Struct(members) => {
                members.iter().for_each(|(_, offset, shape)| shape.visit(start + offset, f));
            }
        }
    }

    /// The accesses that lead to a cell, such as `.items[3].y`.
    pub fn path(&self, mut cell: usize) -> String {
        match self {
            Self::Vector { size: 1, .. } => String::new(),
            Self::Vector { .. } => format!(".{}", ["x", "y", "z", "w"][cell]),
            Self::Array { element, .. } => {
                let each = element.cells();
                format!("[{}]{}", cell / each, element.path(cell % each))
            }
            Self::Struct(members) => {
                for (name, _, shape) in members {
                    match cell.checked_sub(shape.cells()) {
                        Some(rest) => cell = rest,
                        None => return format!(".{name}{}", shape.path(cell)),
                    }
                }
                String::new()
            }
        }
    }
}
