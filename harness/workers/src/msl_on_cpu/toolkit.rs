//! The precompiled header and the runner, built once into the user's cache, and their use.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use naga_parity_protocol::{Failure, Outputs, Unavailable};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

use super::clang::Clang;
use super::errors::{self, own_fault};
use super::job::RunnerInput;
use crate::tool::{self, Output};

macro_rules! sources {
    ($($path:literal)*) => { &[$(($path, include_str!($path))),*] };
}

const SOURCES: &[(&str, &str)] = sources!(
    "header/atomics.h" "header/base.h" "header/declared.h" "header/floats.h" "header/integers.h"
    "header/kernels.h" "header/lanewise.h" "header/library.h" "header/matrices.h"
    "header/metal_stdlib.h" "header/operators.h" "header/samplers.h" "header/simdgroups.h"
    "header/stages.h" "header/textures.h" "header/vectors.h"
    "runner/all.cpp" "runner/faults.cpp" "runner/main.cpp" "runner/runner.h" "runner/sampling.cpp"
    "runner/texels.cpp" "runner/threads.cpp"
);

const FLAGS: &[&str] = &[
    // The language, with `__declspec(property)`.
    "-std=c++14",
    "-fdeclspec",
    "-fsigned-char",
    "-fno-exceptions",
    "-fno-rtti",
    "-fbracket-depth=1024",
    "-ferror-limit=5",
    "-w",
    // Arithmetic: round after each operation, and saturate from float to integer.
    "-ffp-contract=off",
    "-fexcess-precision=16",
    "-fno-strict-float-cast-overflow",
    // Undefined behaviour. Unwind tables let the runner name the function.
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,array-bounds,return",
    "-fsanitize-minimal-runtime",
    "-fno-sanitize-recover=all",
    "-fstrict-flex-arrays=3",
    "-ftrivial-auto-var-init=pattern",
    "-fstack-clash-protection",
    "-fasynchronous-unwind-tables",
    "-O0",
    "-fPIC",
];

// A shader's library takes what it lacks from the runner, and the conversions of `half` from the
// system.
const APPLE: bool = cfg!(target_vendor = "apple");
const LINK_SHADER: &[&str] = if APPLE { &["-undefined", "dynamic_lookup"] } else { &["-nostdlib"] };
const LINK_RUNNER: &[&str] =
    if APPLE { &[] } else { &["-lm", "-ldl", "-Wl,--no-as-needed", "-shared-libgcc"] };

// The runner's exit statuses, from `runner/runner.h`.
const UNDEFINED_BEHAVIOUR: i32 = 3;
const OUT_OF_ROOM: i32 = 4;

const BUILD_LIMIT: Duration = Duration::from_secs(100);
const HEADER: &str = "metal_stdlib.pch";
const RUNNER: &str = "run-shader";

pub struct Toolkit {
    clang: Clang,
    /// Stands for the sources and the flags.
    revision: u64,
    cache: PathBuf,
    /// Holds the files of the current case, which those of the next replace.
    scratch: TempDir,
    /// The command that clang would link a shader with. Running it directly saves starting clang.
    linker: Vec<String>,
}

impl Toolkit {
    pub fn open(clang: Clang) -> Result<Self, Unavailable> {
        let unwritable = |reason| Unavailable {
            reason: format!("the MSL stand-in cannot keep its files: {reason}"),
            remedy: "make the cache folder (XDG_CACHE_HOME) and TMPDIR writable".into(),
        };
        let revision = xxh3_64(format!("{SOURCES:?}{FLAGS:?}{LINK_RUNNER:?}").as_bytes());
        let compiler = xxh3_64(format!("{:?}{}", clang.path, clang.version).as_bytes());
        let home = dirs::cache_dir().ok_or_else(|| unwritable("no cache folder".into()))?;
        let cache = home.join(format!("naga-parity/msl-stand-in/{revision:016x}-{compiler:016x}"));
        let (scratch, _lock) = tempfile::tempdir()
            .and_then(|scratch| Ok((scratch, lock(&cache)?)))
            .map_err(|error| unwritable(error.to_string()))?;
        let mut toolkit = Self { clang, revision, cache, scratch, linker: Vec::new() };
        toolkit.prepare().map_err(|failure| Unavailable {
            reason: format!(
                "{} cannot build the MSL stand-in: {failure}",
                toolkit.clang.path.display()
            ),
            remedy: "install a linker and the C library's headers (`apt-get install binutils \
                     libc6-dev`), or set NAGA_PARITY_CLANG to another clang"
                .into(),
        })?;
        Ok(toolkit)
    }

