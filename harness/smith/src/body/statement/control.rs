//! Branches, loops that end, and the ways out of them.

use naga::{BinaryOperator, Block, ShaderStage, Statement, SwitchCase, SwitchValue};

use super::rule::{Rule, rule};
use crate::body::{Body, Expr, Flow, Origin, Value};
use crate::inputs::scalar;
use crate::module::declared::{Root, Variable};
use crate::module::ty::Num;
use crate::{Feature, Fence};

const DEEPEST: u32 = 4;
/// The most laps of a loop.
const LAPS: u32 = 3;
/// How often a loop's body may run in a dispatch, for each run of its function.
const MOST_REPEATS: u32 = 200;

pub(super) const RULES: &[Rule] = &[
    rule(9, branch).when(may_nest),
    rule(7, switch).when(may_nest),
    rule(12, switch).when(|body| may_nest(body) && body.flow.may_continue),
    rule(11, repeat).when(|body| {
        may_nest(body) && body.flow.repeats * LAPS * body.smith.launch.invocations() <= MOST_REPEATS
    }),
    rule(1, scope).when(may_nest),
    rule(12, conditional_jump).when(|body| body.flow.may_break || body.flow.may_continue),
    rule(2, conditional_jump).when(|body| body.flow.may_return && !(body.entry && body.strict)),
    rule(5, discard).when(|body| body.flow.may_return && body.shades_pixels()),
];

fn may_nest(body: &Body) -> bool {
    body.flow.nesting < DEEPEST && !body.spent()
}

fn condition(body: &mut Body) -> Expr {
    if body.dice.percent(3) {
        body.constant(Num::BOOL.into()).expr
    } else {
        body.runtime(Num::BOOL).expr
    }
}

fn scope(body: &mut Body) -> Option<()> {
    let block = body.block(body.flow, |body| body.some_statements(2));
    body.push(Statement::Block(block));
    Some(())
}

fn branch(body: &mut Body) -> Option<()> {
    let condition = condition(body);
    let [accept, reject] = [90, 45].map(|chance| match body.dice.percent(chance) {
        true => body.block(body.diverged(), |body| arm(body, 15)),
        false => Block::new(),
    });
    body.push(Statement::If { condition, accept, reject });
    Some(())
}

/// Some statements and, by `chance`, a jump.
fn arm(body: &mut Body, chance: u32) {
    body.some_statements(2);
    if body.dice.percent(chance) {
        jump(body);
    }
}

fn conditional_jump(body: &mut Body) -> Option<()> {
    let condition = condition(body);
    let accept = body.block(body.diverged(), jump);
    body.push(Statement::If { condition, accept, reject: Block::new() });
    Some(())
}

/// Discards some fragments, and keeps others.
fn discard(body: &mut Body) -> Option<()> {
    let number = body.by_pixel(5);
    let condition = body.with_number(number, BinaryOperator::Equal, 0, Num::U32);
    let accept = Block::from_vec(vec![Statement::Kill]);
    body.push(Statement::If { condition, accept, reject: Block::new() });
    body.returned = true;
    Some(())
}

/// Leaves the block, if anything allows it.
fn jump(body: &mut Body) {
    let Flow { may_break, may_continue, may_return, .. } = body.flow;
    let kill = may_return && body.stage == Some(ShaderStage::Fragment);
    // An early return from a kernel hides most of it.
    let leave = may_return && (body.dice.percent(20) || !(body.entry && body.strict));
    let ways = [
        (4 * u32::from(may_break), Some(Statement::Break)),
        (5 * u32::from(may_continue), Some(Statement::Continue)),
        (2 * u32::from(kill), Some(Statement::Kill)),
        (2 * u32::from(leave), None),
    ];
    match body.dice.weighted(ways.into_iter()) {
        None => return,
        Some(None) => body.leave(),
        Some(Some(statement)) => {
            body.continued |= matches!(statement, Statement::Continue);
            body.returned |= matches!(statement, Statement::Kill);
            body.push(statement);
        }
    }
    if body.dice.percent(30) && body.has(Feature::DeadCode) {
        body.observe_something();
    }
}

fn switch(body: &mut Body) -> Option<()> {
    let num = body.index_type();
    let selector = if body.dice.percent(75) { body.below(4, num) } else { body.runtime(num).expr };
    let mut values = vec![SwitchValue::Default];
    for _ in 0..body.dice.pick(&[0, 1, 2, 2, 3, 4]) {
        let bits = if body.dice.percent(80) {
            body.dice.below(4)
        } else {
            scalar::integer(&mut body.dice, 4) as u32
        };
        let value =
            if num.is_signed() { SwitchValue::I32(bits as i32) } else { SwitchValue::U32(bits) };
        if !values.contains(&value) {
            values.push(value);
        }
    }
    body.dice.shuffle(&mut values);
    let (last, flow) = (values.len() - 1, Flow { may_break: true, ..body.diverged() });
    let mut may_fall = body.has(Feature::BeyondWgsl);
    let fenced = body.smith.fenced(Fence::FallThroughAfterSharedCase);
    let case = |(index, value)| {
        let shared = body.dice.percent(25) && index < last;
        let falls = body.dice.percent(40) && index < last && may_fall;
        let body = match shared || body.dice.percent(10) {
            true => Block::new(),
            false => body.block(flow, |body| if body.spent() { jump(body) } else { arm(body, 45) }),
        };
        may_fall &= !(fenced && body.is_empty() && (shared || falls));
        SwitchCase { value, body, fall_through: shared || falls }
    };
    let cases = values.into_iter().enumerate().map(case).collect();
    body.push(Statement::Switch { selector, cases });
    Some(())
}

