//! Values that are already there: inputs, named values, variables and constants.

use naga::{Expression, Scalar, SwizzleComponent};

use super::rule::{Rule, any, rule};
use crate::body::grid::Grid;
use crate::body::place::{Place, Reach};
use crate::body::{Body, Expr, Value};
use crate::module::compound::Length;
use crate::module::io::INPUTS_PER_SCALAR;
use crate::module::layout::Parts;
use crate::module::ty::{Num, Ty, TypeSet};

pub(super) const RULES: &[Rule] = &[
    rule(8, any, |body, num| body.loaded(num.into())),
    rule(3, Num::is_vector, swizzle),
    rule(2, any, element_of_expression),
    rule(1, any, part_of_constant),
    rule(2, |num| num == Num::U32, array_length),
];

fn swizzle(body: &mut Body, num: Num) -> Option<Value> {
    let source = num.by(body.dice.range(2..=4));
    let vector = body.runtime(source);
    Some(Value::new(body.lanes_of(vector.expr, source, num), num).on(vector.grid))
}

/// A lane, column or element of a value that no variable holds.
fn element_of_expression(body: &mut Body, num: Num) -> Option<Value> {
    let length = body.dice.range(2..=4);
    let ty = if body.dice.percent(30) {
        body.smith.array(num.into(), Length::Fixed(length))
    } else if !num.is_vector() {
        num.by(length).into()
    } else if num.is_float() && body.has(crate::Feature::Matrices) {
        crate::module::ty::Matrix { column: num, columns: length }.into()
    } else {
        return None;
    };
    let whole = body.runtime(ty);
    Some(body.extract(whole, TypeSet::of(num.into())))
}

/// A table of constants, indexed at run time.
fn part_of_constant(body: &mut Body, num: Num) -> Option<Value> {
    let goal = TypeSet::of(num.into());
    let smith = &*body.smith;
    let table = |ty: &Ty| matches!(smith.parts(*ty), Parts::Elements(part, _) if smith.facts(part).holds.meets(goal));
    let named = body.dice.choose(smith.constants.iter().map(|(_, ty)| *ty).filter(table));
    let ty = named
        .unwrap_or_else(|| body.smith.array(num.into(), Length::Fixed(body.dice.range(1..=4))));
    let table = body.constant(ty);
    Some(body.extract(table, goal))
}

fn array_length(body: &mut Body, num: Num) -> Option<Value> {
    let smith = &*body.smith;
    let unsized_array = |ty| matches!(smith.parts(ty), Parts::Elements(_, Length::Runtime));
    let tail = |ty| match smith.parts(ty) {
        Parts::Members(members) => Some((members.last().copied()?, Some(members.len() as u32 - 1))),
        _ => Some((ty, None)),
    };
    let found = body.variables.iter().filter_map(|variable| Some((*variable, tail(variable.ty)?)));
    let (variable, (_, member)) =
        body.dice.choose(found.filter(|(_, (ty, _))| unsized_array(*ty)))?;
    let whole = body.place(&variable).expr;
    let array = member.map_or(whole, |index| body.part(whole, index));
    Some(Value::new(body.append(Expression::ArrayLength(array)), num))
}

impl Body<'_, '_> {
    /// A value that takes as few operations as can be.
    pub(super) fn leaf(&mut self, ty: Ty) -> Value {
        let found = match self.dice.below(10) {
            0..4 => self.named(ty).or_else(|| self.loaded(ty)),
            4..7 => self.loaded(ty).or_else(|| self.named(ty)),
            _ if matches!(ty, Ty::Num(_)) => None,
            _ => self.named(ty).or_else(|| self.loaded(ty)),
        };
        found.unwrap_or_else(|| match ty {
            Ty::Num(num) if num.is_bool() => self.comparison(num),
            Ty::Num(num) => self.input(num),
            _ => self.construct(ty),
        })
    }

    fn named(&mut self, ty: Ty) -> Option<Value> {
        let (goal, smith) = (TypeSet::of(ty), &*self.smith);
        let found =
            self.values.iter_mut().filter(|named| smith.facts(named.value.ty).holds.meets(goal));
        let mut found: Vec<_> = found.collect();
        let index = self.dice.choose(0..found.len())?;
        // A part of a value does not show all of it.
        found[index].used |= found[index].value.ty == ty;
        let value = found[index].value;
        Some(self.extract(value, goal))
    }

    fn loaded(&mut self, ty: Ty) -> Option<Value> {
        let goal = TypeSet::of(ty);
        let variable = self.find_variable(goal, |_| true)?;
        let place = self.place(&variable);
        // Some loads stop short, and take the rest of the path by value.
        if self.dice.percent(15) && self.smith.facts(place.ty).constructible {
            let whole = self.read(place);
            return Some(self.extract(whole, goal));
        }
        let place = self.descend(place, goal, Reach::Defined);
        Some(self.read(place))
    }

    /// An operand from the buffer of inputs, the same for every invocation.
    pub(in crate::body) fn input(&mut self, num: Num) -> Value {
        let vector = self.dice.below(INPUTS_PER_SCALAR - u32::from(num.is_float()));
        self.input_from(num, vector).on(Grid::TAME)
    }

    /// A float at the limit of some integer type.
    pub(super) fn edge_input(&mut self, num: Num) -> Value {
        self.input_from(num, INPUTS_PER_SCALAR - 1).on(Grid::ANY)
    }

    fn input_from(&mut self, num: Num, vector: u32) -> Value {
        let position = |scalars: &[Scalar]| scalars.iter().position(|&scalar| scalar == num.scalar);
        let Some(inputs) = &self.smith.inputs else {
            let variable = self.local("v", num.into(), None);
            self.variables.push(variable);
            let place = self.place(&variable);
            return self.read(place);
        };
        let (global, Some(position)) = (inputs.global, position(&inputs.scalars)) else {
            // A builtin or an interface asked for a scalar that the case does not otherwise use.
            let whole = self.input(num.of(Scalar::I32)).expr;
            let small = self.with_number(whole, naga::BinaryOperator::And, 7, num.of(Scalar::I32));
            return Value::new(self.convert(small, num), num);
        };
        let all = self.global(global);
        let mut pointer = self.part(all, position as u32 * INPUTS_PER_SCALAR + vector);
        let lane = self.dice.below(4);
        if !num.is_vector() {
            pointer = self.part(pointer, lane);
        }
        let mut expr = self.read(Place { expr: pointer, ty: num.into(), space: None }).expr;
        if num.is_vector() && (num.lanes < 4 || lane == 0) {
            expr = self.lanes_of(expr, num.by(4), num);
        }
        Value::new(expr, num)
    }

    /// A vector of type `to`, from drawn lanes of `vector`.
    pub(super) fn lanes_of(&mut self, vector: Expr, from: Num, to: Num) -> Expr {
        let mut pattern = [SwizzleComponent::X; 4];
        for lane in &mut pattern[..to.lanes as usize] {
            *lane = self.dice.pick(&SwizzleComponent::XYZW[..from.lanes as usize]);
        }
        self.append(Expression::Swizzle {
            size: crate::module::ty::vector_size(to.lanes),
            vector,
            pattern,
        })
    }
}
