//! Where each local variable can be declared.

use naga::{Block, Expression, Function, Handle, LocalVariable, Statement};
use naga_parity_support::operands::{inputs, operands};
use naga_parity_support::walk::blocks_in;
use rustc_hash::FxHashMap;

/// The statements from the first that names a variable to the last, counted in reading order.
#[derive(Clone, Copy)]
pub struct Home {
    pub first: usize,
    pub last: usize,
}

#[derive(Default)]
struct Survey {
    statements: usize,
    homes: FxHashMap<Handle<LocalVariable>, Home>,
    /// For each variable that may start where it is first named: the end of that block.
    limits: FxHashMap<Handle<LocalVariable>, usize>,
}

/// The variables that may be declared just before the first statement that names them.
pub fn homes(function: &Function) -> FxHashMap<Handle<LocalVariable>, Home> {
    let mut survey = Survey::default();
    survey.block(function, &function.body, false);
    let Survey { mut homes, limits, .. } = survey;
    homes.retain(|local, home| limits.get(local).is_some_and(|&limit| home.last <= limit));
    homes
}

impl Survey {
    fn block(&mut self, function: &Function, block: &Block, in_loop: bool) {
        let local = |handle: Handle<Expression>| match function.expressions[handle] {
            Expression::LocalVariable(local) => Some(local),
            _ => None,
        };
        let mut begun = Vec::new();
        for statement in block {
            self.statements += 1;
            let (named, overwritten) = match *statement {
                Statement::Emit(ref range) => (
                    range.clone().flat_map(|it| operands(&function.expressions[it])).collect(),
                    None,
                ),
                Statement::Store { pointer, .. } => (inputs(statement), local(pointer)),
                _ => (inputs(statement), None),
            };
            for named in named.into_iter().filter_map(local) {
                // In a loop, a variable must bring nothing over from the last lap.
                if !self.homes.contains_key(&named) && (!in_loop || overwritten == Some(named)) {
                    begun.push(named);
                }
                let here = Home { first: self.statements, last: self.statements };
                self.homes.entry(named).or_insert(here).last = self.statements;
            }
            let in_loop = in_loop || matches!(statement, Statement::Loop { .. });
            blocks_in(statement).into_iter().for_each(|inner| self.block(function, inner, in_loop));
        }
        self.limits.extend(begun.into_iter().map(|local| (local, self.statements)));
    }
}
