//! A copy of the best case that a pass is editing.
//!
//! Until [`Draft::finish`] nothing is removed from an arena, so the handles and types that the
//! pass read from the [`Base`] stay good. `finish` then removes what the edit left unused.

use std::collections::BTreeSet;

use naga::proc::TypeResolution;
use naga::{
    AddressSpace, Expression, Function, GlobalVariable, Handle, Module, Span, Statement, Type,
};
use naga_case::{Case, Dispatch, Resource};

use crate::base::{Base, Unused};
use crate::ir::links::Item;
use crate::ir::rebuild::{Kept, rebuild};
use crate::ir::retype::{Layout, Member, retype};
use crate::ir::{Expr, Owner, append, flow, sweep, type_handle, values, visit};

pub(crate) struct Draft<'a> {
    pub base: &'a Base,
    pub case: Case,
    /// What stays though nothing uses it.
    pub kept: Vec<Unused>,
    edited: BTreeSet<Owner>,
}

impl<'a> Draft<'a> {
    pub fn new(base: &'a Base) -> Self {
        Self { base, case: base.case.clone(), kept: base.unused.clone(), edited: BTreeSet::new() }
    }

    /// The function, to be edited as freely as [`rebuild`] allows.
    pub fn function(&mut self, owner: Owner) -> &mut Function {
        self.edited.insert(owner);
        owner.of_mut(&mut self.case.module)
    }

    pub fn append(&mut self, owner: Owner, expression: Expression) -> Expr {
        append(self.function(owner), expression)
    }

    pub fn type_handle(&mut self, ty: &TypeResolution) -> Handle<Type> {
        type_handle(&mut self.case.module.types, ty)
    }

    pub fn zero(&mut self, ty: &TypeResolution) -> Expression {
        let ty = self.type_handle(ty);
        values::zero(&self.case.module.types, ty)
    }

    /// Gives the uses of `handle` another expression. A statement that sets `handle` stays.
    pub fn set(&mut self, owner: Owner, handle: Expr, expression: Expression) {
        let function = self.function(owner);
        if visit::is_result(&function.expressions[handle]) {
            let new = append(function, expression);
            visit::replace_uses(function, handle, new);
        } else {
            function.expressions[handle] = expression;
        }
    }

    pub fn set_to_zero(&mut self, owner: Owner, handle: Expr) {
        let zero = self.zero(self.base.resolution(owner, handle));
        self.set(owner, handle, zero);
    }

    /// Puts `new` in the place of `old`, even where `old` is kept without a use.
    pub fn replace(&mut self, owner: Owner, old: Expr, new: Expr) {
        visit::replace_uses(self.function(owner), old, new);
        for kept in &mut self.kept {
            match kept {
                Unused::Emitted(of, handle) | Unused::NeverEmitted(of, handle)
                    if (*of, *handle) == (owner, old) =>
                {
                    *handle = new;
                }
                _ => {}
            }
        }
    }

    /// What the dispatch puts in the buffer or the immediates behind a variable.
    pub fn contents(&mut self, global: Handle<GlobalVariable>) -> Option<&mut Vec<u8>> {
        let (global, dispatch) =
            (&self.case.module.global_variables[global], self.case.dispatch.as_mut()?);
        if global.space == AddressSpace::Immediate {
            return Some(&mut dispatch.immediates).filter(|bytes| !bytes.is_empty());
        }
        match dispatch.resources.get_mut(global.binding.as_ref()?)? {
            Resource::Buffer(bytes) => Some(bytes),
            Resource::Texture(_) | Resource::Sampler(_) => None,
        }
    }

    /// Changes types, and buffers with them. It renumbers types, so it must be an edit's last step.
    pub fn retype(
        &mut self,
        layout: Layout,
        dropped: &[Member],
        change: impl Fn(Handle<Type>, &mut Type),
    ) -> Option<()> {
        let globals: Vec<_> =
            self.case.module.global_variables.iter().map(|(h, g)| (h, g.ty)).collect();
        let retyped = retype(&mut self.case.module, layout, dropped, change)?;
        for kept in &mut self.kept {
            if let Unused::Item(Item::Type(ty)) = kept {
                *ty = retyped.handles[ty.index()];
            }
        }
        for (global, ty) in globals {
            if let Some(bytes) = self.contents(global).map(std::mem::take) {
                let new = retyped.transcode(&self.case.module, ty, &bytes);
                self.set_contents(global, new);
            }
        }
        Some(())
    }

