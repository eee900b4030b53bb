//! The `@align` and `@size` that give a struct the offsets that it has in the IR.

use naga::proc::Layouter;
use naga::{Handle, Module, StructMember, Type, TypeInner};

use crate::dice::Dice;
use crate::style::{Habit, Style};

pub struct Layout {
    natural: Layouter,
    /// For each type, the `@align` of its first member that makes it stricter than it would be.
    raised: Vec<Option<u32>>,
    alignments: Vec<u32>,
}

/// The attributes of one member.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub align: Option<u32>,
    pub size: Option<u32>,
}

impl Layout {
    pub fn new(module: &Module, style: Style) -> Self {
        let mut natural = Layouter::default();
        natural.update(module.to_ctx()).expect("the module is valid");
        let mut layout =
            Self { natural, raised: vec![None; module.types.len()], alignments: Vec::new() };
        layout.align(module);
        let structs =
            module.types.iter().filter(|(_, ty)| matches!(ty.inner, TypeInner::Struct { .. }));
        for (handle, _) in structs.filter(|_| style.has(Habit::RaisedAlignment)) {
            let own = layout.alignments[handle.index()];
            // The strictest that leaves every offset possible.
            for raised in [Some(32), Some(16), Some(8), None] {
                layout.raised[handle.index()] = raised.filter(|&it| it > own);
                if layout.align(module) {
                    break;
                }
            }
        }
        layout
    }

    /// Works out every alignment as WGSL does, and says whether the IR's offsets suit them.
    fn align(&mut self, module: &Module) -> bool {
        self.alignments.clear();
        let mut fits = true;
        for (handle, ty) in module.types.iter() {
            let of = |ty: Handle<Type>| self.alignments[ty.index()];
            let (alignment, extent) = match ty.inner {
                TypeInner::Array { base, stride, .. } => (of(base), stride),
                TypeInner::Struct { ref members, span } => {
                    fits &=
                        members.iter().all(|member| member.offset.is_multiple_of(of(member.ty)));
                    let all = members.iter().map(|member| of(member.ty));
                    (all.chain(self.raised[handle.index()]).max().unwrap_or(1), span)
                }
                _ => (self.natural[handle].alignment * 1, 0),
            };
            fits &= extent.is_multiple_of(alignment);
            self.alignments.push(alignment);
        }
        fits
    }

    /// With `dice`, a gap may come of `@align`, and attributes may repeat what holds anyway.
    pub fn place(
        &self,
        module: &Module,
        ty: Handle<Type>,
        members: &[StructMember],
        mut dice: Option<&mut Dice>,
    ) -> Vec<Placement> {
        let mut flip = || dice.as_mut().is_some_and(|dice| dice.percent(40));
        let strictest = self.alignments[ty.index()];
        let mut places = vec![Placement::default(); members.len()];
        for (place, member) in places.iter_mut().zip(members) {
            // In a uniform buffer a struct or an array may have no `@align` under 16.
            let is_plain = module.types[member.ty].inner.scalar().is_some();
            let most = strictest.min(1 << member.offset.trailing_zeros().min(16));
            let is_strict_enough = most >= self.alignments[member.ty.index()];
            place.align = (flip() && is_strict_enough && (is_plain || most >= 16)).then_some(most);
        }
        places[0].align = self.raised[ty.index()].or(places[0].align);
        for (index, member) in members.iter().enumerate() {
            let (end, alignment) = match members.get(index + 1) {
                Some(next) => (
                    next.offset,
                    places[index + 1].align.unwrap_or(self.alignments[next.ty.index()]),
                ),
                None => (self.natural[ty].size, strictest),
            };
            let natural =
                (member.offset + self.natural[member.ty].size).next_multiple_of(alignment);
            let is_sized = !module.types[member.ty].inner.is_dynamically_sized(&module.types);
            let has_size = end > natural || flip() && end == natural;
            places[index].size = (is_sized && has_size).then(|| end - member.offset);
        }
        places
    }
}
