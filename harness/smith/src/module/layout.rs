//! Lays out arrays and structs, and answers questions about types.

use naga::{Binding, Handle, Span, StructMember, Type, TypeInner};

use super::compound::{Compound, Facts, Length};
use super::smith::Smith;
use super::ty::{Matrix, Num, Ty, TypeSet, vector_size};
use crate::Fence;

/// What an index into a type gives.
pub(crate) enum Parts<'a> {
    None,
    Elements(Ty, Length),
    Members(&'a [Ty]),
}

/// A member of a struct that is yet to be laid out.
pub(crate) struct Member {
    pub name: Option<String>,
    pub ty: Ty,
    pub binding: Option<Binding>,
    /// Unused bytes after it, at least.
    pub padding: u32,
}

impl Member {
    pub fn new(name: Option<String>, ty: Ty) -> Self {
        Self { name, ty, binding: None, padding: 0 }
    }
}

impl Smith<'_> {
    pub fn facts(&self, ty: Ty) -> Facts {
        let plain = |size, align, holds: TypeSet| Facts {
            size,
            align,
            holds: holds.with(TypeSet::of(ty)),
            shareable: true,
            uniform: true,
            constructible: true,
        };
        match ty {
            Ty::Num(num) => {
                let width = u32::from(num.scalar.width);
                let lane = TypeSet::of(num.by(1).into());
                let facts = plain(width * num.lanes, width * num.lanes.next_power_of_two(), lane);
                Facts { shareable: num.is_numeric(), uniform: num.is_numeric(), ..facts }
            }
            Ty::Matrix(Matrix { column, columns }) => {
                let column = self.facts(column.into());
                plain(column.align * columns, column.align, column.holds)
            }
            Ty::Atomic(scalar) => {
                let facts = plain(scalar.width.into(), scalar.width.into(), TypeSet::default());
                Facts { uniform: false, constructible: false, ..facts }
            }
            Ty::Compound(index) => self.compounds[index as usize].facts,
        }
    }

    pub fn parts(&self, ty: Ty) -> Parts<'_> {
        match ty {
            Ty::Num(num) if num.is_vector() => {
                Parts::Elements(num.by(1).into(), Length::Fixed(num.lanes))
            }
            Ty::Num(_) | Ty::Atomic(_) => Parts::None,
            Ty::Matrix(matrix) => {
                Parts::Elements(matrix.column.into(), Length::Fixed(matrix.columns))
            }
            Ty::Compound(index) => match &self.compounds[index as usize] {
                Compound { parts, length: Some(length), .. } => Parts::Elements(parts[0], *length),
                Compound { parts, .. } => Parts::Members(parts),
            },
        }
    }

    /// The types of the values that make a `ty`, in order.
    pub fn components(&self, ty: Ty) -> Vec<Ty> {
        match self.parts(ty) {
            Parts::None => Vec::new(),
            Parts::Elements(element, length) => vec![element; length.at_least() as usize],
            Parts::Members(members) => members.to_vec(),
        }
    }

    pub fn handle(&mut self, ty: impl Into<Ty>) -> Handle<Type> {
        self.intern(match ty.into() {
            Ty::Num(num) => num.inner(),
            Ty::Matrix(Matrix { column: Num { scalar, lanes }, columns }) => TypeInner::Matrix {
                columns: vector_size(columns),
                rows: vector_size(lanes),
                scalar,
            },
            Ty::Atomic(scalar) => TypeInner::Atomic(scalar),
            Ty::Compound(index) => return self.compounds[index as usize].handle,
        })
    }

    pub fn intern(&mut self, inner: TypeInner) -> Handle<Type> {
        self.module.types.insert(Type { name: None, inner }, Span::UNDEFINED)
    }

    pub fn array(&mut self, element: Ty, length: Length) -> Ty {
        self.strided_array(element, length, self.facts(element).stride())
    }

    pub fn strided_array(&mut self, element: Ty, length: Length, stride: u32) -> Ty {
        let (base, facts) = (self.handle(element), self.facts(element));
        let handle = self.intern(TypeInner::Array { base, size: length.ir(), stride });
        let fixed = matches!(length, Length::Fixed(_));
        let facts = Facts {
            size: stride * if let Length::Runtime = length { 1 } else { length.at_least() },
            uniform: facts.uniform && fixed && stride.is_multiple_of(16),
            constructible: facts.constructible && fixed,
            ..facts
        };
        self.register(Compound { handle, facts, parts: vec![element], length: Some(length) })
    }

    /// With `uniform`, members get the room that a uniform buffer demands.
    pub fn structure(&mut self, name: Option<String>, members: Vec<Member>, uniform: bool) -> Ty {
        let mut all =
            Facts { size: 0, align: 1, holds: TypeSet::default(), ..self.facts(Num::U32.into()) };
        let parts = members.iter().map(|member| member.ty).collect();
        let mut lay_out = |Member { name, ty, binding, padding }| {
            let facts = self.facts(ty);
            let nested = matches!(ty, Ty::Compound(_));
            let unit = if nested && uniform { 16 } else { 1 };
            let tight = matches!(ty, Ty::Num(num) if num.is_integer() && facts.size == 24);
            let padding: u32 = if tight && self.fenced_if_executed(Fence::MslTightVec3) {
                8.max(padding)
            } else {
                padding
            };
            let offset = all.size.next_multiple_of(facts.align.max(unit));
            all = Facts {
                size: offset + facts.size.next_multiple_of(unit) + padding,
                align: all.align.max(facts.align),
                holds: all.holds.with(facts.holds),
                shareable: all.shareable && facts.shareable,
                uniform: all.uniform && facts.uniform && (uniform || !nested),
                constructible: all.constructible && facts.constructible,
            };
            StructMember { name, ty: self.handle(ty), binding, offset }
        };
        let members = members.into_iter().map(&mut lay_out).collect();
        all.size = all.stride();
        let inner = TypeInner::Struct { members, span: all.size };
        let handle = self.module.types.insert(Type { name, inner }, Span::UNDEFINED);
        self.register(Compound { handle, facts: all, parts, length: None })
    }

    fn register(&mut self, mut compound: Compound) -> Ty {
        if let Some(index) = self.compounds.iter().position(|old| old.handle == compound.handle) {
            return Ty::Compound(index as u32);
        }
        let ty = Ty::Compound(self.compounds.len() as u32);
        compound.facts.holds = compound.facts.holds.with(TypeSet::of(ty));
        if compound.facts.constructible {
            self.value_types = self.value_types.with(TypeSet::of(ty));
        }
        self.compounds.push(compound);
        ty
    }
}
