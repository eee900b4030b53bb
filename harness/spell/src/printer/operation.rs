//! Operators, conversions, and the built-in functions that constants may call too.

use naga::{
    ArraySize, BinaryOperator as Op, Expression, MathFunction, Scalar, ScalarKind, TypeInner,
};

use super::numbers::bounds;
use super::state::{Expr, Printer, Time};
use super::text::{Fit, Text};
use crate::style::{Folding, Habit};

/// The token of an operator that is not applied to truth values.
pub fn token(op: Op) -> &'static str {
    match op {
        Op::Add => "+",
        Op::Subtract => "-",
        Op::Multiply => "*",
        Op::Divide => "/",
        Op::Modulo => "%",
        Op::Equal => "==",
        Op::NotEqual => "!=",
        Op::Less => "<",
        Op::LessEqual => "<=",
        Op::Greater => ">",
        Op::GreaterEqual => ">=",
        Op::And | Op::LogicalAnd => "&",
        Op::ExclusiveOr => "^",
        Op::InclusiveOr | Op::LogicalOr => "|",
        Op::ShiftLeft => "<<",
        Op::ShiftRight => ">>",
    }
}

/// The name of an operation in WGSL, such as `fract` or `%`.
pub fn operation_name(expression: &Expression) -> Option<&'static str> {
    match *expression {
        Expression::Unary { op, .. } => Some(["-", "!", "~"][op as usize]),
        Expression::Binary { op, .. } => Some(token(op)),
        Expression::As { .. } => Some("conversion"),
        Expression::Bitcast { .. } => Some("bitcast"),
        Expression::Access { .. } => Some("index"),
        _ => Printer::pure_name(expression),
    }
}

/// An operand, and how to write it.
#[derive(Clone, Copy)]
pub struct Operand {
    handle: Expr,
    fit: Fit,
    /// It goes through `let`, since WGSL would refuse it as a constant.
    is_hidden: bool,
}

