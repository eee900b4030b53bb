//! A naga in a worker process, as the pipeline sees it.

mod build;
mod probes;
mod process;

use std::io;
use std::sync::Mutex;
use std::time::Duration;

use naga::Module;
use naga_parity_protocol::GlReflection;
use naga_parity_support::{NAGA_VERSION, Panic, catch_panic, validate};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::linked::NativeOptions;
use crate::request::{ron, to_ron, unit, with_model_apart};
use crate::{BackEnd, Emission, EmitRequest, Emitter, Error, Reflection, Refusal, Spec, Written};
use crate::{Overrides, Reading};
pub use build::Purpose;
pub use probes::{ChangedLine, Probes};
use process::Process;

/// The user's limit is for one case, and may be too short for a program to load.
const START_UP_LIMIT: Duration = Duration::from_secs(30);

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
        gl: Option<GlReflection>,
    },
    Ir(String),
    Wgsl(String),
    /// The front end or the validator refused the module.
    Unread(String),
    /// The same, where that was the question.
    Refused {
        error: String,
        is_placed: bool,
    },
    Lacks(String),
    Error(String),
    Panic(Panic),
}

impl Built {
    pub fn new(spec: &Spec, purpose: Purpose<'_>, time_limit: Duration) -> Result<Self, Error> {
        let program = build::worker(spec, purpose)?;
        let failed = |error| Error::Io(format!("start the worker of {spec}"), error);
        let shares_ir = Process::start(&program, START_UP_LIMIT)
            .and_then(|mut first| first.probe(to_ron(&Module::default())).map_err(io::Error::other))
            .map_err(failed)?;
        Ok(Self { name: spec.to_string(), program, time_limit, shares_ir, idle: Mutex::default() })
    }

    /// Lends out a process, which is dropped if it fails.
    fn ask<T>(&self, talk: impl FnOnce(&mut Process) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let idle = || self.idle.lock().expect("no holder panics");
        let taken = idle().pop();
        let mut process = taken
            .map_or_else(|| Process::start(&self.program, self.time_limit), Ok)
            .map_err(|error| Refusal::Crash(error.to_string()))?;
        let answer = talk(&mut process)?;
        self.program.probes.iter().for_each(|probes| probes.note(process.take_fired()));
        idle().push(process);
        Ok(answer)
    }

    fn is_old(&self) -> bool {
        NAGA_VERSION.split('.').next().and_then(|major| major.parse().ok())
            > Some(self.program.major)
    }

    fn replies(&self, request: &EmitRequest<'_>) -> Result<Vec<Reply>, Refusal> {
        let module = match (request.wgsl, request.spirv, request.glsl) {
            (Some(text), ..) => json!({ "wgsl": text }),
            (_, Some(words), _) => json!({ "spirv": words }),
            (.., Some((text, stage))) => json!({ "glsl": text, "stage": stage }),
            _ => Value::Null,
        };
        let as_ir = module.is_null();
        let units = request.units.iter().map(|it| {
            let mut json = with_model_apart(unit(it, NativeOptions::new(request.case, it)?));
            json["reused"] = (it.scope == crate::Scope::Reused).into();
            json["linked_stage"] = it.scope.linked_stage(request.case).into();
            Ok(json)
        });
        let units = units.collect::<Result<Vec<_>, Refusal>>()?;
        let reuses = units.iter().any(|unit| unit["reused"] == true);
        let warm_up = request.case.warm_up.as_ref().filter(|_| reuses).map(to_ron);
        let names = |it: &BackEnd| Vec::from_iter(it.capabilities().iter_names().map(|it| it.0));
        let claimed =
            Vec::from_iter(request.back_ends.iter().filter(|_| !self.is_old()).map(names));
        let line = json!({ "module": module, "claimed": claimed, "warm_up": warm_up, "overrides": request.case.overrides, "units": units, "targets": request.back_ends });
        let reply = self.ask(|process| {
            let readable =
                !as_ir || self.shares_ir && process.probe(to_ron(&request.case.module))?;
            readable.then(|| process.call(&line)).transpose()
        })?;
        decode(reply.ok_or_else(|| self.lacks("this IR, and WGSL cannot say the case"))?)
    }

