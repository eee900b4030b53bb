//! Removes variables, narrows them to one of their parts, and simplifies how they are declared.

use naga::{
    AddressSpace, Expression, GlobalVariable, Handle, LocalVariable, MemoryDecorations, Span,
    Statement, StorageAccess, Type, TypeInner,
};

use super::edits::Edits;
use super::parts;
use crate::base::Base;
use crate::draft::Draft;
use crate::ir::{Expr, Owner, flow, part, root, visit};

#[derive(Clone, Copy)]
enum Variable {
    Global(Handle<GlobalVariable>),
    Local(Owner, Handle<LocalVariable>),
}

impl Variable {
    fn all(base: &Base) -> Vec<Self> {
        let locals = base.functions().flat_map(|(owner, function)| {
            function.local_variables.iter().map(move |(local, _)| Self::Local(owner, local))
        });
        locals.chain(base.module().global_variables.iter().map(|(g, _)| Self::Global(g))).collect()
    }

    fn ty(self, base: &Base) -> Handle<Type> {
        match self {
            Self::Global(global) => base.module().global_variables[global].ty,
            Self::Local(owner, local) => owner.of(base.module()).local_variables[local].ty,
        }
    }

    /// Whether the expression is the variable itself.
    fn is(self, base: &Base, owner: Owner, handle: Expr) -> bool {
        match (self, base.expression(owner, handle)) {
            (Self::Global(global), Expression::GlobalVariable(other)) => global == *other,
            (Self::Local(of, local), Expression::LocalVariable(other)) => {
                (of, local) == (owner, *other)
            }
            _ => false,
        }
    }

    /// Whether the expression is the variable or points into it.
    fn holds(self, base: &Base, owner: Owner, handle: Expr) -> bool {
        self.is(base, owner, root(owner.of(base.module()), handle))
    }
}

/// Drops the statements that touch a variable, and reads zero from it.
pub(super) fn remove(base: &Base) -> Edits<'_> {
    Edits::each(Variable::all(base), |draft, variable| {
        let touches =
            |owner, used: Vec<Expr>| used.into_iter().any(|e| variable.holds(base, owner, e));
        for (owner, handle, expression) in base.expressions() {
            if base.is_value(owner, handle) && touches(owner, visit::operands(expression)) {
                draft.set_to_zero(owner, handle);
            }
        }
        for (owner, path, statement) in base.statements() {
            if touches(owner, visit::inputs(statement)) {
                *path.statement(&mut draft.function(owner).body)? = flow::nothing();
            }
        }
        Some(())
    })
}

/// Gives a variable the type of one of its parts, and aims every access at that part.
pub(super) fn narrow(base: &Base) -> Edits<'_> {
    let edits = Variable::all(base).into_iter().flat_map(|variable| {
        let mut indices = Vec::new();
        for (owner, _, expression) in base.expressions() {
            match *expression {
                Expression::AccessIndex { base: whole, index }
                    if variable.is(base, owner, whole) =>
                {
                    indices.push(index)
                }
                _ => {}
            }
        }
        if indices.is_empty() {
            indices
                .extend(0..base.module().types[variable.ty(base)].inner.components().unwrap_or(1));
        }
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().take(4).map(move |index| (variable, index))
    });
    Edits::each(edits, |draft, &(variable, index)| {
        let (ty, offset) = match base.module().types[variable.ty(base)].inner {
            TypeInner::BindingArray { base, .. } => (base, 0),
            ref whole => part(whole, index).map(|(ty, offset)| (draft.type_handle(&ty), offset))?,
        };
        narrow_uses(draft, variable, index)?;
        match variable {
            Variable::Global(global) => narrow_global(draft, global, ty, offset),
            Variable::Local(owner, local) => {
                let init = owner.of(base.module()).local_variables[local].init;
                let init = init.map(|init| parts::pick(draft, owner, init, index));
                let local = &mut draft.function(owner).local_variables[local];
                (local.ty, local.init) = (ty, init);
                Some(())
            }
        }
    })
}

