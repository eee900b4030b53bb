//! Tests of the pipeline that need no worker.

mod draws;
mod generator;
mod refusals;
mod stored;
mod view;

use naga_parity_load::{Language, Source, Subject, seeded_bytes};
use naga_parity_pipeline::{Pipeline, Settings};
use naga_smith::{Case, Config};

fn parse(text: &str) -> Result<Subject, naga_parity_load::LoadError> {
    Pipeline::new(Settings::new("no worker is started"))
        .parse(Source { language: Language::Wgsl, text: text.into() })
}

fn generated(count: u64) -> impl Iterator<Item = Subject> {
    (0..count).map(|index| Case::generate(&seeded_bytes(0, index), &Config::default()).into())
}
