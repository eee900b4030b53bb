//! What the generated modules hold.

use std::collections::BTreeSet;

use naga::valid::GlobalUse;
use naga::{AddressSpace, ShaderStage};
use naga_smith::{CENSUS_NAMES, Config, census};

use crate::{cases, unfenced, validate};

#[test]
fn seeded_cases_are_valid_and_have_every_feature_of_the_ir() {
    let mut missing: BTreeSet<_> = CENSUS_NAMES.iter().collect();
    for case in cases(6000, &unfenced()) {
        validate(&case.module);
        case.warm_up.inspect(|module| drop(validate(module)));
        let found = census(&case.module);
        missing.retain(|name| !found.contains_key(*name));
    }
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn a_dispatch_binds_what_its_kernel_uses_and_gets_a_result() {
    let mut executed = 0;
    for case in cases(2000, &Config::default()) {
        let info = validate(&case.module);
        let Some(dispatch) = case.dispatch else { continue };
        let entry = &case.module.entry_points[0];
        assert_eq!((entry.stage, &entry.name), (ShaderStage::Compute, &dispatch.entry_point));
        let mut writes = false;
        for (handle, global) in case.module.global_variables.iter() {
            let uses = info.get_entry_point(0)[handle];
            let bound = global.binding.is_none_or(|at| dispatch.resources.contains_key(&at));
            assert!(bound || uses.is_empty());
            writes |= matches!(global.space, AddressSpace::Storage { .. })
                && uses.contains(GlobalUse::WRITE);
        }
        assert!(writes);
        executed += 1;
    }
    assert!(executed > 1300, "{executed}");
}
