//! Gives a seeded campaign, or a folder of shaders, to naga's front and back ends, and executes nothing.
//! `scripts/coverage` runs it against an instrumented naga.

use std::error::Error;
use std::{env, thread};

use naga_parity_load::{Subject, is_loadable, seeded_bytes};
use naga_parity_pipeline::{Check, Depth, Pipeline, STACK_BYTES, Settings};
use naga_smith::{Config, case_or_draw};
use walkdir::WalkDir;

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

const SEED: u64 = 1;

fn main() -> Outcome {
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(run)?;
    worker.join().map_err(|_| "the harness panicked")?
}

fn run() -> Outcome {
    // The trips through SPIR-V need workers.
    let mut settings = Settings::new(env::current_exe()?.with_file_name("../naga-parity"));
    settings.checks.retain(|&it| it.tool().is_none() && it != Check::Diff);
    let mut pipeline = Pipeline::new(settings);

    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--cases", count] => campaign(&mut pipeline, count.parse()?),
        [path] => folder(&mut pipeline, path),
        _ => Err("give --cases N, or a folder".into()),
    }
}

fn campaign(pipeline: &mut Pipeline, cases: u64) -> Outcome {
    let config = Config::default();
    for index in 0..cases {
        let subject = Subject::from(case_or_draw(&seeded_bytes(SEED, index), &config));
        pipeline.judge(&subject, Depth::Full)?;
    }
    Ok(())
}

fn folder(pipeline: &mut Pipeline, path: &str) -> Outcome {
    let mut emitted = 0;
    for entry in WalkDir::new(path).sort_by_file_name() {
        let path = entry?.into_path();
        if !is_loadable(&path) {
            continue;
        }
        match pipeline.load(&path) {
            Ok(subject) => emitted += u32::from(pipeline.judge(&subject, Depth::Full).is_ok()),
            Err(error) => eprintln!("skipped {}: {error}", path.display()),
        }
    }
    if emitted == 0 {
        Err(format!("{path} has no shader that naga accepts").into())
    } else {
        Ok(())
    }
}
