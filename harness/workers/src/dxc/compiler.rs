//! Compiles one entry point with the flags that wgpu uses.

use std::path::{Path, PathBuf};

use naga::ShaderStage;
use naga_parity_protocol::{EntryPoint, Failure, Unavailable};

use super::library::{Library, Reply};
use super::profile::{self, Model};
use super::{errors, find};

/// A loaded DXC.
pub struct Compiler {
    library: Box<dyn Library>,
    path: PathBuf,
    version: String,
    newest_model: Model,
}

impl Compiler {
    /// Finds and loads DXC, and sees it compile a shader.
    pub fn find() -> Result<Self, Unavailable> {
        let path = find::locate()?;
        let broken = |why| find::unavailable(format!("{} does not work: {why}", path.display()));
        let library = find::load(&path).map_err(broken)?;
        let mut compiler = Self {
            library,
            path: path.clone(),
            version: String::new(),
            newest_model: profile::NEWEST,
        };
        let text = compiler.probe().map_err(|failure| broken(failure.to_string()))?;
        // The only metadata that is one string names the compiler: `!0 = !{!"dxcoob 1.8.2502.8"}`.
        let name = text.lines().find_map(|line| line.strip_suffix("\"}")?.split_once("!{!\""));
        let version = name.and_then(|(_, it)| it.split_once(' ')).map_or("(unknown)", |it| it.1);
        let host = if find::needs_wine(compiler.library()) { " under wine" } else { "" };
        compiler.version = format!("DXC {version}{host}");
        Ok(compiler)
    }

    /// Lowers `newest_model` until an empty shader compiles, and gives that shader's disassembly.
    fn probe(&mut self) -> Result<String, Failure> {
        let entry =
            EntryPoint { name: "main".into(), stage: ShaderStage::Compute, workgroup_size: [1; 3] };
        loop {
            match self.disassembly("[numthreads(1, 1, 1)] void main() {}", &entry, profile::NEWEST)
            {
                Err(_) if self.newest_model > profile::OLDEST => self.newest_model.1 -= 1,
                result => return result,
            }
        }
    }

    pub fn version(&self) -> &str {
        &self.version
    }

    /// The file that was loaded.
    pub fn library(&self) -> &Path {
        &self.path
    }

    /// The newest shader model that it compiles for.
    pub fn newest_model(&self) -> Model {
        self.newest_model
    }

    /// As [`Self::dxil`], but for no model after `limit`, whatever the source uses.
    pub fn dxil_up_to(
        &mut self,
        limit: Model,
        source: &str,
        entry: &EntryPoint,
        model: Model,
    ) -> Result<Vec<u8>, Failure> {
        let own = self.newest_model;
        self.newest_model = own.min(limit);
        let dxil = self.dxil(source, entry, model);
        self.newest_model = own;
        dxil
    }

    /// A validated DXIL container.
    pub fn dxil(
        &mut self,
        source: &str,
        entry: &EntryPoint,
        model: Model,
    ) -> Result<Vec<u8>, Failure> {
        self.compile(source, entry, model, &[])
    }

    /// The DXIL as text.
    pub fn disassembly(
        &mut self,
        source: &str,
        entry: &EntryPoint,
        model: Model,
    ) -> Result<String, Failure> {
        let dxil = self.dxil(source, entry, model)?;
        self.listing(&dxil)
    }

    /// A container as text.
    pub fn listing(&mut self, dxil: &[u8]) -> Result<String, Failure> {
        let text = output(self.library.disassemble(dxil)?)?;
        Ok(String::from_utf8_lossy(&text).trim_end_matches('\0').to_owned())
    }

    /// Validates a container that came from elsewhere, and signs it, as Direct3D demands.
    pub fn validate(&mut self, dxil: &[u8]) -> Result<Vec<u8>, Failure> {
        check_header(dxil)?;
        let reply = self.library.validate(dxil)?;
        if reply.status < 0 { Err(errors::classify_rejection(&reply)) } else { output(reply) }
    }

    /// Compiles with `flags` after wgpu's.
    pub fn compile(
        &mut self,
        source: &str,
        entry: &EntryPoint,
        model: Model,
        flags: &[&str],
    ) -> Result<Vec<u8>, Failure> {
        let model = profile::model(source, model, self.newest_model);
        let profile = profile::name(entry.stage, model);
        let mut arguments =
            vec!["-E", &entry.name, "-T", &profile, "-HV", "2018", "-no-warnings", "-Ges"];
        if model >= profile::FIRST_WITH_16_BIT_TYPES {
            arguments.push("-enable-16bit-types");
        }
        arguments.extend(flags);
        output(self.library.compile(&arguments, source)?)
    }
}

/// The validator dies of an empty container, and gives no reason for one that is cut short.
fn check_header(dxil: &[u8]) -> Result<(), Failure> {
    // After the tag come a digest and a version, and then the size.
    let error = match dxil.as_chunks().0 {
        [_, _, _, _, _, _, size, ..] if dxil.starts_with(b"DXBC") => {
            if u32::from_le_bytes(*size) as usize == dxil.len() {
                return Ok(());
            }
            "the DXIL container does not have the size that its header gives"
        }
        _ => "the output is no DXIL container",
    };
    Err(Failure::Invalid { errors: vec![error.into()], log: String::new() })
}

fn output(reply: Reply) -> Result<Vec<u8>, Failure> {
    if reply.status < 0 || reply.output.is_empty() {
        return Err(errors::classify(&reply));
    }
    Ok(reply.output)
}
