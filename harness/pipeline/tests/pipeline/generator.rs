//! What the generator promises, as far as it takes the interpreter or the back ends to see.

use naga_case::{Case, Resource};
use naga_parity_load::Subject;
use naga_parity_pipeline::reference::{Expected, interpret};
use naga_parity_support::validate;

use crate::generated;

fn run(case: &Case) -> Expected {
    interpret(case, &validate(&case.module).unwrap(), None).unwrap()
}

fn executable(count: u64) -> impl Iterator<Item = Case> {
    generated(count).map(|Subject { case, .. }| case).filter(|case| case.dispatch.is_some())
}

#[test]
fn executable_cases_end_without_a_race_and_with_few_words_unspecified() {
    let (mut compared, mut unspecified) = (0, 0);
    for case in executable(300) {
        let expected = run(&case);
        assert_eq!(expected.hazards(), [""; 0]);
        assert!(expected.safe_to_dispatch());
        compared += expected.words().0;
        unspecified += expected.words().1;
    }
    assert!(unspecified * 20 < compared, "{unspecified} of {compared}");
}

#[test]
fn other_inputs_give_other_results() {
    let (mut cases, mut changed) = (0, 0);
    for mut case in executable(300) {
        let before = run(&case);
        // The first binding is read-only, and starts with integers, which may be anything.
        let resources = &mut case.dispatch.as_mut().unwrap().resources;
        let Some(Resource::Buffer(inputs)) = resources.values_mut().next() else { unreachable!() };
        inputs[..96].iter_mut().for_each(|byte| *byte ^= 0x35);
        cases += 1;
        changed += u32::from(!before.judge_round_trip(&run(&case), "other inputs").is_empty());
    }
    println!("{changed} of {cases} cases changed their output");
    assert!(changed * 10 >= cases * 9);
}
