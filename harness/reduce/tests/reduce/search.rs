//! What the search promises, whatever the passes do.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use naga_case::Case;
use naga_parity_reduce::{Limits, reduce};

use crate::shaders::SCENE;
use crate::{ONE_JOB, case, holds, lines};

fn has_bug(case: &Case, _: usize) -> bool {
    ["math:CountOneBits", "statement:Switch", "type:Matrix"].iter().all(|f| holds(&case.module, f))
}

#[test]
fn the_number_of_jobs_changes_no_step_and_no_candidate_is_tested_twice() {
    let steps = |jobs: usize| {
        let seen = Mutex::new(HashSet::new());
        let busy: Vec<_> = (0..jobs).map(|_| Mutex::new(())).collect();
        let watched = |case: &Case, job: usize| {
            let _alone = busy[job].try_lock().unwrap();
            assert!(seen.lock().unwrap().insert(postcard::to_allocvec(case).unwrap()));
            has_bug(case, job)
        };
        let mut steps = Vec::new();
        let record = |best: &Case, _| steps.push(postcard::to_allocvec(best).unwrap());
        let reduced = reduce(case(SCENE), Limits { jobs, ..ONE_JOB }, watched, record);
        assert_eq!(reduced.tests, seen.lock().unwrap().len() as u64);
        steps
    };
    let alone = steps(1);
    assert!(alone.len() > 10 && alone == steps(5));
}

#[test]
fn an_interrupt_keeps_the_best_so_far() {
    let flag = AtomicBool::new(false);
    let mut steps = Vec::new();
    let limits = Limits { interrupt: Some(&flag), ..ONE_JOB };
    let reduced = reduce(case(SCENE), limits, has_bug, |best, _| {
        steps.push(lines(&best.module));
        flag.store(steps.len() == 3, Ordering::Relaxed);
    });
    assert!(!reduced.finished);
    assert_eq!(steps[2..], [lines(&reduced.case.module)]);
}

#[test]
fn nothing_is_tested_past_the_deadline_or_of_an_invalid_case() {
    let late = reduce(
        case(SCENE),
        Limits { deadline: Some(Instant::now()), ..ONE_JOB },
        has_bug,
        |_, _| {},
    );
    let mut invalid = case(SCENE);
    invalid.module.entry_points[0].function.result = None;
    let invalid = reduce(invalid, ONE_JOB, has_bug, |_, _| {});
    assert_eq!([(late.finished, late.tests), (invalid.finished, invalid.tests)], [(false, 0); 2]);
}
