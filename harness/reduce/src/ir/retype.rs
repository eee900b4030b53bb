//! Changes types throughout a module, and re-encodes buffers to match.

use naga::proc::{Alignment, Layouter};
use naga::{ArraySize, Handle, Module, Span, Type, TypeInner, UniqueArena};

use super::links::{self, Link};
use super::{part, values};

/// How types map after [`retype`].
pub(crate) struct Retyped<'a> {
    old: UniqueArena<Type>,
    /// The new handle for each old one.
    pub handles: Vec<Handle<Type>>,
    dropped: &'a [Member],
}

/// A struct and the index of one of its members.
pub(crate) type Member = (Handle<Type>, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Offsets, spans and strides stay.
    Kept,
    /// They become those that WGSL gives without attributes.
    Packed,
}

/// Drops members and applies `change` to each type. Expressions are the caller's to adjust.
pub(crate) fn retype<'a>(
    module: &mut Module,
    layout: Layout,
    dropped: &'a [Member],
    change: impl Fn(Handle<Type>, &mut Type),
) -> Option<Retyped<'a>> {
    let special = links::special_types(module);
    let old = module.types.take();
    let mut handles: Vec<Handle<Type>> = Vec::new();
    let follow = |link: Link, handles: &[Handle<Type>]| {
        if let Link::Type(ty) = link {
            *ty = handles[ty.index()];
        }
    };
    let mut layouter = Layouter::default();
    for (handle, ty) in old.iter() {
        let mut ty = ty.clone();
        if let TypeInner::Struct { members, .. } = &mut ty.inner {
            let mut indices = 0..;
            members.retain(|_| {
                indices.next().is_some_and(|index| !dropped.contains(&(handle, index)))
            });
        }
        let is_special = special.contains(&handle);
        if !is_special {
            change(handle, &mut ty);
        }
        links::of_type(&mut ty.inner, &mut |link| follow(link, &handles));
        if layout == Layout::Packed && !is_special {
            layouter.update(module.to_ctx()).ok()?;
            pack(&mut ty.inner, &layouter);
        }
        handles.push(module.types.insert(ty, Span::UNDEFINED));
    }
    links::of_module(module, &mut |link| follow(link, &handles));
    links::map_special_types(&mut module.special_types, |ty| Some(handles[ty.index()]));
    Some(Retyped { old, handles, dropped })
}

pub(crate) fn pack(inner: &mut TypeInner, layouter: &Layouter) {
    match inner {
        TypeInner::Array { base, stride, .. } => *stride = layouter[*base].to_stride(),
        TypeInner::Struct { members, span } => {
            let (mut end, mut alignment) = (0, Alignment::ONE);
            for member in members {
                let layout = layouter[member.ty];
                member.offset = layout.alignment.round_up(end);
                end = member.offset + layout.size;
                alignment = alignment.max(layout.alignment);
            }
            *span = alignment.round_up(end);
        }
        _ => {}
    }
}

impl Retyped<'_> {
    /// Re-encodes `bytes`, which held a value of the old type `ty`, for that type's successor.
    pub fn transcode(&self, module: &Module, ty: Handle<Type>, bytes: &[u8]) -> Vec<u8> {
        let size = module.types[self.handles[ty.index()]].inner.try_size(module.to_ctx());
        let mut result = vec![0; size.unwrap_or(0) as usize];
        self.copy_value(&module.types, ty, bytes, &mut result, 0);
        result.resize(result.len().next_multiple_of(4), 0);
        result
    }

    fn copy_value(
        &self,
        types: &UniqueArena<Type>,
        ty: Handle<Type>,
        from: &[u8],
        to: &mut Vec<u8>,
        at: usize,
    ) {
        let (old, new) = (&self.old[ty].inner, &types[self.handles[ty.index()]].inner);
        if let Some((content, start)) = part(old, 0)
            && let Some(content) = content.handle()
            && self.handles[content.index()] == self.handles[ty.index()]
        {
            // The type has become what it held.
            return self.copy_value(types, content, from.get(start..).unwrap_or_default(), to, at);
        }
        let parts: Vec<u32> = match (old, new) {
            (TypeInner::Struct { members, .. }, _) => (0..members.len())
                .filter(|&i| !self.dropped.contains(&(ty, i)))
                .map(|i| i as u32)
                .collect(),
            (&TypeInner::Array { stride: old, .. }, &TypeInner::Array { size, stride, .. }) => {
                let count = match size {
                    ArraySize::Constant(count) => count.get() as usize,
                    ArraySize::Dynamic | ArraySize::Pending(_) => from.len() / old.max(1) as usize,
                };
                to.resize(to.len().max(at + count * stride as usize), 0);
                (0..count as u32).collect()
            }
            _ => return copy_numbers(old, from, new, to, at),
        };
        for (new_index, old_index) in (0..).zip(parts) {
            if let (Some((ty, start)), Some((_, offset))) =
                (part(old, old_index), part(new, new_index))
                && let (Some(ty), Some(from)) = (ty.handle(), from.get(start..))
            {
                self.copy_value(types, ty, from, to, at + offset);
            }
        }
    }
}

/// Copies a scalar, vector or matrix, component by component.
fn copy_numbers(old: &TypeInner, from: &[u8], new: &TypeInner, to: &mut [u8], at: usize) {
    let no_types = UniqueArena::new();
    if let (
        TypeInner::Scalar(old) | TypeInner::Atomic(old),
        TypeInner::Scalar(new) | TypeInner::Atomic(new),
    ) = (old, new)
    {
        let value = values::read(*old, from).and_then(|value| {
            if old == new { Some(value) } else { values::literal(values::number(value), *new) }
        });
        let bytes = value.map(values::bytes).unwrap_or_default();
        to.iter_mut().skip(at).zip(bytes).for_each(|(to, byte)| *to = byte);
    }
    for index in 0..new.components().min(old.components()).unwrap_or(0) {
        if let (Some((old, start)), Some((new, offset))) = (part(old, index), part(new, index)) {
            let from = from.get(start..).unwrap_or_default();
            copy_numbers(
                old.inner_with(&no_types),
                from,
                new.inner_with(&no_types),
                to,
                at + offset,
            );
        }
    }
}
