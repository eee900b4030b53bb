//! The expressions that depend on their operands alone, in functions and at module scope.

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{BinaryOperator, Expression, Handle, Module, Scalar, TypeInner};

use crate::error::Result;
use crate::limits::Meter;
use crate::memory::{Choice, Reach};
use crate::ops::{self, Number, component, convert, geometry, integer, math, operator};
use crate::outcome::Notes;
use crate::value::{Cell, Format, Int, Lane, Sizes, Value};
use crate::{Hazard, Options};

/// The types of an arena of expressions.
#[derive(Clone, Copy)]
pub enum Types<'a> {
    Module(&'a ModuleInfo),
    Function(&'a FunctionInfo),
}

/// An arena of expressions, as far as it has been evaluated.
pub struct Scope<'a> {
    pub module: &'a Module,
    pub sizes: &'a Sizes<'a>,
    pub options: &'a Options,
    pub types: Types<'a>,
    pub values: &'a [Value],
}

/// Whether `expression` is pure and `test` holds for all its operands.
pub fn all_operands(expression: &Expression, test: impl Fn(Handle<Expression>) -> bool) -> bool {
    use Expression as E;
    match *expression {
        E::Literal(_) | E::ZeroValue(_) => true,
        E::Compose { ref components, .. } => components.iter().copied().all(test),
        E::AccessIndex { base: x, .. }
        | E::Splat { value: x, .. }
        | E::Swizzle { vector: x, .. }
        | E::Unary { expr: x, .. }
        | E::Relational { argument: x, .. }
        | E::As { expr: x, .. }
        | E::Bitcast { expr: x, .. } => test(x),
        E::Access { base: a, index: b } | E::Binary { left: a, right: b, .. } => test(a) && test(b),
        E::Select { condition, accept, reject } => {
            [condition, accept, reject].into_iter().all(test)
        }
        E::Math { arg, arg1, arg2, arg3, .. } => {
            [Some(arg), arg1, arg2, arg3].into_iter().flatten().all(test)
        }
        _ => false,
    }
}

