//! The route that gives GLSL to Khronos's reference compiler.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, io};

use naga::ShaderStage;
use naga_parity_protocol::{Answer, Code, Failure, Program, Request, Tool, Unavailable};
use regex::Regex;

use crate::backend::{Backend, Started, skip, unexpected};
use crate::{diagnostics, tool};

const SETTING: &str = "NAGA_PARITY_GLSLANG";
/// Its exit statuses for code that does not compile, and that does not link.
const REFUSED: [i32; 2] = [2, 3];

const ONE_STAGE: &str = "glslang takes one vertex, fragment or compute stage";

/// Parts of the errors that are no fault of the code, and the reason under which each is counted.
const LIMITS: &[(&str, &str)] = &[
    ("extension not supported: GL_", "glslang lacks an extension"),
    ("gl_Max", "the shader is past one of glslang's resource limits"),
];

struct Glslang {
    program: PathBuf,
    version: String,
}

pub fn start() -> Started {
    let unavailable = |reason| Unavailable {
        reason,
        remedy: format!("run `scripts/setup tools`, or install glslang and set {SETTING}"),
    };
    let named = env::var_os(SETTING).filter(|it| !it.is_empty()).map(PathBuf::from);
    let program = named
        .or_else(|| which::which("glslang").or_else(|_| which::which("glslangValidator")).ok())
        .ok_or_else(|| unavailable("there is no glslangValidator".into()))?;
    let output = tool::run(Command::new(&program).arg("--version"), b"", tool::time_limit())
        .map_err(|why| unavailable(format!("{} does not work: {why}", program.display())))?;
    let said = diagnostics::log(&output.stdout);
    let version = said.lines().next().unwrap_or_default().rsplit(':').next().unwrap_or_default();
    Ok(Box::new(Glslang { version: version.trim().into(), program }))
}

/// The first error, without its position. Later ones mostly follow from it.
fn first_error(log: &str) -> Option<String> {
    static ERROR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^ERROR: (?:\S+:\d+: )?(.*\S)").unwrap());
    let text = ERROR.captures(log)?.extract::<1>().1[0];
    Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

impl Backend for Glslang {
    fn tool(&self) -> Tool {
        Tool { name: "glslang".into(), version: self.version.clone(), adapters: Vec::new() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        match &request {
            Request::Compile(Program { code: Code::Glsl { source, .. }, entry_points, .. }) => {
                let [entry] = &entry_points[..] else { return skip(ONE_STAGE) };
                self.compile(source, entry.stage, &["-l".as_ref()]).map(|()| Answer::Accepted)
            }
            Request::Vulkanize(source, stage, minor) => {
                self.spirv(source, *stage, *minor).map(Answer::Spirv)
            }
            other => Err(unexpected(other)),
        }
    }
}

impl Glslang {
    fn spirv(&self, source: &str, stage: ShaderStage, minor: u8) -> Result<Vec<u32>, Failure> {
        let unusable = |error: io::Error| {
            Failure::Skipped(format!("glslang has no file to write to: {error}"))
        };
        let folder = tempfile::tempdir().map_err(unusable)?;
        let (path, target) = (folder.path().join("out.spv"), format!("vulkan1.{minor}"));
        self.compile(
            source,
            stage,
            &["--target-env".as_ref(), target.as_ref(), "-o".as_ref(), path.as_ref()],
        )?;
        let bytes = fs::read(&path).map_err(unusable)?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }

    fn compile(&self, source: &str, stage: ShaderStage, flags: &[&OsStr]) -> Result<(), Failure> {
        let stage = match stage {
            ShaderStage::Vertex => "vert",
            ShaderStage::Fragment => "frag",
            ShaderStage::Compute => "comp",
            _ => return skip(ONE_STAGE),
        };
        let mut command = Command::new(&self.program);
        command.args(flags).args(["--stdin", "-S", stage]);
        let output = tool::run(&mut command, source.as_bytes(), tool::time_limit())?;
        if output.status.success() {
            return Ok(());
        }
        let log = diagnostics::log(&output.stdout);
        let refused = output.status.code().is_some_and(|code| REFUSED.contains(&code));
        let error = first_error(&log).filter(|_| refused).ok_or_else(|| output.crash("glslang"))?;
        // `GL_ARB_shader_storage_buffer_object` has these qualifiers and functions, and drivers take them.
        let is_old = ["#version 400 ", "#version 410 "].iter().any(|it| source.starts_with(it));
        if is_old && (error.contains("unexpected BUFFER") || error.starts_with("'atomic")) {
            return skip("glslang lacks parts of storage buffers before 4.20");
        }
        let is_before_430 = is_old || source.starts_with("#version 420 ");
        if is_before_430
            && ["'textureSamples'", "'imageSamples'"].iter().any(|it| error.starts_with(it))
            && source.contains("GL_ARB_shader_texture_image_samples")
        {
            return skip("glslang lacks an extension");
        }
        match LIMITS.iter().find(|(text, _)| error.contains(text)) {
            Some((_, reason)) => skip(*reason),
            None => Err(Failure::Invalid { errors: vec![error], log }),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_error_loses_its_position() {
        let log = "stdin\r\nWARNING: 0:1: 'a' : odd\r\nERROR: 0:12: 'x' :  undeclared identifier \r\n\
            ERROR: 0:12: '' : compilation terminated\r\n";
        assert_eq!(super::first_error(log).unwrap(), "'x' : undeclared identifier");
    }
}
