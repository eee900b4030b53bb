//! Constructors and initialiser lists.

use naga::{Expression, TypeInner, VectorSize};

use super::GlslHabit;
use super::code::{Code, list};
use super::state::{Expr, Printer};

impl Printer<'_> {
    /// Declares a constructed value with a list, or with its length left out, if the style has it so.
    pub fn initialized(&mut self, handle: Expr) -> bool {
        let Expression::Compose { components, .. } = self.expression(handle) else { return false };
        // A list for a vector holds only scalars.
        let has_parts = matches!(*self.ty(handle), TypeInner::Vector { size, .. } if size as usize != components.len());
        let is_unsized = matches!(self.ty(handle), TypeInner::Array { .. })
            && self.style.has(GlslHabit::UnsizedArrays);
        if has_parts || !(self.tends(GlslHabit::Initializers, 40) || is_unsized) {
            return false;
        }
        let (mut ty, parts) =
            (self.type_of(handle), list(components.iter().map(|&it| self.value(it))));
        let mut value = format!("{{ {parts} }}");
        if is_unsized {
            ty = ty.replacen(&format!("[{}]", components.len()), "[]", 1);
            value = if self.dice.percent(50) { format!("{ty}({parts})") } else { value };
        }
        let name = self.temporary(&ty, &Code::primary(value));
        self.body.names.insert(handle, name);
        true
    }

    pub fn compose(&mut self, handle: Expr, components: &[Expr]) -> Code {
        let ty = self.type_of(handle);
        if let TypeInner::Matrix { columns, rows, scalar } = *self.ty(handle) {
            if (columns, rows) == (VectorSize::Bi, VectorSize::Bi)
                && self.style.has(GlslHabit::MatrixFromVector)
            {
                let vector = self.shaped(Some(VectorSize::Quad), scalar);
                return Code::call(
                    &ty,
                    [Code::call(&vector, components.iter().map(|&it| self.value(it)))],
                );
            } else if self.tends(GlslHabit::Constructors, 40) {
                let columns: Vec<_> = components.iter().map(|&it| self.named(it)).collect();
                let cells = columns
                    .iter()
                    .flat_map(|it| (0..rows as u8).map(|row| it.then(format!("[{row}]"))));
                let mut cells: Vec<_> = cells.collect();
                // Arguments need not end where columns do.
                let pair =
                    Code::call(&self.shaped(Some(VectorSize::Bi), scalar), cells.drain(1..3));
                cells.insert(1, pair);
                return Code::call(&ty, cells);
            } else if self.tends(GlslHabit::Constructors, 40) {
                let largest = self.matrix(VectorSize::Quad, VectorSize::Quad, scalar);
                let matrix = Code::call(&ty, components.iter().map(|&it| self.value(it)));
                return Code::call(&ty, [Code::call(&largest, [matrix])]);
            }
        }
        let mut parts: Vec<_> = components.iter().map(|&it| self.argument(it)).collect();
        if let TypeInner::Vector { scalar, .. } = *self.ty(handle)
            && let Some(&last) = components.last()
            && matches!(self.ty(last), TypeInner::Scalar(_))
            && self.tends(GlslHabit::Constructors, 30)
            && let Some(value) = parts.pop()
        {
            // What is left of the last argument is dropped.
            parts.push(Code::call(
                &self.shaped(Some(VectorSize::Bi), scalar),
                [value, Code::primary("1")],
            ));
        }
        Code::call(&ty, parts)
    }
}
