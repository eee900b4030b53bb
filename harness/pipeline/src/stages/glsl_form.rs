//! A second form of a case, for when naga's GLSL of the first cannot run.
//!
//! naga 31 writes no padding, refuses `first` sampling, and writes invalid code for old versions. Each
//! would keep all the rest of a case from OpenGL.

use std::collections::BTreeSet;

use naga::{
    AddressSpace, Binding, Handle, Module, Sampling, StorageAccess, Type, TypeInner, UniqueArena,
};
use naga_case::{Case, GlslVersion, Resource};
use naga_parity_emitters::{BackEnd, Unit};
use naga_parity_load::Subject;
use naga_parity_support::packing::Packing::{Std140, Std430};

use super::case_run::{CaseRun, Selection};
use crate::plan::Budget;
use crate::{Check, Finding, Outcome, Relation};

/// It has every function that naga writes.
const LATEST: GlslVersion = GlslVersion::Core(450);

/// Whether GLSL finds the parts of each buffer where the module has them. The fixes pad structs, and
/// read uniform buffers word by word.
pub fn is_laid_out(unit: &Unit<'_>, has_fixes: bool) -> bool {
    let (uses, module) = (unit.info.get_entry_point(0), &*unit.module);
    let mut used = module.global_variables.iter().filter(|(it, _)| !uses[*it].is_empty());
    used.all(|(_, global)| match (global.space, has_fixes) {
        (AddressSpace::Storage { .. }, true) => !has_wide_stride(module, global.ty),
        (AddressSpace::Uniform, false) => Std140.keeps(module, global.ty),
        (AddressSpace::Storage { .. } | AddressSpace::Immediate, false) => {
            Std430.keeps(module, global.ty)
        }
        _ => true,
    })
}

fn has_wide_stride(module: &Module, ty: Handle<Type>) -> bool {
    match module.types[ty].inner {
        TypeInner::Array { base, stride, .. } => {
            let size = module.types[base].inner.size(module.to_ctx());
            size.next_multiple_of(Std430.place(module, base).0) != stride
                || has_wide_stride(module, base)
        }
        TypeInner::Struct { ref members, .. } => {
            members.iter().any(|it| has_wide_stride(module, it.ty))
        }
        _ => false,
    }
}

/// Runs the second form, and says whether there is one. `was_refused` is of the first one's code.
pub fn run_instead(run: &mut CaseRun<'_>, was_refused: bool) -> bool {
    let original = &run.subject.case;
    let mut case = Case { warm_up: None, ..original.clone() };
    if was_refused {
        case.glsl.version = LATEST;
    }
    let is_other =
        repack(&mut case) | drop_first_sampling(&mut case.module) | (case.glsl != original.glsl);
    // An author's words are about the layout that the author wrote.
    if !is_other || !run.subject.expected.is_empty() {
        return false;
    }
    let checks = &(&BTreeSet::from([Check::Glslang, Check::ExecGl, Check::Reference])
        & run.selection.checks);
    let selection = Selection { checks, back_ends: &[BackEnd::Glsl], ..run.selection };
    let Ok(mut verdict) = super::run(
        &Subject::from(case),
        selection,
        run.settings,
        run.tools,
        &mut Budget::default(),
    ) else {
        return false;
    };
    run.verdict.changes.append(&mut verdict.changes);
    for outcome in verdict.outcomes.into_iter().filter(|it| it.target == BackEnd::Glsl.into()) {
        let mut findings = verdict.findings[outcome.findings.clone()].to_vec();
        if outcome.check == Check::Glslang {
            // It has had its say on the first form. What only the candidate gets wrong here still counts.
            findings.retain(|it| it.relation() == Relation::Regression);
            findings = findings
                .into_iter()
                .map(|it| Finding { route: Some(Check::ExecGl), ..it })
                .collect();
            if findings.is_empty() {
                continue;
            }
        }
        let first = run.verdict.findings.len();
        run.verdict.findings.append(&mut findings);
        run.verdict
            .outcomes
            .push(Outcome { findings: first..run.verdict.findings.len(), ..outcome });
    }
    true
}

/// The same for a case that a driver has skipped, if it asks for a version that the driver may lack.
pub fn run_older(run: &mut CaseRun<'_>) -> bool {
    matches!(run.subject.case.glsl.version, GlslVersion::Core(451..)) && run_instead(run, true)
}

/// Lays everything out by `std430`. A uniform buffer that `std140` would change becomes a storage buffer.
fn repack(case: &mut Case) -> bool {
    let (old, Some(dispatch)) = (case.module.clone(), &mut case.dispatch) else { return false };
    edit_types(&mut case.module, |inner| match inner {
        TypeInner::Array { base, stride, .. } => *stride = Std430.element(&old, *base).1,
        TypeInner::Struct { members, span } => {
            let (offsets, (_, size)) = Std430.lay_out(&old, members);
            members.iter_mut().zip(offsets).for_each(|(member, offset)| member.offset = offset);
            *span = size;
        }
        _ => {}
    });
    let mut is_other = false;
    for (handle, global) in old.global_variables.iter() {
        let bytes = match global.binding.and_then(|at| dispatch.resources.get_mut(&at)) {
            Some(Resource::Buffer(bytes)) => bytes,
            None if global.space == AddressSpace::Immediate => &mut dispatch.immediates,
            _ => continue,
        };
        if !Std430.keeps(&old, global.ty) {
            *bytes = Std430.moves(&old, global.ty, bytes.len()).apply(bytes);
            is_other = true;
        }
        if global.space == AddressSpace::Uniform && !Std140.keeps(&case.module, global.ty) {
            case.module.global_variables[handle].space =
                AddressSpace::Storage { access: StorageAccess::LOAD };
            is_other = true;
        }
    }
    is_other
}

/// Our OpenGL context takes a flat value from the first vertex anyway.
fn drop_first_sampling(module: &mut Module) -> bool {
    let mut is_other = false;
    let mut drop_from = |binding: &mut Option<Binding>| {
        if let Some(Binding::Location { sampling, .. }) = binding {
            is_other |= sampling.take_if(|it| *it == Sampling::First).is_some();
        }
    };
    for function in module.entry_points.iter_mut().map(|it| &mut it.function) {
        function.arguments.iter_mut().for_each(|it| drop_from(&mut it.binding));
        function.result.iter_mut().for_each(|it| drop_from(&mut it.binding));
    }
    edit_types(module, |inner| {
        if let TypeInner::Struct { members, .. } = inner {
            members.iter_mut().for_each(|it| drop_from(&mut it.binding));
        }
    });
    is_other
}

/// Every type keeps its handle. Of two that become equal, the second gets a name.
fn edit_types(module: &mut Module, mut edit: impl FnMut(&mut TypeInner)) {
    let mut types = UniqueArena::new();
    for (handle, ty) in module.types.iter() {
        let mut ty = ty.clone();
        edit(&mut ty.inner);
        while types.get(&ty).is_some() {
            ty.name = Some(format!("{}{}", ty.name.as_deref().unwrap_or("Twin"), handle.index()));
        }
        types.insert(ty, naga::Span::UNDEFINED);
    }
    module.types = types;
}
