//! A naga in a worker process, as the pipeline sees it.

use std::io;
use std::sync::Mutex;
use std::time::Duration;

use naga::Module;
use naga_parity_pipeline::emit::{Emission, Job, NativeOptions, Reflection, Refusal, Written};
use naga_parity_pipeline::{Emitter, NAGA_VERSION, Settings, Target, catch_panic, validate};
use naga_parity_protocol::Code;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::process::Process;
use crate::{Error, Spec, build, request};

/// Parts of the errors by which an older back end says that it lacks a feature, in lower case.
const LACKING: [&str; 4] = ["unimplemented", "not implemented", "unsupported", "not supported"];

pub struct Built {
    name: String,
    program: build::Program,
    time_limit: Duration,
    /// Whether even an empty module survives. Most releases have fields that the last one lacks.
    shares_ir: bool,
    idle: Mutex<Vec<Process>>,
}

/// The worker's answer for one unit and target, or for a module that it is to return.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Written {
        words: Vec<u32>,
        text: String,
        entry_points: Vec<Result<String, String>>,
        capabilities: Vec<String>,
    },
    Ir(String),
    Wgsl(String),
    /// The front end or the validator refused the module.
    Unread(String),
    Lacks(String),
    Error(String),
    Panic(String),
}

impl Built {
    pub fn new(spec: &Spec, time_limit: Duration) -> Result<Self, Error> {
        let program = build::worker(spec)?;
        let failed = |error| Error::Io(format!("start the worker of {spec}"), error);
        // The user's limit is for one case, and may be too short for a program to load.
        let shares_ir = Process::start(&program.path, Settings::TIME_LIMIT)
            .and_then(|mut first| first.probe(to_ron(&Module::default())).map_err(io::Error::other))
            .map_err(failed)?;
        Ok(Self { name: spec.to_string(), program, time_limit, shares_ir, idle: Mutex::default() })
    }

    /// Lends out a process, which is dropped if it fails.
    fn ask<T>(&self, talk: impl FnOnce(&mut Process) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let idle = || self.idle.lock().expect("no holder panics");
        let taken = idle().pop();
        let mut process = taken
            .map_or_else(|| Process::start(&self.program.path, self.time_limit), Ok)
            .map_err(|error| Refusal::Crash(error.to_string()))?;
        let answer = talk(&mut process)?;
        idle().push(process);
        Ok(answer)
    }

    fn is_old(&self) -> bool {
        NAGA_VERSION.split('.').next().and_then(|major| major.parse().ok())
            > Some(self.program.major)
    }

    fn replies(&self, job: &Job<'_>) -> Result<Vec<Reply>, Refusal> {
        let module = match (job.wgsl, job.spirv) {
            (Some(text), _) => json!({ "wgsl": text }),
            (_, Some(words)) => json!({ "spirv": words }),
            _ => Value::Null,
        };
        let as_ir = module.is_null();
        let units = job.units.iter().map(|unit| {
            Ok(request::with_model_apart(request::unit(unit, NativeOptions::new(job.case, unit)?)))
        });
        let units = units.collect::<Result<Vec<_>, Refusal>>()?;
        let request = json!({ "module": module, "overrides": job.case.overrides, "units": units, "targets": job.targets });
        let reply = self.ask(|process| {
            let readable = !as_ir || self.shares_ir && process.probe(to_ron(&job.case.module))?;
            readable.then(|| process.call(&request)).transpose()
        })?;
        decode(reply.ok_or_else(|| self.lacks("this IR, and WGSL cannot say the case"))?)
    }

    /// What the worker reads in `words`, if naga 31 understands that in this `form`.
    fn read_as(&self, words: &[u32], form: &str) -> Result<Option<Module>, Refusal> {
        let request = json!({ "module": { "spirv": words }, "return": form });
        match decode(self.ask(|process| process.call(&request))?)? {
            Reply::Ir(ir) => Ok(ron().from_str(&ir).ok().filter(|module| to_ron(module) == ir)),
            Reply::Wgsl(text) => Ok(catch_panic(|| naga::front::wgsl::parse_str(&text).ok())
                .unwrap_or_default()
                .filter(|module| validate(module).is_ok())),
            other => Err(self.refusal(other)),
        }
    }

    fn lacks(&self, what: &str) -> Refusal {
        Refusal::Lacks(format!("{} lacks {what}", self.name))
    }

    fn emission(&self, reply: Reply, target: Target, job: &Job<'_>) -> Emission {
        let Reply::Written { words, text: source, entry_points, capabilities } = reply else {
            return Err(self.refusal(reply));
        };
        let options = &job.case.options;
        let code = match target {
            Target::Spv => Code::Spirv(words),
            Target::Hlsl => Code::Hlsl { source, shader_model: options.hlsl.shader_model },
            _ => Code::Msl { source, version: options.msl.version },
        };
        Ok(Written { code, reflection: Reflection { entry_points, capabilities } })
    }

    fn refusal(&self, reply: Reply) -> Refusal {
        let lacking = |error: &str| LACKING.iter().any(|part| error.to_lowercase().contains(part));
        match reply {
            Reply::Unread(_) if self.is_old() => {
                Refusal::Lacks(format!("{} does not accept the module", self.name))
            }
            Reply::Error(error) if self.is_old() && lacking(&error) => self.lacks("a feature"),
            Reply::Lacks(what) => self.lacks(&what),
            Reply::Unread(error) | Reply::Error(error) => Refusal::Error(error),
            Reply::Panic(panic) => Refusal::Panic(panic),
            Reply::Written { .. } | Reply::Ir(_) | Reply::Wgsl(_) => {
                Refusal::Crash("naga's worker answered another question".into())
            }
        }
    }
}

impl Emitter for Built {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn takes_ir(&self, module: &Module) -> bool {
        self.shares_ir && self.ask(|process| process.probe(to_ron(module))) == Ok(true)
    }

    fn has_front_ends(&self) -> bool {
        true
    }

    fn read_spirv(&self, words: &[u32], exact: bool) -> Result<Module, Refusal> {
        for (form, allowed) in [("ir", self.shares_ir), ("wgsl", !exact)] {
            if allowed && let Some(module) = self.read_as(words, form)? {
                return Ok(module);
            }
        }
        Err(self.lacks("a way to return this module"))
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

fn decode<T: DeserializeOwned>(reply: Value) -> Result<T, Refusal> {
    serde_json::from_value(reply).map_err(|error| Refusal::Crash(error.to_string()))
}

fn ron() -> ron::Options {
    ron::Options::default().without_recursion_limit()
}

pub fn to_ron(module: &Module) -> String {
    ron().to_string(module).expect("RON can write naga's IR")
}
