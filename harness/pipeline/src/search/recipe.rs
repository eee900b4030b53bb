//! Inputs as a few choices: a fill for each scalar of a type, and the sizes of arrays and textures.

use std::collections::BTreeMap;

use naga::proc::Alignment;
use naga::{AddressSpace, ArraySize, Handle, Module, ResourceBinding, Scalar, ScalarKind};
use naga::{ImageDimension, Type, TypeInner};
use naga_case::{Dispatch, Resource};
use naga_parity_load::Open;

use super::fill::{Dice, Fill};

/// An array this short is a list of parameters, and each element gets a fill of its own.
const SHORT_ARRAY: usize = 4;
/// A runtime array grows to this many bytes at most.
const MAX_ARRAY_BYTES: usize = 128 << 10;

/// One scalar of a buffer's type.
pub struct Slot {
    /// `None` for the immediate data.
    buffer: Option<ResourceBinding>,
    pub scalar: Scalar,
    offset: usize,
    /// The stride and length of each array that it is in. A runtime array has no length.
    arrays: Vec<(usize, Option<usize>)>,
    /// In a matrix: whether it is on the diagonal.
    diagonal: Option<bool>,
    /// An atomic counts from zero, or flags an error.
    atomic: bool,
}

impl Slot {
    pub fn is_repeated(&self) -> bool {
        !self.arrays.is_empty()
    }
}

#[derive(Clone, PartialEq)]
pub struct Recipe {
    pub fills: Vec<Fill>,
    /// The elements of each runtime array.
    pub length: usize,
    /// The width and height of each plain 2D texture, if not the seeded ones.
    pub side: Option<u32>,
    pub workgroups: [u32; 3],
}

/// All that a recipe is cooked with.
pub struct Pantry<'a> {
    seeded: &'a Dispatch,
    pub slots: Vec<Slot>,
    /// For each buffer that ends in a runtime array: its offset and stride, and the least size.
    growing: BTreeMap<ResourceBinding, [usize; 3]>,
    textures: Vec<ResourceBinding>,
}

impl<'a> Pantry<'a> {
    pub fn new(module: &Module, seeded: &'a Dispatch, open: &Open) -> Self {
        let (slots, growing, textures) = Default::default();
        let mut pantry = Self { seeded, slots, growing, textures };
        for &handle in &open.globals {
            let global = &module.global_variables[handle];
            let ty = &module.types[global.ty].inner;
            match (global.binding, ty) {
                (Some(at), TypeInner::Image { dim: ImageDimension::D2, .. }) => {
                    pantry.textures.push(at)
                }
                (_, _) if global.space == AddressSpace::Handle => {}
                (buffer, _) => {
                    let first = pantry.slots.len();
                    let slot = Slot {
                        buffer,
                        scalar: Scalar::U32,
                        offset: 0,
                        arrays: Vec::new(),
                        diagonal: None,
                        atomic: false,
                    };
                    pantry.add(module, global.ty, &slot);
                    let tail =
                        pantry.slots[first..].iter().find_map(|slot| match slot.arrays[..] {
                            [(stride, None), ..] => {
                                Some([slot.offset, stride, ty.size(module.to_ctx()) as usize])
                            }
                            _ => None,
                        });
                    pantry.growing.extend(buffer.zip(tail));
                }
            }
        }
        pantry
    }

