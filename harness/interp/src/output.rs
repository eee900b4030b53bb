//! What a buffer or texture may hold afterwards, scalar by scalar.

use std::ops::Range;
use std::sync::Arc;

use crate::memory::{Encoding, Leaf, Shape};
use crate::texture::Image;
use crate::value::{Cell, Format, Int};

/// What one buffer or texture may hold afterwards.
#[derive(Clone, Debug)]
pub struct Output {
    pub(crate) name: String,
    pub(crate) form: Form,
    pub(crate) fields: Vec<Field>,
}

/// What names the fields of an output.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Buffer(Arc<Shape>),
    Texture(Image),
}

impl Output {
    /// The name of the variable.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every scalar, in order of offset. Padding is in none of them.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The path of `fields()[index]`, such as `out.items[3].y`.
    pub fn path(&self, index: usize) -> String {
        let within = match &self.form {
            Form::Buffer(shape) => shape.path(index),
            Form::Texture(image) => image.path(index),
        };
        format!("{}{within}", self.name)
    }

    /// The indices of the fields that `bytes` gets wrong, or is too short for.
    pub fn mismatches<'a>(&'a self, bytes: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        let right = |field: &Field| field.read(bytes).is_some_and(|bits| field.accepts(bits));
        (0..self.fields.len()).filter(move |&index| !right(&self.fields[index]))
    }

    /// Keeps only what `other`, a run with other subgroups, agrees with.
    pub(crate) fn reconcile(&mut self, other: &Self) {
        for (field, other) in self.fields.iter_mut().zip(&other.fields) {
            field.written |= other.written;
            field.accepted = match (field.accepted, other.accepted) {
                (ours, theirs) if ours == theirs => ours,
                // The same sum, rounded in another order.
                (Accepted::Floats(a, b), Accepted::Floats(c, d)) if a <= d && c <= b => {
                    Accepted::Floats(a.min(c), b.max(d))
                }
                _ => Accepted::Any,
            };
        }
    }
}

/// One scalar of an output.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Its place, in bits from the start of the resource, least significant first.
    pub bits: Range<u64>,
    /// How to read those bits.
    pub encoding: Encoding,
    /// What it may hold.
    pub accepted: Accepted,
    /// Whether the shader may have written it, or another component of its vector.
    pub written: bool,
}

/// What a field may hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accepted {
    /// These bits.
    Bits(u64),
    /// Any bits from the first to the second, both read as unsigned.
    Between(u64, u64),
    /// Any float from the first to the second. A zero may have either sign.
    Floats(f64, f64),
    /// Anything.
    Any,
}

impl Field {
    /// The field that `cell` ended as. Where nothing wrote it, it keeps its bits from `initial`.
    pub(crate) fn new(leaf: Leaf, cell: Cell, written: bool, initial: &[u8]) -> Self {
        let accepted = match cell {
            _ if !written => leaf.read(initial).map_or(Accepted::Any, Accepted::Bits),
            Cell::Int(bits) => Accepted::Bits(bits),
            Cell::Range(low, high) => Accepted::Between(low, high),
            Cell::Float(real) => {
                real.bounds().map_or(Accepted::Any, |(a, b)| Accepted::Floats(a, b))
            }
            Cell::Any | Cell::Uninitialized | Cell::Pointer(_) => Accepted::Any,
        };
        let bits = leaf.offset..leaf.offset + u64::from(leaf.bits);
        Self { bits, encoding: leaf.encoding, accepted, written }
    }

    fn leaf(&self) -> Leaf {
        let bits = (self.bits.end - self.bits.start) as u32;
        Leaf { offset: self.bits.start, bits, encoding: self.encoding }
    }

    fn float(&self, bits: u64) -> f64 {
        Format::of_width(self.leaf().bits / 8).decode(bits)
    }

    /// This field's bits in `bytes`, the whole resource. `None` if that is too short.
    pub fn read(&self, bytes: &[u8]) -> Option<u64> {
        self.leaf().read(bytes)
    }

    /// Whether the field may hold `bits`.
    pub fn accepts(&self, bits: u64) -> bool {
        match self.accepted {
            Accepted::Bits(exact) => bits == exact,
            Accepted::Between(low, high) => (low..=high).contains(&bits),
            Accepted::Floats(low, high) => (low..=high).contains(&self.float(bits)),
            Accepted::Any => true,
        }
    }

    /// Whether the field has one value, or a float's acceptance interval.
    pub fn is_specified(&self) -> bool {
        matches!(self.accepted, Accepted::Bits(_) | Accepted::Floats(..))
    }

    /// The bits of the only value that the field may hold, if there is one. Zero counts as one.
    pub fn exact(&self) -> Option<u64> {
        match self.accepted {
            Accepted::Bits(bits) => Some(bits),
            Accepted::Floats(low, high) if low == high => {
                Some(Format::of_width(self.leaf().bits / 8).encode(low + 0.0))
            }
            _ => None,
        }
    }

    /// `bits` as a value of this field's type.
    pub fn show(&self, bits: u64) -> String {
        match self.encoding {
            Encoding::Unsigned => bits.to_string(),
            Encoding::Signed => Int::new(self.leaf().bits, true).value(bits).to_string(),
            Encoding::Float => self.show_float(self.float(bits)),
        }
    }

    /// What the field may hold, in words: `7`, `0.99999994 to 1.0` or `anything`.
    pub fn show_accepted(&self) -> String {
        match self.accepted {
            Accepted::Bits(bits) => self.show(bits),
            Accepted::Between(low, high) => format!("{} to {}", self.show(low), self.show(high)),
            Accepted::Floats(low, high) if low == high => self.show_float(low + 0.0),
            Accepted::Floats(low, high) => {
                format!("{} to {}", self.show_float(low), self.show_float(high))
            }
            Accepted::Any => "anything".to_owned(),
        }
    }

    fn show_float(&self, value: f64) -> String {
        if self.leaf().bits == 64 { format!("{value:?}") } else { format!("{:?}", value as f32) }
    }
}
