//! Each external check, against the bare calls of its tool on the same code in this process.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use naga_parity_emitters::{Scope, Side, Unit, emit_one};
use naga_parity_load::Subject;
use naga_parity_pipeline::{Check, Depth, Status, ToolId};
use naga_parity_protocol::Request;
use naga_parity_support::validate;
use naga_parity_workers::Bare;
use naga_smith::{Config, Feature};

use crate::{generate, pipeline, timed};

const CASES: [(Check, u32); 5] = [
    (Check::SpirvVal, 400),
    (Check::Dxc, 20),
    (Check::ExecVulkan, 20),
    (Check::ExecHlslOnVulkan, 10),
    (Check::ExecMslOnCpu, 10),
];

pub fn run() -> Result<()> {
    println!("each check against its bare calls");
    CASES.into_iter().try_for_each(|(check, cases)| measure(check, cases))
}

fn measure(check: Check, cases: u32) -> Result<()> {
    let (route, ..) = check.tool().context("the check has no tool")?;
    let mut pipeline = pipeline(&[check])?;
    if let Err(reason) = pipeline.open(&ToolId::best(check)) {
        println!("  {check}: SKIPPED: {reason}");
        return Ok(());
    }
    let mut tool = Bare::start(route)?;
    let mut config = Config::default();
    config.required.push(Feature::Execution);
    let (mut ours, mut bare, mut counted) = (Duration::ZERO, Duration::ZERO, 0);
    for subject in (0..).map(|index| generate(index, &config)) {
        if counted > cases {
            break;
        } else if subject.case.module.entry_points.len() != 1 {
            continue;
        }
        let before = pipeline.time_spent().get(&check).copied().unwrap_or_default();
        let verdict = pipeline.judge(&subject, Depth::Full)?;
        if verdict.outcomes.iter().any(|outcome| matches!(outcome.status, Status::Skipped(_))) {
            continue;
        }
        ours += pipeline.time_spent()[&check] - before;
        for request in requests(check, &subject)? {
            timed(&mut bare, || tool.call(request));
        }
        // The first case warms the bare tool up, as the self-test did the worker.
        if counted == 0 {
            (ours, bare) = (Duration::ZERO, Duration::ZERO);
        }
        counted += 1;
    }
    let name = check.to_string();
    println!("  {name:44}{:5.2}  of {:.1?} a case", ours.div_duration_f64(bare), bare / cases);
    Ok(())
}

/// One request for each distinct output that the check takes of a case with one entry point.
fn requests(check: Check, subject: &Subject) -> Result<Vec<Request>> {
    let (case, target) = (&subject.case, check.back_end().context("the check has no tool")?);
    let info = validate(&case.module).map_err(|error| anyhow!(error))?;
    let whole = (check == Check::SpirvVal).then_some(Scope::Whole);
    let (mut seen, mut requests) = (HashSet::new(), Vec::new());
    for scope in [Scope::EntryPoint(0)].into_iter().chain(whole) {
        let unit = Unit::new(case, &info, scope)?;
        for spec in [Side::Legacy, Side::SinglePass] {
            let Ok(written) = emit_one(&*spec, case, &unit, target) else { continue };
            let program = written.program(&unit);
            if seen.insert(written.code) {
                requests.push(match check {
                    Check::SpirvVal | Check::Dxc => Request::Compile(program),
                    _ => Request::Execute(program, case.dispatch.clone().unwrap_or_default()),
                });
            }
        }
    }
    Ok(requests)
}
