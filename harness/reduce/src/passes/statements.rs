//! Removes statements, or keeps only a part of what one computes.

use naga::proc::TypeResolution;
use naga::{
    AddressSpace, Expression, GlobalVariable, Handle, MemoryDecorations, Range, ResourceBinding,
    Scalar, Span, Statement, StorageAccess,
};
use naga_case::Resource;

use super::edits::Edits;
use super::names;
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

/// The first few among `inputs` and their operands that are wanted.
fn nearest(
    base: &Base,
    owner: Owner,
    inputs: Vec<Expr>,
    is_wanted: impl Fn(Expr) -> bool,
) -> impl Iterator<Item = Expr> {
    const LIMIT: usize = 6;
    base.with_descendants(owner, inputs).into_iter().filter(move |&e| is_wanted(e)).take(LIMIT)
}

enum Replaced {
    Statement(flow::Path),
    Let(Expr),
}

/// Replaces a statement, or a `let`, by a `let` of one of its inputs. A bug that needs no execution
/// then needs no variable to store to.
pub(super) fn keep_only_an_input(base: &Base) -> Edits<'_> {
    let mut edits = Vec::new();
    let is_kept = |owner, handle: Expr| is_computed(base.expression(owner, handle));
    for (owner, path, statement) in base.statements() {
        let inputs = nearest(base, owner, visit::inputs(statement), |e| is_kept(owner, e));
        edits.extend(inputs.map(|input| (owner, Replaced::Statement(path.clone()), input)));
    }
    for (owner, function) in base.functions() {
        for &named in function.named_expressions.keys() {
            let operands = visit::operands(&function.expressions[named]);
            let operands = nearest(base, owner, operands, |e| is_kept(owner, e));
            edits.extend(operands.map(|operand| (owner, Replaced::Let(named), operand)));
        }
    }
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
        let is_storable =
            |e| base.is_value(owner, e) && !base.expression(owner, e).needs_pre_emit();
        let values = nearest(base, owner, visit::inputs(statement), is_storable);
        edits.extend(values.map(|value| (owner, path.clone(), value)));
    }
    Edits::each(edits, |draft, &(owner, ref path, mut value)| {
        let mut ty = base.resolution(owner, value).clone();
        if let Some((size, Scalar::BOOL)) = base.type_of(owner, value).vector_size_and_scalar() {
            let target = Scalar::U32;
            value = draft.append(owner, Expression::As { expr: value, target });
            ty = TypeResolution::Value(
                size.map_or(target.to_inner_scalar(), |n| target.to_inner_vector(n)),
            );
        }
        let global = new_buffer(draft, &ty)?;
        let pointer = draft.append(owner, Expression::GlobalVariable(global));
        *path.statement(&mut draft.function(owner).body)? = Statement::Store { pointer, value };
        Some(())
    })
}

fn new_buffer(draft: &mut Draft, ty: &TypeResolution) -> Option<Handle<GlobalVariable>> {
    let ty = draft.type_handle(ty);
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
