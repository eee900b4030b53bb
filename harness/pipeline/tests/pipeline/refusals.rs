//! Whose fault it is when emitters refuse a module.

use std::sync::Arc;

use naga_parity_pipeline::emit::{Emission, Job, Refusal};
use naga_parity_pipeline::{
    Blame, Check, Depth, Emitter, EmitterSpec, Language, Pipeline, Settings, Source, Target,
};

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
    let mut settings = Settings::new("no-worker-is-needed");
    (settings.baseline, settings.candidate) = (baseline, candidate);
    (settings.checks, settings.targets) = ([Check::Emit].into(), vec![Target::Hlsl]);
    let mut pipeline = Pipeline::new(settings);
    let text = "@compute @workgroup_size(1) fn main() {}".into();
    let subject = pipeline.parse(Source { language: Language::Wgsl, text }).unwrap();
    pipeline.judge(&subject, Depth::Full).unwrap().findings.iter().map(|it| it.blame).collect()
}

#[test]
fn an_emitter_that_stopped_at_a_limit_is_no_witness_against_the_other() {
    assert_eq!(blames(refusing(LIMIT), refusing("a fault")), [Blame::Undecided]);
    assert_eq!(blames(refusing("a fault"), refusing(LIMIT)), [Blame::Undecided]);
    assert_eq!(blames(refusing(LIMIT), refusing(LIMIT)), []);
    assert_eq!(blames(EmitterSpec::Legacy, refusing(LIMIT)), [Blame::Candidate]);
}
