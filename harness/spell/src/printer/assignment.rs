//! Variables, and stores.

use naga::{BinaryOperator as Op, Expression, Handle, LocalVariable, ScalarKind, TypeInner};

use super::numbers::bounds;
use super::operation::token;
use super::state::{Expr, Printer, Time};
use super::text::{Fit, Line, Shape, Text, braced};
use crate::style::Habit;
use crate::tokens::{mentions, stem, tokens};

impl Printer<'_> {
    /// Declares `local`, with `value` in place of its own initializer if there is one.
    pub fn variable(&mut self, local: Handle<LocalVariable>, value: Option<Expr>) {
        let (function, _) = self.body.function.expect("only a function has variables");
        let LocalVariable { ty, init, .. } = function.local_variables[local];
        let (name, value) = (format!("v{}", local.index()), value.or(init));
        // A pointer to a part may be written out long after the statement that made it.
        let has_parts = !matches!(self.module.types[ty].inner, TypeInner::Scalar(_));
        let last_use =
            self.body.homes.get(&local).filter(|_| !has_parts).map_or(usize::MAX, |home| home.last);
        let keyword = if self.tends(Habit::Optional, 20) { "var<function>" } else { "var" };
        let is_zero = |it| {
            bounds(self.module, self.body.arena, it)
                .is_some_and(|it| it.0.to_bits() | it.1.to_bits() == 0)
        };
        let is_integer = value.is_some_and(|it| self.is_integer(it));
        // A variable is zeroed each time that its declaration is reached.
        let starts_as_zero = value.is_none_or(is_zero);
        let is_added = self.tends(Habit::LateVariables, 30) && is_integer && !starts_as_zero;
        let is_implied = self.tends(Habit::LateVariables, 70) && starts_as_zero;
        let code = match value.filter(|_| !is_implied && !is_added) {
            None => format!("{keyword} {name}: {}", self.type_name(ty)),
            Some(value) if self.tends(Habit::Inference, 60) || self.is_predeclared(ty) => {
                format!("{keyword} {name} = {}", self.value(value, Fit::Inferred))
            }
            Some(value) => format!(
                "{keyword} {name}: {} = {}",
                self.type_name(ty),
                self.value(value, Fit::Converted)
            ),
        };
        self.push(Shape::Declaration { name: name.clone(), last_use }, code);
        if let Some(value) = value.filter(|_| is_added) {
            let sum = Text::primary(&name).binary("+", self.value(value, Fit::Converted));
            self.push(Shape::Simple, format!("{name} = {sum}"));
        }
    }

    fn is_integer(&self, value: Expr) -> bool {
        matches!(self.ty(value), TypeInner::Scalar(it) if matches!(it.kind, ScalarKind::Sint | ScalarKind::Uint))
    }

    pub fn store(&mut self, pointer: Expr, value: Expr) {
        let takes_steps = self.tends(Habit::Increments, 25) && self.is_integer(value);
        let is_split = self.tends(Habit::Compound, 35) && self.compound(value).is_some();
        if takes_steps || is_split {
            self.share(pointer);
        }
        // The right operand must be read before the left one is stored.
        if let Some((_, left, right)) = self.compound(value).filter(|_| is_split)
            && !self.reads(left, pointer)
        {
            self.share(right);
        }
        self.settle(&[pointer, value]);
        match self.compound(value) {
            Some((op, left, right)) if self.reads(left, pointer) && self.updates(op, right) => {
                self.pay(left);
                self.update(pointer, op, value, right);
            }
            Some((op, left, right)) if is_split && !self.reads(left, pointer) => {
                self.assign(pointer, left);
                self.update(pointer, op, value, right);
            }
            _ => self.assign(pointer, value),
        }
        if takes_steps {
            let (away, back) = self.dice.pick(&[("+", "--"), ("-", "++")]);
            let place = self.reference(pointer);
            self.push(
                Shape::Simple,
                format!("{place} = {}", place.clone().binary(away, Text::primary("1"))),
            );
            self.push(Shape::Simple, format!("{place}{back}"));
        }
    }

    /// The parts of a value that an assignment with an operator can make of its left operand.
    fn compound(&self, value: Expr) -> Option<(Op, Expr, Expr)> {
        let Expression::Binary { op, left, right } = *self.unbound(value)? else { return None };
        let is_bool = self.scalar(left)?.kind == ScalarKind::Bool;
        let has_operator = !is_bool || ["&", "|"].contains(&token(op));
        let is_run = self.time(value) == Time::Run;
        (has_operator && is_run && self.ty(left) == self.ty(value)).then_some((op, left, right))
    }

    /// Whether `value` is a load from `pointer` that the text does not have yet.
    fn reads(&self, value: Expr, pointer: Expr) -> bool {
        let same = |other| self.expression(other) == self.expression(pointer);
        matches!(self.unbound(value), Some(&Expression::Load { pointer: other }) if same(other))
    }

    fn updates(&mut self, op: Op, right: Expr) -> bool {
        self.tends(Habit::Compound, 90)
            || self.style.has(Habit::Increments) && self.is_step(op, right)
    }

    fn is_step(&self, op: Op, right: Expr) -> bool {
        let is_one = bounds(self.module, self.body.arena, right) == Some((1.0, 1.0));
        matches!(op, Op::Add | Op::Subtract) && is_one && self.is_integer(right)
    }

    fn update(&mut self, pointer: Expr, op: Op, value: Expr, right: Expr) {
        let is_step =
            self.tends(Habit::Increments, 80) && self.is_step(op, right) && self.is_integer(value);
        let code = self.in_turns(|this| {
            let (place, token) = (this.reference(pointer), token(op));
            if is_step {
                return format!("{place}{token}{token}");
            }
            let mut operand = this.operands(value)[1];
            if this.tends(Habit::Operators, 60) && !this.is_scalar(value) {
                this.unsplat(op, &mut operand);
            }
            format!("{place} {token}= {}", this.operand(operand))
        });
        self.push(Shape::Simple, code);
    }

    fn assign(&mut self, pointer: Expr, value: Expr) {
        if self.tends(Habit::Shadowing, 25) && self.owed_within(&[pointer]).is_empty() {
            return self.assign_through_shadow(pointer, value);
        }
        let code = self.in_turns(|this| {
            format!("{} = {}", this.reference(pointer), this.value(value, Fit::Converted))
        });
        self.push(Shape::Simple, code);
    }

    /// `{ let x = x + 1; place = x; }`: a name is not in scope in its own initializer, nor after its block.
    fn assign_through_shadow(&mut self, pointer: Expr, value: Expr) {
        let (place, value) = (self.reference(pointer), self.value(value, Fit::Inferred));
        let is_callee = |token: &str| {
            value.code.contains(&format!("{token}(")) && token.starts_with(char::is_alphabetic)
        };
        let names = tokens(&value.code).filter(|&it| stem(it).is_some() || is_callee(it));
        let names: Vec<_> = names.filter(|name| !mentions(&place.code, name)).collect();
        let name =
            if names.is_empty() { self.fresh("t") } else { self.dice.pick(&names).to_owned() };
        let keyword = self.dice.pick(&["let", "var"]);
        let lines = [format!("{keyword} {name} = {value}"), format!("{place} = {name}")];
        let lines = lines.map(|code| Line { code, shape: Shape::Plain, follows_continue: false });
        self.push(Shape::Braced, braced(&lines));
    }
}
