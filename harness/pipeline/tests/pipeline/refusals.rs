//! Whose fault it is when emitters refuse a module.

use std::sync::Arc;

use naga_parity_pipeline::emit::{Emission, Job, Refusal};
use naga_parity_pipeline::{
    Blame, Check, Depth, Emitter, EmitterSpec, Pipeline, Settings, Subject, Target,
};

use crate::parse;

const EMPTY: &str = "@compute @workgroup_size(1) fn main() {}";
const LIMIT: &str = "bitcast from one type to another";

struct Refusing(&'static str);

impl Emitter for Refusing {
    fn name(&self) -> String {
        self.0.into()
    }

    fn emit(&self, job: &Job<'_>) -> Vec<Emission> {
        vec![Err(Refusal::Error(self.0.into())); job.units.len() * job.targets.len()]
    }
}

fn refusing(error: &'static str) -> EmitterSpec {
    EmitterSpec::Custom(Arc::new(Refusing(error)))
}

fn blames(baseline: EmitterSpec, candidate: EmitterSpec) -> Vec<Blame> {
    blames_of(&parse(EMPTY).unwrap(), baseline, candidate)
}

fn blames_of(subject: &Subject, baseline: EmitterSpec, candidate: EmitterSpec) -> Vec<Blame> {
    let mut settings = Settings::new("no-worker-is-needed");
    (settings.baseline, settings.candidate) = (baseline, candidate);
    (settings.checks, settings.targets) = ([Check::Emit].into(), vec![Target::Hlsl]);
    let findings = Pipeline::new(settings).judge(subject, Depth::Full).unwrap().findings;
    findings.iter().map(|finding| finding.blame).collect()
}

#[test]
fn an_emitter_that_stopped_at_a_limit_is_no_witness_against_the_other() {
    assert_eq!(blames(refusing(LIMIT), refusing("a fault")), [Blame::Undecided]);
    assert_eq!(blames(refusing("a fault"), refusing(LIMIT)), [Blame::Undecided]);
    assert_eq!(blames(refusing(LIMIT), refusing(LIMIT)), []);
    assert_eq!(blames(EmitterSpec::Legacy, refusing(LIMIT)), [Blame::Candidate]);
}

/// The prepass refuses this warm-up, unseen, and the single pass gets as far as a panic.
#[test]
fn a_failure_on_a_warm_up_that_the_target_cannot_take_is_a_skip() {
    let mut subject: Subject = parse(EMPTY).unwrap().case.into();
    let warm_up = "enable wgpu_binding_array;
        struct S { m: array<u32> }
        @group(0) @binding(0) var<storage> g: binding_array<S, 3>;
        @compute @workgroup_size(1) fn main() { let t = g[0].m[arrayLength(&g[0].m)]; }";
    subject.case.warm_up = Some(parse(warm_up).unwrap().case.module);
    assert_eq!(blames_of(&subject, EmitterSpec::Legacy, EmitterSpec::SinglePass), []);
}
