//! What a configuration changes.

use naga::{Expression, Statement, TypeInner};
use naga_smith::{Case, Config, Feature, Fence, census};

use crate::{cases, expressions, functions, unfenced, validate};

#[test]
fn each_feature_gives_valid_modules_alone_and_with_all_others() {
    let sets = Feature::ALL.iter().map(|&feature| vec![feature]).chain([Feature::ALL.to_vec()]);
    for required in sets {
        let mut config = unfenced();
        (config.allowed, config.required) = (vec![Feature::Execution], required);
        cases(30, &config).for_each(|case| drop(validate(&case.module)));
    }
}

#[test]
fn a_feature_that_is_not_allowed_never_comes() {
    let mut config = Config::default();
    let has_f16 = |case: Case| {
        let mut types = case.module.types.iter();
        types.any(|(_, ty)| ty.inner.scalar() == Some(naga::Scalar::F16))
    };
    assert!(cases(200, &config).any(has_f16));
    config.allowed.retain(|&feature| feature != Feature::Float16);
    assert!(!cases(200, &config).any(has_f16));
}

#[test]
fn a_required_feature_always_comes() {
    let mut config = Config::default();
    config.required.push(Feature::MeshStages);
    for case in cases(50, &config) {
        assert!(census(&case.module).contains_key("stage:Mesh"));
        assert!(case.dispatch.is_none());
    }
}

#[test]
fn the_number_of_statements_sets_the_size() {
    let total = |statements| {
        let mut config = Config::default();
        config.statements = statements;
        cases(20, &config).map(|case| expressions(&case.module)).sum::<usize>()
    };
    assert!(total(100..=100) > 8 * total(1..=1));
}

#[test]
fn a_fence_keeps_off_its_shape_until_it_is_lifted() {
    fn passes_part(case: &Case) -> bool {
        functions(&case.module).any(|function| {
            let calls = function.body.iter().filter_map(|statement| match statement {
                Statement::Call { function, arguments, .. } => Some((*function, arguments)),
                _ => None,
            });
            let mut arguments = calls.flat_map(|(callee, given)| {
                case.module.functions[callee].arguments.iter().zip(given)
            });
            arguments.any(|(parameter, &given)| {
                matches!(case.module.types[parameter.ty].inner, TypeInner::Pointer { .. })
                    && matches!(
                        function.expressions[given],
                        Expression::Access { .. } | Expression::AccessIndex { .. }
                    )
            })
        })
    }
    let mut config = Config::default();
    assert!(!cases(300, &config).any(|case| passes_part(&case)));
    config.fences.retain(|&fence| fence != Fence::PointerToPart);
    assert!(cases(300, &config).any(|case| passes_part(&case)));
}

#[test]
fn every_fence_changes_some_case() {
    let lifted: Vec<_> = (0..4000).map(crate::seeded_bytes).collect();
    let show = |bytes, config: &Config| format!("{:?}", naga_smith::case_or_draw(bytes, config));
    for &fence in Fence::ALL {
        let (mut with, mut without) = (unfenced(), unfenced());
        with.fences.push(fence);
        // The rare features make each fence matter within a few cases.
        let executed = [
            Feature::Float16,
            Feature::Int16,
            Feature::Int64,
            Feature::Subgroups,
            Feature::Atomics,
            Feature::Textures,
            Feature::StorageTextures,
            Feature::BeyondWgsl,
            Feature::HostileNames,
        ];
        (with.required, without.required) = (executed.to_vec(), executed.to_vec());
        assert!(
            lifted.iter().any(|bytes| show(bytes, &with) != show(bytes, &without)),
            "{}",
            fence.name()
        );
    }
}
