//! IR to WGSL and back.

use std::collections::BTreeMap;

use naga::proc::IndexableLength;
use naga::valid::ModuleInfo;
use naga::{ArraySize, Expression, Function, Handle, Module, Type, TypeInner};
use naga_case::Case;
use naga_parity_emitters::{Emitter, Refusal, Scope, Side, Unit};
use naga_parity_load::view::{View, inexpressible};
use naga_parity_support::validate;

use super::detours::Detours;
use super::trip::{Lost, Returned, Trip};
use crate::stages::case_run::CaseRun;
use crate::stages::record::Fault;
use crate::{Detail, Kind, Settings, Target};

pub struct ThroughWgsl;

impl Trip for ThroughWgsl {
    const TARGET: Target = Target::Wgsl;

    fn prepare(run: &mut CaseRun<'_>) -> Result<Self, Lost> {
        let Settings { baseline, candidate, .. } = run.settings;
        if [baseline, candidate]
            .iter()
            .all(|side| matches!(side, Side::Custom(it) if it.has_front_ends()))
        {
            return Err(Lost::Skipped("only the linked naga makes the trip through WGSL".into()));
        }
        Ok(Self)
    }

    fn is_own_to(emitter: &dyn Emitter) -> bool {
        emitter.has_fixes()
    }

    fn travel(
        &self,
        run: &CaseRun<'_>,
        naga: &dyn Emitter,
        detours: &mut Detours,
    ) -> Result<Returned, Lost> {
        let mut case = Case { warm_up: None, ..run.subject.case.clone() };
        let info = take_detours(&mut case, run.info, detours)
            .ok_or_else(|| Lost::Skipped("the overrides could not be resolved".into()))?;
        let naga = if naga.has_fixes() { naga } else { &*Side::Legacy };
        if let Some(reason) = inexpressible(&case.module, &info) {
            return Err(dropped_stride(naga, &case.module, &info).unwrap_or(Lost::Skipped(reason)));
        }
        let text = naga
            .write_wgsl(&case.module, &info)
            .map_err(|it| Lost::failed(Fault::from(&it), None))?;
        let view = View::of(&case, &text);
        let module = naga.read_wgsl(&view.text).map_err(|refusal| {
            let fault = match refusal {
                Refusal::Error(error) => Fault::new(
                    Kind::Invalid,
                    format!("naga cannot read the WGSL that it wrote: {error}"),
                ),
                other => Fault::from(&other),
            };
            Lost::failed(fault, Some(&view.text))
        })?;

        let stages = run.subject.case.executed_stages().into_iter();
        case.name_executed_stages(stages.map(|index| view.entry_points[index].clone()));
        let case = Case { module, overrides: view.overrides, ..case };
        Ok(Returned { subject: case.into(), text: Some(view.text), moved: Default::default() })
    }
}

/// WGSL cannot say a wide stride, so a writer must pad the elements or refuse.
fn dropped_stride(naga: &dyn Emitter, module: &Module, info: &ModuleInfo) -> Option<Lost> {
    let sizes = |module: &Module| {
        let bound = module.global_variables.iter().filter(|(_, it)| it.binding.is_some());
        BTreeMap::from_iter(bound.map(|(_, it)| (it.binding, strides(module, it.ty))))
    };
    let text = naga.write_wgsl(module, info).ok()?;
    let fault = Fault {
        detail: Detail::Named("array stride".into()),
        ..Fault::new(Kind::Mismatch, "an array in a buffer has another stride in the WGSL")
    };
    (sizes(&naga.read_wgsl(&text).ok()?) != sizes(module)).then(|| Lost::failed(fault, Some(&text)))
}

/// Those of the arrays in `ty` whose elements are no structs, and so have no padding of their own.
fn strides(module: &Module, ty: Handle<Type>) -> Vec<u32> {
    match module.types[ty].inner {
        TypeInner::Array { base, stride, .. } => {
            let own = module.types[base].inner.scalar().map(|_| stride);
            own.into_iter().chain(strides(module, base)).collect()
        }
        TypeInner::Struct { ref members, .. } => {
            members.iter().flat_map(|it| strides(module, it.ty)).collect()
        }
        _ => Vec::new(),
    }
}

