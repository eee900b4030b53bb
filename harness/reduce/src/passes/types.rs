//! Removes struct members, unwraps types, shortens arrays and vectors, and makes scalars plainer.

use std::num::NonZeroU32;

use naga::{
    ArraySize, Expression, Handle, Scalar, Statement, SwitchValue, SwizzleComponent, Type,
    TypeInner, VectorSize,
};

use super::edits::Edits;
use crate::base::Base;
use crate::draft::Draft;
use crate::ir::retype::{Layout, Member};
use crate::ir::{Expr, Owner, flow, links, part, values, visit};
use crate::size::scalar_rank;

/// The struct or array that an expression is, or points to.
fn composite(base: &Base, owner: Owner, handle: Expr) -> Option<Handle<Type>> {
    match *base.type_of(owner, handle) {
        TypeInner::Pointer { base, .. } => Some(base),
        _ => base.resolution(owner, handle).handle(),
    }
}

/// Removes members that nothing accesses. The others keep their offsets, in case those matter.
pub(super) fn remove_members(base: &Base) -> Edits<'_> {
    let accessed: Vec<Member> = base
        .expressions()
        .filter_map(|(owner, _, expression)| match *expression {
            Expression::AccessIndex { base: whole, index } => {
                Some((composite(base, owner, whole)?, index as usize))
            }
            _ => None,
        })
        .collect();
    let special = links::special_types(base.module());
    let mut members = Vec::new();
    for (handle, ty) in base.module().types.iter().rev().filter(|(ty, _)| !special.contains(ty)) {
        if let TypeInner::Struct { members: all, .. } = &ty.inner {
            members.extend(
                (0..all.len()).map(|index| (handle, index)).filter(|m| !accessed.contains(m)),
            );
        }
    }
    Edits::together(members, drop_members)
}

fn drop_members(draft: &mut Draft, dropped: &[Member]) -> Option<()> {
    let base = draft.base;
    let drop_components = |expression: &mut Expression| {
        if let Expression::Compose { ty, components } = expression {
            let mut members = (0..).map(|index| (*ty, index));
            components.retain(|_| members.next().is_some_and(|member| !dropped.contains(&member)));
        }
    };
    for (owner, handle, original) in base.expressions() {
        let mut expression = original.clone();
        drop_components(&mut expression);
        if let Expression::AccessIndex { base: whole, index } = &mut expression {
            let ty = composite(base, owner, *whole);
            *index -=
                dropped.iter().filter(|&&(of, i)| Some(of) == ty && i < *index as usize).count()
                    as u32;
        }
        if expression != *original {
            draft.set(owner, handle, expression);
        }
    }
    draft.case.module.global_expressions.iter_mut().for_each(|(_, e)| drop_components(e));
    draft.retype(Layout::Kept, dropped, |_, _| {})
}

/// Replaces a type by that of its only member, or of its elements, wherever it stands.
pub(super) fn unwrap(base: &Base) -> Edits<'_> {
    let types = &base.module().types;
    let wrappers = types.iter().rev().filter(
        |(_, ty)| !matches!(&ty.inner, TypeInner::Struct { members, .. } if members.len() > 1),
    );
    let edits = wrappers.filter_map(|(handle, ty)| Some((handle, part(&ty.inner, 0)?.0)));
    Edits::each(edits, move |draft, (wrapper, content)| {
        for (owner, handle, expression) in base.expressions() {
            match *expression {
                Expression::Access { base: whole, .. }
                | Expression::AccessIndex { base: whole, .. }
                    if composite(base, owner, whole) == Some(*wrapper) =>
                {
                    draft.replace(owner, handle, whole);
                }
                _ => {}
            }
        }
        // An access may now stand for a `Compose`, so these come second, and are read from the draft.
        for (owner, handle, _) in base
            .expressions()
            .filter(|(.., e)| matches!(e, Expression::Compose { ty, .. } if ty == wrapper))
        {
            let first = *visit::operands(&draft.function(owner).expressions[handle]).first()?;
            draft.replace(owner, handle, first);
        }
        let content = match content.handle() {
            Some(handle) => types[handle].clone(),
            None => Type { name: None, inner: content.inner_with(types).clone() },
        };
        draft.retype(Layout::Packed, &[], |handle, ty| {
            if handle == *wrapper {
                ty.clone_from(&content);
            }
        })
    })
}

#[derive(Clone, Copy)]
enum Change {
    Pack,
    Length(Handle<Type>, NonZeroU32),
    Scalar(Scalar, Scalar),
    /// Gives vectors of this size two lanes.
    Lanes(VectorSize),
    /// Gives a matrix this many columns and rows.
    Shape(Handle<Type>, VectorSize, VectorSize),
    NotAtomic,
}

