//! Expressions: where each is evaluated, and accesses.

use std::mem::discriminant;

use naga::{DerivativeAxis, DerivativeControl, Expression, Scalar, TypeInner};

use super::GlslHabit;
use super::code::Code;
use super::state::{Expr, Printer};

impl Printer<'_> {
    /// An expression that is never emitted.
    pub fn leaf(&mut self, handle: Expr) -> Code {
        match *self.expression(handle) {
            Expression::Literal(literal) => self.literal(literal),
            Expression::Constant(constant) => self.constant(constant),
            Expression::ZeroValue(ty) => self.zero(ty),
            Expression::FunctionArgument(index) => Code::primary(format!("a{index}")),
            Expression::LocalVariable(local) => Code::primary(format!("v{}", local.index())),
            Expression::GlobalVariable(global) => {
                // One that is not declared is never read or written.
                self.globals.get(&global).cloned().unwrap_or_else(|| Code::primary("unused"))
            }
            _ => self.lack("values that are used out of their scope"),
        }
    }

    pub fn emit(&mut self, handle: Expr) {
        let expression = self.expression(handle);
        self.about((discriminant(expression), self.ty(handle).vector_size_and_scalar()));
        if self.initialized(handle) {
            return;
        }
        let code = self.computed(handle);
        if self.ty(handle).pointer_space().is_some() {
            self.body.names.insert(handle, code);
            return;
        }
        let code = self.disguised(handle, code);
        self.body.names.remove(&handle);
        self.body.pending.insert(handle, code);
        // Made of constants, it would be one too, and a compiler may refuse to fold what follows.
        let is_constant = naga_parity_support::operands::operands(expression)
            .iter()
            .all(|&it| self.is_constant(it));
        if is_constant
            || self.body.info[handle].ref_count != 1
            || !self.tends(GlslHabit::Nesting, 85)
        {
            self.named(handle);
        }
    }

    fn computed(&mut self, handle: Expr) -> Code {
        match *self.expression(handle) {
            Expression::Compose { ref components, .. } => self.compose(handle, components),
            Expression::Splat { value, .. } => {
                Code::call(&self.type_of(handle), [self.argument(value)])
            }
            Expression::Access { base, index } => {
                // naga 31 cannot index the result of `?:`.
                if matches!(self.expression(base), Expression::Select { .. }) {
                    self.named(base);
                }
                // A place is written again wherever it is used, so its index must hold still.
                let is_fixed = self.ty(base).pointer_space().is_some() || self.is_constant(index);
                let (base, index) = (
                    self.value(base),
                    if is_fixed { self.named(index) } else { self.value(index) },
                );
                base.then(format!("[{index}]"))
            }
            Expression::AccessIndex { base, index } => self.part(handle, base, index),
            Expression::Swizzle { size, vector, pattern } => {
                let (vector, pattern) = (self.value(vector), pattern.map(|it| it as usize));
                let pattern = &pattern[..size as usize];
                if pattern.iter().copied().eq(0..size as usize)
                    && self.tends(GlslHabit::Constructors, 70)
                {
                    return Code::call(&self.type_of(handle), [vector]);
                }
                vector.then(self.swizzle(pattern))
            }
            Expression::Load { pointer } => {
                let place = self.value(pointer);
                if !self.ty(pointer).is_atomic_pointer(&self.module.types) {
                    return place;
                }
                self.beyond_naga = Some("atomics");
                let ty = self.type_of(handle);
                self.temporary(
                    &ty,
                    &Code::call("atomicOr", [place, Code::primary(format!("{ty}(0)"))]),
                )
            }
            Expression::ImageSample { .. }
            | Expression::ImageLoad { .. }
            | Expression::ImageQuery { .. } => self.image_expression(handle),
            Expression::Unary { op, expr } => self.unary(op, expr),
            Expression::Binary { op, left, right } => self.binary(op, left, right),
            Expression::Select { condition, accept, reject } => {
                self.select(condition, accept, reject)
            }
            Expression::Derivative { axis, ctrl, expr } => {
                let name = match axis {
                    DerivativeAxis::X => "dFdx",
                    DerivativeAxis::Y => "dFdy",
                    DerivativeAxis::Width => "fwidth",
                };
                let control = if ctrl == DerivativeControl::None {
                    String::new()
                } else {
                    format!("{ctrl:?}")
                };
                Code::call(&format!("{name}{control}"), [self.value(expr)])
            }
            Expression::Relational { fun, argument } => self.relational(fun, argument),
            Expression::Math { fun, arg, arg1, arg2, arg3 } => self.built_in(
                handle,
                fun,
                &Vec::from_iter([Some(arg), arg1, arg2, arg3].into_iter().flatten()),
            ),
            Expression::As { expr, target } => {
                let (ty, value) = (self.type_of(handle), self.operand(expr));
                let converts =
                    self.ty(expr).scalar().is_some_and(|from| converts_by_itself(from, target));
                if converts && self.tends(GlslHabit::Implicit, 70) {
                    return self.temporary(&ty, &value);
                }
                Code::call(&ty, [value])
            }
            Expression::Bitcast { expr, .. } => {
                let [from, to] = [expr, handle].map(|it| self.ty(it).scalar());
                let name = match (from, to) {
                    (Some(Scalar::F32), Some(Scalar::I32)) => "floatBitsToInt".into(),
                    (Some(Scalar::F32), Some(Scalar::U32)) => "floatBitsToUint".into(),
                    (Some(Scalar::I32), Some(Scalar::F32)) => "intBitsToFloat".into(),
                    (Some(Scalar::U32), Some(Scalar::F32)) => "uintBitsToFloat".into(),
                    _ if from.map(|it| it.width) == to.map(|it| it.width) => self.type_of(handle),
                    _ => return self.lack("bit casts between widths"),
                };
                Code::call(&name, [self.operand(expr)])
            }
            Expression::ArrayLength(array) => {
                Code::call("uint", [self.value(array).then(".length()")])
            }
            _ => self.lack("the expressions of naga's extensions"),
        }
    }

    /// The first operand of an operation, which keeps that from being folded.
    pub fn operand(&mut self, handle: Expr) -> Code {
        if self.is_constant(handle) { self.named(handle) } else { self.value(handle) }
    }

    /// A value where GLSL would convert an `int` to its type.
    pub fn argument(&mut self, handle: Expr) -> Code {
        let whole = match *self.expression(handle) {
            Expression::Literal(naga::Literal::U32(it)) => i32::try_from(it).ok(),
            Expression::Literal(naga::Literal::F32(it)) => Some(it as i32)
                .filter(|&whole| (whole as f32).to_bits() == it.to_bits() && it.abs() < 1e6),
            _ => None,
        };
        match whole.filter(|_| self.tends(GlslHabit::Implicit, 70)) {
            Some(whole) => self.literal(naga::Literal::I32(whole)),
            None => self.value(handle),
        }
    }

    pub fn takes_letters(&self, vector: Expr) -> bool {
        !matches!(self.ty(vector), TypeInner::ValuePointer { .. })
            || self.style.has(GlslHabit::ColumnSwizzles)
    }

    pub fn swizzle(&mut self, pattern: &[usize]) -> String {
        let letters = if self.tends(GlslHabit::Components, 70) {
            self.dice.pick(&["rgba", "stpq"])
        } else {
            "xyzw"
        };
        pattern.iter().fold(".".to_owned(), |text, &at| text + &letters[at..=at])
    }

    fn part(&mut self, handle: Expr, base: Expr, index: u32) -> Code {
        let pointee = self.ty(base).pointer_base_type();
        let inner = pointee.as_ref().map_or(self.ty(base), |it| it.inner_with(&self.module.types));
        let whole = self.value(base);
        match inner {
            TypeInner::Struct { .. } if whole.to_string().ends_with('_') => {
                whole.then(format!("m{index}"))
            }
            TypeInner::Struct { .. } => whole.then(format!(".m{index}")),
            // A constructor takes as much as it needs.
            TypeInner::Vector { .. } | TypeInner::Matrix { .. }
                if index == 0 && pointee.is_none() && self.tends(GlslHabit::Constructors, 40) =>
            {
                Code::call(&self.type_of(handle), [whole])
            }
            TypeInner::Vector { .. }
                if self.takes_letters(base) && !self.tends(GlslHabit::Components, 30) =>
            {
                whole.then(self.swizzle(&[index as usize]))
            }
            _ => whole.then(format!("[{index}]")),
        }
    }
}

fn converts_by_itself(from: Scalar, to: Scalar) -> bool {
    let rank = |scalar| {
        [Scalar::I32, Scalar::U32, Scalar::F32, Scalar::F64].iter().position(|&it| it == scalar)
    };
    rank(from).is_some() && rank(from) < rank(to)
}
