//! Constant expressions, named constants, and overrides.

use naga::{
    BinaryOperator, Expression, Handle, Literal, Override, Scalar, ScalarKind, Span, Type,
    UnaryOperator, VectorSize,
};

use super::compound::Length;
use super::smith::Smith;
use super::ty::{Num, Ty};
use super::types::Home;
use crate::dice::Dice;
use crate::inputs::scalar;
use crate::{Feature, Fence};

/// A constant expression that is not yet in an arena. Its floats are tame.
pub(crate) enum Constant {
    Leaf(Expression),
    Splat(VectorSize, Box<Constant>),
    Compose(Handle<Type>, Vec<Constant>),
}

impl Constant {
    pub fn lower(
        self,
        append: &mut dyn FnMut(Expression) -> Handle<Expression>,
    ) -> Handle<Expression> {
        let expression = match self {
            Self::Leaf(expression) => expression,
            Self::Splat(size, value) => Expression::Splat { size, value: value.lower(append) },
            Self::Compose(ty, parts) => {
                let components = parts.into_iter().map(|part| part.lower(append)).collect();
                Expression::Compose { ty, components }
            }
        };
        append(expression)
    }
}

impl Smith<'_> {
    /// A constant of type `ty`, which may depend on overrides if `overridable`.
    pub fn constant(&mut self, dice: &mut Dice, ty: Ty, overridable: bool) -> Constant {
        let dice = &mut dice.fork();
        let usable = |(expression, its): &&(Expression, Ty)| {
            *its == ty && (overridable || matches!(expression, Expression::Constant(_)))
        };
        let chosen = dice.percent(45).then(|| dice.choose(self.constants.iter().filter(usable)));
        if let Some((named, _)) = chosen.flatten() {
            return Constant::Leaf(named.clone());
        }
        let zero_chance = match self.facts(ty).size {
            0..=8 => 8,
            9..=16 => 20,
            17..=48 => 35,
            _ => 65,
        };
        if dice.percent(zero_chance) {
            return Constant::Leaf(Expression::ZeroValue(self.handle(ty)));
        }
        if let Ty::Num(num) = ty {
            match num.size() {
                None => {
                    return Constant::Leaf(Expression::Literal(scalar::literal(dice, num.scalar)));
                }
                Some(size) if dice.flip() => {
                    let lane = self.constant(dice, num.by(1).into(), overridable);
                    return Constant::Splat(size, Box::new(lane));
                }
                Some(_) => {}
            }
        }
        let mut types = self.components(ty);
        if let Ty::Num(num) = ty {
            if num.lanes > 2 && !self.fenced(Fence::ConstantVectorParts) && dice.flip() {
                let lanes = dice.range(2..=num.lanes - 1);
                types.truncate((num.lanes - lanes) as usize);
                types.push(num.by(lanes).into());
                dice.shuffle(&mut types);
            }
        }
        let parts = types.into_iter().map(|part| self.constant(dice, part, overridable)).collect();
        Constant::Compose(self.handle(ty), parts)
    }

    pub fn global_expression(&mut self, expression: Expression) -> Handle<Expression> {
        self.module.global_expressions.append(expression, Span::UNDEFINED)
    }

    pub(super) fn initializer(&mut self, dice: &mut Dice, ty: Ty) -> Handle<Expression> {
        self.constant(dice, ty, true).lower(&mut |expression| self.global_expression(expression))
    }

    pub(super) fn declare_constants(&mut self, mut dice: Dice) {
        for index in 0..dice.pick(&[0, 0, 1, 2]) {
            let dice = &mut dice.fork();
            let ty = self.data_type(dice, Home::Anywhere, 1);
            let init = self.constant(dice, ty, false).lower(&mut |e| self.global_expression(e));
            let constant =
                naga::Constant { name: self.name(dice, "C", index), ty: self.handle(ty), init };
            let handle = self.module.constants.append(constant, Span::UNDEFINED);
            self.constants.push((Expression::Constant(handle), ty));
        }
    }

    pub(super) fn declare_overrides(&mut self, mut dice: Dice) {
        if !self.has(Feature::Overrides) {
            return;
        }
        for _ in 0..dice.range(1..=3) {
            let dice = &mut dice.fork();
            let drawn = self.num_type(dice).by(1);
            // naga has no overrides of 64-bit integers.
            let num = if drawn.is_integer() && drawn.bits() == 64 { Num::U32 } else { drawn };
            let value = scalar::literal(dice, num.scalar);
            let mut handle = self.override_with(dice, value);
            self.constants.push((Expression::Override(handle), num.into()));
            if dice.percent(30) {
                handle = self.derived_override(dice, handle, num);
                self.constants.push((Expression::Override(handle), num.into()));
            }
        }
        let length = dice.range(1..=6);
        let handle = self.override_with(&mut dice, Literal::U32(length));
        self.pending_length = Some(Length::Pending(handle, length));
    }

    /// An override that ends up as `value`, by its default or from the pipeline.
    pub fn override_with(&mut self, dice: &mut Dice, value: Literal) -> Handle<Override> {
        let given = dice.percent(60);
        let default = if given { scalar::literal_of(1, value.scalar()) } else { value };
        let init =
            (!given || dice.flip()).then(|| self.global_expression(Expression::Literal(default)));
        let (handle, key) = self.append_override(dice, value.scalar(), init);
        if given {
            self.override_values.insert(key, as_f64(value));
        }
        handle
    }

    /// An override that is computed from `source`, in a way that cannot overflow.
    fn derived_override(
        &mut self,
        dice: &mut Dice,
        source: Handle<Override>,
        num: Num,
    ) -> Handle<Override> {
        let left = self.global_expression(Expression::Override(source));
        let init = match num.scalar.kind {
            ScalarKind::Bool => Expression::Unary { op: UnaryOperator::LogicalNot, expr: left },
            ScalarKind::Float => Expression::Unary { op: UnaryOperator::Negate, expr: left },
            _ => {
                let right =
                    self.global_expression(Expression::Literal(scalar::literal(dice, num.scalar)));
                let op = dice.pick(&[BinaryOperator::ExclusiveOr, BinaryOperator::And]);
                Expression::Binary { op, left, right }
            }
        };
        let init = self.global_expression(init);
        self.append_override(dice, num.scalar, Some(init)).0
    }

    /// The override, and the key by which a pipeline sets it.
    fn append_override(
        &mut self,
        dice: &mut Dice,
        scalar: Scalar,
        init: Option<Handle<Expression>>,
    ) -> (Handle<Override>, String) {
        let index = self.module.overrides.len();
        let id = dice.flip().then_some(index as u16 * 100);
        // Without an id the name is the key, so it must be unique.
        let name =
            if id.is_some() { self.name(dice, "o", index) } else { Some(format!("o{index}")) };
        let key = id.map(|id| id.to_string()).or_else(|| name.clone()).unwrap_or_default();
        let ty = self.handle(Num::new(scalar, 1));
        (self.module.overrides.append(Override { name, id, ty, init }, Span::UNDEFINED), key)
    }
}

fn as_f64(literal: Literal) -> f64 {
    match literal {
        Literal::F64(value) | Literal::AbstractFloat(value) => value,
        Literal::F32(value) => value.into(),
        Literal::F16(value) => value.into(),
        Literal::U16(value) => value.into(),
        Literal::I16(value) => value.into(),
        Literal::U32(value) => value.into(),
        Literal::I32(value) => value.into(),
        Literal::U64(value) => value as f64,
        Literal::I64(value) | Literal::AbstractInt(value) => value as f64,
        Literal::Bool(value) => value.into(),
    }
}
