//! Reduces written and generated cases under predicates that stand in for bugs.

mod generated;
mod search;
mod shaders;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga_case::Case;
use naga_parity_reduce::{Limits, reduce};

const ONE_JOB: Limits = Limits { deadline: None, jobs: 1, interrupt: None };

fn validate(module: &naga::Module) -> ModuleInfo {
    Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module).unwrap()
}

fn case(source: &str) -> Case {
    let module = naga::front::wgsl::parse_str(source);
    Case {
        module: module.unwrap_or_else(|e| panic!("{}", e.emit_to_string(source))),
        ..Case::default()
    }
}

/// The lines of the module as WGSL, trimmed, without the blank ones.
fn lines(module: &naga::Module) -> Vec<String> {
    let flags = naga::back::wgsl::WriterFlags::empty();
    let text = naga::back::wgsl::write_string(module, &validate(module), flags).unwrap();
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

fn holds(module: &naga::Module, feature: &str) -> bool {
    naga_smith::census(module).get(feature).is_some_and(|&count| count > 0)
}

/// Reduces to the end, and checks that every candidate is valid.
fn reduced(case: Case, still_fails: impl Fn(&Case) -> bool + Sync) -> Case {
    assert!(still_fails(&case));
    let checked = |case: &Case, _| {
        [&case.module].into_iter().chain(&case.warm_up).for_each(|module| drop(validate(module)));
        still_fails(case)
    };
    let reduced = reduce(case, ONE_JOB, checked, |_, _| {});
    assert!(reduced.finished && still_fails(&reduced.case));
    reduced.case
}
