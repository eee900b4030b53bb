//! The route that compiles MSL with Apple's compiler: Xcode's, or Apple's tools for Windows.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use naga_parity_protocol::{Answer, Code, Failure, Program, Request, Tool, Unavailable};

use crate::apple::{self, Version};
use crate::backend::{Backend, Started, unexpected};
use crate::{diagnostics, tool};

const SETTING: &str = "NAGA_PARITY_METAL";

/// Where releases of the tools for Windows have kept the compiler, below their folder.
const WINDOWS_FOLDERS: [&str; 3] = ["bin", "metal/macos/bin", "macos/bin"];

/// Valid in every version of the language, and needs the standard library.
const EMPTY_SHADER: &str = "#include <metal_stdlib>\nkernel void probe() {}\n";

struct MetalCompiler {
    program: PathBuf,
    version: String,
    /// Whether the compiler takes each language version that has been asked for.
    known: BTreeMap<Version, bool>,
}

pub fn start() -> Started {
    let program = locate().ok_or_else(|| unavailable("there is no Metal compiler".into()))?;
    let mut compiler = MetalCompiler { program, version: String::new(), known: BTreeMap::new() };
    // Every Mac has `xcrun`, with or without a compiler behind it.
    let version = compiler.version().map_err(|why| {
        unavailable(format!("{} does not work: {why}", compiler.program.display()))
    })?;
    compiler.version = version;
    Ok(Box::new(compiler))
}

fn locate() -> Option<PathBuf> {
    if let Some(setting) = env::var_os(SETTING).filter(|setting| !setting.is_empty()) {
        return Some(setting.into());
    }
    which::which("xcrun").or_else(|_| which::which("metal.exe")).ok().or_else(|| {
        let tools = Path::new(&env::var_os("ProgramFiles")?).join("Metal Developer Tools");
        let programs = WINDOWS_FOLDERS.map(|folder| tools.join(folder).join("metal.exe"));
        programs.into_iter().find(|program| program.is_file())
    })
}

fn unavailable(reason: String) -> Unavailable {
    let remedy = match env::consts::OS {
        "macos" => "install Xcode, and run `xcodebuild -downloadComponent MetalToolchain`",
        "windows" => "install Metal Developer Tools from https://developer.apple.com/metal/tools/",
        _ => "use macOS or Windows, the only systems that Apple has one for",
    };
    Unavailable { reason, remedy: remedy.into() }
}

impl MetalCompiler {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if self.program.file_stem().is_some_and(|name| name == "xcrun") {
            command.args(["-sdk", "macosx", "metal"]);
        }
        command
    }

    fn version(&self) -> Result<String, String> {
        let output = tool::run(self.command().arg("--version"), b"", tool::time_limit())
            .map_err(|failure| failure.to_string())?;
        let text = diagnostics::log(&output.stdout) + &output.stderr;
        let line = text.lines().next().unwrap_or("it prints no version").to_owned();
        if output.status.success() { Ok(line) } else { Err(line) }
    }

    fn knows(&mut self, version: Version) -> Result<bool, Failure> {
        if let Some(&known) = self.known.get(&version) {
            return Ok(known);
        }
        let known = match self.compile(EMPTY_SHADER, version) {
            Ok(()) => true,
            Err(Failure::Invalid { .. }) => false,
            Err(failure) => return Err(failure),
        };
        self.known.insert(version, known);
        Ok(known)
    }

    fn compile(&self, source: &str, (major, minor): Version) -> Result<(), Failure> {
        let folder = tempfile::tempdir().map_err(|error| Failure::Crash {
            error: format!("cannot make a temporary folder: {error}"),
            log: String::new(),
        })?;
        // From version 3 on, one language serves all of Apple's systems.
        let system = if major < 3 { "macos-" } else { "" };
        let mut command = self.command();
        command.arg(format!("-std={system}metal{major}.{minor}"));
        command.args(["-w", "-x", "metal", "-c", "-", "-o"]).arg(folder.path().join("shader.air"));
        let output = tool::run(&mut command, source.as_bytes(), tool::time_limit())?;
        if output.status.success() {
            return Ok(());
        }
        let log = diagnostics::log(output.stderr.as_bytes());
        let first = diagnostics::errors(&log).next().map(str::to_owned);
        // The driver outlives a crash of the compiler proper, and reports it as an error.
        let crashed = output.status.code() != Some(1) || log.contains("command failed");
        Err(match first.filter(|_| !crashed) {
            Some(error) => apple::refusal(error, log),
            None => output.crash("metal"),
        })
    }
}

impl Backend for MetalCompiler {
    fn tool(&self) -> Tool {
        Tool { name: "metal".into(), version: self.version.clone(), adapters: Vec::new() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let Request::Compile(Program { code: Code::Msl { source, version }, .. }) = request else {
            return Err(unexpected(&request));
        };
        let version = apple::version(&source, version);
        if !self.knows(version)? {
            let (major, minor) = version;
            return Err(Failure::Skipped(format!("this Metal compiler lacks MSL {major}.{minor}")));
        }
        self.compile(&source, version).map(|()| Answer::Accepted)
    }
}
