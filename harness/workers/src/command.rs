//! Runs a user's command. In a worker, so that whatever it starts ends with it.

use std::process::Command;
use std::{fs, io};

use naga_parity_protocol::{Answer, Ending, Failure, Invocation, Request, Tool};

use crate::backend::{Backend, Started, unexpected};
use crate::tool;

struct Runner;

pub fn start() -> Started {
    Ok(Box::new(Runner))
}

impl Backend for Runner {
    fn tool(&self) -> Tool {
        Tool { name: "command".into(), ..Tool::default() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let Request::Run(invocation) = request else { return Err(unexpected(&request)) };
        run(&invocation).map(Answer::Ended)
    }
}

fn run(invocation: &Invocation) -> Result<Ending, Failure> {
    let unusable = |error: io::Error| Failure::Crash {
        error: format!("cannot use the command's folder: {error}"),
        log: String::new(),
    };
    let folder = tempfile::tempdir().map_err(unusable)?;
    for (name, text) in &invocation.inputs {
        fs::write(folder.path().join(name), text).map_err(unusable)?;
    }
    let mut command = Command::new(&invocation.program);
    command.args(&invocation.arguments).arg(folder.path());
    let output = tool::run(&mut command, &[], tool::time_limit())?;

    let mut ending = Ending {
        code: output.status.code(),
        status: output.status.to_string(),
        // The folder's name is random, and would make each report of one error a new one.
        log: output.stderr.replace(&*folder.path().to_string_lossy(), "FOLDER"),
        outputs: Default::default(),
    };
    for name in &invocation.outputs {
        match fs::File::open(folder.path().join(name)) {
            Ok(file) => {
                let bytes = tool::read_capped(file).map_err(unusable)?;
                tool::refuse_flood("the command", "wrote", &bytes)?;
                ending.outputs.insert(name.clone(), bytes);
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(unusable(error)),
        }
    }
    Ok(ending)
}
