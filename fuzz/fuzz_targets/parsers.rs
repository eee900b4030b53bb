//! Damages a valid sample of each format that naga-parity parses itself. No parser may panic.

#![no_main]

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use naga_parity_diff::{self as diff, Output};
use naga_parity_emitters::{BackEnd, Scope, Side, Unit, emit_one};
use naga_parity_load::{Language, Source, Subject, stored};
use naga_parity_pipeline::{Pipeline, Settings};
use naga_parity_protocol::{Code, Program, Request, encode_message, read_message};
use naga_parity_support::validate;
use naga_parity_triage::Store;
use tempfile::TempDir;

const HEADER: &str = "// input: 13 -7 0xff 1.5 0*4
// expect: 1 _
// immediates: 2
// texture 0.2: Rgba8Unorm 2x2x1 levels=1 samples=1
// sampler 0.3: linear repeat
// workgroups: 2 1 1
// entry: main
// override scale: 3
// options: (int_div_checks: true, hlsl: (shader_model: (6, 2)))
// feature: division
";

const SHADER: &str = "
@group(0) @binding(0) var<storage, read> src: array<i32>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var filtering: sampler;
var<immediate> offset: i32;
override scale: i32;
@compute @workgroup_size(1) fn main() {
    out[0] = -src[0] / src[1] * scale + offset + i32(arrayLength(&src));
    out[1] = i32(textureSampleLevel(image, filtering, vec2(0.5), 0.0).x);
}";

const REPORT: &str = "text-diff-hlsl-candidate-naga_div-3cb7b3";

/// Where a damage starts, how many bytes it takes out, and what it puts in.
type Damage = (u16, u8, Vec<u8>);

struct Samples {
    stored: String,
    programs: Vec<Program>,
    request: Vec<u8>,
    reports: TempDir,
    record: Vec<u8>,
}

static SAMPLES: LazyLock<Samples> = LazyLock::new(|| {
    let subject = parse(HEADER).unwrap();
    let (case, info) = (&subject.case, validate(&subject.case.module).unwrap());
    let unit = Unit::new(case, &info, Scope::EntryPoint(0)).unwrap();
    let written = |target| emit_one(&*Side::Legacy, case, &unit, target).unwrap();
    let programs = Vec::from_iter(BackEnd::ALL.iter().map(|&it| written(it).program(&unit)));
    let request = Request::Execute(programs[0].clone(), case.dispatch.clone().unwrap());

    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../harness/triage/tests/samples/format-1");
    let (sample, reports) = (Path::new(samples).join(REPORT), TempDir::new().unwrap());
    fs::create_dir(reports.path().join(REPORT)).unwrap();
    for file in fs::read_dir(&sample).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), reports.path().join(REPORT).join(file.file_name())).unwrap();
    }
    Samples {
        stored: stored::to_string(&subject),
        programs,
        request: encode_message(&request).unwrap(),
        reports,
        record: fs::read(sample.join("report.json")).unwrap(),
    }
});

fn parse(header: &str) -> Result<Subject, String> {
    let source = Source { language: Language::Wgsl, text: format!("{header}{SHADER}") };
    Pipeline::new(Settings::new("naga-parity")).parse(source).map_err(|error| error.to_string())
}

fn damaged(sample: &[u8], damages: &[Damage]) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for (start, length, new) in damages {
        let start = usize::from(*start) % (bytes.len() + 1);
        let end = bytes.len().min(start + usize::from(length % 16));
        bytes.splice(start..end, new.iter().copied());
    }
    bytes
}

fn damaged_text(sample: &str, damages: &[Damage]) -> String {
    String::from_utf8_lossy(&damaged(sample.as_bytes(), damages)).into()
}

fn compare(sample: Output<'_>, other: Output<'_>) {
    drop((diff::check_definitions(other), diff::helper_kinds(other), diff::to_text(other)));
    drop((diff::compare(other, sample), diff::unified_diff(sample, other)));
}

fn compare_damaged(code: &Code, damages: &[Damage]) {
    match code {
        Code::Spirv(words) => {
            let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            let bytes = damaged(&bytes, damages);
            let other: Vec<_> =
                bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
            compare(Output::Spirv(words), Output::Spirv(&other));
        }
        Code::Hlsl { source, .. } => {
            compare(Output::Hlsl(source), Output::Hlsl(&damaged_text(source, damages)));
        }
        Code::Msl { source, .. } => {
            compare(Output::Msl(source), Output::Msl(&damaged_text(source, damages)));
        }
        _ => unreachable!("naga writes no other code"),
    }
}

fuzz_target!(|input: (u8, Vec<Damage>)| {
    let (format, damages) = (usize::from(input.0 % 7), &input.1[..]);
    let samples = &*SAMPLES;
    match format {
        0..3 => compare_damaged(&samples.programs[format].code, damages),
        3 => {
            // The loader catches panics, since naga's front ends have some.
            let error = parse(&damaged_text(HEADER, damages)).err().unwrap_or_default();
            let ours = ["header/", "inputs.rs", "words.rs"]
                .map(|file| format!("reading it, at src/{file}"));
            assert!(!ours.iter().any(|place| error.contains(place)), "{error}");
        }
        4 => drop(stored::from_str(&damaged_text(&samples.stored, damages))),
        5 => drop(read_message::<Request>(&mut &damaged(&samples.request, damages)[..])),
        _ => {
            let record = samples.reports.path().join(REPORT).join("report.json");
            fs::write(record, damaged(&samples.record, damages)).unwrap();
            for report in Store::new(samples.reports.path()).reports().into_iter().flatten() {
                drop((report.hits(), report.finding(), report.shader()));
            }
        }
    }
});
