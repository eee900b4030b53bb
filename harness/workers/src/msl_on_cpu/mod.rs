//! A stand-in for Metal: MSL compiled as C++ by clang, against `header/`, and run by `runner/`.
//!
//! What C++ cannot say of Metal's rules is checked on the text, in `rules`.

mod address_spaces;
mod clang;
mod errors;
mod functions;
mod job;
mod limits;
mod rules;
mod tokens;
mod toolkit;
mod translate;

use std::time::Instant;

use naga_case::Dispatch;
use naga_parity_protocol::{Answer, Code, Failure, Outputs, Program, Request, Tool};

use self::errors::own_fault;
use self::job::RunnerInput;
use self::toolkit::Toolkit;
use crate::backend::{Backend, Started, unexpected};
use crate::tool;

// The runner's exit statuses, from `runner/runner.h`.
const UNDEFINED_BEHAVIOUR: i32 = 3;
const OUT_OF_ROOM: i32 = 4;

struct StandIn(Toolkit);

pub fn start() -> Started {
    Ok(Box::new(StandIn(Toolkit::open(clang::Clang::find()?)?)))
}

impl Backend for StandIn {
    fn tool(&self) -> Tool {
        Tool { name: "MSL stand-in".into(), version: self.0.version(), adapters: Vec::new() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let deadline = Instant::now() + tool::time_limit();
        match &request {
            Request::Compile(Program { code: Code::Msl { source, .. }, .. }) => {
                limits::to_compile(source)?;
                self.0.check(&translate::to_cpp(source, None)?, deadline)?;
                Ok(Answer::Accepted)
            }
            Request::Execute(
                program @ Program { code: Code::Msl { source, .. }, .. },
                dispatch,
            ) => self.execute(source, program, dispatch, deadline).map(Answer::Outputs),
            _ => Err(unexpected(&request)),
        }
    }
}

impl StandIn {
    fn execute(
        &self,
        source: &str,
        program: &Program,
        dispatch: &Dispatch,
        deadline: Instant,
    ) -> Result<Outputs, Failure> {
        limits::to_compile(source)?;
        limits::to_run(source, &program.layout)?;
        let [kernel] = &program.entry_points[..] else {
            return Err(own_fault("a program to execute needs one entry point"));
        };
        let job = RunnerInput::new(kernel, &program.layout, dispatch)?;
        self.0.build(&translate::to_cpp(source, Some(&kernel.name))?, deadline)?;
        let output = self.0.run(job.bytes(), deadline)?;
        let error = output.stderr.lines().last().unwrap_or_default().to_owned();
        match output.status.code() {
            Some(0) => job.outputs(&output.stdout),
            Some(UNDEFINED_BEHAVIOUR) => {
                let errors = vec![format!("undefined behaviour: {error}")];
                Err(Failure::Invalid { errors, log: output.stderr })
            }
            Some(OUT_OF_ROOM) => Err(Failure::ToolLimit { error, log: output.stderr }),
            _ => Err(output.crash("the stand-in's runner")),
        }
    }
}