    /// Adds the scalars of a `ty` that lies where `at` does.
    fn add(&mut self, module: &Module, ty: Handle<Type>, at: &Slot) {
        let moved = |by: usize| Slot { offset: at.offset + by, arrays: at.arrays.clone(), ..*at };
        let mut vector = |scalar: Scalar, size: usize, start: usize, column: Option<usize>| {
            self.slots.extend((0..size).map(|row| Slot {
                scalar,
                atomic: matches!(module.types[ty].inner, TypeInner::Atomic(_)),
                diagonal: column.map(|column| column == row),
                ..moved(start + row * usize::from(scalar.width))
            }));
        };
        match module.types[ty].inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => vector(scalar, 1, 0, None),
            TypeInner::Vector { size, scalar } => vector(scalar, size as usize, 0, None),
            TypeInner::Matrix { columns, rows, scalar } => {
                let stride = (Alignment::from(rows) * u32::from(scalar.width)) as usize;
                for column in 0..columns as usize {
                    vector(scalar, rows as usize, column * stride, Some(column));
                }
            }
            TypeInner::Struct { ref members, .. } => {
                members.iter().for_each(|it| self.add(module, it.ty, &moved(it.offset as usize)));
            }
            TypeInner::Array { base, size, stride } => {
                let (stride, mut inside) = (stride as usize, moved(0));
                let length = match size {
                    ArraySize::Constant(length) => Some(length.get() as usize),
                    ArraySize::Pending(_) | ArraySize::Dynamic => None,
                };
                match length {
                    Some(length @ ..=SHORT_ARRAY) if stride <= 64 && !at.is_repeated() => {
                        (0..length)
                            .for_each(|index| self.add(module, base, &moved(index * stride)));
                    }
                    _ => {
                        inside.arrays.push((stride, length));
                        self.add(module, base, &inside);
                    }
                }
            }
            _ => {}
        }
    }

    /// The index of the slot whose first value is at `offset` in `buffer`.
    pub fn slot_at(&self, buffer: Option<ResourceBinding>, offset: usize) -> Option<usize> {
        self.slots.iter().position(|slot| (slot.buffer, slot.offset) == (buffer, offset))
    }

    pub fn has_textures(&self) -> bool {
        !self.textures.is_empty()
    }

    /// A recipe in which each lone integer is `count`, and those of arrays follow `integers`.
    pub fn plain(&self, count: u32, integers: Fill, floats: Fill, length: usize) -> Recipe {
        let fill = |slot: &Slot| match (slot.scalar.kind, slot.is_repeated(), slot.diagonal) {
            (_, _, Some(diagonal)) => Fill::Same(diagonal.into()),
            (_, false, _) if slot.atomic => Fill::Same(0.0),
            (ScalarKind::Float, true, _) => floats,
            (ScalarKind::Float, false, _) => Fill::UNIT,
            (_, true, _) => integers,
            (_, false, _) => Fill::Same(count.into()),
        };
        let (fills, workgroups) = (self.slots.iter().map(fill).collect(), self.seeded.workgroups);
        Recipe { fills, length, side: self.has_textures().then_some(16), workgroups }
    }

    pub fn cook(&self, recipe: &Recipe) -> Dispatch {
        let mut dispatch = Dispatch { workgroups: recipe.workgroups, ..self.seeded.clone() };
        let length = |stride: usize| recipe.length.min(MAX_ARRAY_BYTES / stride).max(1);
        for (at, resource) in &mut dispatch.resources {
            match (resource, self.growing.get(at), recipe.side) {
                (Resource::Buffer(bytes), Some(&[offset, stride, least]), _) => {
                    let size = least.max(offset + stride * length(stride));
                    bytes.resize(size.next_multiple_of(4), 0x4d);
                }
                (Resource::Texture(texture), _, Some(side)) if self.textures.contains(at) => {
                    texture.size = [side, side, texture.size[2]];
                    let size = texture.byte_size(ImageDimension::D2).unwrap_or_default();
                    texture.texels = texture.texels.iter().copied().cycle().take(size).collect();
                }
                _ => {}
            }
        }
        for (number, (slot, fill)) in (0..).zip(self.slots.iter().zip(&recipe.fills)) {
            let bytes = match slot.buffer.map(|at| dispatch.resources.get_mut(&at)) {
                Some(Some(Resource::Buffer(bytes))) => bytes,
                Some(_) => continue,
                None => &mut dispatch.immediates,
            };
            let mut offsets = vec![slot.offset];
            for &(stride, fixed) in &slot.arrays {
                let steps = (0..fixed.unwrap_or(length(stride))).map(|index| index * stride);
                offsets =
                    offsets.iter().flat_map(|at| steps.clone().map(move |by| at + by)).collect();
            }
            let mut dice = Dice(number << 32);
            for (index, offset) in offsets.into_iter().enumerate() {
                fill.write(slot.scalar, index, &mut dice, &mut bytes[offset..]);
            }
        }
        dispatch
    }
}
