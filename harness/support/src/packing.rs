//! Where GLSL's `std140` and `std430` put the parts of a buffer.

use naga::{ArraySize, Handle, Module, Scalar, StructMember, Type, TypeInner, VectorSize};

/// One of GLSL's two rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// Columns, elements and structs start at multiples of 16.
    Std140,
    /// As WGSL does it without attributes.
    Std430,
}

/// Where each scalar and vector of a buffer goes when the IR's layout gives way to a [`Packing`].
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// Its first byte before and after, and its size. They are in order.
    parts: Vec<[u32; 3]>,
    length: u32,
}

fn aligned(size: VectorSize, scalar: Scalar) -> u32 {
    (size as u32).next_power_of_two() * u32::from(scalar.width)
}

fn count(size: ArraySize) -> u32 {
    if let ArraySize::Constant(count) = size { count.get() } else { 1 }
}

impl Packing {
    fn least_alignment(self) -> u32 {
        if self == Self::Std140 { 16 } else { 1 }
    }

    /// The alignment and the size of a type. An array of no fixed length counts as one element.
    pub fn place(self, module: &Module, ty: Handle<Type>) -> (u32, u32) {
        let least = self.least_alignment();
        match module.types[ty].inner {
            TypeInner::Scalar(it) | TypeInner::Atomic(it) => (it.width.into(), it.width.into()),
            TypeInner::Vector { size, scalar } => {
                (aligned(size, scalar), size as u32 * u32::from(scalar.width))
            }
            TypeInner::Matrix { columns, rows, scalar } => {
                let column = aligned(rows, scalar).max(least);
                (column, column * columns as u32)
            }
            TypeInner::Array { base, size, .. } => {
                let (alignment, stride) = self.element(module, base);
                (alignment, stride.saturating_mul(count(size)))
            }
            TypeInner::Struct { ref members, .. } => self.lay_out(module, members).1,
            _ => (1, 0),
        }
    }

    /// The alignment and the stride of an array of `base`.
    pub fn element(self, module: &Module, base: Handle<Type>) -> (u32, u32) {
        let (alignment, size) = self.place(module, base);
        let alignment = alignment.max(self.least_alignment());
        (alignment, round_up(size, alignment))
    }

    /// The offset of each member, and the struct's alignment and size.
    pub fn lay_out(self, module: &Module, members: &[StructMember]) -> (Vec<u32>, (u32, u32)) {
        let (mut most, mut end) = (self.least_alignment(), 0);
        let offsets = members.iter().map(|member| {
            let (alignment, size) = self.place(module, member.ty);
            let offset = round_up(end, alignment);
            (most, end) = (most.max(alignment), offset.saturating_add(size));
            offset
        });
        (offsets.collect(), (most, round_up(end, most)))
    }

    /// Whether every part of `ty` lies where the IR has it.
    pub fn keeps(self, module: &Module, ty: Handle<Type>) -> bool {
        match module.types[ty].inner {
            TypeInner::Matrix { rows, scalar, .. } => {
                aligned(rows, scalar) >= self.least_alignment()
            }
            TypeInner::Array { base, stride, .. } => {
                self.element(module, base).1 == stride && self.keeps(module, base)
            }
            TypeInner::Struct { ref members, .. } => {
                let mut placed = members.iter().zip(self.lay_out(module, members).0);
                placed.all(|(member, offset)| {
                    member.offset == offset && self.keeps(module, member.ty)
                })
            }
            _ => true,
        }
    }

    /// The moves for a buffer of `length` bytes that holds a `ty`.
    pub fn moves(self, module: &Module, ty: Handle<Type>, length: usize) -> Moves {
        let mut moves = Moves::default();
        self.add_moves(module, ty, [0, 0, length as u32], &mut moves);
        if !module.types[ty].inner.is_dynamically_sized(&module.types) {
            moves.length = self.place(module, ty).1;
        }
        moves
    }

    fn add_moves(
        self,
        module: &Module,
        ty: Handle<Type>,
        [from, to, end]: [u32; 3],
        moves: &mut Moves,
    ) {
        match module.types[ty].inner {
            TypeInner::Matrix { columns, rows, scalar } => {
                let (old, new) = (aligned(rows, scalar), self.place(module, ty).0);
                let size = rows as u32 * u32::from(scalar.width);
                moves
                    .parts
                    .extend((0..columns as u32).map(|at| [from + at * old, to + at * new, size]));
            }
            TypeInner::Array { base, size, stride } => {
                let fitting = end.saturating_sub(from) / stride;
                let count = if size == ArraySize::Dynamic { fitting } else { count(size) };
                let new = self.element(module, base).1;
                for at in 0..count {
                    self.add_moves(module, base, [from + at * stride, to + at * new, end], moves);
                }
                moves.length = to + count * new;
            }
            TypeInner::Struct { ref members, .. } => {
                for (member, offset) in members.iter().zip(self.lay_out(module, members).0) {
                    self.add_moves(
                        module,
                        member.ty,
                        [from + member.offset, to + offset, end],
                        moves,
                    );
                }
            }
            _ => moves.parts.push([from, to, self.place(module, ty).1]),
        }
    }
}

fn round_up(size: u32, alignment: u32) -> u32 {
    size.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

impl Moves {
    /// The buffer in its new layout, with zeros as padding.
    pub fn apply(&self, bytes: &[u8]) -> Vec<u8> {
        let mut moved = vec![0; self.length as usize];
        for [from, to, size] in self.parts.iter().map(|part| part.map(|it| it as usize)) {
            if let Some(part) = bytes.get(from..from + size) {
                moved[to..to + size].copy_from_slice(part);
            }
        }
        moved
    }

    /// Where a bit of a value goes.
    pub fn of_bit(&self, bit: u64) -> u64 {
        let after = self.parts.partition_point(|part| u64::from(part[0]) * 8 <= bit);
        let [from, to, _] = self.parts[..after].last().copied().unwrap_or_default().map(u64::from);
        bit - from * 8 + to * 8
    }
}