    pub fn version(&self) -> String {
        format!("header {:016x}, {}", self.revision, self.clang.version)
    }

    /// Checks the syntax and semantics of a shader.
    pub fn check(&self, cpp: &str, deadline: Instant) -> Result<(), Failure> {
        self.compile(cpp, &["-fsyntax-only"], deadline)
    }

    /// Compiles a shader, and runs `job` with it.
    pub fn run(&self, cpp: &str, job: &RunnerInput, deadline: Instant) -> Result<Outputs, Failure> {
        self.compile(cpp, &["-c", "-o", "shader.o"], deadline)?;
        let mut linker = self.command(&self.linker[0]);
        let output = run_until(linker.args(&self.linker[1..]), &[], deadline)?;
        if !output.status.success() {
            return Err(output.crash("the linker"));
        }
        let mut runner = self.command(self.cache.join(RUNNER));
        let output = run_until(runner.arg("./shader.so"), job.bytes(), deadline)?;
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

    fn compile(&self, cpp: &str, action: &[&str], deadline: Instant) -> Result<(), Failure> {
        fs::write(self.scratch.path().join("shader.cpp"), cpp).map_err(own_fault)?;
        let mut clang = self.command(&self.clang.path);
        clang.args(FLAGS).arg("-include-pch").arg(self.cache.join(HEADER));
        let mut output = run_until(clang.args(action).arg("shader.cpp"), &[], deadline)?;
        // Logs go into public reports, and this path holds the user's name.
        output.stderr = output.stderr.replace(&format!("{}/", self.cache.display()), "");
        errors::judge(output, cpp).map(drop)
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.scratch.path());
        command
    }

    fn prepare(&mut self) -> Result<(), Failure> {
        let deadline = Instant::now() + BUILD_LIMIT;
        let clang = |arguments: &[&[&str]]| {
            let mut clang = Command::new(&self.clang.path);
            clang.current_dir(&self.cache).args(arguments.concat());
            errors::judge(run_until(&mut clang, &[], deadline)?, "")
        };
        // The runner comes last, and under another name, so that a build that was cut off is redone.
        if !self.cache.join(RUNNER).exists() || !self.cache.join(HEADER).exists() {
            write_sources(&self.cache).map_err(own_fault)?;
            let header = ["-x", "c++-header", "header/metal_stdlib.h", "-o", HEADER];
            clang(&[
                FLAGS,
                &header,
                &["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"],
            ])?;
            clang(&[FLAGS, &["-c", "runner/all.cpp", "-o", "runner.o"]])?;
            clang(&[&["runner.o", "-rdynamic", "-o", "linked"], LINK_RUNNER])?;
            fs::rename(self.cache.join("linked"), self.cache.join(RUNNER)).map_err(own_fault)?;
        }
        // `-Xlinker`, because clang wants its own inputs to exist already.
        let link = ["-###", "-shared", "-Xlinker", "shader.o", "-o", "shader.so"];
        self.linker = last_command(&clang(&[&link, LINK_SHADER])?.stderr)
            .ok_or_else(|| own_fault("clang names no linker"))?;
        Ok(())
    }
}

/// Keeps other workers out of `folder` while the result lives.
fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    file.lock()?;
    Ok(file)
}

fn write_sources(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder.join("header"))?;
    fs::create_dir_all(folder.join("runner"))?;
    SOURCES.iter().try_for_each(|(path, text)| fs::write(folder.join(path), text))
}

fn run_until(command: &mut Command, input: &[u8], deadline: Instant) -> Result<Output, Failure> {
    let limit = deadline.saturating_duration_since(Instant::now());
    tool::run(command, input, limit).map_err(|failure| match failure {
        Failure::Timeout { .. } => Failure::timeout(tool::time_limit()),
        other => other,
    })
}

/// The words of the last command that `clang -###` printed, each in double quotes.
fn last_command(listing: &str) -> Option<Vec<String>> {
    let line = listing.lines().rfind(|line| line.starts_with(" \""))?;
    Some(line.trim().trim_matches('"').split("\" \"").map(String::from).collect())
}