impl<'a> Scope<'a> {
    pub fn type_of(&self, handle: Handle<Expression>) -> &'a TypeInner {
        match self.types {
            Types::Module(info) => info[handle].inner_with(&self.module.types),
            Types::Function(info) => info[handle].ty.inner_with(&self.module.types),
        }
    }

    fn scalar(&self, handle: Handle<Expression>) -> Scalar {
        self.type_of(handle).scalar().unwrap_or(Scalar::U32)
    }

    #[inline]
    fn at(&self, handle: Handle<Expression>, lane: usize) -> &'a [Cell] {
        self.values[handle.index()].lane(lane)
    }

    /// naga 31 makes it as wide as the float, and WGSL says that it is an `i32`.
    fn exponent_of(&self, float: &TypeInner) -> Option<naga::Scalar> {
        let (size, scalar) = float.vector_size_and_scalar()?;
        let result = naga::PredeclaredType::FrexpResult { size, scalar };
        match &self.module.types[*self.module.special_types.predeclared_types.get(&result)?].inner {
            TypeInner::Struct { members, .. } => {
                self.module.types[members.last()?.ty].inner.scalar()
            }
            _ => None,
        }
    }

    /// Evaluates `expression`, for which [`all_operands`] can hold.
    pub fn evaluate(
        &self,
        expression: &Expression,
        lanes: &[Lane],
        out: &mut Value,
        notes: &mut Notes,
        meter: &mut Meter,
    ) -> Result<()> {
        use Expression as E;
        let varies = !all_operands(expression, |operand| !self.values[operand.index()].varies());
        let each = Each { lanes: out.prepare(varies, lanes, meter)?, out };
        match *expression {
            E::Literal(literal) => each.lane(|_, out| out[0] = literal.into()),
            E::ZeroValue(ty) => {
                each.lane(|_, out| self.sizes.zero(&self.module.types[ty].inner, out))
            }
            E::Compose { ref components, .. } => each.lane(|lane, out| {
                let cells = components.iter().flat_map(|&part| self.at(part, lane));
                out.iter_mut().zip(cells).for_each(|(out, cell)| *out = *cell);
            }),
            E::Access { base, index } => return self.index(base, index, each, notes, meter),
            E::AccessIndex { base, index } => {
                let start = self.sizes.offset_of(self.type_of(base), index as usize);
                each.lane(|lane, out| match self.at(base, lane).get(start..start + out.len()) {
                    Some(part) => out.copy_from_slice(part),
                    None => out.fill(Cell::Any),
                });
            }
            E::Splat { value, .. } => each.lane(|lane, out| out.fill(self.at(value, lane)[0])),
            E::Swizzle { vector, pattern, .. } => {
                each.cell(|lane, index| self.at(vector, lane)[pattern[index] as usize]);
            }
            E::Unary { op, expr } => {
                let number = Number::of(self.scalar(expr));
                each.cell(|lane, index| operator::unary(op, number, self.at(expr, lane)[index]));
            }
            E::Binary { op, left, right } => self.binary(op, left, right, each, notes),
            E::Select { condition, accept, reject } => each.cell(|lane, index| {
                let operand = |handle| component(self.at(handle, lane), index);
                operator::select(operand(condition), operand(accept), operand(reject))
            }),
            E::Relational { fun, argument } => {
                let number = Number::of(self.scalar(argument));
                each.lane(|lane, out| {
                    operator::relational(fun, number, self.at(argument, lane), out)
                });
            }
            E::Math { fun, arg, arg1, arg2, arg3 } => {
                let (ty, handles) = (self.type_of(arg), [Some(arg), arg1, arg2, arg3]);
                let exponent =
                    (fun == naga::MathFunction::Frexp).then(|| self.exponent_of(ty)).flatten();
                each.lane(|lane, out| {
                    let arguments = handles.map(|it| it.map_or(&[][..], |it| self.at(it, lane)));
                    math::Call { ty, exponent, arguments, out }.evaluate(fun);
                });
            }
            E::As { expr, target } => {
                let from = self.scalar(expr);
                let defined = self.options.defines_edge_cases;
                each.cell(|lane, index| match self.at(expr, lane)[index] {
                    x if defined || !convert::may_saturate(from, target, x) => {
                        convert::convert(from, target, x)
                    }
                    _ => Cell::Any,
                });
            }
            E::Bitcast { expr, ty } => {
                let from = self.scalar(expr);
                let to = self.module.types[ty].inner.scalar().unwrap_or(from);
                each.lane(|lane, out| convert::bitcast(from, to, self.at(expr, lane), out));
            }
            _ => each.lane(|_, out| out.fill(Cell::Any)),
        }
        Ok(())
    }

    fn binary(
        &self,
        op: BinaryOperator,
        left: Handle<Expression>,
        right: Handle<Expression>,
        each: Each,
        notes: &mut Notes,
    ) {
        let scalar = self.scalar(left);
        let (left_type, right_type) = (self.type_of(left), self.type_of(right));
        let (left, right) = (&self.values[left.index()], &self.values[right.index()]);
        let inner = match (left_type, right_type) {
            (
                TypeInner::Matrix { columns, .. },
                TypeInner::Matrix { .. } | TypeInner::Vector { .. },
            ) => Some(*columns as usize),
            (TypeInner::Vector { size, .. }, TypeInner::Matrix { .. }) => Some(*size as usize),
            _ => None,
        };
        match (op, Number::of(scalar), inner) {
            (BinaryOperator::Multiply, _, Some(inner)) => each.lane(|lane, out| {
                geometry::product(
                    Format::of(scalar),
                    inner,
                    left.lane(lane),
                    right.lane(lane),
                    out,
                );
            }),
            (BinaryOperator::Divide | BinaryOperator::Modulo, Number::Int(int), _) => {
                each.cell(|lane, index| {
                    let (a, b) = (left.lane(lane)[index], right.lane(lane)[index]);
                    let needs_guard = integer::needs_guard(int, a, b);
                    notes.needed_checks |= needs_guard;
                    if needs_guard && !self.options.defines_edge_cases {
                        return Cell::Any;
                    } else if needs_guard && !self.options.int_div_checks {
                        notes.hazards.insert(Hazard::UncheckedDivision);
                        return Cell::Any;
                    }
                    operator::binary(op, Number::Int(int), a, b)
                });
            }
            (BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight, Number::Int(int), _)
                if !self.options.defines_edge_cases =>
            {
                each.cell(|lane, index| match component(right.lane(lane), index) {
                    Cell::Int(by) if by < int.bits.into() => operator::binary(
                        op,
                        Number::Int(int),
                        left.lane(lane)[index],
                        Cell::Int(by),
                    ),
                    _ => Cell::Any,
                });
            }
            (_, number, _) => each.lane(|lane, out| {
                let (a, b) = (left.lane(lane), right.lane(lane));
                ops::fill(out, |at| {
                    operator::binary(op, number, component(a, at), component(b, at))
                });
            }),
        }
    }

    /// Indexes a value, as opposed to a pointer.
    fn index(
        &self,
        base: Handle<Expression>,
        index: Handle<Expression>,
        each: Each,
        notes: &mut Notes,
        meter: &mut Meter,
    ) -> Result<()> {
        let (int, policy) = (Int::of(self.scalar(index)), self.options.bounds_checks.index);
        for lane in each.lanes {
            let (elements, out) = (self.at(base, lane.index), each.out.lane_mut(lane.index));
            let range = int.range(self.at(index, lane.index)[0]);
            let choice = Choice::new(range, elements.len() / out.len(), policy);
            notes.needed_checks |= choice.checked;
            let mut chosen = elements.chunks(out.len()).skip(choice.first).take(choice.count);
            match choice.reach {
                Reach::Inside => out.copy_from_slice(chosen.next().unwrap_or_default()),
                Reach::MaybeSkipped | Reach::Skipped => match *self.type_of(base) {
                    TypeInner::Array { base, .. } => {
                        self.sizes.zero(&self.module.types[base].inner, out)
                    }
                    ref other => self.sizes.zero(other, out),
                },
                Reach::Wild => {
                    notes.hazards.insert(Hazard::OutOfBounds);
                    out.fill(Cell::Any);
                }
            }
            for element in chosen.filter(|_| choice.reach < Reach::Skipped) {
                meter.burn(element.len())?;
                out.iter_mut().zip(element).for_each(|(out, &cell)| *out = out.join(cell));
            }
        }
        Ok(())
    }
}

/// The lanes of a value that are to be computed.
struct Each<'a> {
    lanes: &'a [Lane],
    out: &'a mut Value,
}

impl Each<'_> {
    #[inline]
    fn lane(self, mut f: impl FnMut(usize, &mut [Cell])) {
        self.lanes.iter().for_each(|lane| f(lane.index, self.out.lane_mut(lane.index)));
    }

    #[inline]
    fn cell(self, mut f: impl FnMut(usize, usize) -> Cell) {
        self.lane(|lane, out| ops::fill(out, |index| f(lane, index)));
    }
}
