//! Calls of the math functions, with arguments in their domains.

use naga::{BinaryOperator, MathFunction, PredeclaredType, Scalar, UnaryOperator};

use super::builtins::{Accuracy, BUILTINS, Builtin, Domain, Shape};
use super::rule::{Rule, rule};
use crate::body::grid::Grid;
use crate::body::{Body, Value};
use crate::module::Smith;
use crate::module::ty::{Matrix, Num};
use crate::{Feature, Fence};

pub(super) const RULES: &[Rule] = &[
    rule(22, Num::is_numeric, any_builtin),
    // These have helpers in the back ends.
    rule(4, Num::is_integer, |body, num| {
        let fun = body.dice.pick(&[MathFunction::Abs, MathFunction::Abs, MathFunction::Dot]);
        let builtin = BUILTINS.iter().find(|builtin| builtin.fun == fun && (builtin.gives)(num))?;
        Some(body.call_builtin(builtin, num))
    }),
    rule(2, |num| num.is_float() || num.scalar == Scalar::I32, split),
];

/// Whether `builtin` gives a `num`, and no fence stands before that.
fn offers(smith: &Smith, builtin: &Builtin, num: Num) -> bool {
    use MathFunction::*;
    let fence = match builtin.fun {
        _ if !(builtin.gives)(num) => return false,
        // Mesh stages need a later shader model than the fence allows.
        Dot4I8Packed | Dot4U8Packed if smith.has(Feature::MeshStages) => {
            Some(Fence::Dot4addLiteral)
        }
        _ if num.bits() == 32 => None,
        CountLeadingZeros | FirstLeadingBit => Some(Fence::LeadingBitWidth),
        CountOneBits | ReverseBits | ExtractBits | InsertBits | CountTrailingZeros
        | FirstTrailingBit
            if smith.executed() =>
        {
            Some(Fence::BitOperationWidth)
        }
        _ => None,
    };
    fence.is_none_or(|fence| !smith.fenced(fence))
}

fn any_builtin(body: &mut Body, num: Num) -> Option<Value> {
    let exact =
        |builtin: &Builtin| !matches!(builtin.accuracy, Accuracy::Inexact | Accuracy::Unbounded);
    let (strict, smith) = (body.strict, &*body.smith);
    let usable = BUILTINS
        .iter()
        .filter(|builtin| (exact(builtin) || !strict) && offers(smith, builtin, num));
    let builtin = body.dice.choose(usable)?;
    Some(body.call_builtin(builtin, num))
}

/// One member of what `modf` or `frexp` gives.
fn split(body: &mut Body, num: Num) -> Option<Value> {
    let (size, exponent) = (num.size(), !num.is_float());
    let scalar = if exponent { Scalar::F32 } else { num.scalar };
    if scalar == Scalar::F16 && body.smith.fenced_if_executed(Fence::MslF16Split) {
        return None;
    }
    let frexp = scalar == Scalar::F32 || !body.smith.fenced_if_executed(Fence::FrexpWidth);
    let (fun, ty, member, argument) = if exponent || body.dice.flip() && frexp {
        let ty = PredeclaredType::FrexpResult { size, scalar };
        (
            MathFunction::Frexp,
            ty,
            u32::from(exponent),
            body.within(num.of(scalar), Domain::NonZero, true),
        )
    } else {
        let ty = PredeclaredType::ModfResult { size, scalar };
        (MathFunction::Modf, ty, body.dice.below(2), body.within(num, Domain::Tame, true))
    };
    body.smith.module.generate_predeclared_type(ty);
    let both = body.math(fun, &[argument.expr]);
    let grid = if fun == MathFunction::Frexp { Grid::new(0, 5) } else { Grid::TAME };
    Some(Value::new(body.part(both, member), num).on(grid))
}

impl Body<'_, '_> {
    /// Any math function or float division, at a type that suits it. It may be inexact.
    pub(in crate::body) fn calculation(&mut self) -> Option<Value> {
        let builtin = self.dice.choose(BUILTINS.iter())?;
        let types = self
            .smith
            .scalars
            .iter()
            .flat_map(|&scalar| (1..=4).map(move |lanes| Num::new(scalar, lanes)));
        let num = self.dice.choose(types.filter(|&num| offers(self.smith, builtin, num)))?;
        if num.is_float() && self.dice.percent(15) {
            return Some(self.float_quotient(num));
        }
        (builtin.accuracy != Accuracy::Unbounded || !self.strict)
            .then(|| self.call_builtin(builtin, num))
    }

