//! Gives everything a plain name. Writers tell equal names apart with a suffix.

use naga::{Constant, GlobalVariable, Handle, LocalVariable, Module, Type, TypeInner};

use super::edits::Edits;
use crate::base::Base;
use crate::draft::Draft;
use crate::ir::retype::Layout;
use crate::ir::{Expr, Owner, links};

const ENTRY_POINT: &str = "main";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Named {
    Function(Owner),
    Argument(Owner, usize),
    Local(Owner, Handle<LocalVariable>),
    Let(Owner, Expr),
    Global(Handle<GlobalVariable>),
    Constant(Handle<Constant>),
    Type(Handle<Type>),
    Member(Handle<Type>, usize),
}

impl Named {
    fn plain(self, module: &Module) -> Option<&'static str> {
        Some(match self {
            Self::Function(Owner::EntryPoint(_)) => ENTRY_POINT,
            Self::Function(Owner::Function(_)) => "f",
            Self::Argument(..) => "p",
            Self::Local(..) => "v",
            Self::Let(..) => LET,
            Self::Global(_) => GLOBAL,
            Self::Constant(_) => "c",
            Self::Type(ty) if matches!(module.types[ty].inner, TypeInner::Struct { .. }) => "S",
            Self::Type(_) => return None,
            Self::Member(..) => "m",
        })
    }
}

pub(super) const LET: &str = "t";
pub(super) const GLOBAL: &str = "g";

/// Whatever has a name other than the plain one.
pub(crate) fn unusual(module: &Module) -> Vec<Named> {
    let mut all: Vec<(Named, Option<&str>)> = Vec::new();
    for owner in Owner::all(module) {
        let function = owner.of(module);
        match owner {
            Owner::Function(_) => all.push((Named::Function(owner), function.name.as_deref())),
            // Entry points cannot share a name.
            Owner::EntryPoint(0) => {
                all.push((Named::Function(owner), Some(&module.entry_points[0].name)))
            }
            Owner::EntryPoint(_) => {}
        }
        let arguments = function.arguments.iter().enumerate();
        all.extend(
            arguments.map(|(i, argument)| (Named::Argument(owner, i), argument.name.as_deref())),
        );
        let locals = function.local_variables.iter();
        all.extend(locals.map(|(h, local)| (Named::Local(owner, h), local.name.as_deref())));
        let lets = function.named_expressions.iter();
        all.extend(lets.map(|(&h, name)| (Named::Let(owner, h), Some(name.as_str()))));
    }
    all.extend(module.global_variables.iter().map(|(h, g)| (Named::Global(h), g.name.as_deref())));
    all.extend(module.constants.iter().map(|(h, c)| (Named::Constant(h), c.name.as_deref())));
    let special = links::special_types(module);
    for (handle, ty) in module.types.iter().filter(|(handle, _)| !special.contains(handle)) {
        all.push((Named::Type(handle), ty.name.as_deref()));
        if let TypeInner::Struct { members, .. } = &ty.inner {
            all.extend(
                (0..).zip(members).map(|(i, m)| (Named::Member(handle, i), m.name.as_deref())),
            );
        }
    }
    // An unnamed thing is plain enough.
    all.retain(|&(named, name)| name.is_some() && name != named.plain(module));
    all.into_iter().map(|(named, _)| named).collect()
}

pub(super) fn make_plain(base: &Base) -> Edits<'_> {
    Edits::together(unusual(base.module()), |draft, all| {
        all.iter().for_each(|&named| rename(draft, named));
        let plain = |named: Named| named.plain(base.module()).map(str::to_owned);
        draft.retype(Layout::Kept, &[], |handle, ty| {
            if all.contains(&Named::Type(handle)) {
                ty.name = plain(Named::Type(handle));
            }
            if let TypeInner::Struct { members, .. } = &mut ty.inner {
                for (named, member) in (0..).map(|i| Named::Member(handle, i)).zip(members) {
                    if all.contains(&named) {
                        member.name = plain(named);
                    }
                }
            }
        })
    })
}

fn rename(draft: &mut Draft, named: Named) {
    let module = &mut draft.case.module;
    let name = named.plain(module).map(str::to_owned);
    match named {
        Named::Function(owner) => {
            owner.of_mut(module).name = name;
            if let Owner::EntryPoint(index) = owner {
                let (case, stages) = (&mut draft.case, draft.base.case.executed_stages());
                case.module.entry_points[index].name = ENTRY_POINT.into();
                let names: Vec<_> =
                    stages.iter().map(|&it| case.module.entry_points[it].name.clone()).collect();
                case.name_executed_stages(names);
            }
        }
        Named::Argument(owner, index) => owner.of_mut(module).arguments[index].name = name,
        Named::Local(owner, local) => owner.of_mut(module).local_variables[local].name = name,
        Named::Let(owner, handle) => owner.of_mut(module).named_expressions[&handle] = LET.into(),
        Named::Global(global) => module.global_variables[global].name = name,
        Named::Constant(constant) => module.constants[constant].name = name,
        Named::Type(_) | Named::Member(..) => {}
    }
}
