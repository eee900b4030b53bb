//! Inlines calls, and drops arguments and results.

use naga::{Block, Expression, Function, Range, ShaderStage, Span, Statement};

use super::edits::Edits;
use super::statements::keep_as_let;
use crate::base::{Base, Unused};
use crate::draft::Draft;
use crate::ir::{Expr, Owner, append, flow, visit};

pub(super) fn inline(base: &Base) -> Edits<'_> {
    let calls = base.statements().filter_map(|(owner, path, statement)| match statement {
        Statement::Call { function, arguments, result } => {
            Some((owner, path, &base.module().functions[*function], arguments, *result))
        }
        _ => None,
    });
    Edits::each(calls, |draft, (owner, path, callee, arguments, result)| {
        let caller = draft.function(*owner);
        let mut body = copy_into(caller, callee, arguments);
        // A return that is not the last thing to happen goes too; the test says if that matters.
        let mut returned = None;
        if let Some(end) = body.iter().position(|s| matches!(s, Statement::Return { .. })) {
            body.cull(end + 1..);
        }
        flow::for_each_mut(&mut body, &mut |statement| {
            if let Statement::Return { value } = *statement {
                returned = value;
                *statement = flow::nothing();
            }
        });
        if let Some((result, returned)) = result.zip(returned) {
            let is_unused = visit::use_counts(caller)[result.index()] == 0;
            visit::replace_uses(caller, result, returned);
            if is_unused {
                body.push(keep_as_let(draft, *owner, returned), Span::UNDEFINED);
            }
        }
        path.splice(&mut draft.function(*owner).body, body)
    })
}

/// Copies the callee's variables and expressions, and returns its body in terms of the copies.
fn copy_into(caller: &mut Function, callee: &Function, arguments: &[Expr]) -> Block {
    let locals = callee.local_variables.iter();
    let locals: Vec<_> =
        locals.map(|(_, l)| caller.local_variables.append(l.clone(), Span::UNDEFINED)).collect();
    let mut copies: Vec<Expr> = Vec::new();
    for (handle, expression) in callee.expressions.iter() {
        let mut expression = expression.clone();
        visit::operands_mut(&mut expression).into_iter().for_each(|e| *e = copies[e.index()]);
        copies.push(match expression {
            Expression::FunctionArgument(index) => arguments[index as usize],
            Expression::LocalVariable(local) => {
                append(caller, Expression::LocalVariable(locals[local.index()]))
            }
            other => {
                let copy = append(caller, other);
                let name = callee.named_expressions.get(&handle).cloned();
                caller.named_expressions.extend(name.map(|name| (copy, name)));
                copy
            }
        });
    }
    let copy = |handle: &mut Expr| *handle = copies[handle.index()];
    for local in locals {
        caller.local_variables[local].init.iter_mut().for_each(copy);
    }
    let mut body = callee.body.clone();
    flow::for_each_mut(&mut body, &mut |statement| {
        visit::inputs_mut(statement).into_iter().for_each(copy);
        visit::result_mut(statement).into_iter().for_each(copy);
        if let Statement::Emit(range) = statement {
            *statement = range.first_and_last().map_or_else(flow::nothing, |(first, last)| {
                Statement::Emit(Range::new_from_bounds(copies[first.index()], copies[last.index()]))
            });
        }
    });
    body
}

enum Change {
    /// Makes an entry point a compute shader with no inputs or outputs.
    ToCompute(usize),
    DropArguments(Owner, std::ops::Range<usize>),
    DropResult(Owner),
}

pub(super) fn simplify_signatures(base: &Base) -> Edits<'_> {
    let mut changes = Vec::new();
    for (owner, function) in base.functions() {
        if let Owner::EntryPoint(index) = owner {
            changes.push(Change::ToCompute(index));
        }
        let count = function.arguments.len();
        changes.push(Change::DropArguments(owner, 0..count));
        changes
            .extend((0..count).rev().map(|index| Change::DropArguments(owner, index..index + 1)));
        changes.extend(function.result.as_ref().map(|_| Change::DropResult(owner)));
    }
    Edits::each(changes, |draft, change| match *change {
        Change::DropArguments(owner, ref range) => drop_arguments(draft, owner, range),
        Change::DropResult(owner) => drop_result(draft, owner),
        Change::ToCompute(index) => {
            let entry_point = &mut draft.case.module.entry_points[index];
            if entry_point.stage == ShaderStage::Compute {
                return None;
            }
            (entry_point.stage, entry_point.workgroup_size) = (ShaderStage::Compute, [1; 3]);
            (entry_point.mesh_info, entry_point.early_depth_test) = (None, None);
            (entry_point.task_payload, entry_point.incoming_ray_payload) = (None, None);
            let all = 0..entry_point.function.arguments.len();
            drop_arguments(draft, Owner::EntryPoint(index), &all)?;
            drop_result(draft, Owner::EntryPoint(index))
        }
    })
}

fn drop_arguments(draft: &mut Draft, owner: Owner, dropped: &std::ops::Range<usize>) -> Option<()> {
    let base = draft.base;
    let function = owner.of(base.module());
    let uses = visit::use_counts(function);
    for (handle, expression) in function.expressions.iter() {
        let Expression::FunctionArgument(index) = *expression else { continue };
        if index as usize >= dropped.end {
            draft.set(owner, handle, Expression::FunctionArgument(index - dropped.len() as u32));
        } else if dropped.contains(&(index as usize)) {
            (base.is_value(owner, handle) || uses[handle.index()] == 0).then_some(())?;
            draft.kept.retain(|&kept| kept != Unused::NeverEmitted(owner, handle));
            draft.set_to_zero(owner, handle);
        }
    }
    draft.function(owner).arguments.drain(dropped.clone());
    for_each_call(draft, owner, |arguments, _| drop(arguments.drain(dropped.clone())));
    Some(())
}

fn drop_result(draft: &mut Draft, owner: Owner) -> Option<()> {
    let base = draft.base;
    for (caller, handle, expression) in base.expressions() {
        if matches!(*expression, Expression::CallResult(callee) if Owner::Function(callee) == owner)
        {
            draft.set_to_zero(caller, handle);
        }
    }
    for_each_call(draft, owner, |_, result| *result = None);
    for (_, path, statement) in base.statements().filter(|(of, ..)| *of == owner) {
        if let Statement::Return { value: Some(value) } = *statement {
            let kept = keep_as_let(draft, owner, value);
            path.splice(
                &mut draft.function(owner).body,
                vec![kept, Statement::Return { value: None }].into(),
            )?;
        }
    }
    let function = draft.function(owner);
    function.result = None;
    if let Some(last @ Statement::Return { .. }) = function.body.last_mut() {
        *last = flow::nothing();
    }
    Some(())
}

fn for_each_call(
    draft: &mut Draft,
    callee: Owner,
    edit: impl Fn(&mut Vec<Expr>, &mut Option<Expr>),
) {
    for (caller, path, statement) in draft.base.statements() {
        if matches!(*statement, Statement::Call { function, .. } if Owner::Function(function) == callee)
            && let Some(Statement::Call { arguments, result, .. }) =
                path.statement(&mut draft.function(caller).body)
        {
            edit(arguments, result);
        }
    }
}
