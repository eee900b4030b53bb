//! What is known of an array or a struct.

use std::num::NonZeroU32;

use naga::{ArraySize, Handle, Override, Type};

use super::ty::{Ty, TypeSet};

/// What follows from a type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub size: u32,
    pub align: u32,
    /// The type and the types of all its parts.
    pub holds: TypeSet,
    /// A storage buffer can hold it.
    pub shareable: bool,
    /// It is laid out as a uniform buffer demands.
    pub uniform: bool,
    /// It can be a value.
    pub constructible: bool,
}

impl Facts {
    pub fn stride(self) -> u32 {
        self.size.next_multiple_of(self.align)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Length {
    Fixed(u32),
    /// An override, and the value that the case gives it.
    Pending(Handle<Override>, u32),
    Runtime,
}

/// The fewest elements that the case gives a runtime array.
pub(crate) const LEAST_RUNTIME_LENGTH: u32 = 2;

impl Length {
    pub fn at_least(self) -> u32 {
        match self {
            Self::Fixed(length) | Self::Pending(_, length) => length,
            Self::Runtime => LEAST_RUNTIME_LENGTH,
        }
    }

    pub fn ir(self) -> ArraySize {
        match self {
            Self::Fixed(length) => {
                NonZeroU32::new(length).map_or(ArraySize::Dynamic, ArraySize::Constant)
            }
            Self::Pending(handle, _) => ArraySize::Pending(handle),
            Self::Runtime => ArraySize::Dynamic,
        }
    }
}

pub(crate) struct Compound {
    pub(super) handle: Handle<Type>,
    pub(super) facts: Facts,
    /// The members of a struct, or the element of an array.
    pub(super) parts: Vec<Ty>,
    pub(super) length: Option<Length>,
}
