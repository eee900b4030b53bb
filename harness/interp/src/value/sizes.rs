//! How many cells a value of each type has.

use naga::{ArraySize, Handle, Module, Override, Scalar, Type, TypeInner};

use super::Cell;
use crate::error::{Error, Result};
use crate::limits::MAX_NESTING;

/// The number of cells of each type, without any runtime array at its end.
#[derive(Debug)]
pub struct Sizes<'a> {
    module: &'a Module,
    cells: Vec<usize>,
    /// What each override gives as the length of an array.
    lengths: Vec<usize>,
}

impl<'a> Sizes<'a> {
    pub fn new(module: &'a Module, length: impl Fn(Handle<Override>) -> usize) -> Result<Self> {
        let lengths = module.overrides.iter().map(|(handle, _)| length(handle)).collect();
        let mut sizes = Self { module, cells: Vec::with_capacity(module.types.len()), lengths };
        let mut depths: Vec<usize> = Vec::with_capacity(module.types.len());
        for (_, ty) in module.types.iter() {
            let inside = match &ty.inner {
                TypeInner::Array { base, .. } => depths[base.index()],
                TypeInner::Struct { members, .. } => {
                    members.iter().map(|member| depths[member.ty.index()]).max().unwrap_or(0)
                }
                _ => 0,
            };
            if inside >= MAX_NESTING {
                return Err(Error::Unsupported("types nested more than 256 deep"));
            }
            depths.push(inside + 1);
            sizes.cells.push(sizes.of_inner(&ty.inner));
        }
        Ok(sizes)
    }

    pub fn of(&self, ty: Handle<Type>) -> usize {
        self.cells[ty.index()]
    }

    pub fn of_inner(&self, inner: &TypeInner) -> usize {
        match *inner {
            TypeInner::Vector { size, .. } => size as usize,
            TypeInner::Matrix { columns, rows, .. } => columns as usize * rows as usize,
            TypeInner::Array { base, size, .. } => {
                self.of(base).saturating_mul(self.length(size).unwrap_or(0))
            }
            TypeInner::Struct { ref members, .. } => {
                members.iter().map(|member| self.of(member.ty)).fold(0, usize::saturating_add)
            }
            TypeInner::Scalar(_)
            | TypeInner::Atomic(_)
            | TypeInner::Pointer { .. }
            | TypeInner::ValuePointer { .. }
            | TypeInner::Image { .. }
            | TypeInner::Sampler { .. }
            | TypeInner::CooperativeMatrix { .. }
            | TypeInner::AccelerationStructure { .. }
            | TypeInner::RayQuery { .. }
            | TypeInner::HitObject
            | TypeInner::BindingArray { .. } => 1,
        }
    }

    /// The number of elements of an array; `None` for a runtime array.
    pub fn length(&self, size: ArraySize) -> Option<usize> {
        match size {
            ArraySize::Constant(length) => Some(length.get() as usize),
            ArraySize::Pending(handle) => Some(self.lengths[handle.index()]),
            ArraySize::Dynamic => None,
        }
    }

    /// The first cell of member or element `index` of a value of type `inner`.
    pub fn offset_of(&self, inner: &TypeInner, index: usize) -> usize {
        match *inner {
            TypeInner::Struct { ref members, .. } => {
                members[..index].iter().map(|member| self.of(member.ty)).sum()
            }
            TypeInner::Array { base, .. } => self.of(base).saturating_mul(index),
            TypeInner::Matrix { rows, .. } => rows as usize * index,
            _ => index,
        }
    }

    /// Fills `out` with the zero value of `ty`.
    pub fn zero(&self, ty: &TypeInner, out: &mut [Cell]) {
        match *ty {
            TypeInner::Array { base, .. } if !out.is_empty() => {
                let each = self.of(base);
                self.zero(&self.module.types[base].inner, &mut out[..each]);
                (each..out.len()).step_by(each).for_each(|start| out.copy_within(..each, start));
            }
            TypeInner::Struct { ref members, .. } => {
                let mut start = 0;
                for member in members {
                    let len = self.of(member.ty);
                    self.zero(&self.module.types[member.ty].inner, &mut out[start..][..len]);
                    start += len;
                }
            }
            TypeInner::Atomic(scalar) => out.fill(Cell::zero(scalar)),
            _ => out.fill(Cell::zero(ty.scalar().unwrap_or(Scalar::U32))),
        }
    }
}
