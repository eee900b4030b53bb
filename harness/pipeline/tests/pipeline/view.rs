//! A case as WGSL with a header, and back.

use naga::TypeInner;
use naga_parity_load::{Subject, wgsl_view};

use crate::{generated, parse};

#[test]
fn the_header_carries_a_generated_case_s_options_and_inputs() {
    let mut dispatches = 0;
    for subject in generated(100) {
        let Some(again) = wgsl_view(&subject).ok().and_then(|text| parse(&text).ok()) else {
            continue;
        };
        assert_eq!(again.case.options, subject.case.options);
        let (Some(before), Some(after)) = (&subject.case.dispatch, &again.case.dispatch) else {
            continue;
        };
        assert_eq!(after.workgroups, before.workgroups);
        assert_eq!(again.dispatched(), subject.dispatched());
        assert!(after.immediates.is_empty() || after.immediates == before.immediates);
        for (at, resource) in &after.resources {
            assert_eq!(resource, &before.resources[at]);
        }
        dispatches += 1;
    }
    assert!(dispatches >= 30, "only {dispatches} cases came back");
}

#[test]
fn the_view_keeps_member_offsets() {
    let layouts = |subject: &Subject| -> Vec<(Vec<u32>, u32)> {
        let structs = subject.case.module.types.iter().filter_map(|(_, ty)| match &ty.inner {
            TypeInner::Struct { members, span } => {
                Some((members.iter().map(|member| member.offset).collect(), *span))
            }
            _ => None,
        });
        structs.collect()
    };
    let text = "struct Gaps { a: u32, @align(32) b: u32, @size(20) c: vec2f, d: u32 } var<private> gaps: Gaps;";
    let subject = parse(text).unwrap();
    assert_eq!(layouts(&subject), [(vec![0, 32, 40, 60], 64)]);
    assert_eq!(layouts(&parse(&wgsl_view(&subject).unwrap()).unwrap()), layouts(&subject));
}

#[test]
fn a_renamed_override_keeps_its_value() {
    let text =
        "// override size1: 9\noverride size1: u32; @compute @workgroup_size(size1) fn main2() {}";
    let again = parse(&wgsl_view(&parse(text).unwrap()).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(again.case.overrides), [("size1_".to_owned(), 9.0)]);
}