    fn call_builtin(&mut self, builtin: &Builtin, num: Num) -> Value {
        let (length, any_length) = (self.dice.range(2..=4), self.dice.range(1..=4));
        let runtime = self.dice.below(builtin.arguments.len() as u32) as usize;
        let mut arguments = Vec::new();
        for (index, &(shape, domain)) in builtin.arguments.iter().enumerate() {
            let its = match shape {
                Shape::Same => num,
                Shape::Lane => num.by(1),
                Shape::SameOrLane => num.by(self.dice.pick(&[1, num.lanes])),
                Shape::Vector => num.by(length),
                Shape::AnyLength => num.by(any_length),
                Shape::Exponent => num.of(Scalar::I32),
                Shape::Is(its) => its,
                Shape::Square => {
                    arguments
                        .push(self.runtime(Matrix { column: num.by(length), columns: length }));
                    continue;
                }
            };
            arguments.push(match builtin.fun {
                MathFunction::Dot if its.is_integer() => self.integer_dot_operand(its),
                MathFunction::Dot4I8Packed | MathFunction::Dot4U8Packed => {
                    self.packed_dot_operand()
                }
                MathFunction::Unpack4x8snorm | MathFunction::Unpack2x16snorm
                    if self.smith.fenced_if_executed(Fence::SnormMinimum) =>
                {
                    let packed = self.runtime(its).expr;
                    Value::new(
                        self.with_number(packed, BinaryOperator::InclusiveOr, 0x0101_0101, its),
                        its,
                    )
                }
                _ => self.within(its, domain, index == runtime),
            });
        }
        let joined = arguments.iter().fold(Grid::UNIT, |all, argument| all.join(argument.grid));
        let grid = match builtin.accuracy {
            Accuracy::Kept => joined,
            Accuracy::Whole => Grid { fraction: 0, ..joined },
            Accuracy::On(grid) => grid,
            Accuracy::Products => joined.times(joined).summed(4),
            Accuracy::Inexact | Accuracy::Unbounded => Grid::INEXACT,
        };
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.expr).collect();
        Value::new(self.math(builtin.fun, &arguments), num).on(grid)
    }

    fn integer_dot_operand(&mut self, num: Num) -> Value {
        let mut operand = self.runtime(num);
        // C++ multiplies two `ushort`s as signed integers too.
        if (num.is_signed() || num.bits() == 16)
            && self.smith.fenced_if_executed(Fence::SignedDotOverflow)
        {
            let amount = num.bits() / 2 + 1;
            operand.expr = self.with_number(
                operand.expr,
                BinaryOperator::ShiftRight,
                amount,
                num.of(Scalar::U32),
            );
        }
        operand
    }

    fn packed_dot_operand(&mut self) -> Value {
        self.smith.packed_dot = true;
        let known = self.function.expressions.len();
        let mut operand = self.runtime(Num::U32);
        if operand.expr.index() < known && self.smith.fenced(Fence::PackedDotOperand) {
            operand.expr = self.unary(UnaryOperator::BitwiseNot, operand.expr);
        }
        operand
    }

    /// A value in `domain`. Only one that may be anything is a constant, and not if `runtime`.
    fn within(&mut self, num: Num, domain: Domain, runtime: bool) -> Value {
        match domain {
            Domain::All | Domain::Factor => {
                let value = if runtime { self.runtime(num) } else { self.value(num) };
                self.fit(value, if domain == Domain::All { Grid::ANY } else { Grid::factor(num) })
            }
            Domain::Bits if self.dice.percent(40) => self.shallow(|body| body.runtime(num)),
            Domain::Bits => Value::new(self.below(32, num), num),
            Domain::Small => Value::new(self.below(4, num), num),
            _ if !self.strict || !num.is_float() => self.runtime(num),
            Domain::Tame => self.runtime_within(num, Grid::TAME),
            Domain::Unit => {
                let tame = self.runtime_within(num, Grid::TAME).expr;
                let scale = self.float(7.0 / 64.0, num.by(1));
                Value::new(self.binary(BinaryOperator::Multiply, tame, scale), num)
                    .on(Grid::new(0, 7))
            }
            Domain::Low | Domain::High | Domain::NonZero => {
                let tame = self.runtime_within(num, Grid::TAME).expr;
                let mut expr = self.math(MathFunction::Abs, &[tame]);
                if domain != Domain::Low {
                    expr = self.with_number(expr, BinaryOperator::Add, 1, num);
                }
                if domain == Domain::Low || domain == Domain::NonZero && self.dice.flip() {
                    expr = self.unary(UnaryOperator::Negate, expr);
                }
                Value::new(expr, num).on(Grid::new(4, 1))
            }
        }
    }

    /// A float from 1 to 9 away from zero, in a strict function.
    pub(super) fn away_from_zero(&mut self, num: Num) -> Value {
        self.within(num, Domain::NonZero, true)
    }
}