fn narrow_uses(draft: &mut Draft, variable: Variable, index: u32) -> Option<()> {
    let base = draft.base;
    for (owner, path, statement) in base.statements() {
        if let Statement::Store { pointer, value } = *statement
            && variable.is(base, owner, pointer)
        {
            let value = parts::pick(draft, owner, value, index);
            *path.statement(&mut draft.function(owner).body)? = Statement::Store { pointer, value };
        }
    }
    // Picking a part of a stored value may have added accesses, so these are read from the draft.
    for (owner, original) in base.functions() {
        let is_variable =
            |e: Expr| e.index() < original.expressions.len() && variable.is(base, owner, e);
        let expressions = owner.of(&draft.case.module).expressions.iter();
        let accesses: Vec<_> = expressions
            .filter_map(|(handle, expression)| match *expression {
                Expression::Access { base, .. } | Expression::AccessIndex { base, .. }
                    if is_variable(base) =>
                {
                    Some((handle, base))
                }
                _ => None,
            })
            .collect();
        accesses.into_iter().for_each(|(access, whole)| draft.replace(owner, access, whole));
    }
    Some(())
}

fn narrow_global(
    draft: &mut Draft,
    global: Handle<GlobalVariable>,
    ty: Handle<Type>,
    offset: usize,
) -> Option<()> {
    let module = &mut draft.case.module;
    let variable = &mut module.global_variables[global];
    (variable.ty, variable.init) = (ty, None);
    let inner = &module.types[ty].inner;
    let size = inner.try_size(module.to_ctx())? as usize;
    let is_unsized = inner.is_dynamically_sized(&module.types);
    if let Some(bytes) = draft.contents(global) {
        bytes.drain(..offset.min(bytes.len()));
        let size = if is_unsized { size.max(bytes.len()) } else { size };
        bytes.resize(size.next_multiple_of(4), 0);
    }
    Some(())
}

#[derive(Clone, Copy)]
enum Change {
    ToLocal,
    ToPrivate,
    ToStorage,
    NoInitializer,
    NoDecorations,
}

pub(super) fn simplify(base: &Base) -> Edits<'_> {
    use Change::*;
    let changes = [ToLocal, ToPrivate, ToStorage, NoInitializer, NoDecorations];
    let edits = Variable::all(base).into_iter().flat_map(|v| changes.map(|change| (v, change)));
    Edits::each(edits, |draft, &edit| {
        match edit {
            (Variable::Local(owner, local), NoInitializer) => {
                draft.function(owner).local_variables[local].init.take()?;
            }
            (Variable::Local(..), _) => return None,
            (Variable::Global(global), change) => {
                let variable = &mut draft.case.module.global_variables[global];
                match change {
                    ToLocal => make_local(draft, global)?,
                    ToPrivate => (variable.space, variable.binding) = (AddressSpace::Private, None),
                    ToStorage => {
                        variable.space = AddressSpace::Storage { access: StorageAccess::LOAD }
                    }
                    NoInitializer => variable.init = None,
                    NoDecorations => variable.memory_decorations = MemoryDecorations::empty(),
                }
            }
        }
        Some(())
    })
}

/// Only for a private variable that one function uses.
fn make_local(draft: &mut Draft, global: Handle<GlobalVariable>) -> Option<()> {
    let base = draft.base;
    let GlobalVariable { ref name, ty, init, space, .. } = base.module().global_variables[global];
    let uses: Vec<_> =
        base.expressions().filter(|(.., e)| **e == Expression::GlobalVariable(global)).collect();
    let owner = uses.first()?.0;
    (space == AddressSpace::Private && uses.iter().all(|(of, ..)| *of == owner)).then_some(())?;
    let init = init.map(|init| super::constants::copy_into(draft, owner, init));
    let local = LocalVariable { name: name.clone(), ty, init };
    let local = draft.function(owner).local_variables.append(local, Span::UNDEFINED);
    uses.iter()
        .for_each(|&(_, handle, _)| draft.set(owner, handle, Expression::LocalVariable(local)));
    Some(())
}
