//! A stand-in for Metal: MSL compiled as C++ by clang, against `header/`, and run by `runner/`.
//!
//! What C++ cannot say of Metal's rules is checked on the text, in `rules`.

mod address_spaces;
mod clang;
mod draw;
mod errors;
mod functions;
mod job;
mod limits;
mod rules;
mod stage;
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
                self.0.check(&translate::to_cpp(source, None)?, deadline)?;
                Ok(Answer::Accepted)
            }
            Request::Execute(
                program @ Program { code: Code::Msl { source, .. }, .. },
                dispatch,
            ) => self.execute(source, program, dispatch, deadline).map(Answer::Outputs),
            Request::Draw(call) => draw::run(&self.0, call, deadline).map(Answer::Outputs),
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
        limits::to_run(source, &program.layout)?;
        let [kernel] = &program.entry_points[..] else {
            return Err(own_fault("a program to execute needs one entry point"));
        };
        if let Some(error) = rules::too_many_threads(&tokens::split(source), kernel.workgroup_size)
        {
            return Err(translate::invalid(vec![error]));
        }
        let grid = [dispatch.workgroups, kernel.workgroup_size];
        let job = RunnerInput::new(grid, &program.layout, dispatch, None)?;
        self.0.run(&translate::to_cpp(source, Some(&kernel.name))?, &job, deadline)
    }
}
