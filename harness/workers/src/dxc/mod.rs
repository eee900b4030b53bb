//! DXC, and the route that compiles HLSL to DXIL and validates DXIL with it.

mod compiler;
mod errors;
mod find;
mod library;
mod native;
mod profile;
mod wine;

use naga_parity_protocol::{Answer, Code, Failure, Program, Request, Tool};

use crate::backend::{Backend, Started, unexpected};
pub use compiler::Compiler;
pub use profile::Model;

pub fn start() -> Started {
    Ok(Box::new(Compiler::find()?))
}

impl Backend for Compiler {
    fn tool(&self) -> Tool {
        // The name holds the release, as in `DXC 1.8`, so that a known finding can be about one.
        let name = self.version().split('.').take(2).collect::<Vec<_>>().join(".");
        Tool { name, version: self.version().into(), adapters: Vec::new() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        match request {
            Request::Compile(Program {
                code: Code::Hlsl { source, shader_model },
                entry_points,
                ..
            }) => {
                let results = entry_points.iter().map(|it| self.dxil(&source, it, shader_model));
                gather(results).map(|_| Answer::Accepted)
            }
            Request::Disassemble(Program {
                code: Code::Hlsl { source, shader_model },
                entry_points,
                ..
            }) => {
                let results =
                    entry_points.iter().map(|it| self.disassembly(&source, it, shader_model));
                gather(results).map(|texts| Answer::Text(texts.join("\n")))
            }
            Request::Compile(Program { code: Code::Dxil { container, .. }, .. }) => {
                self.validate(&container).map(|_| Answer::Accepted)
            }
            Request::Lower(program) => self.lower(program).map(Answer::Code),
            _ => Err(unexpected(&request)),
        }
    }
}

impl Compiler {
    fn lower(&mut self, program: Program) -> Result<Code, Failure> {
        let container = match (program.code, program.entry_points.as_slice()) {
            (Code::Dxil { container, .. }, _) => container,
            (Code::Hlsl { source, shader_model }, [entry]) => {
                self.dxil(&source, entry, shader_model)?
            }
            _ => return Err(Failure::Skipped("DXIL holds the HLSL of one entry point".into())),
        };
        Ok(Code::Dxil { listing: self.listing(&container)?, container })
    }
}

/// The results of all entry points, or their distinct errors. An error in the code outranks a limit
/// of DXC's, and nothing more is compiled after a crash.
fn gather<T>(results: impl Iterator<Item = Result<T, Failure>>) -> Result<Vec<T>, Failure> {
    let (mut done, mut errors, mut logs, mut lesser) =
        (Vec::new(), Vec::new(), String::new(), None);
    for result in results {
        match result {
            Ok(value) => done.push(value),
            Err(Failure::Invalid { errors: found, log }) => {
                if !found.iter().all(|error| errors.contains(error)) {
                    errors.extend(found);
                    logs += &log;
                }
            }
            Err(failure @ (Failure::ToolLimit { .. } | Failure::Skipped(_))) => {
                lesser.get_or_insert(failure);
            }
            Err(failure @ (Failure::Crash { .. } | Failure::Timeout { .. })) => {
                return Err(failure);
            }
        }
    }
    if !errors.is_empty() {
        return Err(Failure::Invalid { errors, log: logs });
    }
    lesser.map_or(Ok(done), Err)
}
