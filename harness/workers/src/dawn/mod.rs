//! The route that gives WGSL to Dawn, whose compiler is Tint. It runs in Node.js.

mod job;

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

use naga_parity_protocol::{Answer, Failure, Request, Tool, Unavailable, WgslJob};
use serde::Deserialize;
use serde_json::Value;

use crate::backend::{Backend, Started, skip, unexpected};
use crate::device;

const SETTING: &str = "NAGA_PARITY_DAWN";
const SERVER: &str = include_str!("../../dawn/server.js");

struct Dawn {
    folder: PathBuf,
    version: String,
    /// It has every feature, and runs nothing.
    compiler: Server,
    /// Each driver's manifest, or none for the system's best, and its server once that has started.
    drivers: Vec<(Option<&'static str>, Option<Server>)>,
}

struct Server {
    node: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Refused(String),
    Outputs(Vec<(naga::ResourceBinding, String)>),
}

pub fn start() -> Started {
    let unavailable = |reason: &str| Unavailable {
        reason: reason.into(),
        remedy: format!(
            "run `scripts/setup dawn`, or set {SETTING} to a folder with the npm package `webgpu`"
        ),
    };
    let named = env::var_os(SETTING).filter(|it| !it.is_empty()).map(PathBuf::from);
    let folder =
        named.or_else(|| Some(dirs::cache_dir()?.join("naga-parity/dawn"))).unwrap_or_default();
    let package = fs::read(folder.join("node_modules/webgpu/package.json"))
        .map_err(|_| unavailable("Dawn is not installed"))?;
    let package: Value = serde_json::from_slice(&package).unwrap_or_default();
    // Tint is the witness, so the driver that is quickest to start comes first.
    let drivers =
        device::swiftshader().map(Some).into_iter().chain([None]).map(|it| (it, None)).collect();
    device::tune_drivers();
    let compiler = Server::start(&folder, "null", None)
        .ok_or_else(|| unavailable("Node.js does not start Dawn"))?;
    let version = format!("webgpu {}", package["version"].as_str().unwrap_or_default());
    Ok(Box::new(Dawn { folder, version, compiler, drivers }))
}

impl Server {
    fn start(folder: &Path, backend: &str, driver: Option<&str>) -> Option<Self> {
        let mut command = Command::new("node");
        command
            .args(["--input-type=module", "--eval", SERVER])
            .current_dir(folder)
            .env("DAWN_BACKEND", backend);
        command.envs(driver.map(|manifest| ("VK_DRIVER_FILES", manifest)));
        let mut node = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
        let lines = BufReader::new(node.stdout.take()?).lines();
        let mut server = Self { node, lines };
        server.reply().map(|_| server)
    }

    fn reply(&mut self) -> Option<String> {
        let mut lines = self.lines.by_ref().map_while(Result::ok);
        lines.find_map(|line| line.strip_prefix("reply ").map(String::from))
    }

    fn ask(&mut self, job: &Value) -> Result<Reply, Failure> {
        let sent = self
            .node
            .stdin
            .as_ref()
            .and_then(|mut pipe| pipe.write_all(format!("{job}\n").as_bytes()).ok());
        let reply = sent.and_then(|()| serde_json::from_str(&self.reply()?).ok());
        reply.ok_or_else(|| Failure::Crash { error: "Dawn died".into(), log: String::new() })
    }
}

impl Dawn {
    fn run(&mut self, job: &WgslJob, driver: usize) -> Result<Answer, Failure> {
        let Some((manifest, server)) = self.drivers.get_mut(driver) else {
            return skip("Dawn has no further driver");
        };
        if server.is_none() {
            *server = Server::start(&self.folder, "vulkan", *manifest);
        }
        let Some(server) = server else { return skip("Dawn finds no Vulkan driver") };
        let Reply::Outputs(outputs) = server.ask(&job::of(job)?)? else {
            return skip("Dawn's device lacks a feature, or does not take the resources");
        };
        let outputs =
            outputs.into_iter().map(|(at, text)| (at, hex::decode(text).unwrap_or_default()));
        Ok(Answer::Outputs(outputs.collect()))
    }
}

/// The first error, without its position.
fn first_error(log: &str) -> String {
    let line = log.lines().next().unwrap_or_default();
    line.split_once("error: ").map_or(line, |(_, message)| message).into()
}

impl Backend for Dawn {
    fn tool(&self) -> Tool {
        Tool { name: "Dawn".into(), version: self.version.clone(), adapters: Vec::new() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let Request::Wgsl(job) = &request else { return Err(unexpected(&request)) };
        if let Some((.., driver)) = job.run {
            return self.run(job, driver);
        }
        match self.compiler.ask(&job::of(job)?)? {
            // Only a valid shader gets as far as the device's limits.
            Reply::Refused(log)
                if !log.contains("infringes limits") && !log.contains("exceeds the maximum") =>
            {
                Err(Failure::Invalid { errors: vec![first_error(&log)], log })
            }
            _ => Ok(Answer::Accepted),
        }
    }
}
