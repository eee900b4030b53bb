//! Executed programs for each second of processor time, against a loop of wgslsmith, naga-cli and
//! one process for each run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use naga_parity_emitters::{BackEnd, Scope, Side, Unit, emit_one};
use naga_parity_pipeline::{Check, Depth, Pipeline, Settings, Status};
use naga_parity_protocol::{Code, Launch, Request, Route, Worker};
use naga_parity_support::validate;
use naga_smith::{Config, Feature};

use crate::{cpu, expressions, generate, pipeline, program};

const PROGRAMS: u64 = 60;

#[derive(clap::Args)]
#[group(requires_all = ["wgslsmith", "naga_cli"])]
pub struct Programs {
    /// Compare with wgslsmith instead: the path of its `generator` program
    #[arg(long, required = false)]
    wgslsmith: PathBuf,
    /// The path of naga-cli's `naga` program, for wgslsmith's loop
    #[arg(long, required = false)]
    naga_cli: PathBuf,
}

#[derive(Default)]
struct Yield {
    programs: f64,
    expressions: f64,
    seconds: f64,
}

impl Yield {
    fn count(&mut self, module: &naga::Module) {
        self.programs += 1.0;
        self.expressions += expressions(module) as f64;
    }

    /// Does `work`, and charges its processor time.
    fn charge<T>(&mut self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = cpu::total()?;
        let result = work();
        self.seconds += cpu::total()?.saturating_sub(start).as_secs_f64();
        result
    }
}

pub fn run(peer: &Programs) -> Result<()> {
    let (ours, theirs) = (ours()?, theirs(peer)?);
    for (name, Yield { programs, expressions, seconds }) in [("ours", &ours), ("theirs", &theirs)] {
        let size = expressions / programs;
        println!(
            "{name:8}{programs} of {PROGRAMS} ran, of {size:.0} expressions, in {seconds:.1} s"
        );
    }
    let ratio = |of: fn(&Yield) -> f64| of(&ours) / ours.seconds / (of(&theirs) / theirs.seconds);
    println!("programs a second: {:.2} times theirs", ratio(|side| side.programs));
    println!("expressions a second: {:.2} times theirs", ratio(|side| side.expressions));
    Ok(())
}

/// One naga and one target, as in the peer's loop, and the interpreter judges each result.
fn ours() -> Result<Yield> {
    let mut settings = Settings::new(program()?);
    settings.checks = [Check::ExecVulkan, Check::Reference].into();
    (settings.candidate, settings.back_ends) = (Side::Legacy, vec![BackEnd::Spv]);
    let mut config = Config::default();
    config.required.push(Feature::Execution);
    let (mut total, mut executed) = (Yield::default(), Vec::new());
    total.charge(|| {
        let mut pipeline = Pipeline::new(settings);
        for subject in (0..PROGRAMS).map(|index| generate(index, &config)) {
            let outcomes = pipeline.judge(&subject, Depth::Full)?.outcomes;
            if !outcomes.iter().any(|outcome| matches!(outcome.status, Status::Skipped(_))) {
                executed.push(subject);
            }
        }
        Ok(())
    })?;
    executed.iter().for_each(|subject| total.count(&subject.case.module));
    Ok(total)
}

/// The peer pays neither for laying out its bindings nor for an oracle.
fn theirs(peer: &Programs) -> Result<Yield> {
    let folder = tempfile::tempdir()?;
    let (wgsl, spirv) = (folder.path().join("peer.wgsl"), folder.path().join("peer.spv"));
    let mut total = Yield::default();
    for seed in 0..PROGRAMS {
        let mut generator = Command::new(&peer.wgslsmith);
        generator.args([&seed.to_string(), "--recondition", "--output"]).arg(&wgsl);
        let mut naga = Command::new(&peer.naga_cli);
        naga.args([&wgsl, &spirv]);
        let before = total.seconds;
        if !total.charge(|| Ok(succeeds(generator)? && succeeds(naga)?))? {
            continue;
        }
        let Ok((module, request)) = request(&wgsl, &spirv) else {
            // That is no fault of the peer's.
            total.seconds = before;
            continue;
        };
        let (program, time_limit) = (program()?, Settings::TIME_LIMIT);
        let launch = Launch { program, route: Route::Vulkan, adapter: None, time_limit };
        if total.charge(|| Ok(Worker::new(launch).call(&request).is_ok()))? {
            total.count(&module);
        }
    }
    ensure!(total.programs > 0.0, "none of the peer's programs ran");
    Ok(total)
}

fn succeeds(mut command: Command) -> Result<bool> {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    Ok(status.with_context(|| format!("cannot run {command:?}"))?.success())
}

/// A request to run naga-cli's output on seeded inputs.
fn request(wgsl: &Path, spirv: &Path) -> Result<(naga::Module, Request)> {
    let case = pipeline(&[])?.load(wgsl)?.case;
    let info = validate(&case.module).map_err(|error| anyhow!(error))?;
    let unit = Unit::new(&case, &info, Scope::EntryPoint(0))?;
    let mut program = emit_one(&*Side::Legacy, &case, &unit, BackEnd::Spv)?.program(&unit);
    program.code = Code::Spirv(
        fs::read(spirv)?.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
    );
    let keeps_numbers = program.layout.bindings.iter().all(|it| it.vulkan == it.at.binding);
    ensure!(keeps_numbers, "wgpu would renumber its bindings, and naga-cli does not");
    let dispatch = case.dispatch.clone().context("it has no dispatch")?;
    Ok((case.module, Request::Execute(program, dispatch)))
}
