//! Variables, and paths into variables and values.

use naga::proc::BoundsCheckPolicy;
use naga::{AddressSpace, BinaryOperator, Expression, Handle, LocalVariable, MathFunction, Span};

use super::{Body, Expr, Origin, Value};
use crate::Feature;
use crate::module::compound::Length;
use crate::module::declared::{Root, Sharing, Variable};
use crate::module::layout::Parts;
use crate::module::ty::{Num, Ty, TypeSet};

/// A pointer to a `ty` in `space` or, without a space, a value of that type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub expr: Expr,
    pub ty: Ty,
    pub space: Option<AddressSpace>,
}

/// Which indices a path may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Constant,
    InBounds,
    /// Also those out of bounds, where the result is still defined.
    Defined,
    /// Also those that the writer replaces by any index within bounds.
    Checked,
}

impl Body<'_, '_> {
    pub(super) fn local(&mut self, stem: &str, ty: Ty, init: Option<Expr>) -> Variable {
        let handle = self.smith.handle(ty);
        let root = Root::Local(self.local_of(stem, handle, init));
        Variable { root, ty, space: AddressSpace::Function, sharing: Sharing::Own, writable: true }
    }

    pub(super) fn local_of(
        &mut self,
        stem: &str,
        ty: Handle<naga::Type>,
        init: Option<Expr>,
    ) -> Expr {
        let name = self.name(stem, self.function.local_variables.len());
        let local =
            self.function.local_variables.append(LocalVariable { name, ty, init }, Span::UNDEFINED);
        self.append(Expression::LocalVariable(local))
    }

    /// A variable in scope that holds one of `goal` and is `suitable`.
    pub(super) fn find_variable(
        &mut self,
        goal: TypeSet,
        suitable: impl Fn(&Variable) -> bool,
    ) -> Option<Variable> {
        let smith = &*self.smith;
        let found =
            self.variables.iter().filter(|v| suitable(v) && smith.facts(v.ty).holds.meets(goal));
        self.dice.choose(found).copied()
    }

    pub(super) fn root(&mut self, variable: &Variable) -> Expr {
        match variable.root {
            Root::Global(global) => self.global(global),
            Root::Local(expr) | Root::Alias(expr) => expr,
        }
    }

    /// The index of this invocation among those that share a variable in `space`.
    pub(super) fn own_index(&mut self, space: AddressSpace) -> Expr {
        let Some([invocation, local]) = self.smith.launch.indices else {
            return self.number(0, Num::U32);
        };
        let pointer =
            self.global(if space == AddressSpace::WorkGroup { local } else { invocation });
        self.load(pointer)
    }

    /// This invocation's part of `variable`.
    pub(super) fn place(&mut self, variable: &Variable) -> Place {
        let mut expr = self.root(variable);
        match variable.sharing {
            Sharing::Sliced => {
                let index = self.own_index(variable.space);
                expr = self.element(expr, index);
            }
            Sharing::Bindings(length) => expr = self.binding(expr, length),
            Sharing::Own | Sharing::Board | Sharing::Counters(_) => {}
        }
        Place { expr, ty: variable.ty, space: Some(variable.space) }
    }

    /// One element of a binding array.
    pub(super) fn binding(&mut self, array: Expr, length: Length) -> Expr {
        if self.dice.percent(35) || self.depth == 0 {
            let index = self.dice.below(length.at_least());
            return self.part(array, index);
        }
        let index = self.shallow(|body| body.runtime(Num::U32).expr);
        self.element(array, index)
    }

    /// Indexes into `place` until it has one of the types of `goal`, which it must hold.
    pub(super) fn descend(&mut self, mut place: Place, goal: TypeSet, reach: Reach) -> Place {
        loop {
            let stop = self.dice.percent(45) && TypeSet::of(place.ty).meets(goal);
            let smith = &*self.smith;
            let leads = |ty: Ty| !stop && smith.facts(ty).holds.meets(goal);
            match smith.parts(place.ty) {
                Parts::Elements(element, length) if leads(element) => {
                    place.expr = self.forked(|body| body.index_into(place, length, reach));
                    place.ty = element;
                }
                Parts::Members(members) => {
                    let found = (0..).zip(members).filter(|&(_, &member)| leads(member));
                    let Some((index, &ty)) = self.dice.choose(found) else { return place };
                    place = Place { expr: self.part(place.expr, index), ty, ..place };
                }
                _ => return place,
            }
        }
    }

