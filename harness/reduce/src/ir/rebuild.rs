//! Makes a function whole again after an edit.
//!
//! An edit may append expressions in any order, overwrite them, and remove or move statements,
//! `Emit` included. This writes the arena anew in the order of evaluation. An expression that is
//! used out of its scope is evaluated again there, and the result of a lost statement becomes zero.

use naga::{
    Arena, Block, Expression, Function, Handle, LocalVariable, Module, Range, Scalar, Span,
    Statement, VectorSize,
};
use rustc_hash::FxHashSet;

use super::sweep::{follow, retain};
use super::{Expr, flow, unnamed_type, values, visit};

/// What stays in a function though nothing uses it.
#[derive(Default)]
pub(crate) struct Kept {
    /// These stay as long as an `Emit` covers them.
    pub emitted: FxHashSet<Expr>,
    pub never_emitted: Vec<Expr>,
    pub locals: Vec<Handle<LocalVariable>>,
}

/// `function` must have been taken out of `module`, which may gain types.
pub(crate) fn rebuild(function: &mut Function, module: &mut Module, kept: &Kept) {
    let live = live_expressions(function, kept);
    let old = function.expressions.take();
    let mut builder = Builder {
        module,
        old: &old,
        live,
        new: Arena::new(),
        copies: vec![None; old.len()],
        in_scope: vec![false; old.len()],
        scope: Vec::new(),
    };
    builder.block(&mut function.body);

    // From here on nothing is emitted, so any copy will do.
    builder.in_scope = builder.copies.iter().map(Option::is_some).collect();
    let mut discarded = Block::new();
    for &handle in &kept.never_emitted {
        builder.value(handle, &mut discarded);
    }
    let mut locals: FxHashSet<_> = kept.locals.iter().copied().collect();
    locals.extend(builder.new.iter().filter_map(|(_, expression)| match *expression {
        Expression::LocalVariable(local) => Some(local),
        _ => None,
    }));
    let locals = retain(&mut function.local_variables, |local| locals.contains(&local));
    for (_, local) in function.local_variables.iter_mut() {
        local.init = local.init.map(|init| builder.value(init, &mut discarded));
    }
    for (_, expression) in builder.new.iter_mut() {
        if let Expression::LocalVariable(local) = expression {
            follow(local, &locals);
        }
    }
    let names = std::mem::take(&mut function.named_expressions).into_iter();
    function.named_expressions =
        names.filter_map(|(handle, name)| Some((builder.copies[handle.index()]?, name))).collect();
    function.expressions = builder.new;
}

fn live_expressions(function: &Function, kept: &Kept) -> Vec<bool> {
    let is_kept = |h: &Expr| kept.emitted.contains(h) || function.named_expressions.contains_key(h);
    let mut pending = kept.never_emitted.clone();
    for statement in flow::statements(&function.body) {
        match statement {
            Statement::Emit(range) => pending.extend(range.clone().filter(is_kept)),
            _ => pending.extend(visit::inputs(statement)),
        }
    }
    let mut live = vec![false; function.expressions.len()];
    while let Some(handle) = pending.pop() {
        if !std::mem::replace(&mut live[handle.index()], true) {
            pending.extend(visit::operands(&function.expressions[handle]));
        }
    }
    live
}

struct Builder<'a> {
    module: &'a mut Module,
    old: &'a Arena<Expression>,
    live: Vec<bool>,
    new: Arena<Expression>,
    /// The latest copy of each old expression.
    copies: Vec<Option<Expr>>,
    in_scope: Vec<bool>,
    /// The old expressions that leave scope with the open blocks.
    scope: Vec<Expr>,
}

impl Builder<'_> {
    fn block(&mut self, block: &mut Block) {
        let depth = self.scope.len();
        self.statements(block);
        self.close_scope(depth);
    }

    fn close_scope(&mut self, depth: usize) {
        self.scope.drain(depth..).for_each(|handle| self.in_scope[handle.index()] = false);
    }

    fn statements(&mut self, block: &mut Block) {
        for (mut statement, span) in std::mem::take(block).span_into_iter() {
            match &mut statement {
                Statement::Emit(range) => {
                    for handle in range.clone() {
                        if self.live[handle.index()] && !self.old[handle].needs_pre_emit() {
                            self.value(handle, block);
                        }
                    }
                    continue;
                }
                Statement::Loop { body, continuing, break_if } => {
                    let depth = self.scope.len();
                    self.statements(body);
                    self.statements(continuing);
                    *break_if = break_if.map(|condition| self.value(condition, continuing));
                    self.close_scope(depth);
                }
                other => {
                    visit::inputs_mut(other).into_iter().for_each(|e| *e = self.value(*e, block));
                    flow::blocks_mut(other).into_iter().for_each(|inner| self.block(inner));
                    if let Some(result) = visit::result_mut(other) {
                        *result = self.define(*result, self.old[*result].clone());
                    }
                }
            }
            block.push(statement, span);
        }
    }

    /// The copy of `handle` that is in scope at the end of `block`, made there if there is none.
    fn value(&mut self, handle: Expr, block: &mut Block) -> Expr {
        // A chain of operands may be as long as the function, so this does not recurse.
        let mut pending = vec![handle];
        while let Some(&next) = pending.last() {
            let mut expression = self.old[next].clone();
            let waiting = pending.len();
            for operand in visit::operands_mut(&mut expression).into_iter().rev() {
                match self.copy_in_scope(*operand) {
                    Some(copy) => *operand = copy,
                    None => pending.push(*operand),
                }
            }
            if self.in_scope[next.index()] {
                pending.truncate(waiting - 1);
            } else if pending.len() == waiting {
                let expression = self.zero_if_result(expression);
                let is_emitted = !expression.needs_pre_emit();
                let copy = self.define(next, expression);
                if is_emitted {
                    emit(copy, block);
                }
                pending.pop();
            }
        }
        self.copy_in_scope(handle).expect("the loop ends once it is in scope")
    }

    fn copy_in_scope(&self, handle: Expr) -> Option<Expr> {
        self.copies[handle.index()].filter(|_| self.in_scope[handle.index()])
    }

    fn define(&mut self, handle: Expr, expression: Expression) -> Expr {
        if !self.old[handle].needs_pre_emit() {
            self.scope.push(handle);
        }
        let copy = self.new.append(expression, self.old.get_span(handle));
        self.copies[handle.index()] = Some(copy);
        self.in_scope[handle.index()] = true;
        copy
    }

    fn zero_if_result(&mut self, expression: Expression) -> Expression {
        let types = &mut self.module.types;
        let ty = match expression {
            Expression::CallResult(callee) => match &self.module.functions[callee].result {
                Some(result) => result.ty,
                None => return expression,
            },
            Expression::AtomicResult { ty, .. }
            | Expression::WorkGroupUniformLoadResult { ty }
            | Expression::SubgroupOperationResult { ty } => ty,
            Expression::RayQueryProceedResult => {
                unnamed_type(types, Scalar::BOOL.to_inner_scalar())
            }
            Expression::SubgroupBallotResult => {
                unnamed_type(types, Scalar::U32.to_inner_vector(VectorSize::Quad))
            }
            _ => return expression,
        };
        values::zero(types, ty)
    }
}

fn emit(handle: Expr, block: &mut Block) {
    if let Some(Statement::Emit(range)) = block.last_mut()
        && let Some((first, last)) = range.first_and_last()
        && last.index() + 1 == handle.index()
    {
        *range = Range::new_from_bounds(first, handle);
    } else {
        block.push(Statement::Emit(Range::new_from_bounds(handle, handle)), Span::UNDEFINED);
    }
}