    fn set_contents(&mut self, global: Handle<GlobalVariable>, bytes: Vec<u8>) {
        let Some(dispatch) = &mut self.case.dispatch else { return };
        match self.case.module.global_variables[global].binding {
            Some(binding) => _ = dispatch.resources.insert(binding, Resource::Buffer(bytes)),
            None => dispatch.immediates = bytes,
        }
    }

    /// The edited case, which may be invalid. There is none if a loop lost its last way out.
    pub fn finish(mut self) -> Option<Case> {
        for owner in std::mem::take(&mut self.edited) {
            self.finish_function(owner)?;
        }
        let items = self.kept.iter().filter_map(|kept| match *kept {
            Unused::Item(item) => Some(item),
            _ => None,
        });
        if self.case.executed_stages().is_empty() {
            (self.case.dispatch, self.case.draw) = (None, None);
        }
        let Case { module, overrides, dispatch, .. } = &mut self.case;
        sweep::sweep(module, items.collect());
        overrides.retain(|key, _| {
            let key_of = |o: &naga::Override| o.id.map(|id| id.to_string()).or(o.name.clone());
            module.overrides.iter().any(|(_, o)| key_of(o).as_ref() == Some(key))
        });
        dispatch.iter_mut().for_each(|dispatch| drop_unbound_inputs(dispatch, module));
        drop_unread_attributes(&mut self.case);
        Some(self.case)
    }

    fn finish_function(&mut self, owner: Owner) -> Option<()> {
        let before = &owner.of(self.base.module()).body;
        let module = &mut self.case.module;
        let mut function = std::mem::take(owner.of_mut(module));
        if flow::endless_loops(&function.body) > flow::endless_loops(before) {
            return None;
        }
        // The validator lets a function fall off its end, but no front end writes that.
        if let Some(result) = &function.result
            && !flow::always_returns(&function.body)
            && flow::always_returns(before)
        {
            let zero = values::zero(&module.types, result.ty);
            let value = Some(append(&mut function, zero));
            function.body.push(Statement::Return { value }, Span::UNDEFINED);
        }
        let mut kept = Kept::default();
        for unused in &self.kept {
            match *unused {
                Unused::Local(of, local) if of == owner => kept.locals.push(local),
                Unused::Emitted(of, handle) if of == owner => _ = kept.emitted.insert(handle),
                Unused::NeverEmitted(of, handle) if of == owner => kept.never_emitted.push(handle),
                _ => {}
            }
        }
        rebuild(&mut function, module, &kept);
        *owner.of_mut(module) = function;
        Some(())
    }
}

fn drop_unread_attributes(case: &mut Case) {
    let vertex = case.executed_stages().first().map(|&index| &case.module.entry_points[index]);
    let (Some(draw), Some(vertex)) = (&mut case.draw, vertex) else { return };
    let is_read = |at| {
        let mut inputs = naga_case::stage_inputs(&case.module, vertex);
        inputs.any(|it| matches!(*it.0, naga::Binding::Location { location, .. } if location == at))
    };
    draw.buffers.retain_mut(|buffer| {
        buffer.layout.attributes.retain(|it| is_read(it.location));
        !buffer.layout.attributes.is_empty()
    });
    draw.adjust(&mut case.options);
}

fn drop_unbound_inputs(dispatch: &mut Dispatch, module: &Module) {
    let globals = || module.global_variables.iter().map(|(_, global)| global);
    dispatch
        .resources
        .retain(|&binding, _| globals().any(|global| global.binding == Some(binding)));
    if globals().all(|global| global.space != AddressSpace::Immediate) {
        dispatch.immediates.clear();
    }
}