    /// Like [`Self::descend`], for a value.
    pub(super) fn extract(&mut self, value: Value, goal: TypeSet) -> Value {
        if !TypeSet::of(value.ty).meets(goal) && self.extraction_is_fenced(value.ty) {
            let copy = self.local("v", value.ty, None);
            let place = self.place(&copy);
            self.store(place.expr, value.expr);
            let place = self.descend(place, goal, Reach::Defined);
            return self.read(place);
        }
        let place = Place { expr: value.expr, ty: value.ty, space: None };
        let Place { expr, ty, .. } = self.descend(place, goal, Reach::Defined);
        match value.ty {
            Ty::Compound(_) => Value::new(expr, ty),
            _ => Value { expr, ty, ..value },
        }
    }

    pub(super) fn index_into(&mut self, place: Place, length: Length, reach: Reach) -> Expr {
        let of_constant = self.origin(place.expr) == Origin::Constant;
        let fixed =
            reach == Reach::Constant || self.depth == 0 || self.spent() || self.dice.percent(45);
        if fixed && !of_constant {
            let index = self.dice.below(length.at_least());
            if self.dice.percent(90) {
                return self.part(place.expr, index);
            }
            let index = self.number(index, Num::I32);
            return self.element(place.expr, index);
        }
        let policies = self.smith.options.bounds_checks;
        let (policy, feature) = match place.space {
            Some(AddressSpace::Storage { .. } | AddressSpace::Uniform) => {
                (policies.buffer, Feature::ResourcesOutOfBounds)
            }
            _ => (policies.index, Feature::OutOfBounds),
        };
        let index = if self.may_stray(policy, feature, reach) {
            self.stray_index()
        } else if let Length::Runtime = length {
            let index = self.shallow(|body| body.runtime(Num::U32).expr);
            let length = self.append(Expression::ArrayLength(place.expr));
            self.binary(BinaryOperator::Modulo, index, length)
        } else {
            let num = self.index_type();
            self.below(length.at_least(), num)
        };
        self.element(place.expr, index)
    }

    /// Whether the next index under `policy` is left unbounded.
    pub(super) fn may_stray(
        &mut self,
        policy: BoundsCheckPolicy,
        feature: Feature,
        reach: Reach,
    ) -> bool {
        let allowed = match policy {
            _ if !self.strict => true,
            BoundsCheckPolicy::ReadZeroSkipWrite => {
                matches!(reach, Reach::Defined | Reach::Checked)
            }
            BoundsCheckPolicy::Restrict => reach == Reach::Checked,
            BoundsCheckPolicy::Unchecked => false,
        };
        (self.dice.flip() || reach == Reach::Checked) && allowed && self.has(feature)
    }

    pub(super) fn index_type(&mut self) -> Num {
        self.dice.pick(&[Num::U32, Num::U32, Num::I32])
    }

    fn stray_index(&mut self) -> Expr {
        let num = self.index_type();
        let index = self.shallow(|body| body.runtime(num).expr);
        if self.dice.flip() { index } else { self.with_number(index, BinaryOperator::And, 7, num) }
    }

    /// A number from 0 to just under `limit`, known only at run time.
    pub(super) fn below(&mut self, limit: u32, num: Num) -> Expr {
        let value = self.shallow(|body| body.runtime(num).expr);
        if limit.is_power_of_two() {
            self.with_number(value, BinaryOperator::And, limit - 1, num)
        } else if num.is_signed() {
            let (low, high) = (self.number(0, num), self.number(limit - 1, num));
            self.math(MathFunction::Clamp, &[value, low, high])
        } else if self.dice.flip() {
            self.with_number(value, BinaryOperator::Modulo, limit, num)
        } else {
            let high = self.number(limit - 1, num);
            self.math(MathFunction::Min, &[value, high])
        }
    }

    /// Reads what `place` points at.
    pub(super) fn read(&mut self, place: Place) -> Value {
        let expr = self.load(place.expr);
        match place.ty {
            Ty::Atomic(scalar) => self.atomic_value(expr, Num::new(scalar, 1)),
            ty if self.origin(place.expr) == Origin::Stable => {
                Value::new(expr, ty).on(super::Grid::TAME)
            }
            ty => Value::new(expr, ty),
        }
    }
}
