//! Overrides, constants, and the expressions that initialise globals.

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::Expression;
use naga::back::pipeline_constants::process_overrides;

use super::edits::Edits;
use crate::base::{Base, Unused};
use crate::draft::Draft;
use crate::ir::links::{self, Item};
use crate::ir::{Expr, Owner, visit};

/// Turns every override into a constant, as wgpu does before it calls a back end.
pub(super) fn resolve_overrides(base: &Base) -> Edits<'_> {
    Edits::each((!base.module().overrides.is_empty()).then_some(()), |draft, ()| {
        let values = base.case.overrides.iter().map(|(key, &value)| (key.clone(), value)).collect();
        // A panic in there may be the very bug that is being reduced.
        let resolve =
            AssertUnwindSafe(|| process_overrides(base.module(), &base.info, None, &values).ok());
        let (module, _) = catch_unwind(resolve).ok()??;
        draft.case.module = Cow::into_owned(module);
        let special = links::special_types(&draft.case.module);
        draft.kept = special.into_iter().map(|ty| Unused::Item(Item::Type(ty))).collect();
        Some(())
    })
}

enum Change {
    /// Writes a constant's value wherever a function uses it.
    Inline(naga::Handle<naga::Constant>),
    Zero(Expr),
    /// Puts a constant's value, or an override's default, in the place of its name.
    Copy(Expr, Expr),
}

pub(super) fn simplify(base: &Base) -> Edits<'_> {
    let module = base.module();
    let mut changes: Vec<_> =
        module.constants.iter().rev().map(|(c, _)| Change::Inline(c)).collect();
    for (handle, expression) in module.global_expressions.iter().rev() {
        changes.push(Change::Zero(handle));
        let value = match *expression {
            Expression::Constant(constant) => Some(module.constants[constant].init),
            Expression::Override(constant) => module.overrides[constant].init,
            _ => None,
        };
        let operands = visit::operands(expression).into_iter();
        let same_type =
            operands.filter(|&e| module.compare_types(&base.info[e], &base.info[handle]));
        changes.extend(value.into_iter().chain(same_type).map(|value| Change::Copy(handle, value)));
    }
    Edits::each(changes, |draft, change| {
        match *change {
            Change::Zero(handle) => {
                draft.case.module.global_expressions[handle] = draft.zero(&base.info[handle])
            }
            Change::Copy(handle, value) => {
                draft.case.module.global_expressions[handle] =
                    module.global_expressions[value].clone();
            }
            Change::Inline(constant) => {
                for (owner, handle, _) in
                    base.expressions().filter(|(.., e)| **e == Expression::Constant(constant))
                {
                    let value = copy_into(draft, owner, module.constants[constant].init);
                    draft.replace(owner, handle, value);
                }
            }
        }
        Some(())
    })
}

/// Copies a global expression into a function.
pub(super) fn copy_into(draft: &mut Draft, owner: Owner, global: Expr) -> Expr {
    let mut expression = draft.base.module().global_expressions[global].clone();
    visit::operands_mut(&mut expression).into_iter().for_each(|e| *e = copy_into(draft, owner, *e));
    draft.append(owner, expression)
}
