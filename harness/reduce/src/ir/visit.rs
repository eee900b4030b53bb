//! The uses of a function's expressions.

use naga::Function;
pub(crate) use naga_parity_support::operands::*;

use super::{Expr, flow};

/// How often each expression is used, by index.
pub(crate) fn use_counts(function: &Function) -> Vec<u32> {
    let mut counts = vec![0; function.expressions.len()];
    let mut count = |used: Expr| counts[used.index()] += 1;
    function
        .expressions
        .iter()
        .flat_map(|(_, expression)| operands(expression))
        .for_each(&mut count);
    function.local_variables.iter().filter_map(|(_, local)| local.init).for_each(&mut count);
    flow::statements(&function.body).into_iter().flat_map(inputs).for_each(count);
    counts
}

/// Makes every use of `old` a use of `new`.
pub(crate) fn replace_uses(function: &mut Function, old: Expr, new: Expr) {
    let mut replace = |used: &mut Expr| {
        if *used == old {
            *used = new;
        }
    };
    function.expressions.iter_mut().flat_map(|(_, e)| operands_mut(e)).for_each(&mut replace);
    function.local_variables.iter_mut().filter_map(|(_, l)| l.init.as_mut()).for_each(&mut replace);
    flow::for_each_mut(&mut function.body, &mut |s| {
        inputs_mut(s).into_iter().for_each(&mut replace)
    });
    if let Some(name) = function.named_expressions.shift_remove(&old) {
        function.named_expressions.entry(new).or_insert(name);
    }
}
