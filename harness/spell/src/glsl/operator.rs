//! Operators, `select`, `any` and `all`.

use naga::{
    BinaryOperator as Op, Expression, RelationalFunction, ScalarKind, TypeInner, UnaryOperator,
};

use super::GlslHabit;
use super::code::Code;
use super::state::{Expr, Printer};

impl Printer<'_> {
    fn is_vector(&self, handle: Expr) -> bool {
        matches!(self.ty(handle), TypeInner::Vector { .. })
    }

    pub fn unary(&mut self, op: UnaryOperator, operand: Expr) -> Code {
        let value = self.operand(operand);
        match op {
            UnaryOperator::Negate if self.tends(GlslHabit::Operators, 20) => {
                value.after("-").after("+")
            }
            UnaryOperator::Negate => value.after("-"),
            UnaryOperator::BitwiseNot => value.after("~"),
            UnaryOperator::LogicalNot if self.is_vector(operand) => Code::call("not", [value]),
            UnaryOperator::LogicalNot => value.after("!"),
        }
    }

    /// The scalar of a splat, where GLSL takes one for a vector, or else the value.
    pub fn unsplatted(&mut self, handle: Expr) -> Code {
        let value = self.value(handle);
        let is_splat = matches!(self.expression(handle), Expression::Splat { .. });
        if is_splat && self.tends(GlslHabit::Operators, 70) { value.then(".x") } else { value }
    }

    pub fn binary(&mut self, op: Op, left: Expr, right: Expr) -> Code {
        let (kind, symbol) = (self.ty(left).scalar_kind(), naga::back::binary_operation_str(op));
        let comparison = match op {
            Op::Less => "lessThan",
            Op::LessEqual => "lessThanEqual",
            Op::Greater => "greaterThan",
            Op::GreaterEqual => "greaterThanEqual",
            Op::Equal => "equal",
            Op::NotEqual => "notEqual",
            _ => "",
        };
        let (first, second, symbol) = match (op, kind) {
            _ if !comparison.is_empty() && self.is_vector(left) => {
                return Code::call(comparison, [self.operand(left), self.value(right)]);
            }
            (Op::And | Op::InclusiveOr, Some(ScalarKind::Bool)) if self.is_vector(left) => {
                let (ty, [left, right]) =
                    (self.type_of(left), [left, right].map(|it| self.value(it)));
                let [left, right] = [left, right].map(|it| Code::call(&ty.replace('b', "u"), [it]));
                return Code::call(&ty, [left.binary(symbol, &right)]);
            }
            (Op::And | Op::LogicalAnd, Some(ScalarKind::Bool)) => {
                return self.logical("&&", left, right);
            }
            (Op::InclusiveOr | Op::LogicalOr, Some(ScalarKind::Bool)) => {
                return self.logical("||", left, right);
            }
            (Op::NotEqual, Some(ScalarKind::Bool)) if self.tends(GlslHabit::Operators, 70) => {
                (self.operand(left), self.value(right), "^^")
            }
            // GLSL's `%` takes no floats, and no negative operands.
            (Op::Modulo, Some(ScalarKind::Sint | ScalarKind::Float)) => {
                let (left, right) = (self.named(left), self.named(right));
                let quotient = left.binary("/", &right);
                if kind == Some(ScalarKind::Float) {
                    return left.binary("-", &right.binary("*", &Code::call("trunc", [quotient])));
                }
                // The remainder by zero is zero.
                let factor = Code::call("abs", [Code::call("sign", [right.clone()])]);
                return left.binary("-", &right.binary("*", &quotient)).binary("*", &factor);
            }
            (Op::ShiftLeft | Op::ShiftRight, _) => {
                let (value, count) = (self.operand(left), self.operand(right));
                (value, count.binary("&", &Code::primary("31u")), symbol)
            }
            (Op::Divide | Op::Modulo, _) => (self.value(left), self.operand(right), symbol),
            _ if self.is_vector(left) && self.is_vector(right) => {
                (self.operand(left), self.unsplatted(right), symbol)
            }
            _ => (self.operand(left), self.argument(right), symbol),
        };
        if self.tends(GlslHabit::Macros, 20) {
            let name = format!("{op:?}_{}", symbol.len()).to_uppercase()
                + if symbol == "^^" { "X" } else { "" };
            self.direct(format!("#define {name}(a, b) ((a) {symbol} \\\n    (b))"));
            return Code::call(&name, [first, second]);
        }
        first.binary(symbol, &second)
    }

    fn logical(&mut self, symbol: &str, left: Expr, right: Expr) -> Code {
        let (left, right) = (self.operand(left), self.value(right));
        if !self.style.has(GlslHabit::ShortCircuits) {
            return left.binary(symbol, &right);
        }
        // The variable starts as the result that the left operand decides.
        let result = self.temporary("bool", &Code::primary((symbol == "||").to_string()));
        self.line(format!(
            "{};",
            left.binary(symbol, &Code::primary(format!("({result} = {right})")))
        ));
        result
    }

    pub fn select(&mut self, condition: Expr, accept: Expr, reject: Expr) -> Code {
        let (is_each, ty) = (self.is_vector(condition), self.type_of(accept));
        let [condition, yes, no] =
            [self.operand(condition), self.value(accept), self.value(reject)];
        if is_each && ty.starts_with('b') && !self.style.has(GlslHabit::BooleanMix) {
            let [no, yes] = [no, yes].map(|it| Code::call(&ty.replace('b', "u"), [it]));
            return Code::call(&ty, [Code::call("mix", [no, yes, condition])]);
        } else if is_each
            || !self.is_vector(accept) && ty != "bool" && self.tends(GlslHabit::Operators, 30)
        {
            return Code::call("mix", [no, yes, condition]);
        } else if !self.tends(GlslHabit::SideEffects, 50) {
            return condition.choose(&yes, &no);
        }
        let result = self.temporary(&ty, &Code::primary(format!("{ty}(0)")));
        let [yes, no] = [yes, no].map(|it| Code::primary(format!("({result} = {it})")));
        self.line(format!("{};", condition.choose(&yes, &no)));
        result
    }

    pub fn relational(&mut self, function: RelationalFunction, argument: Expr) -> Code {
        let (ty, value) = (self.type_of(argument), self.operand(argument));
        let is_compared = self.tends(GlslHabit::Operators, 50);
        match function {
            RelationalFunction::IsNan => Code::call("isnan", [value]),
            RelationalFunction::IsInf => Code::call("isinf", [value]),
            _ if !self.is_vector(argument) => value,
            RelationalFunction::All if is_compared => {
                value.binary("==", &Code::primary(format!("{ty}(true)")))
            }
            RelationalFunction::Any if is_compared => {
                value.binary("!=", &Code::primary(format!("{ty}(false)")))
            }
            RelationalFunction::All => Code::call("all", [value]),
            RelationalFunction::Any => Code::call("any", [value]),
        }
    }
}