pub(super) fn simplify(base: &Base) -> Edits<'_> {
    let mut changes = vec![Change::Pack, Change::NotAtomic];
    for (handle, ty) in base.module().types.iter().rev() {
        match ty.inner {
            TypeInner::Array { size, .. } => {
                let half =
                    if let ArraySize::Constant(length) = size { length.get() / 2 } else { 4 };
                let lengths = [1, 2, half].into_iter().filter_map(NonZeroU32::new);
                changes.extend(lengths.map(|length| Change::Length(handle, length)));
            }
            TypeInner::Matrix { columns, rows, .. } => {
                let two = VectorSize::Bi;
                changes.extend(
                    [(two, two), (two, rows), (columns, two)]
                        .map(|(c, r)| Change::Shape(handle, c, r)),
                );
            }
            _ => {}
        }
    }
    changes.extend([VectorSize::Quad, VectorSize::Tri].map(Change::Lanes));
    let wide = [Scalar::F64, Scalar::F16, Scalar::I64, Scalar::U64, Scalar::I16, Scalar::U16];
    for from in wide.into_iter().chain([Scalar::F32, Scalar::I32]) {
        let plainer = [Scalar::U32, Scalar::I32, Scalar::F32].into_iter();
        let plainer = plainer.filter(|&to| scalar_rank(to) < scalar_rank(from));
        changes.extend(plainer.map(|to| Change::Scalar(from, to)));
    }
    // Uniform buffers have rules of their own, and a bug may need its offsets.
    let edits = changes
        .into_iter()
        .flat_map(|change| [Layout::Packed, Layout::Kept].map(|layout| (change, layout)));
    Edits::each(edits, |draft, &(change, layout)| {
        adjust_code(draft, change);
        draft.retype(layout, &[], |handle, ty| change.adjust_type(handle, &mut ty.inner))
    })
}

fn adjust_code(draft: &mut Draft, change: Change) {
    let base = draft.base;
    for (owner, handle, original) in base.expressions() {
        let mut expression = original.clone();
        change.adjust_expression(base, &mut expression);
        if let Expression::AccessIndex { base: whole, index } = &mut expression {
            *index = change.last_index(base, owner, *whole).map_or(*index, |last| last.min(*index));
        }
        if expression != *original {
            draft.set(owner, handle, expression);
        }
    }
    draft
        .case
        .module
        .global_expressions
        .iter_mut()
        .for_each(|(_, e)| change.adjust_expression(base, e));
    if let Change::Scalar(Scalar::I32, Scalar::U32) = change {
        for owner in Owner::all(base.module()) {
            flow::for_each_mut(
                &mut owner.of_mut(&mut draft.case.module).body,
                &mut make_cases_unsigned,
            );
        }
    }
}

fn make_cases_unsigned(statement: &mut Statement) {
    let Statement::Switch { cases, .. } = statement else { return };
    for case in cases {
        if let SwitchValue::I32(value) = case.value {
            case.value = SwitchValue::U32(value.unsigned_abs());
        }
    }
}

impl Change {
    fn adjust_type(self, handle: Handle<Type>, inner: &mut TypeInner) {
        match (self, &mut *inner) {
            (Self::Length(ty, length), TypeInner::Array { size, .. }) if ty == handle => {
                *size = ArraySize::Constant(length);
            }
            (Self::Shape(ty, c, r), TypeInner::Matrix { columns, rows, .. }) if ty == handle => {
                (*columns, *rows) = (c, r);
            }
            (Self::Lanes(from), TypeInner::Vector { size, .. }) if *size == from => {
                *size = VectorSize::Bi
            }
            (Self::NotAtomic, &mut TypeInner::Atomic(scalar)) => *inner = TypeInner::Scalar(scalar),
            (
                Self::Scalar(from, to),
                TypeInner::Scalar(scalar)
                | TypeInner::Atomic(scalar)
                | TypeInner::Vector { scalar, .. }
                | TypeInner::Matrix { scalar, .. }
                | TypeInner::ValuePointer { scalar, .. },
            ) if *scalar == from => *scalar = to,
            _ => {}
        }
    }

    fn adjust_expression(self, base: &Base, expression: &mut Expression) {
        match (self, expression) {
            (_, Expression::Compose { ty, components }) => {
                let mut inner = base.module().types[*ty].inner.clone();
                self.adjust_type(*ty, &mut inner);
                components.truncate(inner.components().map_or(usize::MAX, |count| count as usize));
            }
            (Self::Lanes(from), Expression::Splat { size, .. }) if *size == from => {
                *size = VectorSize::Bi
            }
            (Self::Lanes(from), Expression::Swizzle { size, pattern, .. }) => {
                *pattern = pattern.map(|lane| SwizzleComponent::from_index(lane.index().min(1)));
                if *size == from {
                    *size = VectorSize::Bi;
                }
            }
            (Self::Scalar(from, to), Expression::As { target, .. }) if *target == from => {
                *target = to
            }
            (Self::Scalar(from, to), Expression::Literal(literal)) if literal.scalar() == from => {
                *literal = values::literal(values::number(*literal), to).unwrap_or(*literal);
            }
            _ => {}
        }
    }

    /// The last index into `whole` after the change, if the change shortens it.
    fn last_index(self, base: &Base, owner: Owner, whole: Expr) -> Option<u32> {
        let types = &base.module().types;
        let inner = base.type_of(owner, whole);
        let pointee = inner.pointer_base_type();
        match (self, pointee.as_ref().map_or(inner, |ty| ty.inner_with(types))) {
            (Self::Lanes(from), &TypeInner::Vector { size, .. }) if size == from => Some(1),
            (Self::Length(ty, length), _) if composite(base, owner, whole) == Some(ty) => {
                Some(length.get() - 1)
            }
            (Self::Shape(ty, columns, _), _) if composite(base, owner, whole) == Some(ty) => {
                Some(columns as u32 - 1)
            }
            _ => None,
        }
    }
}
