//! Removes statements, or keeps only a part of what one computes.

use naga::{
    AddressSpace, Expression, GlobalVariable, MemoryDecorations, Range, ResourceBinding, Span,
    Statement, StorageAccess,
};
use naga_smith::Resource;

use super::{Edits, names};
use crate::base::Base;
use crate::draft::Draft;
use crate::ir::{Expr, Owner, flow, visit};

pub(super) fn remove(base: &Base) -> Edits<'_> {
    Edits::together(base.statements(), |draft, statements| {
        for (owner, path, _) in statements {
            // It is gone already if a statement that held it was removed.
            if let Some(statement) = path.statement(&mut draft.function(*owner).body) {
                *statement = flow::nothing();
            }
        }
        Some(())
    })
}

/// Gives an expression a `let`, so that writers translate it though nothing uses it.
pub(super) fn keep_as_let(draft: &mut Draft, owner: Owner, handle: Expr) -> Statement {
    let function = draft.function(owner);
    if !is_computed(&function.expressions[handle]) {
        return flow::nothing();
    }
    function.named_expressions.entry(handle).or_insert_with(|| names::LET.into());
    Statement::Emit(Range::new_from_bounds(handle, handle))
}

fn is_computed(expression: &Expression) -> bool {
    !visit::operands(expression).is_empty()
}

enum Replaced {
    Statement(flow::Path),
    Let(Expr),
}

/// Replaces a statement, or a `let`, by a `let` of one of its inputs. A bug that needs no execution
/// then needs no variable to store to.
pub(super) fn keep_only_an_input(base: &Base) -> Edits<'_> {
    let mut edits = Vec::new();
    for (owner, path, statement) in base.statements() {
        edits.extend(
            visit::inputs(statement)
                .into_iter()
                .map(|input| (owner, Replaced::Statement(path.clone()), input)),
        );
    }
    for (owner, function) in base.functions() {
        for &named in function.named_expressions.keys() {
            let operands = visit::operands(&function.expressions[named]);
            edits
                .extend(operands.into_iter().map(|operand| (owner, Replaced::Let(named), operand)));
        }
    }
    edits.retain(|&(owner, _, input)| is_computed(base.expression(owner, input)));
    Edits::each(edits, |draft, (owner, replaced, input)| {
        let emit = keep_as_let(draft, *owner, *input);
        let function = draft.function(*owner);
        match replaced {
            Replaced::Statement(path) => *path.statement(&mut function.body)? = emit,
            Replaced::Let(named) => drop(function.named_expressions.shift_remove(named)),
        }
        Some(())
    })
}

/// Makes a statement store one of the values that it is computed from, straight to a new buffer.
/// That drops whatever carried a wrong value to the output.
pub(super) fn store_an_operand(base: &Base) -> Edits<'_> {
    let mut edits = Vec::new();
    for (owner, path, statement) in base.statements().filter(|_| base.case.dispatch.is_some()) {
        for input in visit::inputs(statement) {
            let nearest = [input].into_iter().chain(base.descendants(owner, input));
            let storable = nearest.filter(|&handle| is_worth_storing(base, owner, handle)).take(6);
            edits.extend(storable.map(|value| (owner, path.clone(), value)));
        }
    }
    Edits::each(edits, |draft, (owner, path, value)| {
        let global = new_buffer(draft, *owner, *value)?;
        let pointer = draft.append(*owner, Expression::GlobalVariable(global));
        let body = &mut draft.function(*owner).body;
        *path.statement(body)? = Statement::Store { pointer, value: *value };
        Some(())
    })
}

fn is_worth_storing(base: &Base, owner: Owner, handle: Expr) -> bool {
    base.is_value(owner, handle)
        && !base.expression(owner, handle).needs_pre_emit()
        && base.type_of(owner, handle).scalar_kind() != Some(naga::ScalarKind::Bool)
}

fn new_buffer(
    draft: &mut Draft,
    owner: Owner,
    value: Expr,
) -> Option<naga::Handle<GlobalVariable>> {
    let ty = draft.type_handle(draft.base.resolution(owner, value));
    let module = &mut draft.case.module;
    let is_free =
        |at: &ResourceBinding| module.global_variables.iter().all(|(_, g)| g.binding != Some(*at));
    let binding = (0..).map(|binding| ResourceBinding { group: 0, binding }).find(is_free)?;
    let size = module.types[ty].inner.try_size(module.to_ctx())?.next_multiple_of(4);
    draft
        .case
        .dispatch
        .as_mut()?
        .resources
        .insert(binding, Resource::Buffer(vec![0; size as usize]));
    let global = GlobalVariable {
        name: Some(names::GLOBAL.into()),
        space: AddressSpace::Storage { access: StorageAccess::LOAD | StorageAccess::STORE },
        binding: Some(binding),
        ty,
        init: None,
        memory_decorations: MemoryDecorations::empty(),
    };
    Some(module.global_variables.append(global, Span::UNDEFINED))
}
