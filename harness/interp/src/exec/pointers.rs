//! Indexing, loading and storing through pointers.

use naga::{AddressSpace, Expression, Handle, Scalar, TypeInner};

use super::{Frame, Machine};
use crate::error::{Error, Result};
use crate::memory::{Access, Choice, Pointer, Spread, order};
use crate::value::{Cell, Int, Lane, Value};

impl Frame<'_> {
    pub fn pointer(&self, handle: Handle<Expression>, lane: Lane) -> Result<Pointer> {
        match self.scalar(handle, lane) {
            Cell::Pointer(pointer) => Ok(pointer),
            _ => Err(Error::Unsupported("the use of a pointer that was never evaluated")),
        }
    }
}

impl<'a> Machine<'a> {
    /// Calls `f` with the type that the expression `pointer` points at.
    #[inline]
    pub(super) fn with_pointee<T>(
        &mut self,
        frame: &Frame<'a>,
        pointer: Handle<Expression>,
        f: impl FnOnce(&mut Self, &TypeInner, AddressSpace) -> Result<T>,
    ) -> Result<T> {
        let types = &self.program.module.types;
        match *self.type_of(frame, pointer) {
            TypeInner::Pointer { base, space } => f(self, &types[base].inner, space),
            TypeInner::ValuePointer { size, scalar, space } => {
                let vector = |size| TypeInner::Vector { size, scalar };
                f(self, &size.map_or(TypeInner::Scalar(scalar), vector), space)
            }
            _ => Err(Error::Unsupported("a load or store without a pointer")),
        }
    }

    /// The number of elements of the vector, matrix or array at `pointer`.
    fn length(&self, pointee: &TypeInner, pointer: Pointer) -> usize {
        let sizes = &self.program.sizes;
        match *pointee {
            TypeInner::Vector { size: length, .. } | TypeInner::Matrix { columns: length, .. } => {
                length as usize
            }
            TypeInner::Array { base, size, .. } => sizes.length(size).unwrap_or_else(|| {
                let cells = self.memory.region(pointer).value.len();
                cells.saturating_sub(pointer.offset as usize) / sizes.of(base)
            }),
            _ => 0,
        }
    }

    /// Evaluates `access`, an `Access` or `AccessIndex` on the pointer `base`.
    pub(super) fn index_pointer(
        &mut self,
        frame: &Frame<'a>,
        base: Handle<Expression>,
        access: &Expression,
        lanes: &[Lane],
        out: &mut Value,
    ) -> Result<()> {
        let (computed, constant) = match *access {
            Expression::Access { index, .. } => (Some(index), 0),
            Expression::AccessIndex { index, .. } => (None, index),
            _ => (None, 0),
        };
        let scalar = computed.and_then(|index| self.type_of(frame, index).scalar());
        let int = Int::of(scalar.unwrap_or(Scalar::U32));
        let varies =
            frame.value(base).varies() || computed.is_some_and(|it| frame.value(it).varies());
        let lanes = out.prepare(varies, lanes, &mut self.meter)?;
        self.with_pointee(frame, base, |this, pointee, space| {
            let is_member = matches!(pointee, TypeInner::Struct { .. });
            let step = this
                .program
                .sizes
                .offset_of(pointee, if is_member { constant as usize } else { 1 });
            let policy = this.program.options.policy(space);
            for &lane in lanes {
                let mut pointer = frame.pointer(base, lane)?;
                if is_member {
                    pointer.offset += step as u32;
                } else {
                    let index =
                        computed.map_or(Cell::Int(constant.into()), |it| frame.scalar(it, lane));
                    let choice =
                        Choice::new(int.range(index), this.length(pointee, pointer), policy);
                    this.notes.needed_checks |= choice.checked;
                    this.meter.reserve::<Spread>(usize::from(choice.count > 1))?;
                    pointer = this.memory.spreads.step(pointer, choice, step);
                }
                out.lane_mut(lane.index)[0] = Cell::Pointer(pointer);
            }
            Ok(())
        })
    }

    pub(super) fn array_length(
        &mut self,
        frame: &Frame<'a>,
        array: Handle<Expression>,
        lanes: &[Lane],
        out: &mut Value,
    ) -> Result<()> {
        self.with_pointee(frame, array, |this, pointee, _| {
            for &lane in out.prepare(frame.value(array).varies(), lanes, &mut this.meter)? {
                let length = this.length(pointee, frame.pointer(array, lane)?);
                out.lane_mut(lane.index)[0] = Cell::Int(length as u64);
            }
            Ok(())
        })
    }

    pub(super) fn load(
        &mut self,
        frame: &Frame<'a>,
        from: Handle<Expression>,
        lanes: &[Lane],
        out: &mut Value,
    ) -> Result<()> {
        let varies = frame.value(from).varies()
            || self.memory.region(frame.pointer(from, lanes[0])?).value.varies();
        let computed = out.prepare(varies, lanes, &mut self.meter)?;
        self.with_pointee(frame, from, |this, pointee, _| {
            let atomic = matches!(pointee, TypeInner::Atomic(_));
            let zero = |out: &mut [Cell]| this.program.sizes.zero(pointee, out);
            for &lane in computed {
                let mut access =
                    Access::new(lane, if atomic { order::ATOMIC_READ } else { order::READ });
                if computed.len() < lanes.len() {
                    access.who = order::SEVERAL;
                }
                let (pointer, out) = (frame.pointer(from, lane)?, out.lane_mut(lane.index));
                this.memory.load(pointer, access, out, zero, &mut this.meter)?;
            }
            Ok(())
        })
    }

    pub(super) fn store(
        &mut self,
        frame: &Frame<'a>,
        to: Handle<Expression>,
        value: Handle<Expression>,
        mut lanes: &[Lane],
    ) -> Result<()> {
        let atomic =
            self.with_pointee(frame, to, |_, it, _| Ok(matches!(it, TypeInner::Atomic(_))))?;
        let (value, first) = (frame.value(value), frame.pointer(to, lanes[0])?);
        // No expression picks between variables, so every lane points into the same one.
        let region = &mut self.memory.regions[first.region as usize];
        if region.owners > 0 {
            let by_all = !frame.value(to).varies()
                && lanes.len() == region.owners
                && lanes.iter().all(|lane| lane.is_sure());
            if by_all && first.is_exact() && value.len() == region.value.len() {
                self.memory.shallowest_change = self.memory.shallowest_change.min(region.depth);
                return region.value.assign(value, lanes, &mut self.meter);
            } else if by_all && !value.varies() && !region.value.varies() {
                lanes = &lanes[..1];
            } else if region.owners > 1 {
                region.value.diverge(self.program.width, &mut self.meter)?;
            }
        }
        self.meter.burn(8 + lanes.len() * (1 + value.len()))?;
        for &lane in lanes {
            let access = Access::new(lane, if atomic { order::SET } else { order::WRITE });
            let (pointer, cells) = (frame.pointer(to, lane)?, value.lane(lane.index));
            self.memory.update(
                pointer,
                access,
                cells.len(),
                |index, _| cells[index],
                &mut self.meter,
            )?;
        }
        Ok(())
    }
}
