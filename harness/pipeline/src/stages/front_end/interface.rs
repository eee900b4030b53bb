//! What a module shows to the host and to other stages, which no result of a dispatch tells.

use std::collections::BTreeSet;

use naga::{
    AddressSpace, Binding, EntryPoint, Handle, Interpolation, Module, Sampling, ShaderStage,
    StorageAccess, Type, TypeInner,
};
use naga_parity_spell::entry_name;

use crate::ValueDifference;
use crate::blame::Cause;
use crate::stages::record::Fault;

/// The first way in which a module that was read from a spelling differs from its original.
pub fn compare(original: &Module, read: &Module) -> Option<Fault> {
    let difference = |path: String, expected: String, actual: Option<String>| {
        let (actual, by) = (actual.unwrap_or_else(|| "nothing".into()), "the front end".into());
        (actual != expected).then_some(ValueDifference { path, expected, actual, by })
    };
    let of_stages = original.entry_points.iter().enumerate().filter_map(|(index, entry)| {
        let other = read.entry_points.iter().find(|it| it.name == entry_name(index));
        let path = format!("the interface of {}", entry.name);
        difference(path, stage(original, entry), other.map(|other| stage(read, other)))
    });
    // A resource that nothing uses may have been dropped from the original.
    let theirs = resources(read);
    let of_resources = resources(original)
        .into_iter()
        .filter(|it| !theirs.contains(it))
        .filter_map(|(at, kind)| {
            let other = theirs.iter().find(|other| other.0 == at)?;
            difference(at, kind, Some(other.1.clone()))
        });
    Fault::mismatch(of_stages.chain(of_resources).collect(), Cause::Naga)
}

/// The same for a module of one entry point that came back through GLSL, which keeps neither the order
/// of inputs and outputs nor the types of built-in values.
pub fn compare_locations(original: &Module, read: &Module) -> Option<Fault> {
    let [expected, actual] = [original, read].map(|module| {
        let EntryPoint { stage, workgroup_size, function, .. } = module.entry_points.first()?;
        let inputs =
            function.arguments.iter().map(|it| (ShaderStage::Fragment, "in", it.ty, &it.binding));
        let outputs =
            function.result.iter().map(|it| (ShaderStage::Vertex, "out", it.ty, &it.binding));
        let mut located = BTreeSet::new();
        for (interpolating, direction, ty, binding) in inputs.chain(outputs) {
            for slot in
                slots(module, ty, binding).iter().filter(|it| it.starts_with(char::is_numeric))
            {
                let mut words: Vec<_> = slot.split(' ').collect();
                // Only what goes from one stage to the next is interpolated.
                words.drain(1..if *stage == interpolating { 1 } else { 3 });
                located.insert(format!(
                    "{direction} {}",
                    words.join(" ").replace("Some(Either)", "None")
                ));
            }
        }
        let size = (*stage == ShaderStage::Compute).then_some(workgroup_size);
        Some(format!("{stage:?} {size:?} {located:?}"))
    });
    let (expected, actual) = (expected?, actual.unwrap_or_else(|| "nothing".into()));
    let (path, by) = ("the interface".into(), "the front end".into());
    let difference = (actual != expected).then_some(ValueDifference { path, expected, actual, by });
    Fault::mismatch(Vec::from_iter(difference), Cause::Naga)
}

fn stage(module: &Module, entry: &EntryPoint) -> String {
    let EntryPoint { stage, early_depth_test, workgroup_size, function, .. } = entry;
    let inputs: Vec<_> =
        function.arguments.iter().flat_map(|it| slots(module, it.ty, &it.binding)).collect();
    let outputs: Vec<_> =
        function.result.iter().flat_map(|it| slots(module, it.ty, &it.binding)).collect();
    format!(
        "{stage:?} {workgroup_size:?} {early_depth_test:?} ({}) -> ({})",
        inputs.join(", "),
        outputs.join(", ")
    )
}

fn slots(module: &Module, ty: Handle<Type>, binding: &Option<Binding>) -> Vec<String> {
    let binding = match (binding, &module.types[ty].inner) {
        (Some(Binding::BuiltIn(built_in)), _) => format!("{built_in:?}"),
        (&Some(Binding::Location { location, interpolation, sampling, blend_src, .. }), _) => {
            let interpolation = interpolation.filter(|&it| it != Interpolation::Perspective);
            let sampling = sampling.filter(|it| !matches!(it, Sampling::Center | Sampling::First));
            format!("{location} {interpolation:?} {sampling:?} {blend_src:?}")
        }
        (None, TypeInner::Struct { members, .. }) => {
            return members.iter().flat_map(|it| slots(module, it.ty, &it.binding)).collect();
        }
        (None, _) => String::new(),
    };
    vec![format!("{binding} {:?}", module.types[ty].inner.vector_size_and_scalar())]
}

/// The place and the kind of each.
fn resources(module: &Module) -> Vec<(String, String)> {
    let all = module.global_variables.iter().filter_map(|(_, global)| {
        let kind = match (global.space, &module.types[global.ty].inner) {
            (AddressSpace::Storage { access }, _) => {
                format!("storage, writable: {}", access.contains(StorageAccess::STORE))
            }
            (_, handle @ (TypeInner::Image { .. } | TypeInner::Sampler { .. })) => {
                format!("{handle:?}")
            }
            (space, _) => format!("{space:?}"),
        };
        global.binding.map(|at| (format!("binding {}.{}", at.group, at.binding), kind))
    });
    all.collect()
}
