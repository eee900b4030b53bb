//! A naga in a worker process, as the pipeline sees it.

use std::sync::Mutex;

use naga::Module;
use naga_parity_pipeline::emit::{Emission, Job, NativeOptions, Reflection, Refusal, Written};
use naga_parity_pipeline::{Emitter, NAGA_VERSION, Target};
use naga_parity_protocol::Code;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::process::Process;
use crate::{Error, Spec, build, request};

/// Parts of the errors by which an older back end says that it lacks a feature, in lower case.
const LACKING: [&str; 4] = ["unimplemented", "not implemented", "unsupported", "not supported"];

pub struct Built {
    name: String,
    program: build::Program,
    idle: Mutex<Vec<Process>>,
}

/// The worker's answer for one unit and target.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Written {
        words: Vec<u32>,
        text: String,
        entry_points: Vec<Result<String, String>>,
        capabilities: Vec<String>,
    },
    /// The front end or the validator refused the module.
    Unread(String),
    Lacks(String),
    Error(String),
    Panic(String),
}

impl Built {
    pub fn new(spec: &Spec) -> Result<Self, Error> {
        let program = build::worker(spec)?;
        let first = Process::start(&program.path)
            .map_err(|error| Error::Io(format!("start the worker of {spec}"), error))?;
        Ok(Self { name: spec.to_string(), program, idle: Mutex::new(vec![first]) })
    }

    fn call(&self, request: &Value) -> Result<Value, String> {
        let idle = || self.idle.lock().expect("no holder panics");
        let taken = idle().pop();
        let mut process = taken
            .map_or_else(|| Process::start(&self.program.path), Ok)
            .map_err(|error| error.to_string())?;
        let reply = process.call(request)?;
        idle().push(process);
        Ok(reply)
    }

    fn is_old(&self) -> bool {
        NAGA_VERSION.split('.').next().and_then(|major| major.parse().ok())
            > Some(self.program.major)
    }

    fn replies(&self, job: &Job<'_>) -> Result<Vec<Reply>, Refusal> {
        let module = match job.wgsl {
            Some(text) => json!({ "wgsl": text }),
            None => json!({ "ir": to_ron(&job.case.module) }),
        };
        let units = job
            .units
            .iter()
            .map(|unit| Ok(request::unit(unit, NativeOptions::new(job.case, unit)?)));
        let units = units.collect::<Result<Vec<_>, Refusal>>()?;
        let request = json!({ "module": module, "overrides": job.case.overrides, "units": units, "targets": job.targets });
        let reply = self.call(&request).map_err(Refusal::Panic)?;
        serde_json::from_value(reply).map_err(|error| Refusal::Panic(error.to_string()))
    }

    fn emission(&self, reply: Reply, target: Target, job: &Job<'_>) -> Emission {
        let lacking = |error: &str| LACKING.iter().any(|part| error.to_lowercase().contains(part));
        match reply {
            Reply::Written { words, text: source, entry_points, capabilities } => {
                let options = &job.case.options;
                let code = match target {
                    Target::Spv => Code::Spirv(words),
                    Target::Hlsl => Code::Hlsl { source, shader_model: options.hlsl.shader_model },
                    _ => Code::Msl { source, version: options.msl.version },
                };
                Ok(Written { code, reflection: Reflection { entry_points, capabilities } })
            }
            Reply::Unread(_) if self.is_old() => {
                Err(Refusal::Lacks(format!("{} does not accept the module", self.name)))
            }
            Reply::Error(error) if self.is_old() && lacking(&error) => {
                Err(Refusal::Lacks(format!("{} lacks a feature", self.name)))
            }
            Reply::Lacks(what) => Err(Refusal::Lacks(format!("{} lacks {what}", self.name))),
            Reply::Unread(error) | Reply::Error(error) => Err(Refusal::Error(error)),
            Reply::Panic(panic) => Err(Refusal::Panic(panic)),
        }
    }
}

impl Emitter for Built {
    fn name(&self) -> String {
        self.name.clone()
    }

    /// RON names every field and variant, so a module that comes back the same was understood.
    fn takes_ir(&self, module: &Module) -> bool {
        let ir = to_ron(module);
        self.call(&json!({ "probe": ir })).is_ok_and(|echo| echo == ir)
    }

    fn reuses_writers(&self) -> bool {
        false
    }

    fn emit(&self, job: &Job<'_>) -> Vec<Emission> {
        match self.replies(job) {
            Ok(replies) => replies
                .into_iter()
                .zip(job.targets.iter().cycle())
                .map(|(reply, &target)| self.emission(reply, target, job))
                .collect(),
            Err(refusal) => vec![Err(refusal); job.units.len() * job.targets.len()],
        }
    }
}

fn to_ron(module: &Module) -> String {
    ron::Options::default()
        .without_recursion_limit()
        .to_string(module)
        .expect("RON can write naga's IR")
}
