//! Appends single expressions.

use naga::{
    AddressSpace, BinaryOperator, Expression, GlobalVariable, Handle, Literal, MathFunction, Span,
    Statement, StorageAccess, UnaryOperator,
};

use super::{Body, Expr, Origin};
use crate::inputs::scalar::{float_literal, literal_of};
use crate::module::ty::{Num, Ty};

impl Body<'_, '_> {
    pub(super) fn origin(&self, expr: Expr) -> Origin {
        self.origins[expr.index()]
    }

    fn origin_of(&self, expression: &Expression) -> Origin {
        use Expression as E;
        let join = |operands: &[Expr]| {
            operands.iter().map(|&operand| self.origin(operand)).max().unwrap_or(Origin::Constant)
        };
        let stable_if = |stable| if stable { Origin::Stable } else { Origin::Changing };
        match *expression {
            E::Literal(_) | E::Constant(_) | E::Override(_) | E::ZeroValue(_) => Origin::Constant,
            E::Compose { ref components, .. } => join(components),
            E::AccessIndex { base: expr, .. }
            | E::Splat { value: expr, .. }
            | E::Swizzle { vector: expr, .. }
            | E::Load { pointer: expr }
            | E::Unary { expr, .. }
            | E::Relational { argument: expr, .. }
            | E::As { expr, .. }
            | E::Bitcast { expr, .. } => self.origin(expr),
            E::Access { base: left, index: right } | E::Binary { left, right, .. } => {
                join(&[left, right])
            }
            E::Select { condition, accept, reject } => join(&[condition, accept, reject]),
            E::Math { arg, arg1, arg2, arg3, .. } => {
                join(&[Some(arg), arg1, arg2, arg3].map(|a| a.unwrap_or(arg)))
            }
            E::FunctionArgument(index) => {
                let ty = &self.smith.module.types[self.function.arguments[index as usize].ty];
                stable_if(ty.inner.pointer_space().is_none())
            }
            E::GlobalVariable(global) => {
                let space = self.smith.module.global_variables[global].space;
                stable_if(
                    space != AddressSpace::Handle && !space.access().contains(StorageAccess::STORE),
                )
            }
            _ => Origin::Changing,
        }
    }

    pub fn append(&mut self, expression: Expression) -> Expr {
        if expression.needs_pre_emit() {
            return self.unemitted(expression);
        }
        self.record(expression)
    }

    /// Appends an expression that no `Emit` may cover, such as a statement's result.
    pub(super) fn unemitted(&mut self, expression: Expression) -> Expr {
        self.emit();
        self.unemitted += 1;
        self.record(expression)
    }

    fn record(&mut self, expression: Expression) -> Expr {
        self.origins.push(self.origin_of(&expression));
        self.cost += self.flow.repeats;
        self.function.expressions.append(expression, Span::UNDEFINED)
    }

    pub fn global(&mut self, global: Handle<GlobalVariable>) -> Expr {
        if let Some(&(_, expr)) = self.globals.iter().find(|(known, _)| *known == global) {
            return expr;
        }
        let expr = self.append(Expression::GlobalVariable(global));
        self.globals.push((global, expr));
        expr
    }

    /// `literal` in each of `lanes`.
    pub(super) fn literal(&mut self, literal: Literal, lanes: u32) -> Expr {
        let value = self.append(Expression::Literal(literal));
        self.splat(value, Num::new(literal.scalar(), lanes))
    }

    pub(super) fn splat(&mut self, value: Expr, num: Num) -> Expr {
        num.size().map_or(value, |size| self.append(Expression::Splat { size, value }))
    }

    pub fn number(&mut self, value: impl Into<i64>, num: Num) -> Expr {
        self.literal(literal_of(value.into() as u64, num.scalar), num.lanes)
    }

    pub(super) fn float(&mut self, value: f64, num: Num) -> Expr {
        self.literal(float_literal(value, num.scalar.width), num.lanes)
    }

    pub(super) fn unary(&mut self, op: UnaryOperator, expr: Expr) -> Expr {
        self.append(Expression::Unary { op, expr })
    }

    pub fn binary(&mut self, op: BinaryOperator, left: Expr, right: Expr) -> Expr {
        self.append(Expression::Binary { op, left, right })
    }

    /// `left op right`, where `right` is a literal of type `num`.
    pub fn with_number(
        &mut self,
        left: Expr,
        op: BinaryOperator,
        right: impl Into<i64>,
        num: Num,
    ) -> Expr {
        let right = self.number(right, num);
        self.binary(op, left, right)
    }

    pub(super) fn math(&mut self, fun: MathFunction, arguments: &[Expr]) -> Expr {
        let [arg1, arg2, arg3] = [1, 2, 3].map(|index| arguments.get(index).copied());
        self.append(Expression::Math { fun, arg: arguments[0], arg1, arg2, arg3 })
    }

    pub(super) fn convert(&mut self, expr: Expr, to: Num) -> Expr {
        self.append(Expression::As { expr, target: to.scalar })
    }

    pub(super) fn bitcast(&mut self, expr: Expr, to: Num) -> Expr {
        let ty = self.smith.handle(to);
        self.append(Expression::Bitcast { expr, ty })
    }

    pub(super) fn compose(&mut self, ty: impl Into<Ty>, components: Vec<Expr>) -> Expr {
        let ty = self.smith.handle(ty);
        self.append(Expression::Compose { ty, components })
    }

    pub fn part(&mut self, base: Expr, index: u32) -> Expr {
        self.append(Expression::AccessIndex { base, index })
    }

    pub(super) fn element(&mut self, base: Expr, index: Expr) -> Expr {
        self.append(Expression::Access { base, index })
    }

    pub(super) fn load(&mut self, pointer: Expr) -> Expr {
        self.append(Expression::Load { pointer })
    }

    pub fn store(&mut self, pointer: Expr, value: Expr) {
        self.push(Statement::Store { pointer, value });
    }
}
