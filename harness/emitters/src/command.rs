//! A user's command as an emitter. `docs/commands.md` has the contract.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use naga::back::spv::Capability;
use naga_parity_protocol::{
    Answer, Code, Ending, Failure, Invocation, Launch, Request, Route, Worker,
};
use serde::Deserialize;
use serde_json::json;

use crate::linked::{Legacy, NativeOptions};
use crate::request::{self, to_ron};
use crate::{
    BackEnd, Emission, EmitRequest, Emitter, Error, Reflection, Refusal, Spec, Unit, Written,
    emit_one,
};

const OUTPUT: &str = "output";
const ENTRY_POINT: &str = "entry-point";
const REFUSED: i32 = 1;
/// The status by which a test says, to automake and to Meson, that it was skipped.
const UNSUPPORTED: i32 = 77;

#[derive(Deserialize)]
struct Description {
    reads: Input,
    writes: Vec<Language>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Input {
    Wgsl,
    Ir,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Language {
    Spv,
    Hlsl,
    Msl,
    Glsl,
    Dxil,
}

impl Language {
    fn back_end(self) -> BackEnd {
        match self {
            Self::Spv => BackEnd::Spv,
            Self::Hlsl | Self::Dxil => BackEnd::Hlsl,
            Self::Msl => BackEnd::Msl,
            Self::Glsl => BackEnd::Glsl,
        }
    }

    fn name(self) -> &'static str {
        if matches!(self, Self::Dxil) { "dxil" } else { self.back_end().name() }
    }
}

/// Runs the command, in one worker for each thread that wants it at a time.
struct Runner {
    program: String,
    arguments: Vec<String>,
    launch: Launch,
    idle: Mutex<Vec<Worker>>,
}

impl Runner {
    fn run(&self, arguments: &[&str], inputs: Vec<(String, String)>) -> Result<Ending, Refusal> {
        let own = self.arguments.iter().map(String::as_str);
        let request = Request::Run(Invocation {
            program: self.program.clone(),
            arguments: own.chain(arguments.iter().copied()).map(Into::into).collect(),
            inputs,
            outputs: vec![OUTPUT.into(), ENTRY_POINT.into()],
        });
        let idle = || self.idle.lock().expect("no holder panics");
        let mut worker = idle().pop().unwrap_or_else(|| Worker::new(self.launch.clone()));
        let answer = worker.call(&request);
        idle().push(worker);
        match answer {
            Ok(Answer::Ended(ending)) => succeeded(ending),
            Ok(_) => Err(Refusal::Crash("the worker did not run the command".into())),
            Err(Failure::Timeout { .. }) => {
                Err(Refusal::Timeout("the command did not end within the time limit".into()))
            }
            Err(Failure::Skipped(reason)) => Err(Refusal::Lacks(reason)),
            Err(failure) => Err(Refusal::Crash(failure.to_string())),
        }
    }
}

fn succeeded(ending: Ending) -> Result<Ending, Refusal> {
    let first_line = ending.log.lines().map(str::trim).find(|line| !line.is_empty());
    let said = first_line.unwrap_or("it gave no reason");
    match ending.code {
        Some(0) if ending.outputs.contains_key(OUTPUT) => Ok(ending),
        Some(0) => Err(Refusal::Error(format!("the command left no file `{OUTPUT}`"))),
        Some(REFUSED) => Err(Refusal::Error(said.into())),
        Some(UNSUPPORTED) => Err(Refusal::Lacks(format!("the command skips it: {said}"))),
        _ => Err(Refusal::Crash(format!("the command died ({}): {said}", ending.status))),
    }
}

pub struct Command {
    name: String,
    runner: Runner,
    description: Description,
}

impl Command {
    /// Asks the command what it reads and writes. `words` has at least its program.
    pub fn new(
        spec: &Spec,
        words: &[String],
        worker_program: &Path,
        time_limit: Duration,
    ) -> Result<Self, Error> {
        let name = spec.to_string();
        let launch = Launch {
            program: worker_program.into(),
            route: Route::Command,
            adapter: None,
            time_limit,
        };
        let (program, arguments) = (words[0].clone(), words[1..].to_vec());
        let runner = Runner { program, arguments, launch, idle: Mutex::default() };
        match describe(&runner) {
            Ok(description) => Ok(Self { name, runner, description }),
            Err(reason) => Err(Error::Command { spec: name, reason }),
        }
    }

    fn write(&self, request: &EmitRequest<'_>, unit: &Unit<'_>, target: BackEnd) -> Emission {
        let mut languages = self.description.writes.iter().copied();
        let language = languages
            .find(|language| language.back_end() == target)
            .ok_or_else(|| Refusal::Lacks("the command does not write this target".into()))?;
        let [entry] = unit.module.entry_points.as_slice() else {
            return Err(Refusal::Lacks("a command writes one entry point at a time".into()));
        };
        let inputs = vec![self.module(request, unit)?, settings(request, unit, language)?];
        let mut files = self.runner.run(&[language.name(), &entry.name], inputs)?.outputs;

        let name = files.remove(ENTRY_POINT).map(text).transpose()?;
        let name = name.as_deref().map_or(entry.name.as_str(), str::trim);
        let code = code(files.remove(OUTPUT).unwrap_or_default(), language, request, unit)?;
        let capabilities = capabilities(&code);
        let reflection = Reflection { entry_points: vec![Ok(name.into())], capabilities };
        Ok(Written { code, reflection })
    }

