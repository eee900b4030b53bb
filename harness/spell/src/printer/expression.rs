//! Values and references.

use naga::{Expression, Handle, ScalarKind, Type, TypeInner, VectorSize};

use super::calls::{Argument, Call};
use super::state::{Expr, Printer, Time};
use super::text::{Fit, Shape, Text};
use crate::style::Habit;

impl Printer<'_> {
    pub fn value(&mut self, handle: Expr, fit: Fit) -> Text {
        self.about(&[self.gist(handle), fit as u64], |this| {
            let text = match this.body.bound[handle.index()].clone() {
                Some(name) => Text::primary(name),
                None => match this.time(handle) {
                    Time::Constant if this.tends(Habit::Constants, 25) => {
                        this.constant(handle, fit)
                    }
                    Time::Override
                        if this.tends(Habit::Constants, 25) && this.is_scalar(handle) =>
                    {
                        this.derived_override(handle)
                    }
                    _ => this.spelled_out(handle, fit),
                },
            };
            let text = if this.tends(Habit::Optional, 5) { text.bracketed() } else { text };
            this.maybe_witnessed(handle, text)
        })
    }

    pub fn is_scalar(&self, handle: Expr) -> bool {
        matches!(self.ty(handle), TypeInner::Scalar(_))
    }

    /// The text now has `handle`, or has no need of it.
    pub fn pay(&mut self, handle: Expr) {
        self.body.owed.retain(|&it| it != handle);
    }

    fn spelled_out(&mut self, handle: Expr, fit: Fit) -> Text {
        use Expression as E;
        self.pay(handle);
        if let Some(call) = self.call_for(handle) {
            return self.call_text(&call);
        }
        match *self.expression(handle) {
            E::FunctionArgument(index) => Text::primary(format!("a{index}")),
            _ if self.is_pointer(handle) => self.reference(handle).prefixed("&"),
            E::Literal(literal) => self.literal(literal, fit),
            E::Constant(constant) => Text::primary(format!("c{}", constant.index())),
            E::Override(item) => Text::primary(format!("o{}", item.index())),
            E::GlobalVariable(_) | E::LocalVariable(_) => self.reference(handle),
            E::Load { pointer } => self.reference(pointer),
            E::ZeroValue(ty) => self.zero(ty, fit),
            E::Compose { ty, ref components } => self.compose(handle, ty, components, fit),
            E::Splat { size, value } => self.splat(handle, size, value, fit),
            E::AccessIndex { base, index } => {
                let whole = self.value(base, self.part_fit(base, fit));
                let part = self.part(whole, base, index);
                // The exponent of `frexp` is an `i32` in WGSL, and as wide as the float in the IR.
                let is_narrowed = part.code.ends_with(".exp")
                    && self.scalar(handle).is_some_and(|scalar| scalar.width != 4);
                if !is_narrowed {
                    return part;
                }
                let name = self.inner_name(self.ty(handle));
                self.call(&name, vec![part])
            }
            E::Swizzle { size, vector, pattern } => {
                let whole = self.value(vector, self.part_fit(vector, fit));
                self.swizzle(whole, &pattern.map(|it| it as usize)[..size as usize])
            }
            E::Access { .. }
            | E::Unary { .. }
            | E::Binary { .. }
            | E::Select { .. }
            | E::Relational { .. }
            | E::Math { .. }
            | E::As { .. }
            | E::Bitcast { .. } => self.operation(handle),
            _ => Text::primary(self.lack("an expression beyond WebGPU")),
        }
    }

    /// A part of an abstract value is abstract.
    fn part_fit(&self, whole: Expr, fit: Fit) -> Fit {
        if self.time(whole) == Time::Constant { fit } else { Fit::Exact }
    }

    pub fn call_text(&mut self, call: &Call) -> Text {
        if call.name.starts_with("dpd")
            || call.name.starts_with("fwidth")
            || call.name.starts_with("textureSample")
        {
            self.directives.insert("diagnostic(off, derivative_uniformity);");
        }
        let arguments = call.arguments.iter().map(|&argument| match argument {
            Argument::Value(value, fit) => self.value(value, fit),
            Argument::Number(number) => Text::primary(number.to_string()),
        });
        let arguments = arguments.collect();
        self.call(&call.name, arguments)
    }

    /// What a pointer points to.
    pub fn reference(&mut self, pointer: Expr) -> Text {
        self.about(&[self.gist(pointer)], |this| {
            let text = match this.unbound(pointer) {
                Some(Expression::GlobalVariable(global)) => {
                    Text::primary(format!("g{}", global.index()))
                }
                Some(Expression::LocalVariable(local)) => {
                    Text::primary(format!("v{}", local.index()))
                }
                Some(&Expression::AccessIndex { base, index }) => {
                    let whole = this.container(base);
                    this.part(whole, base, index)
                }
                Some(&Expression::Access { base, index }) => {
                    let whole = this.container(base);
                    whole.suffixed(&format!("[{}]", this.index(base, index)))
                }
                _ => this.value(pointer, Fit::Exact).prefixed("*"),
            };
            let is_roundabout = this.tends(Habit::Pointers, 8) && this.has_address(pointer);
            if is_roundabout { text.prefixed("&").prefixed("*") } else { text }
        })
    }

    /// A pointer may stand for its reference before an index or a member.
    fn container(&mut self, pointer: Expr) -> Text {
        let is_named =
            matches!(self.unbound(pointer), None | Some(Expression::FunctionArgument(_)));
        if self.tends(Habit::Pointers, if is_named { 60 } else { 5 }) && self.has_address(pointer) {
            return self.value(pointer, Fit::Exact);
        }
        self.reference(pointer)
    }

    fn part(&mut self, whole: Text, base: Expr, index: u32) -> Text {
        match self.pointee(base) {
            TypeInner::Struct { members, .. } => {
                let is_predeclared =
                    self.resolution(base).handle().is_some_and(|ty| self.is_predeclared(ty));
                let given = members[index as usize].name.clone().filter(|_| is_predeclared);
                whole.suffixed(&format!(".{}", given.unwrap_or_else(|| format!("m{index}"))))
            }
            TypeInner::Vector { .. } if !self.tends(Habit::Components, 35) => {
                match self.is_pointer(base) {
                    true => whole.suffixed(&self.letters(&[index as usize])),
                    false => self.swizzle(whole, &[index as usize]),
                }
            }
            _ => whole.suffixed(&format!("[{}]", self.count(index))),
        }
    }

    fn swizzle(&mut self, vector: Text, pattern: &[usize]) -> Text {
        if !self.tends(Habit::Components, 25) {
            return vector.suffixed(&self.letters(pattern));
        }
        let mut first = pattern.to_vec();
        first.extend((first.len() < 4).then_some(0));
        self.dice.shuffle(&mut first);
        let second: Vec<_> =
            pattern.iter().flat_map(|lane| first.iter().position(|it| it == lane)).collect();
        vector.suffixed(&self.letters(&first)).suffixed(&self.letters(&second))
    }

    fn letters(&mut self, pattern: &[usize]) -> String {
        let set = if self.tends(Habit::Components, 50) { b"rgba" } else { b"xyzw" };
        ['.'].into_iter().chain(pattern.iter().map(|&lane| set[lane].into())).collect()
    }

    fn zero(&mut self, ty: Handle<Type>, fit: Fit) -> Text {
        let module = self.module;
        let name = match module.types[ty].inner {
            TypeInner::Vector { size, scalar }
                if self.tends(Habit::Abstract, 40)
                    && fit == Fit::Converted
                    && scalar.kind != ScalarKind::Bool =>
            {
                format!("vec{}", size as u8)
            }
            _ => self.type_name(ty),
        };
        self.call(&name, Vec::new())
    }

    fn compose(&mut self, handle: Expr, ty: Handle<Type>, parts: &[Expr], fit: Fit) -> Text {
        let generator = match self.module.types[ty].inner {
            TypeInner::Vector { size, .. } => Some(format!("vec{}", size as u8)),
            TypeInner::Matrix { columns, rows, .. } => {
                Some(format!("mat{}x{}", columns as u8, rows as u8))
            }
            TypeInner::Array { .. } => Some("array".into()),
            _ => None,
        };
        let is_inferred = self.tends(Habit::Inference, 60) || fit == Fit::Abstract;
        let (name, fits) = match generator.filter(|_| is_inferred) {
            Some(name) if self.time(handle) == Time::Constant && fit != Fit::Exact => {
                (name, vec![fit; parts.len()])
            }
            Some(name) => (name, self.agreeing(parts)),
            None => (self.type_name(ty), vec![Fit::Converted; parts.len()]),
        };
        // A matrix also takes all its elements in a row.
        let columns: Option<Vec<_>> = parts.iter().map(|&part| self.elements(part)).collect();
        let is_matrix = matches!(self.module.types[ty].inner, TypeInner::Matrix { .. });
        let columns = columns.filter(|_| self.tends(Habit::Components, 50) && is_matrix);
        let columns = columns.unwrap_or_else(|| parts.iter().map(|&part| vec![part]).collect());
        let arguments = columns
            .into_iter()
            .zip(fits)
            .flat_map(|(column, fit)| column.into_iter().map(move |it| (it, fit)));
        let arguments = arguments.map(|(part, fit)| self.value(part, fit)).collect();
        self.call(&name, arguments)
    }

    fn elements(&self, vector: Expr) -> Option<Vec<Expr>> {
        let Expression::Compose { components, .. } = self.unbound(vector)? else { return None };
        components.iter().all(|&it| self.is_scalar(it)).then(|| components.clone())
    }

    /// The fits of operands that take their type from each other: one of them must be concrete.
    pub fn agreeing(&mut self, operands: &[Expr]) -> Vec<Fit> {
        let concrete = operands.iter().position(|&it| self.time(it) != Time::Constant);
        let concrete = concrete.unwrap_or_else(|| self.dice.below(operands.len()));
        (0..operands.len())
            .map(|index| if index == concrete { Fit::Exact } else { Fit::Converted })
            .collect()
    }

    fn splat(&mut self, handle: Expr, size: VectorSize, value: Expr, fit: Fit) -> Text {
        let (name, fit) = match self.tends(Habit::Inference, 60) || fit == Fit::Abstract {
            true => (format!("vec{}", size as u8), fit),
            false => (self.inner_name(self.ty(handle)), Fit::Converted),
        };
        let value = self.value(value, fit);
        self.call(&name, vec![value])
    }

    /// Declares a `const`, here or at module scope.
    fn constant(&mut self, handle: Expr, fit: Fit) -> Text {
        let is_global = self.dice.percent(50) || self.at_module_scope;
        let outer = std::mem::replace(&mut self.at_module_scope, is_global);
        let (ty, fit) = match self.maybe_annotation(handle) {
            (ty, Fit::Converted) if fit != Fit::Abstract => (ty, Fit::Converted),
            _ => (String::new(), fit),
        };
        let (value, name) = (self.spelled_out(handle, fit), self.fresh("k"));
        let assertion = match *self.expression(handle) {
            Expression::Literal(literal) if self.dice.percent(40) => {
                let (operator, other) =
                    (self.dice.pick(&["==", "<=", ">="]), self.literal(literal, Fit::Converted));
                let operator =
                    if literal.scalar().kind == ScalarKind::Bool { "==" } else { operator };
                Some(format!("const_assert {}", Text::primary(&name).binary(operator, other)))
            }
            _ => None,
        };
        self.at_module_scope = outer;
        let declaration = format!("const {name}{ty} = {value}");
        if is_global {
            self.declarations
                .extend([declaration].into_iter().chain(assertion).map(|code| code + ";"));
        } else {
            self.declare(&name, declaration);
            assertion.into_iter().for_each(|code| self.push(Shape::Plain, code));
        }
        Text::primary(name)
    }

    fn derived_override(&mut self, handle: Expr) -> Text {
        self.for_module_scope(|this| {
            let (ty, fit) = this.maybe_annotation(handle);
            let (value, name) = (this.spelled_out(handle, fit), this.fresh("k"));
            this.declarations.push(format!("override {name}{ty} = {value};"));
            Text::primary(name)
        })
    }
}