/// Returns the `ModuleInfo` of the changed module. `info` is that of the unchanged one.
fn take_detours(case: &mut Case, info: &ModuleInfo, detours: &mut Detours) -> Option<ModuleInfo> {
    detours.take("stage-variable-names", || rename_stage_variables(&mut case.module));
    detours.take("component-pointers", || unname_component_pointers(&mut case.module, info));
    if unwritten_override(&case.module).is_some_and(|name| detours.take(name, || true)) {
        case.module = Unit::new(case, info, Scope::Whole).ok()?.module.into_owned();
        case.overrides.clear();
        fix_array_sizes(&mut case.module)?;
        return validate(&case.module).ok();
    }
    Some(info.clone())
}

/// Gives the variables that attributes refer to a name that the writer will not change.
fn rename_stage_variables(module: &mut Module) -> bool {
    let mut renamed = false;
    for entry in &module.entry_points {
        let mesh = entry.mesh_info.as_ref().map(|mesh| mesh.output_variable);
        for global in [mesh, entry.task_payload, entry.incoming_ray_payload].into_iter().flatten() {
            module.global_variables[global].name = Some(format!("stage{}data", global.index()));
            renamed = true;
        }
    }
    renamed
}

/// WGSL has no pointer to a vector's component, so no `let` can hold one.
fn unname_component_pointers(module: &mut Module, info: &ModuleInfo) -> bool {
    let helpers = module.functions.iter_mut().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter_mut().enumerate();
    let entries = entries.map(|(index, entry)| (&mut entry.function, info.get_entry_point(index)));
    let mut changed = false;
    for (Function { named_expressions, .. }, info) in helpers.chain(entries) {
        let before = named_expressions.len();
        named_expressions.retain(|&named, _| {
            let ty = info[named].ty.inner_with(&module.types);
            !matches!(ty, TypeInner::ValuePointer { size: None, .. })
        });
        changed |= named_expressions.len() < before;
    }
    changed
}

/// The first use of an override that the writer would get wrong, as the name of a detour. All of
/// them go round it by resolving the overrides first.
fn unwritten_override(module: &Module) -> Option<&'static str> {
    let of_overrides = module.overrides.iter().filter_map(|(_, item)| item.init);
    let of_globals = module.global_variables.iter().filter_map(|(_, global)| global.init);
    if !of_overrides.chain(of_globals).all(|init| is_plain(module, init)) {
        Some("override-initialisers")
    } else if module.types.iter().any(|(_, ty)| pending_size(ty).is_some()) {
        Some("override-array-sizes")
    } else if module.entry_points.iter().any(|entry| entry.workgroup_size_overrides.is_some()) {
        Some("override-workgroup-sizes")
    } else {
        None
    }
}

fn is_plain(module: &Module, expression: Handle<Expression>) -> bool {
    match module.global_expressions[expression] {
        Expression::Compose { ref components, .. } => {
            components.iter().all(|&component| is_plain(module, component))
        }
        Expression::Splat { value, .. } => is_plain(module, value),
        Expression::Literal(_)
        | Expression::Constant(_)
        | Expression::ZeroValue(_)
        | Expression::Override(_) => true,
        _ => false,
    }
}

fn pending_size(ty: &Type) -> Option<ArraySize> {
    match ty.inner {
        TypeInner::Array { size: size @ ArraySize::Pending(_), .. }
        | TypeInner::BindingArray { size: size @ ArraySize::Pending(_), .. } => Some(size),
        _ => None,
    }
}

/// `process_overrides` leaves an array's size as a reference to an override that now has a value.
fn fix_array_sizes(module: &mut Module) -> Option<()> {
    let pending = module.types.iter().filter_map(|(handle, ty)| Some((handle, pending_size(ty)?)));
    for (handle, size) in pending.collect::<Vec<_>>() {
        let IndexableLength::Known(length) = size.resolve(module.to_ctx()).ok()? else { continue };
        let mut inner = module.types[handle].inner.clone();
        if let TypeInner::Array { size, .. } | TypeInner::BindingArray { size, .. } = &mut inner {
            *size = ArraySize::Constant(length.try_into().ok()?);
        }
        // The arena holds no two equal types, and the writer ignores an array's name.
        module
            .types
            .replace(handle, Type { name: Some(format!("array{}", handle.index())), inner });
    }
    Some(())
}