    fn module(
        &self,
        request: &EmitRequest<'_>,
        unit: &Unit<'_>,
    ) -> Result<(String, String), Refusal> {
        match (self.description.reads, request.wgsl) {
            (Input::Ir, _) => Ok(("module.ron".into(), to_ron(&unit.module))),
            (Input::Wgsl, Some(source)) => Ok(("module.wgsl".into(), source.into())),
            (Input::Wgsl, None) => Err(Refusal::Lacks("WGSL cannot say the case".into())),
        }
    }
}

impl Emitter for Command {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn takes_ir(&self, _module: &naga::Module) -> bool {
        self.description.reads == Input::Ir
    }

    fn reuses_writers(&self) -> bool {
        false
    }

    fn writes_whole_modules(&self) -> bool {
        false
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        let mut hung = false;
        let write = |(unit, &to)| {
            if hung {
                return Err(Refusal::Lacks("the command has hung on this case already".into()));
            }
            let emission = self.write(request, unit, to);
            hung = matches!(emission, Err(Refusal::Timeout(_)));
            emission
        };
        let each_target = |unit| request.back_ends.iter().map(move |to| (unit, to));
        request.units.iter().flat_map(each_target).map(write).collect()
    }
}

fn describe(runner: &Runner) -> Result<Description, String> {
    let ending = runner.run(&["describe"], Vec::new()).map_err(|refusal| refusal.to_string())?;
    let json = text(ending.outputs[OUTPUT].clone()).map_err(|refusal| refusal.to_string())?;
    let description: Description =
        serde_json::from_str(&json).map_err(|error| error.to_string())?;
    let writers = |target| description.writes.iter().filter(|it| it.back_end() == target).count();
    match BackEnd::ALL.iter().copied().map(writers).max() {
        Some(1) => Ok(description),
        _ => Err("`writes` must list some languages, once each, and not both hlsl and dxil".into()),
    }
}

fn settings(
    request: &EmitRequest<'_>,
    unit: &Unit<'_>,
    language: Language,
) -> Result<(String, String), Refusal> {
    let all = request::unit(unit, NativeOptions::new(request.case, unit)?);
    let target = language.back_end().name();
    let settings = json!({
        "stage": unit.module.entry_points[0].stage,
        "overrides": request.case.overrides,
        "options": all[target],
        "pipeline_options": all[format!("{target}_pipeline")],
    });
    Ok(("settings.json".into(), format!("{settings:#}\n")))
}

fn code(
    bytes: Vec<u8>,
    language: Language,
    request: &EmitRequest<'_>,
    unit: &Unit<'_>,
) -> Result<Code, Refusal> {
    let options = &request.case.options;
    Ok(match language {
        Language::Spv => match bytes.as_chunks() {
            (words, []) => Code::Spirv(words.iter().copied().map(u32::from_le_bytes).collect()),
            _ => return Err(Refusal::Error("the command's SPIR-V ends inside a word".into())),
        },
        Language::Hlsl | Language::Msl => {
            language.back_end().code(Vec::new(), text(bytes)?, Default::default(), options)
        }
        // A command gives no reflection data, so its code must suit that of naga 31.
        Language::Glsl => {
            let theirs = emit_one(&Legacy, request.case, unit, BackEnd::Glsl);
            let theirs = theirs.map_err(|_| {
                Refusal::Lacks("naga 31 has no reflection data for the case".into())
            })?;
            Code::Glsl {
                source: text(bytes)?,
                reflection: theirs.gl_reflection().cloned().unwrap_or_default(),
            }
        }
        Language::Dxil => Code::Dxil { container: bytes, listing: String::new() },
    })
}

/// Without the byte order mark and the line ends that a program on Windows may write.
fn text(bytes: Vec<u8>) -> Result<String, Refusal> {
    let text = String::from_utf8(bytes)
        .map_err(|_| Refusal::Error("the command wrote text that is not UTF-8".into()))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// What naga would report as used. A module starts with these, after five words of header.
fn capabilities(code: &Code) -> Vec<String> {
    const OP_CAPABILITY: u32 = 2 << 16 | 17;
    let Code::Spirv(words) = code else { return Vec::new() };
    let (instructions, _) = words.get(5..).unwrap_or_default().as_chunks();
    let declared = instructions.iter().take_while(|[first, _]| *first == OP_CAPABILITY);
    let known = declared.filter_map(|&[_, number]| Capability::from_u32(number));
    let mut names: Vec<_> = known.map(|capability| format!("{capability:?}")).collect();
    names.sort();
    names
}
