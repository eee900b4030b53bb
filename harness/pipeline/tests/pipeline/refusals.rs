//! Whose fault it is when emitters refuse a module.

use std::sync::Arc;

use naga_parity_emitters::{BackEnd, Emission, EmitRequest, Emitter, Refusal, Side};
use naga_parity_load::Subject;
use naga_parity_pipeline::{Blame, Check, Depth, Pipeline, Settings};

use crate::parse;

const EMPTY: &str = "@compute @workgroup_size(1) fn main() {}";
const LIMIT: &str = "bitcast from one type to another";

struct Refusing(&'static str);

impl Emitter for Refusing {
    fn name(&self) -> String {
        self.0.into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        vec![Err(Refusal::Error(self.0.into())); request.units.len() * request.back_ends.len()]
    }
}

fn refusing(error: &'static str) -> Side {
    Side::Custom(Arc::new(Refusing(error)))
}

fn blames(baseline: Side, candidate: Side) -> Vec<Blame> {
    blames_of(&parse(EMPTY).unwrap(), baseline, candidate)
}

fn blames_of(subject: &Subject, baseline: Side, candidate: Side) -> Vec<Blame> {
    let mut settings = Settings::new("no-worker-is-needed");
    (settings.baseline, settings.candidate) = (baseline, candidate);
    (settings.checks, settings.back_ends) = ([Check::Emit].into(), vec![BackEnd::Hlsl]);
    let findings = Pipeline::new(settings).judge(subject, Depth::Full).unwrap().findings;
    findings.iter().map(|finding| finding.blame).collect()
}

#[test]
fn an_emitter_that_stopped_at_a_limit_is_no_witness_against_the_other() {
    assert_eq!(blames(refusing(LIMIT), refusing("a fault")), [Blame::Undecided]);
    assert_eq!(blames(refusing("a fault"), refusing(LIMIT)), [Blame::Undecided]);
    assert_eq!(blames(refusing("a fault"), refusing("another")), [Blame::Undecided; 2]);
    assert_eq!(blames(refusing(LIMIT), refusing(LIMIT)), []);
    assert_eq!(blames(Side::Legacy, refusing(LIMIT)), [Blame::Candidate]);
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
    assert_eq!(blames_of(&subject, Side::Legacy, Side::SinglePass), []);
}
