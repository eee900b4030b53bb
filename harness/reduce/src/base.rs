//! The best case so far, with what the passes need to know of it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::proc::TypeResolution;
use naga::valid::{Capabilities, FunctionInfo, ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, Function, Handle, LocalVariable, Module, Statement, Type, TypeInner};
use naga_case::Case;
use rustc_hash::FxHashSet;

use crate::ir::flow::{self, Path};
use crate::ir::links::Item;
use crate::ir::{Expr, Owner, sweep, visit};

/// Something that nothing uses. A bug may need it, so it stays until an edit asks to drop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unused {
    Item(Item),
    Local(Owner, Handle<LocalVariable>),
    Emitted(Owner, Expr),
    NeverEmitted(Owner, Expr),
}

pub(crate) struct Base {
    pub case: Case,
    pub info: ModuleInfo,
    pub unused: Vec<Unused>,
}

/// A module on which the validator itself panics counts as invalid.
pub(crate) fn validate(module: &Module) -> Option<ModuleInfo> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    catch_unwind(AssertUnwindSafe(|| validator.validate(module).ok()))
        .ok()?
        .filter(|_| result_types_are_intact(module))
}

/// The validator trusts the structs that `modf` and its like return, but an edit to a type also
/// changes their members.
fn result_types_are_intact(module: &Module) -> bool {
    fn members(module: &Module, ty: Handle<Type>) -> Vec<&TypeInner> {
        let TypeInner::Struct { members, .. } = &module.types[ty].inner else { return Vec::new() };
        members.iter().map(|member| &module.types[member.ty].inner).collect()
    }
    module.special_types.predeclared_types.iter().all(|(kind, &ty)| {
        let mut fresh = Module::default();
        let proper = fresh.generate_predeclared_type(kind.clone());
        members(module, ty) == members(&fresh, proper)
    })
}

impl Base {
    pub fn new(case: Case) -> Option<Self> {
        let module = &case.module;
        let info = validate(module)?;
        let items = sweep::unreferenced(module).into_iter().map(Unused::Item);
        let within = Owner::all(module).into_iter().flat_map(|o| unused_in(o, o.of(module)));
        let unused = items.chain(within).collect();
        Some(Self { case, info, unused })
    }

    pub fn module(&self) -> &Module {
        &self.case.module
    }

    pub fn functions(&self) -> impl Iterator<Item = (Owner, &Function)> {
        Owner::all(self.module()).into_iter().map(|owner| (owner, owner.of(self.module())))
    }

    /// Every statement but `Emit`, large and late ones first.
    pub fn statements(&self) -> impl Iterator<Item = (Owner, Path, &Statement)> {
        self.functions().flat_map(|(owner, function)| {
            Path::all(&function.body).into_iter().map(move |(path, s)| (owner, path, s))
        })
    }

    /// Every expression, each before its operands.
    pub fn expressions(&self) -> impl Iterator<Item = (Owner, Expr, &Expression)> {
        self.functions().flat_map(|(owner, function)| {
            function.expressions.iter().rev().map(move |(handle, e)| (owner, handle, e))
        })
    }

    pub fn expression(&self, owner: Owner, handle: Expr) -> &Expression {
        &owner.of(self.module()).expressions[handle]
    }

    pub fn resolution(&self, owner: Owner, handle: Expr) -> &TypeResolution {
        &function_info(&self.info, owner)[handle].ty
    }

    pub fn type_of(&self, owner: Owner, handle: Expr) -> &TypeInner {
        self.resolution(owner, handle).inner_with(&self.module().types)
    }

    pub fn have_same_type(&self, owner: Owner, a: Expr, b: Expr) -> bool {
        self.module().compare_types(self.resolution(owner, a), self.resolution(owner, b))
    }

    /// Whether the expression is plain data, for which a zero can stand.
    pub fn is_value(&self, owner: Owner, handle: Expr) -> bool {
        let inner = self.type_of(owner, handle);
        inner.is_constructible(&self.module().types)
            && !matches!(inner, TypeInner::RayQuery { .. } | TypeInner::HitObject)
    }

    /// `all`, their operands, and theirs in turn, nearest first. A few are all that is tried.
    pub fn with_descendants(&self, owner: Owner, mut all: Vec<Expr>) -> Vec<Expr> {
        const LIMIT: usize = 48;
        let mut next = 0;
        while let Some(&handle) = all.get(next).filter(|_| all.len() < LIMIT) {
            next += 1;
            for operand in visit::operands(self.expression(owner, handle)) {
                if !all.contains(&operand) {
                    all.push(operand);
                }
            }
        }
        all
    }
}

pub(crate) fn function_info(info: &ModuleInfo, owner: Owner) -> &FunctionInfo {
    match owner {
        Owner::Function(handle) => &info[handle],
        Owner::EntryPoint(index) => info.get_entry_point(index),
    }
}

fn unused_in(owner: Owner, function: &Function) -> Vec<Unused> {
    let uses = visit::use_counts(function);
    let mut emitted = FxHashSet::default();
    for statement in flow::statements(&function.body) {
        if let Statement::Emit(range) = statement {
            emitted.extend(range.clone());
        }
    }
    let mut unused = Vec::new();
    let mut locals = FxHashSet::default();
    for (handle, expression) in function.expressions.iter() {
        if let Expression::LocalVariable(local) = *expression {
            locals.insert(local);
        }
        if uses[handle.index()] > 0 || visit::is_result(expression) {
            continue;
        }
        if !emitted.contains(&handle) {
            unused.push(Unused::NeverEmitted(owner, handle));
        } else if !function.named_expressions.contains_key(&handle) {
            unused.push(Unused::Emitted(owner, handle));
        }
    }
    let all_locals = function.local_variables.iter().map(|(local, _)| local);
    unused.extend(all_locals.filter(|l| !locals.contains(l)).map(|l| Unused::Local(owner, l)));
    unused
}
