//! Declarations and stores, and the small statements of no other family.

use naga::{
    BinaryOperator, DerivativeAxis, DerivativeControl, Expression, ScalarKind, ShaderStage,
    Statement,
};

use super::rule::{Rule, rule};
use crate::body::grid::Grid;
use crate::body::place::Reach;
use crate::body::{Body, Value};
use crate::module::declared::{Root, Sharing, Variable};
use crate::module::layout::Parts;
use crate::module::ty::{Num, Ty, TypeSet};
use crate::module::types::Home;
use crate::{Feature, Fence};

pub(super) const RULES: &[Rule] = &[
    rule(10, value),
    rule(10, variable),
    rule(20, store),
    rule(4, pointer).with(Feature::Pointers),
    rule(14, derivative).when(|body| body.stage == Some(ShaderStage::Fragment) && !body.strict),
    rule(30, derivative).when(|body| body.quad_is_whole()),
    rule(12, print).with(Feature::DebugPrintf),
];

fn value(body: &mut Body) -> Option<()> {
    let ty = match body.dice.percent(60) {
        true => body.smith.num_type(&mut body.dice).into(),
        false => body.smith.data_type(&mut body.dice, Home::Anywhere, 1),
    };
    let value = body.runtime(ty);
    body.keep(value);
    Some(())
}

fn variable(body: &mut Body) -> Option<()> {
    let ty = body.smith.data_type(&mut body.dice, Home::Anywhere, 1);
    let variable = body.new_variable(ty);
    if body.dice.flip() {
        body.store_into(&variable);
    }
    Some(())
}

fn store(body: &mut Body) -> Option<()> {
    let variable = body.find_variable(body.smith.value_types, |variable| variable.writable)?;
    body.store_into(&variable);
    Some(())
}

/// Names a pointer. Its indices keep the values that they have now.
fn pointer(body: &mut Body) -> Option<()> {
    let goal = body.smith.value_types;
    let variable = body.find_variable(goal, |_| true)?;
    let place = body.place(&variable);
    let place = body.descend(place, goal, Reach::InBounds);
    // A scalar may be a lane of a vector, to which WGSL has no pointer.
    if matches!(place.ty, Ty::Num(Num { lanes: 1, .. })) && !body.has(Feature::BeyondWgsl) {
        body.observe_place(place);
        return Some(());
    }
    body.maybe_name(place.expr);
    let alias =
        Variable { root: Root::Alias(place.expr), ty: place.ty, sharing: Sharing::Own, ..variable };
    body.variables.push(alias);
    body.statement();
    if alias.writable {
        body.store_into(&alias);
    } else {
        body.observe_place(place);
    }
    Some(())
}

fn derivative(body: &mut Body) -> Option<()> {
    let operand = if body.strict {
        body.synchronizes = true;
        body.sloped()
    } else {
        let num = Num::F32.by(body.dice.range(1..=4));
        body.runtime(num)
    };
    let (expr, num) = (operand.expr, operand.ty);
    let axis = body.dice.pick(&[DerivativeAxis::X, DerivativeAxis::Y, DerivativeAxis::Width]);
    let ctrl = body.dice.pick(&[
        DerivativeControl::Coarse,
        DerivativeControl::Fine,
        DerivativeControl::None,
    ]);
    let value = Value::new(body.append(Expression::Derivative { axis, ctrl, expr }), num);
    body.keep(value.on(Grid::INEXACT));
    Some(())
}

fn print(body: &mut Body) -> Option<()> {
    let mut format = body.dice.pick(&["", "value", "100%%", "a \"b\"\\\n\t\r", "é"]).to_owned();
    let mut arguments = Vec::new();
    for _ in 0..body.dice.below(3) {
        let num = body.smith.numeric_type(&mut body.dice).by(1);
        format += match (num.scalar.kind, num.bits()) {
            (ScalarKind::Float, _) => " %8.2f",
            (_, 16) => continue,
            (ScalarKind::Sint, 32) => " %d",
            (ScalarKind::Sint, _) => " %ld",
            (_, 32) => " %x",
            _ => " %lu",
        };
        arguments.push(body.value(num).expr);
    }
    body.push(Statement::DebugPrintf { format, arguments });
    Some(())
}

impl Body<'_, '_> {
    /// Declares a local variable, which starts as zero, a constant or a computed value.
    pub(super) fn new_variable(&mut self, ty: Ty) -> Variable {
        let start = self.dice.below(4);
        let init = (start == 0).then(|| self.constant(ty).expr);
        let variable = self.local("v", ty, init);
        if start > 1 {
            let (value, pointer) = (self.storable(ty).expr, self.root(&variable));
            self.store(pointer, value);
        }
        self.variables.push(variable);
        variable
    }

    /// Stores to all or part of `variable`, which must hold some data.
    pub(super) fn store_into(&mut self, variable: &Variable) {
        let mut place = self.place(variable);
        // Matrices are stored by column and by element too, which most paths would pass by.
        let inside_matrix =
            self.dice.percent(30) && self.smith.facts(place.ty).holds.meets(TypeSet::MATRICES);
        if inside_matrix {
            place = self.descend(place, TypeSet::MATRICES, Reach::Defined);
        }
        let goal = if inside_matrix { TypeSet::NUMS } else { self.smith.value_types };
        place = self.descend(place, goal, Reach::Defined);
        if self.store_is_fenced(place) {
            return self.observe_place(place);
        }
        let value = match place.ty {
            Ty::Num(num) if num.is_integer() && self.dice.percent(40) => {
                let (old, operand) = (self.load(place.expr), self.value(num).expr);
                let op = self.dice.pick(&[
                    BinaryOperator::Add,
                    BinaryOperator::Subtract,
                    BinaryOperator::ExclusiveOr,
                ]);
                self.binary(op, old, operand)
            }
            ty => self.storable(ty).expr,
        };
        let copies_itself = matches!(place.ty, Ty::Compound(_))
            && self.function.expressions[value] == Expression::Load { pointer: place.expr };
        if !(copies_itself && self.smith.fenced(Fence::SelfCopy)) {
            self.store(place.expr, value);
        }
    }

    /// Stores to every member of `variable`, as a stage does to its outputs.
    pub fn fill(&mut self, variable: &Variable) {
        let Parts::Members(members) = self.smith.parts(variable.ty) else {
            return self.store_into(variable);
        };
        for (index, ty) in (0..).zip(members.to_vec()) {
            let whole = self.root(variable);
            let root = Root::Alias(self.part(whole, index));
            self.forked(|body| body.store_into(&Variable { root, ty, ..*variable }));
        }
    }
}