    /// What the worker reads in `source`, if naga 31 understands that in this `form`.
    fn read_as(&self, source: Value, form: &str) -> Result<Option<Module>, Refusal> {
        let request = json!({ "module": source, "return": form });
        self.returned(decode(self.ask(|process| process.call(&request))?)?)
    }

    fn read_in_some_form(&self, source: Value, exact: bool) -> Result<Module, Refusal> {
        for (form, allowed) in [("ir", self.shares_ir), ("wgsl", !exact)] {
            if allowed && let Some(module) = self.read_as(source.clone(), form)? {
                return Ok(module);
            }
        }
        Err(self.lacks("a way to return this module"))
    }

    fn returned(&self, reply: Reply) -> Result<Option<Module>, Refusal> {
        match reply {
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

    fn emission(&self, reply: Reply, back_end: BackEnd, request: &EmitRequest<'_>) -> Emission {
        let Reply::Written { words, text: source, entry_points, capabilities, gl } = reply else {
            return Err(self.refusal(reply));
        };
        let code = back_end.code(words, source, gl.unwrap_or_default(), &request.case.options);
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
            Reply::Unread(error) | Reply::Error(error) | Reply::Refused { error, .. } => {
                Refusal::Error(error)
            }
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

    fn probes(&self) -> Option<&Probes> {
        self.program.probes.as_ref()
    }

    fn has_front_ends(&self) -> bool {
        true
    }

    fn read_spirv(&self, words: &[u32], exact: bool) -> Result<Module, Refusal> {
        self.read_in_some_form(json!({ "spirv": words }), exact)
    }

    fn read_glsl(&self, text: &str, stage: naga::ShaderStage) -> Result<Module, Refusal> {
        self.read_in_some_form(json!({ "glsl": text, "stage": stage }), false)
    }

    fn read_wgsl(&self, text: &str) -> Result<Module, Refusal> {
        let module = self.read_as(json!({ "wgsl": text }), "ir")?;
        module.ok_or_else(|| self.lacks("a way to return this module"))
    }

    fn try_wgsl(&self, text: &str, overrides: &Overrides) -> Result<Reading, Refusal> {
        let has_directive = ["enable", "requires"].iter().any(|word| text.contains(word));
        for form in ["ir", "wgsl"].into_iter().filter(|&form| self.shares_ir || form != "ir") {
            let request = json!({ "try": text, "overrides": overrides, "return": form });
            match decode(self.ask(|process| process.call(&request))?)? {
                Reply::Refused { .. } if self.is_old() && has_directive => {
                    return Err(self.lacks("an extension of WGSL"));
                }
                Reply::Refused { error, is_placed } => {
                    return Ok(Reading::Refused { error, is_placed });
                }
                Reply::Lacks(_) => {}
                other => {
                    if let Some(module) = self.returned(other)? {
                        return Ok(Reading::Accepted(Some(Box::new(module))));
                    }
                }
            }
        }
        Ok(Reading::Accepted(None))
    }

    fn reuses_writers(&self) -> bool {
        self.shares_ir
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        match self.replies(request) {
            Ok(replies) => replies
                .into_iter()
                .zip(request.back_ends.iter().cycle())
                .map(|(reply, &target)| self.emission(reply, target, request))
                .collect(),
            Err(refusal) => vec![Err(refusal); request.units.len() * request.back_ends.len()],
        }
    }
}

fn decode<T: DeserializeOwned>(reply: Value) -> Result<T, Refusal> {
    serde_json::from_value(reply).map_err(|error| Refusal::Crash(error.to_string()))
}
