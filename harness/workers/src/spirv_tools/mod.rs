//! SPIRV-Tools: the validator, the assembler, the disassembler and the optimiser.

mod errors;
mod explicit_layout;
mod hit_objects;
mod optimize;
#[cfg(all(test, feature = "compiled-spirv-tools"))]
mod tests;
mod validate;

use std::sync::LazyLock;

use naga_parity_protocol::{Answer, Code, Failure, Program, Request, Tool, Unavailable};
use regex::Regex;
use spirv_tools::TargetEnv;
use spirv_tools::assembler::{self, Assembler, AssemblerOptions, DisassembleOptions};

use self::errors::{invalid, one_line};
use crate::backend::{Backend, Started, unexpected};
use crate::spirv_binary::{version, version_word};
use crate::tool;

/// The release that the `spirv-tools` crate builds. It has no call that says so.
const BUNDLED: &str = "SPIRV-Tools v2025.3";
/// The version of assembly that states none: the last that has `BufferBlock`.
const UNSTATED_VERSION: (u8, u8) = (1, 3);

struct SpirvTools {
    version: String,
}

pub fn start() -> Started {
    let bundled = cfg!(feature = "compiled-spirv-tools");
    let version = if bundled { BUNDLED.into() } else { installed_version()? };
    Ok(Box::new(SpirvTools { version }))
}

fn installed_version() -> Result<String, Unavailable> {
    let mut command = std::process::Command::new("spirv-val");
    let output =
        tool::run(command.arg("--version"), &[], tool::time_limit()).map_err(|failure| {
            Unavailable {
                reason: failure.to_string(),
                remedy: "install SPIRV-Tools, or build naga-parity with its default features"
                    .into(),
            }
        })?;
    Ok(String::from_utf8_lossy(&output.stdout).lines().next().unwrap_or_default().to_owned())
}

impl Backend for SpirvTools {
    fn tool(&self) -> Tool {
        Tool { name: "spirv-val".into(), version: self.version.clone(), adapters: Vec::new() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        match request {
            Request::Compile(Program { code: Code::Spirv(module), .. }) => {
                validate::validate(&module).map(|()| Answer::Accepted)
            }
            Request::Disassemble(Program { code: Code::Spirv(module), .. }) => {
                disassemble(&module).map(Answer::Text)
            }
            Request::Assemble(text) => assemble(&text).map(Answer::Spirv),
            Request::Optimize(module, list) => optimize::optimize(&module, list).map(Answer::Spirv),
            other => Err(unexpected(&other)),
        }
    }

    fn call_once(&mut self, request: Request) {
        match request {
            Request::Compile(Program { code: Code::Spirv(module), .. }) => {
                drop(validate::run(&module, version(&module)));
            }
            other => drop(self.handle(other)),
        }
    }
}

fn assemble(text: &str) -> Result<Vec<u32>, Failure> {
    static STATED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^; Version: 1\.([0-6])\b").expect("a valid pattern"));
    let binary = assembler::create(Some(TargetEnv::Universal_1_6))
        .assemble(text, AssemblerOptions::default())
        .map_err(|error| {
            let line = error.diagnostic.as_ref().map_or(0, |diagnostic| diagnostic.line) + 1;
            let errors = vec![format!("line {line}: {}", one_line(&error))];
            Failure::Invalid { errors, log: error.to_string() }
        })?;
    let mut module = binary.as_words().to_vec();
    let stated = STATED.captures(text).and_then(|found| found[1].parse().ok());
    module[1] = version_word(stated.map_or(UNSTATED_VERSION, |minor| (1, minor)));
    Ok(module)
}

fn disassemble(module: &[u32]) -> Result<String, Failure> {
    let options = DisassembleOptions { comment: false, ..DisassembleOptions::default() };
    let text = assembler::create(Some(TargetEnv::Universal_1_6)).disassemble(module, options);
    text.map(Option::unwrap_or_default).map_err(|error| invalid(&error))
}