/// Where a loop compares its counter with the limit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    /// First thing, as `for` does.
    Top,
    /// In `break if`, after the counter has moved on.
    Continuing,
    /// First thing, but it is `break if` that acts on the result.
    Carried,
}

struct Counter {
    pointer: Expr,
    num: Num,
    limit: Expr,
}

impl Counter {
    fn reached(&self, body: &mut Body) -> Expr {
        let laps = body.load(self.pointer);
        body.binary(BinaryOperator::GreaterEqual, laps, self.limit)
    }

    fn advance(&self, body: &mut Body) {
        let laps = body.load(self.pointer);
        let next = body.with_number(laps, BinaryOperator::Add, 1, self.num);
        body.store(self.pointer, next);
    }
}

/// A loop with a counter that nothing else writes.
fn repeat(body: &mut Body) -> Option<()> {
    let num = body.index_type();
    // With a constant limit and no other way out, a loop keeps the workgroup together.
    let steady = body.dice.percent(25) && body.converged();
    let laps = body.dice.range(2..=LAPS);
    let limit =
        if steady || body.dice.flip() { body.number(laps, num) } else { body.below(LAPS + 1, num) };
    let variable = Variable { writable: false, ..body.local("i", num.into(), None) };
    let counter = Counter { pointer: body.root(&variable), num, limit };
    let zero = body.number(0, num);
    body.store(counter.pointer, zero);

    let fenced = body.smith.fenced_if_executed(Fence::ContinuingUsesBody);
    let test = body.dice.pick(&[
        Test::Top,
        Test::Top,
        Test::Continuing,
        if fenced { Test::Continuing } else { Test::Carried },
    ]);
    let flow = Flow {
        may_break: !steady,
        may_continue: !steady,
        may_return: body.flow.may_return && !steady,
        uniform: steady,
        repeats: body.flow.repeats * LAPS,
        ..body.flow
    };
    let continued = std::mem::replace(&mut body.continued, false);
    let statement = body.scoped(|body| {
        body.variables.push(variable);
        laps_of(body, &counter, test, flow)
    });
    body.continued = continued;
    body.push(statement);
    Some(())
}

fn laps_of(body: &mut Body, counter: &Counter, test: Test, flow: Flow) -> Statement {
    let outer = (body.values.len(), body.variables.len());
    let advance_early = body.dice.percent(30);
    let (block, carried) = body.open_block(flow, |body| {
        let reached = (test != Test::Continuing).then(|| counter.reached(body));
        if let (Test::Top, Some(condition)) = (test, reached) {
            let accept = Block::from_vec(vec![Statement::Break]);
            body.push(Statement::If { condition, accept, reject: Block::new() });
        }
        if advance_early {
            counter.advance(body);
        }
        // Only what precedes the first `continue` is in scope in `continuing`.
        body.some_statements(2);
        let shared = if body.continued { outer } else { (body.values.len(), body.variables.len()) };
        if !body.spent() {
            body.some_statements(2);
        }
        body.values.truncate(shared.0);
        body.variables.truncate(shared.1);
        reached.filter(|_| test == Test::Carried)
    });
    if body.smith.fenced_if_executed(Fence::ContinuingUsesBody) {
        forget_changing(body, outer);
    }
    let steady = flow.uniform;
    let flow =
        Flow { may_break: false, may_continue: false, may_return: false, uniform: false, ..flow };
    let (continuing, break_if) = body.open_block(flow, |body| {
        if body.dice.percent(30) {
            body.some_statements(1);
        }
        if !advance_early {
            counter.advance(body);
        }
        let reached = carried.or_else(|| (test == Test::Continuing).then(|| counter.reached(body)));
        let extra = (body.dice.percent(25) && !steady)
            .then(|| body.shallow(|body| body.runtime(Num::BOOL)));
        match (reached, extra) {
            (Some(reached), Some(Value { expr, .. })) => {
                Some(body.binary(BinaryOperator::InclusiveOr, reached, expr))
            }
            (reached, extra) => reached.or(extra.map(|value| value.expr)),
        }
    });
    Statement::Loop { body: block, continuing, break_if }
}

/// Takes out of scope what a loop's body has computed from writable memory.
fn forget_changing(body: &mut Body, (values, variables): (usize, usize)) {
    let inner = body.values.split_off(values);
    let stable: Vec<_> = inner
        .into_iter()
        .filter(|named| body.origin(named.value.expr) != Origin::Changing)
        .collect();
    body.values.extend(stable);
    let inner = body.variables.split_off(variables);
    body.variables
        .extend(inner.into_iter().filter(|variable| !matches!(variable.root, Root::Alias(_))));
}
