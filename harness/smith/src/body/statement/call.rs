//! Calls, and the pointers that they take.

use naga::{AddressSpace, Expression, Statement};

use super::rule::{Rule, rule};
use crate::body::place::{Place, Reach};
use crate::body::{Body, Expr, Value};
use crate::module::compound::Length;
use crate::module::declared::{Parameter, Root, Variable};
use crate::module::ty::{Matrix, Ty, TypeSet};
use crate::module::types::Home;
use crate::{Feature, Fence};

/// The most expressions that one call may evaluate in a dispatch, all laps counted.
const MOST_COST: u32 = 12_000;

pub(super) const RULES: &[Rule] = &[rule(11, any_call).when(|body| !body.smith.helpers.is_empty())];

fn any_call(body: &mut Body) -> Option<()> {
    let index = body.dice.choose(0..body.smith.helpers.len())?;
    if !body.may_call(index) {
        return None;
    }
    // A load before the call must not see what the call stores.
    let before = body.dice.percent(30).then(|| {
        let variable = body.find_variable(TypeSet::NUMS, |variable| variable.writable)?;
        let place = body.place(&variable);
        let place = body.descend(place, TypeSet::NUMS, Reach::InBounds);
        Some(body.read(place))
    });
    body.call(index);
    before.flatten().inspect(|&value| body.observe(value));
    Some(())
}

impl Body<'_, '_> {
    pub(super) fn may_call(&self, index: usize) -> bool {
        let helper = &self.smith.helpers[index];
        let runs = self.flow.repeats * self.smith.launch.invocations();
        helper.stage.is_none_or(|stage| self.stage == Some(stage))
            && (self.converged() || self.quad_is_whole() || !helper.synchronizes)
            && helper.cost.saturating_mul(runs) <= MOST_COST
    }

    pub(super) fn call(&mut self, index: usize) {
        self.smith.helpers[index].called = true;
        let helper = self.smith.helpers[index].clone();
        self.cost += helper.cost * self.flow.repeats;
        self.synchronizes |= helper.synchronizes;
        let mut lent = Vec::new();
        let argument = |&parameter: &Parameter| {
            self.forked(|body| match parameter {
                Parameter::Value(ty) => body.storable(ty).expr,
                Parameter::Pointer(ty, space) => body.lend(ty, space, &mut lent),
                Parameter::Image(index) => body.opaque(body.images[index].source),
                Parameter::Sampler(index) => {
                    body.opaque(body.samplers[index].expect("a parameter is a declared sampler"))
                }
            })
        };
        let arguments = helper.parameters.iter().map(argument).collect();
        let result = helper
            .result
            .map(|ty| Value::new(self.unemitted(Expression::CallResult(helper.handle)), ty));
        self.push(Statement::Call {
            function: helper.handle,
            arguments,
            result: result.map(|value| value.expr),
        });
        result.inspect(|&value| self.keep(value));
        for variable in lent.iter().filter(|variable| variable.space == AddressSpace::Private) {
            self.observe_variable(variable);
        }
    }

    /// A pointer to a `ty` in a variable that the callee reaches in no other way, as WGSL demands.
    fn lend(&mut self, ty: Ty, space: AddressSpace, lent: &mut Vec<Variable>) -> Expr {
        let whole = self.smith.fenced(Fence::PointerToPart);
        let lane = matches!(ty, Ty::Num(num) if !num.is_vector());
        let goal = TypeSet::of(ty);
        let parts = !whole && (!lane || self.has(Feature::BeyondWgsl));
        let free = |variable: &Variable| {
            matches!(variable.root, Root::Local(_))
                && (variable.space, variable.writable) == (space, true)
                && (parts || variable.ty == ty)
                && lent.iter().all(|other| other.root != variable.root)
        };
        let variable = self.find_variable(goal, free).unwrap_or_else(|| {
            let outer = if whole || self.dice.flip() || goal == TypeSet::default() {
                ty
            } else {
                self.container(ty)
            };
            if space == AddressSpace::Function {
                return self.new_variable(outer);
            }
            let global = self.smith.private(&mut self.dice, outer);
            self.smith.variable(global, outer)
        });
        lent.push(variable);
        let place: Place = self.place(&variable);
        self.descend(place, goal, Reach::InBounds).expr
    }

    /// A type with a `ty` as its element, member or column.
    fn container(&mut self, ty: Ty) -> Ty {
        let count = self.dice.range(2..=3);
        match (self.dice.below(3), ty) {
            (0, Ty::Num(column)) if column.is_float() && column.is_vector() => {
                Matrix { column, columns: count }.into()
            }
            (0 | 1, _) => self.smith.struct_of(&mut self.dice, vec![ty], Home::Anywhere),
            _ => self.smith.array(ty, Length::Fixed(count)),
        }
    }
}
