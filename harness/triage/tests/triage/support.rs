//! A folder of reports, and an emitter with a planted fault to fill it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use naga_parity_emitters::{BackEnd, Emission, EmitRequest, Emitter, Refusal, Side};
use naga_parity_load::{Language, Source, Subject};
use naga_parity_pipeline::{Check, Depth, Finding, Pipeline, Settings};
use naga_parity_protocol::Code;
use naga_parity_triage::{
    Hit, KnownFindings, Origin, RecordOptions, Recorded, Recorder, Reduce, Reduction, Report, Store,
};

/// Changes `/` inside its helper, and `^` and `|` where the shader has them.
struct Faulty;

impl Emitter for Faulty {
    fn name(&self) -> String {
        "faulty".into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        let mut emissions = Side::Legacy.emit(request);
        for written in emissions.iter_mut().flatten() {
            if let Code::Hlsl { source, .. } = &mut written.code {
                *source =
                    source.replace("lhs / ", "lhs * ").replace(" ^ ", " & ").replace(" | ", " & ");
            }
        }
        emissions
    }
}

/// [`Faulty`] on every other call.
#[derive(Default)]
struct Fickle(AtomicBool);

impl Emitter for Fickle {
    fn name(&self) -> String {
        "fickle".into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        match self.0.fetch_not(Ordering::Relaxed) {
            true => Faulty.emit(request),
            false => Side::Legacy.emit(request),
        }
    }
}

pub fn healthy() -> Pipeline {
    let mut settings = Settings::new("no-worker-is-needed");
    settings.checks = [Check::Emit, Check::Diff].into();
    settings.back_ends = vec![BackEnd::Hlsl];
    Pipeline::new(settings)
}

pub fn faulty() -> Pipeline {
    with_candidate(Faulty)
}

pub fn fickle() -> Pipeline {
    with_candidate(Fickle::default())
}

fn with_candidate(emitter: impl Emitter + 'static) -> Pipeline {
    let mut settings = healthy().settings().clone();
    settings.candidate = Side::Custom(Arc::new(emitter));
    Pipeline::new(settings)
}

/// A case with no source, as the generator makes, whose entry point has this body.
pub fn case(body: &str) -> Subject {
    let text = format!(
        "@group(0) @binding(0) var<storage, read_write> a: array<u32>;
         @compute @workgroup_size(1) fn main() {{ {body} }}"
    );
    healthy().parse(Source { language: Language::Wgsl, text }).unwrap().case.into()
}

/// The case that divides, made different from others by `n`.
pub fn division(n: usize) -> Subject {
    case(&format!("a[0] = a[1] / a[2] + {n}u;"))
}

pub fn finding_of(subject: &Subject) -> Finding {
    faulty().judge(subject, Depth::Full).unwrap().findings.remove(0)
}

/// Stands in for the reducer: it keeps the first faulty operator of a case.
pub fn to_operator(_: &mut Pipeline, _: &Subject, finding: &Finding) -> Reduction {
    let operator = ["^", "|"].into_iter().find(|op| finding.message.contains(op)).unwrap_or("/");
    Reduction { subject: case(&format!("a[0] = a[1] {operator} a[2];")), minimal: true }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn store(&self) -> Store {
        Store::new(self.path())
    }

    pub fn recorder(&self) -> Recorder {
        self.recorder_with(RecordOptions::default())
    }

    pub fn recorder_with(&self, options: RecordOptions) -> Recorder {
        Recorder::new(self.path(), KnownFindings::load(self.path()).unwrap(), options)
    }

    /// Records one case in a run of its own, and gives the folder of its report.
    pub fn run(&self, subject: &Subject, reduce: Option<Reduce<'_>>) -> PathBuf {
        record(&self.recorder(), subject, reduce).report.unwrap()
    }

    pub fn reports(&self) -> Vec<Report> {
        self.store().reports().into_iter().map(Result::unwrap).collect()
    }

    pub fn hits(&self) -> Vec<u64> {
        self.reports().iter().map(Report::hits).collect()
    }

    pub fn write(&self, path: &str, contents: &str) {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
}

pub fn record(recorder: &Recorder, subject: &Subject, reduce: Option<Reduce<'_>>) -> Recorded {
    let hit = Hit { subject, finding: &finding_of(subject), origin: Origin::Bytes(b"bytes") };
    recorder.record(&mut faulty(), hit, reduce).unwrap()
}

pub fn edit(path: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(from), "{from} is not in {text}");
    fs::write(path, text.replace(from, to)).unwrap();
}

/// Refuses `^` and `|` with a message that many bugs share, and leaves out the helper for `/`.
struct Broken;

impl Emitter for Broken {
    fn name(&self) -> String {
        "broken".into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        let spoil = |emission: Emission| {
            let mut written = emission?;
            if let Code::Hlsl { source, .. } = &mut written.code {
                if let Some(operator) = [" | ", " ^ "].iter().find(|&it| source.contains(it)) {
                    return Err(Refusal::Error(format!("redefinition of{operator}")));
                }
                *source = source.replace("uint naga_div(", "uint naga_mod(");
            }
            Ok(written)
        };
        Side::Legacy.emit(request).into_iter().map(spoil).collect()
    }
}

/// [`Broken`] on both sides.
pub fn broken() -> Pipeline {
    let (mut pipeline, side) = (healthy(), Side::Custom(Arc::new(Broken)));
    pipeline.set_sides(&side, &side);
    pipeline
}

pub fn shared_finding_of(subject: &Subject) -> Finding {
    broken().judge(subject, Depth::Full).unwrap().findings.remove(0)
}

pub fn record_shared(
    recorder: &Recorder,
    subject: &Subject,
    reduce: Option<Reduce<'_>>,
) -> Recorded {
    let hit =
        Hit { subject, finding: &shared_finding_of(subject), origin: Origin::Bytes(b"bytes") };
    recorder.record(&mut broken(), hit, reduce).unwrap()
}
