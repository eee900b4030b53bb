//! Replaces a load by what it reads: a value that was stored, an initialiser, or an input.

use naga::{Expression, Function, Statement, TypeInner};
use naga_case::Resource;

use super::edits::Edits;
use super::{constants, parts};
use crate::base::Base;
use crate::draft::Draft;
use crate::ir::{Expr, Owner, flow, part, root, values};

/// How many of the stores before a load are tried.
const STORES: usize = 3;
/// A larger input is more readable in its buffer than as literals.
const MAX_PARTS: u32 = 4;

fn loads(base: &Base) -> impl Iterator<Item = (Owner, Expr, Expr)> {
    base.expressions().filter_map(|(owner, handle, expression)| match *expression {
        Expression::Load { pointer } => Some((owner, handle, pointer)),
        _ => None,
    })
}

/// The indices that lead from the variable to `pointer`. `None` stands for a dynamic one.
fn indices(function: &Function, mut pointer: Expr) -> Vec<Option<u32>> {
    let mut path = Vec::new();
    loop {
        let (base, index) = match function.expressions[pointer] {
            Expression::AccessIndex { base, index } => (base, Some(index)),
            Expression::Access { base, .. } => (base, None),
            _ => return path,
        };
        path.insert(0, index);
        pointer = base;
    }
}

pub(super) fn forward_stores(base: &Base) -> Edits<'_> {
    let mut edits = Vec::new();
    for (owner, load, pointer) in loads(base) {
        let function = owner.of(base.module());
        let variable = |pointer| &function.expressions[root(function, pointer)];
        let loaded = indices(function, pointer);
        let stores = flow::statements(&function.body).into_iter().rev().filter_map(|statement| {
            let Statement::Store { pointer: target, value } = *statement else { return None };
            // A value from later in the arena could depend on the load.
            (value < load && variable(target) == variable(pointer)).then_some(())?;
            let stored = indices(function, target);
            let may_overlap =
                stored.iter().zip(&loaded).all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b));
            Some((owner, load, value, loaded.get(stored.len()..).filter(|_| may_overlap)?.to_vec()))
        });
        edits.extend(stores.take(STORES));
    }
    Edits::each(edits, |draft, (owner, load, value, rest)| {
        let mut rest = rest.iter().map(|index| index.unwrap_or(0));
        let first = rest.next().map_or(*value, |index| parts::pick(draft, *owner, *value, index));
        let value = rest.fold(first, |base, index| {
            draft.append(*owner, Expression::AccessIndex { base, index })
        });
        draft.replace(*owner, *load, value);
        Some(())
    })
}

/// Replaces a load by what the variable holds at the start.
pub(super) fn fold_loads(base: &Base) -> Edits<'_> {
    Edits::each(loads(base), |draft, &(owner, load, pointer)| {
        let (module, function) = (base.module(), owner.of(base.module()));
        let path: Vec<u32> = indices(function, pointer).into_iter().collect::<Option<_>>()?;
        let whole = match function.expressions[root(function, pointer)] {
            Expression::LocalVariable(local) => function.local_variables[local].init?,
            Expression::GlobalVariable(global) => match module.global_variables[global].init {
                Some(init) => constants::copy_into(draft, owner, init),
                None => {
                    let value = input(draft, owner, &module.global_variables[global], &path)?;
                    draft.replace(owner, load, value);
                    return Some(());
                }
            },
            _ => return None,
        };
        let value = path.iter().fold(whole, |base, &index| {
            draft.append(owner, Expression::AccessIndex { base, index })
        });
        draft.replace(owner, load, value);
        Some(())
    })
}

fn input(
    draft: &mut Draft,
    owner: Owner,
    global: &naga::GlobalVariable,
    path: &[u32],
) -> Option<Expr> {
    let (types, dispatch) = (&draft.base.module().types, draft.base.case.dispatch.as_ref()?);
    let mut bytes = match global.binding.and_then(|binding| dispatch.resources.get(&binding)) {
        Some(Resource::Buffer(bytes)) => &bytes[..],
        _ if global.space == naga::AddressSpace::Immediate => &dispatch.immediates[..],
        _ => return None,
    };
    let mut ty = naga::proc::TypeResolution::Handle(global.ty);
    for &index in path {
        let offset;
        (ty, offset) = part(ty.inner_with(types), index)?;
        bytes = bytes.get(offset..)?;
    }
    decode(draft, owner, &ty, bytes)
}

fn decode(
    draft: &mut Draft,
    owner: Owner,
    ty: &naga::proc::TypeResolution,
    bytes: &[u8],
) -> Option<Expr> {
    let inner = ty.inner_with(&draft.base.module().types);
    let expression = match *inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => {
            Expression::Literal(values::read(scalar, bytes)?)
        }
        _ => {
            let components =
                (0..inner.components().filter(|&count| count <= MAX_PARTS)?).map(|index| {
                    let (ty, offset) = part(inner, index)?;
                    decode(draft, owner, &ty, bytes.get(offset..)?)
                });
            let components = components.collect::<Option<_>>()?;
            Expression::Compose { ty: draft.type_handle(ty), components }
        }
    };
    Some(draft.append(owner, expression))
}