impl Printer<'_> {
    pub fn operation(&mut self, handle: Expr) -> Text {
        let (expression, operands) = (self.expression(handle), self.operands(handle));
        let name = match *expression {
            Expression::Binary { op, .. } => return self.binary(op, operands[0], operands[1]),
            Expression::Access { .. } => {
                let whole = self.operand(operands[0]);
                return whole.suffixed(&format!("[{}]", self.operand(operands[1])));
            }
            Expression::Unary { .. } => {
                return self
                    .operand(operands[0])
                    .prefixed(operation_name(expression).unwrap_or_default());
            }
            Expression::As { .. } => self.inner_name(self.ty(handle)),
            Expression::Bitcast { ty, .. } => {
                let ty = self.type_name(ty);
                self.template("bitcast", &ty)
            }
            _ => operation_name(expression)
                .map_or_else(|| self.lack("a function beyond WGSL"), str::to_owned),
        };
        let arguments = operands.into_iter().map(|operand| self.operand(operand)).collect();
        self.call(&name, arguments)
    }

    pub fn operand(&mut self, Operand { handle, fit, is_hidden }: Operand) -> Text {
        if is_hidden { Text::primary(self.name(handle)) } else { self.value(handle, fit) }
    }

    /// The index of an access through a pointer.
    pub fn index(&mut self, base: Expr, index: Expr) -> Text {
        let is_hidden = self.time(index) != Time::Run && !self.is_in_bounds(base, index);
        self.operand(Operand { handle: index, fit: Fit::Inferred, is_hidden })
    }

    /// In the order of WGSL.
    pub fn operands(&mut self, handle: Expr) -> Vec<Operand> {
        use MathFunction::{ExtractBits, InsertBits, Ldexp};
        let (expression, children) = (self.expression(handle), self.children(handle));
        // The first few share their type. That of the rest does not depend on theirs.
        let (alike, rest) = match *expression {
            Expression::Binary { op: Op::ShiftLeft | Op::ShiftRight, .. }
            | Expression::Math { fun: ExtractBits, .. } => (1, Fit::Converted),
            Expression::Math { fun: InsertBits, .. } | Expression::Select { .. } => {
                (2, Fit::Converted)
            }
            Expression::Math { fun: Ldexp, .. } | Expression::Access { .. } => (1, Fit::Inferred),
            _ => (children.len(), Fit::Exact),
        };
        let is_run = |it: &Expr| self.time(*it) == Time::Run;
        let is_concretized = children[alike..].iter().any(is_run)
            && children[..alike].iter().all(|&it| self.time(it) == Time::Constant);
        let mut hidden = vec![false; children.len()];
        if self.time(handle) == Time::Run {
            hidden[0] = !children.iter().any(is_run);
            if let Some(index) = self.checked_operand(expression, &children) {
                hidden[index] |= !is_run(&children[index]);
            }
        }
        let mut fits = if is_concretized {
            vec![Fit::Inferred; alike]
        } else {
            self.agreeing(&children[..alike])
        };
        fits.resize(children.len(), rest);
        if self.style.folding == Folding::Abstract && self.time(handle) == Time::Constant {
            fits.fill(Fit::Abstract);
        }
        let all = children.into_iter().zip(fits).zip(hidden);
        all.map(|((handle, fit), is_hidden)| Operand { handle, fit, is_hidden }).collect()
    }

    /// The operand that WGSL checks if it is constant, whatever the others are, and that may not pass.
    fn checked_operand(&self, expression: &Expression, children: &[Expr]) -> Option<usize> {
        use MathFunction::{Clamp, ExtractBits, InsertBits, Ldexp, SmoothStep};
        let range = |index: usize| {
            bounds(self.module, self.body.arena, children[index]).unwrap_or((f64::MIN, f64::MAX))
        };
        let width = self.scalar(children[0]).map_or(0.0, |scalar| f64::from(8 * scalar.width));
        let is_float = self.scalar(children[0]).is_some_and(|it| it.kind == ScalarKind::Float);
        let last = children.len() - 1;
        let is_run = |index: usize| self.time(children[index]) == Time::Run;
        let (index, passes) = match *expression {
            Expression::Access { base, index } => (1, self.is_in_bounds(base, index)),
            Expression::Binary { op: Op::Divide | Op::Modulo, .. } => {
                (1, is_float || range(1).0 > 0.0 || range(1).1 < 0.0)
            }
            Expression::Binary { op: Op::ShiftLeft | Op::ShiftRight, .. } => {
                (1, range(1).1 < width)
            }
            Expression::Math { fun: Clamp, .. } => (1, is_run(2) || range(1).1 <= range(2).0),
            Expression::Math { fun: SmoothStep, .. } => (0, is_run(1) || range(0).1 < range(1).0),
            Expression::Math { fun: Ldexp, .. } => (1, range(1).1 <= 16.0),
            Expression::Math { fun: ExtractBits | InsertBits, .. } => {
                (last, is_run(last - 1) || range(last - 1).1 + range(last).1 <= width)
            }
            _ => return None,
        };
        (!passes).then_some(index)
    }

    fn is_in_bounds(&self, base: Expr, index: Expr) -> bool {
        let length = match self.pointee(base) {
            TypeInner::Array { size: ArraySize::Dynamic, .. } => u32::MAX,
            other => other.components().unwrap_or(0),
        };
        bounds(self.module, self.body.arena, index)
            .is_some_and(|(it, _)| (0.0..length.into()).contains(&it))
    }

    fn binary(&mut self, op: Op, mut left: Operand, mut right: Operand) -> Text {
        let scalar = self.scalar(left.handle);
        if scalar == Some(Scalar::BOOL) {
            return self.logic(op, left, right);
        }
        if self.tends(Habit::Operators, 60) && !self.unsplat(op, &mut right) {
            self.unsplat(op, &mut left);
        }
        let can_negate = scalar == Some(Scalar::I32) && self.time(right.handle) == Time::Run;
        let is_negated = self.tends(Habit::Operators, 20) && can_negate;
        let (left, right) = (self.operand(left), self.operand(right));
        match op {
            Op::Add if is_negated => left.binary("-", right.prefixed("-")),
            Op::Subtract if is_negated => left.binary("+", right.prefixed("-")),
            _ => left.binary(token(op), right),
        }
    }

    /// Arithmetic takes a scalar beside a vector. Says whether `operand` has become one.
    pub fn unsplat(&mut self, op: Op, operand: &mut Operand) -> bool {
        let is_arithmetic = matches!(op, Op::Add | Op::Subtract | Op::Divide | Op::Modulo);
        let Some(&Expression::Splat { value, .. }) =
            self.unbound(operand.handle).filter(|_| is_arithmetic)
        else {
            return false;
        };
        operand.handle = value;
        true
    }

    fn logic(&mut self, op: Op, left: Operand, right: Operand) -> Text {
        let is_pure = !self.owed_within(&[right.handle]).into_iter().any(|it| self.is_effect(it));
        let chance = if matches!(op, Op::LogicalAnd | Op::LogicalOr) { 90 } else { 50 };
        let is_lazy =
            self.tends(Habit::Operators, chance) && is_pure && self.is_scalar(left.handle);
        let token = match token(op) {
            "&" if is_lazy => "&&",
            "|" if is_lazy => "||",
            "^" => "!=",
            other => other,
        };
        let left = self.operand(left);
        // What may not be evaluated cannot take a turn.
        let turns = self.body.turns.take_if(|_| is_lazy);
        let right = self.operand(right);
        self.body.turns = self.body.turns.take().or(turns);
        left.binary(token, right)
    }
}
