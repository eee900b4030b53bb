//! `naga-parity doctor`: which tools and adapters are here, and which can be trusted.

use std::fmt;

use naga_parity_pipeline::{Check, Pipeline, ToolId, self_test};
use naga_parity_support::NAGA_VERSION;
use serde::Serialize;

use crate::Exit;
use crate::options::{self, PipelineArgs};
use crate::output::Format;

/// List the tools and adapters that were found, and how to get the missing ones
#[derive(clap::Args)]
#[command(after_help = "Example:\n  naga-parity doctor --self-test --require dxc,exec-vulkan")]
pub struct Args {
    /// Send cases with known answers through each route, and say which can be trusted
    #[arg(long)]
    self_test: bool,
    /// Fail if one of these checks cannot run here
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = options::check_name())]
    require: Vec<Check>,
    /// The form of the result on standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

#[derive(Serialize)]
struct Diagnosis {
    naga: &'static str,
    routes: Vec<Route>,
}

#[derive(Serialize)]
struct Route {
    check: Check,
    state: State,
    /// The tool's name and version.
    tool: Option<String>,
    adapters: Vec<String>,
    /// Why it is missing and how to get it, or how its self-test went.
    detail: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Missing,
    Found,
    Trusted,
    Untrusted,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let settings = args.pipeline.settings()?;
    let mut pipeline = Pipeline::new(settings.clone());
    let checks = Check::ALL.iter().filter(|check| check.tool().is_some());
    let ids = checks.flat_map(|&check| ToolId::each(check, &settings.adapters));
    let routes = ids.map(|id| examine(&mut pipeline, &id, args.self_test)).collect();
    let diagnosis = Diagnosis { naga: NAGA_VERSION, routes };
    args.format.print(&diagnosis)?;
    options::require(&mut pipeline, &args.require)?;
    let broken = diagnosis.routes.iter().any(|route| route.state == State::Untrusted);
    Ok(if broken { Exit::BadInput } else { Exit::Clean })
}

fn examine(pipeline: &mut Pipeline, id: &ToolId, test: bool) -> Route {
    let (check, worker) = (id.check, pipeline.worker(id));
    let tool = match worker.tool() {
        Ok(tool) => tool.clone(),
        Err(missing) => {
            return Route {
                check,
                state: State::Missing,
                tool: None,
                adapters: Vec::new(),
                detail: Some(missing.to_string()),
            };
        }
    };
    let (state, detail) = match test.then(|| self_test::run(check, worker)) {
        None => (State::Found, None),
        Some(Ok(cases)) => {
            (State::Trusted, Some(format!("it passed all {cases} cases of its self-test")))
        }
        Some(Err(why)) => (
            State::Untrusted,
            Some(format!("it is switched off, since it failed its self-test: {why}")),
        ),
    };
    Route {
        check,
        state,
        tool: Some(format!("{}: {}", tool.name, tool.version)),
        adapters: tool.adapters,
        detail,
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "naga {}. emit, diff and the interpreter need no tool.", self.naga)?;
        for Route { check, state, tool, adapters, detail } in &self.routes {
            let state = match state {
                State::Missing => "missing",
                State::Found => "found",
                State::Trusted => "trusted",
                State::Untrusted => "UNTRUSTED",
            };
            let adapters =
                (!adapters.is_empty()).then(|| format!("adapters: {}", adapters.join(", ")));
            let mut heading = format!("{check:<21}{state}");
            for line in [tool, &adapters, detail].into_iter().flatten() {
                writeln!(f, "{:<32}{line}", std::mem::take(&mut heading))?;
            }
        }
        Ok(())
    }
}
