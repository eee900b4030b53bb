//! `naga-parity check`: every available check, on files and folders.

mod matrix;
mod reach;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use naga_parity_campaign::{FileError, Summary};
use naga_parity_load::is_loadable;
use naga_parity_pipeline::{Depth, draws_of};
use naga_parity_triage::{Origin, printable};
use serde::Serialize;
use walkdir::WalkDir;

use crate::Exit;
use crate::jobs::{self, Workload};
use crate::options::RunArgs;
use matrix::Matrix;
use reach::Reaches;

/// Run every available check on shaders and stored cases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  naga-parity check corpus
  naga-parity check blur.wgsl --checks dxc,exec-vulkan,reference --require dxc")]
pub struct Args {
    /// Files or folders: .wgsl, .spv, .spvasm, .vert, .frag, .comp, .case
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Serialize)]
struct Checked {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    tables: Tables,
}

#[derive(Clone, Default, Serialize)]
struct Tables {
    matrix: Matrix,
    reach: Reaches,
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tables { matrix, reach } = &self.tables;
        self.summary.write_with(f, &format_args!("{reach}{matrix}"))
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let run = args.run.start(None)?;
    let (files, errors) = find_files(&args.paths);
    for error in errors {
        eprintln!("{error}");
        run.runner().fail(error);
    }

    let tables = Arc::new(Mutex::new(Tables::default()));
    let count = files.len() as u64;
    let jobs = args.run.jobs().min(files.len()).max(1);
    let workload =
        Workload { jobs, cases: Some(count), time: None, reduce_time: args.run.reduce_time };
    let shared = Arc::clone(&tables);
    let finished = jobs::spread(&run, workload, move |thread, number| {
        let path = &files[number as usize];
        let executes = thread.runner.pipeline.settings().checks.iter().any(|it| it.executes());
        match thread.runner.pipeline.load_with_reach(path) {
            Err(error) => thread.fail_file(path, error.to_string()),
            Ok((subject, reach)) => {
                let mut draws = if executes { draws_of(&subject) } else { Vec::new() };
                // The first draw has all of a WGSL shader that runs nothing else.
                let is_drawn = subject.case.dispatch.is_none()
                    && subject.wgsl().is_some()
                    && !draws.is_empty();
                let subject = if is_drawn { draws.remove(0) } else { subject };
                let judged = thread.judge(&subject, Depth::Full, Origin::File(path))?;
                for draw in &draws {
                    thread.judge(draw, Depth::Full, Origin::File(path))?;
                }
                let tables = &mut *shared.lock().expect("no holder panics");
                if let Some(reach) = reach {
                    let authored = !subject.expected.is_empty();
                    tables.reach.add(path.display().to_string(), reach, authored);
                }
                if let (Some((verdict, listed)), Some(feature)) = (judged, &subject.feature) {
                    tables.matrix.add(&printable(feature), &verdict, &listed);
                }
            }
        }
        Ok(())
    });

    let tables = tables.lock().expect("no holder panics").clone();
    let (summary, finished) = jobs::sum_up(&run, finished);
    let checked = Checked { summary, tables };
    args.run.format.print(&checked)?;
    let finished = finished?;
    let exit = Exit::from(checked.summary.verdict);
    anyhow::ensure!(
        finished == count || exit == Exit::Findings,
        "interrupted after {finished} of {count} files"
    );
    Ok(exit)
}

fn find_files(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<FileError>) {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    let error =
        |path: &Path, message: String| FileError { path: path.display().to_string(), message };
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_loadable(entry.path()) => {
                    files.push(entry.into_path())
                }
                Ok(_) => {}
                // A link to nothing is a missing shader only if it is named as one.
                Err(failure)
                    if failure.path().is_some_and(|it| !it.exists() && !is_loadable(it)) => {}
                // The folder that it leads back to is being read.
                Err(failure) if failure.loop_ancestor().is_some() => {}
                Err(failure) => {
                    errors.push(error(failure.path().unwrap_or(path), failure.to_string()))
                }
            }
        }
        if files.len() == before {
            errors.push(error(path, "the folder holds no shader or stored case".into()));
        }
    }
    (files, errors)
}
