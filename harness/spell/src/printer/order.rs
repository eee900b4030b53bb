//! When an expression gets a `let`, and when it can wait to be an operand.
//!
//! A pure expression can wait as long as it likes. A read of memory, or a call, is *owed* until the
//! text has it, and what is owed must keep its order around every effect.

use naga::{Expression, TypeInner};

use super::state::{Expr, Printer, Time};
use super::text::{Fit, Shape};
use crate::style::Habit;

const DEEPEST: usize = 8;
const MOST_OWED: usize = 24;

impl Printer<'_> {
    /// The IR evaluates `handle` here.
    pub fn evaluate(&mut self, handle: Expr) {
        use Expression as E;
        let expression = self.expression(handle);
        if self.time(handle) != Time::Run {
            return;
        }
        // `a[i]` would index the memory, at another time and under another bounds check.
        if let E::Access { base, .. } = *expression
            && self.is_read_in_place(base)
        {
            self.share(base);
        }
        let needs_neighbours = matches!(expression, E::Derivative { .. } | E::ImageSample { .. });
        let is_effect = self.is_effect(handle);
        if is_effect
            || needs_neighbours
            || matches!(expression, E::Load { .. } | E::ImageLoad { .. })
        {
            self.body.owed.push(handle);
        }
        let uses = self.body.uses[handle.index()];
        let habit = if is_effect { Habit::NestedCalls } else { Habit::Nesting };
        let waits = self.tends(habit, 95)
            && uses == 1
            && !needs_neighbours
            && self.body.owed.len() <= MOST_OWED
            && self.is_shallower(handle, DEEPEST);
        if !self.is_place(handle) {
            if !waits {
                self.bind(handle);
            }
        } else if self.tends(Habit::Pointers, if waits { 10 } else { 60 })
            && self.has_address(handle)
        {
            self.bind(handle);
        } else if !waits {
            self.share(handle);
        }
    }

    pub fn is_effect(&self, handle: Expr) -> bool {
        self.body.sources.contains_key(&handle)
    }

    /// A pointer, a texture or a sampler.
    fn is_place(&self, handle: Expr) -> bool {
        self.is_pointer(handle)
            || matches!(self.ty(handle), TypeInner::Image { .. } | TypeInner::Sampler { .. })
    }

    /// Whether WGSL can take the address of what a pointer points to.
    pub fn has_address(&self, pointer: Expr) -> bool {
        match *self.expression(pointer) {
            Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => !matches!(
                self.pointee(base),
                TypeInner::Vector { .. } | TypeInner::BindingArray { .. }
            ),
            _ => {
                self.is_pointer(pointer)
                    && !matches!(self.pointee(pointer), TypeInner::BindingArray { .. })
            }
        }
    }

    fn is_read_in_place(&self, value: Expr) -> bool {
        match self.unbound(value) {
            Some(Expression::Load { .. }) => true,
            Some(
                &(Expression::AccessIndex { base, .. } | Expression::Swizzle { vector: base, .. }),
            ) => self.is_read_in_place(base),
            _ => false,
        }
    }

    fn is_waiting(&self, handle: Expr) -> bool {
        self.time(handle) == Time::Run
            && self.unbound(handle).is_some_and(|it| !it.needs_pre_emit())
    }

    fn is_shallower(&self, handle: Expr, depth: usize) -> bool {
        !self.is_waiting(handle)
            || depth > 0
                && self.children(handle).into_iter().all(|it| self.is_shallower(it, depth - 1))
    }

    /// Sees to it that the text of `handle` means the same wherever and however often it stands.
    pub fn share(&mut self, handle: Expr) {
        if self.is_waiting(handle) && self.is_place(handle) {
            self.children(handle).into_iter().for_each(|child| self.share(child));
        } else if self.is_waiting(handle) {
            self.bind(handle);
        }
    }

    /// What is owed within the text of these expressions, in the order of WGSL.
    pub fn owed_within(&self, handles: &[Expr]) -> Vec<Expr> {
        let waiting =
            handles.iter().filter(|&&it| !self.body.owed.is_empty() && self.is_waiting(it));
        let within = waiting.flat_map(|&handle| {
            let own = self.body.owed.contains(&handle).then_some(handle);
            self.owed_within(&self.children(handle)).into_iter().chain(own)
        });
        within.collect()
    }

    /// Prepares for a statement that evaluates `inputs`, and that nothing owed may come after.
    pub fn settle(&mut self, inputs: &[Expr]) {
        let others = self.untangle(inputs, true);
        others.into_iter().for_each(|handle| self.bind_now(handle));
    }

    /// Binds what is owed, from the oldest on, until the rest keeps its order with `inputs` coming
    /// last or first. Returns what is still owed outside them.
    fn untangle(&mut self, inputs: &[Expr], come_last: bool) -> Vec<Expr> {
        loop {
            let (inside, owed) = (self.owed_within(inputs), &self.body.owed);
            let outside: Vec<_> = owed.iter().copied().filter(|it| !inside.contains(it)).collect();
            let order =
                if come_last { [&outside[..], &inside] } else { [&inside[..], &outside] }.concat();
            let age = |handle| owed.iter().position(|&it| it == handle);
            let crosses = |(index, &first): (usize, &Expr)| {
                let mut overtaken = order[index + 1..].iter().filter(|&&it| age(it) < age(first));
                overtaken.any(|&it| self.is_effect(it) || self.is_effect(first))
            };
            if !order.iter().enumerate().any(crosses) {
                return outside;
            }
            self.bind_now(owed[0]);
        }
    }

    fn bind(&mut self, handle: Expr) {
        if self.is_effect(handle) {
            self.settle(&[handle]);
        } else {
            self.untangle(&[handle], false);
        }
        self.bind_now(handle);
    }

    fn bind_now(&mut self, handle: Expr) {
        if self.unbound(handle).is_none() {
            return;
        }
        let is_unused = self.body.uses[handle.index()] == 0;
        let name = if is_unused && self.tends(Habit::Optional, 70) {
            let value = self.value(handle, Fit::Inferred);
            self.push(Shape::Simple, format!("_ = {value}"));
            "_".into()
        } else {
            self.name(handle)
        };
        self.body.bound[handle.index()] = Some(name);
    }

    /// Writes a `let` for `handle`, and returns its name.
    pub fn name(&mut self, handle: Expr) -> String {
        let (ty, fit) = self.maybe_annotation(handle);
        let (value, name) = (self.value(handle, fit), self.fresh("t"));
        self.declare(&name, format!("let {name}{ty} = {value}"));
        name
    }

    /// Nothing, or a colon and the type; and what that makes of an initializer.
    pub fn maybe_annotation(&mut self, handle: Expr) -> (String, Fit) {
        match self.tends(Habit::Inference, 35).then(|| self.name_of_type_of(handle)).flatten() {
            Some(ty) => (format!(": {ty}"), Fit::Converted),
            None => (String::new(), Fit::Inferred),
        }
    }
}
