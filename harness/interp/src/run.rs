//! Runs a dispatch as often as it takes to know what is specified.

use std::cell::RefCell;

use naga::valid::ModuleInfo;
use naga::{Module, ShaderStage};

use crate::error::{Error, Result};
use crate::exec::Machine;
use crate::exec::division::{Subgroups, WAYS};
use crate::limits::Meter;
use crate::memory::Memory;
use crate::memory::order::Clock;
use crate::program::Program;
use crate::{Dispatch, Hazard, Options, Outcome, Trace};

/// Runs one dispatch of a compute entry point. `info` is what naga's validator gave for `module`.
///
/// # Errors
///
/// If the dispatch does not fit the module, exceeds a limit of `options`, or reaches a feature that
/// the interpreter does not have.
pub fn run(
    module: &Module,
    info: &ModuleInfo,
    dispatch: &Dispatch,
    options: &Options,
) -> std::result::Result<Outcome, Error> {
    let mut meter = Meter::new(options);
    let program = Program::new(module, info, compute(dispatch), dispatch, options, &mut meter)?;
    run_each_way(&program, &mut meter)
}

/// As [`run`], and also says where the run went. That makes it a little slower.
pub fn trace(
    module: &Module,
    info: &ModuleInfo,
    dispatch: &Dispatch,
    options: &Options,
) -> (std::result::Result<Outcome, Error>, Trace) {
    let (mut meter, trace) = (Meter::new(options), RefCell::default());
    let outcome = Program::new(module, info, compute(dispatch), dispatch, options, &mut meter)
        .and_then(|program| run_each_way(&Program { trace: Some(&trace), ..program }, &mut meter));
    let mut trace: Trace = trace.into_inner();
    trace.fuel = options.fuel - if outcome.is_ok() { meter.fuel } else { 0 };
    (outcome, trace)
}

fn compute<'a>(dispatch: &Dispatch<'a>) -> (ShaderStage, &'a str) {
    (ShaderStage::Compute, dispatch.entry_point)
}

fn run_each_way(program: &Program, meter: &mut Meter) -> Result<Outcome> {
    let divide = |way| Subgroups::new(way, program.width, program.workgroup_size[0] as usize);
    let mut tried = vec![divide(WAYS[0])];
    let mut outcome = run_until_settled(program, &tried[0], meter, |it| it.dispatch())?.0;
    if !tried[0].was_seen() {
        return Ok(outcome);
    }
    for subgroups in WAYS[1..].iter().copied().map(divide) {
        if !tried.iter().any(|earlier| earlier.stands_for(&subgroups)) {
            let mut other = run_until_settled(program, &subgroups, meter, |it| it.dispatch())?.0;
            for (ours, theirs) in outcome.outputs.values_mut().zip(other.outputs.values()) {
                ours.reconcile(theirs);
            }
            outcome.hazards.append(&mut other.hazards);
            outcome.needed_checks |= other.needed_checks;
            tried.push(subgroups);
        }
    }
    Ok(outcome)
}

/// Repeats `work` until no read was trusted that an unordered write could have changed.
pub(crate) fn run_until_settled<T>(
    program: &Program,
    subgroups: &Subgroups,
    meter: &mut Meter,
    work: impl Fn(&mut Machine) -> Result<T>,
) -> Result<(Outcome, T)> {
    let mut clock = Clock::default();
    loop {
        meter.burn(program.regions.iter().map(|region| region.value.len()).sum())?;
        let memory = Memory { regions: program.regions.clone(), clock, ..Memory::default() };
        // Each run frees its memory, but the fuel is spent.
        let mut machine = Machine::new(program, subgroups, memory, *meter);
        let result = work(&mut machine)?;
        meter.fuel = machine.meter.fuel;
        if !machine.memory.clock.must_repeat {
            return Ok((conclude(program, machine), result));
        }
        clock = machine.memory.clock.rewind();
    }
}

fn conclude(program: &Program, machine: Machine) -> Outcome {
    let Machine { mut memory, notes, .. } = machine;
    let (hazards, needed_checks) = (notes.hazards, notes.needed_checks);
    let mut outcome = Outcome { outputs: Default::default(), hazards, needed_checks };
    if memory.went_wild {
        outcome.hazards.insert(Hazard::OutOfBounds);
    }
    for ((handle, global), region) in
        program.module.global_variables.iter().zip(&mut memory.regions)
    {
        region.ruined |= outcome.hazards.contains(&Hazard::DivergentBarrier);
        if region.tracker.as_ref().is_some_and(|tracker| tracker.raced) {
            outcome.hazards.insert(Hazard::Race(program.name(handle)));
        }
        if region.read_uninitialized {
            outcome.hazards.insert(Hazard::Uninitialized(program.name(handle)));
        }
        outcome.outputs.extend(global.binding.zip(program.output(handle, region)));
    }
    outcome
}
