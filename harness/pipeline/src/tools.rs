//! The workers of one pipeline: started lazily, and trusted only after their self-test.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use naga_parity_protocol::{Answer, Failure, Launch, Program, Request, Route, Tool, Worker};
use xxhash_rust::xxh3::Xxh3;

use crate::{Check, Role, Settings, self_test};

/// A check that needs a tool, on one adapter.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ToolId {
    /// The check. It has a route.
    pub check: Check,
    /// Part of the adapter's name. The best adapter if `None`.
    pub adapter: Option<String>,
}

impl ToolId {
    /// A check on its best adapter, or one that needs none.
    pub fn best(check: Check) -> Self {
        Self { check, adapter: None }
    }

    /// A check on each of `adapters`, if it needs one.
    pub fn each(check: Check, adapters: &[String]) -> Vec<Self> {
        if check.role() != Some(Role::Device) || adapters.is_empty() {
            return vec![Self::best(check)];
        }
        adapters.iter().map(|name| Self { check, adapter: Some(name.clone()) }).collect()
    }

    fn route(&self) -> Route {
        self.check.tool().expect("its check needs a tool").0
    }
}

/// A tool, or why it cannot be used.
pub type Opened = Result<Arc<Tool>, String>;

/// What each worker program has found of each tool, so that many jobs share one self-test.
type OpenedByProgram = BTreeMap<(PathBuf, ToolId), Arc<OnceLock<Opened>>>;
static OPENED: Mutex<OpenedByProgram> = Mutex::new(BTreeMap::new());

/// The cache of verdicts starts again when it has this many.
const CACHED_VERDICTS: usize = 4096;

pub(crate) struct Toolbox {
    program: PathBuf,
    time_limit: Duration,
    workers: BTreeMap<ToolId, Worker>,
    opened: BTreeMap<ToolId, Opened>,
    verdicts: HashMap<(Check, u128), Result<Answer, Failure>>,
}

impl Toolbox {
    pub fn new(settings: &Settings) -> Self {
        Self {
            program: settings.worker_program.clone(),
            time_limit: settings.time_limit,
            workers: BTreeMap::new(),
            opened: BTreeMap::new(),
            verdicts: HashMap::new(),
        }
    }

    /// The worker of a tool, whether or not it can be trusted.
    pub fn worker(&mut self, id: &ToolId) -> &mut Worker {
        let launch = self.launch(id, self.time_limit);
        self.workers.entry(id.clone()).or_insert_with(|| Worker::new(launch))
    }

    fn launch(&self, id: &ToolId, time_limit: Duration) -> Launch {
        let (program, adapter) = (self.program.clone(), id.adapter.clone());
        Launch { program, route: id.route(), adapter, time_limit }
    }

    /// What `open` would give, if some job of this process has asked for that already.
    pub fn opened(&mut self, id: &ToolId) -> Option<Opened> {
        let by_another = || {
            let all = OPENED.lock().expect("no holder panics");
            all.contains_key(&(self.program.clone(), id.clone()))
        };
        (self.opened.contains_key(id) || by_another()).then(|| self.open(id))
    }

    /// A tool, if it is there and passes its self-test.
    pub fn open(&mut self, id: &ToolId) -> Opened {
        if let Some(opened) = self.opened.get(id) {
            return opened.clone();
        }
        let key = (self.program.clone(), id.clone());
        let shared = Arc::clone(OPENED.lock().expect("no holder panics").entry(key).or_default());
        let opened = shared.get_or_init(|| {
            // A short limit is meant for the user's cases, and must not switch a tool off.
            let mut patient = Worker::new(self.launch(id, Settings::TIME_LIMIT));
            let is_short = self.time_limit < Settings::TIME_LIMIT;
            let worker = if is_short { &mut patient } else { self.worker(id) };
            let tool = worker.tool().map_err(ToString::to_string)?.clone();
            self_test::run(id.check, worker).map_err(|why| {
                format!("{} is switched off, since it failed its self-test: {why}", tool.name)
            })?;
            Ok(Arc::new(tool))
        });
        self.opened.insert(id.clone(), opened.clone());
        opened.clone()
    }

    /// The name and version of the tool of each check that has used one.
    pub fn versions(&self) -> BTreeMap<String, String> {
        let mut versions = BTreeMap::<String, BTreeSet<String>>::new();
        for (id, tool) in
            self.opened.iter().filter_map(|(id, opened)| Some((id, opened.as_ref().ok()?)))
        {
            versions
                .entry(id.check.to_string())
                .or_default()
                .insert(format!("{}: {}", tool.name, tool.version));
        }
        versions
            .into_iter()
            .map(|(check, tools)| (check, Vec::from_iter(tools).join("; ")))
            .collect()
    }

    pub fn call(&mut self, id: &ToolId, request: &Request) -> Result<Answer, Failure> {
        // A driver that was started for one vote would otherwise hold its memory all night.
        let others = self.workers.iter_mut().filter(|(other, _)| *other != id);
        others.for_each(|(_, worker)| worker.end_if_idle());
        self.worker(id).call(request)
    }

    /// Validates or compiles a program, unless this tool has judged the same code before.
    pub fn compile(&mut self, check: Check, program: Program) -> Result<Answer, Failure> {
        let mut hasher = Xxh3::new();
        (&program.code, &program.entry_points).hash(&mut hasher);
        let key = (check, hasher.digest128());
        if let Some(verdict) = self.verdicts.get(&key) {
            return verdict.clone();
        }
        let verdict = self.call(&ToolId::best(check), &Request::Compile(program));
        // A hang or a crash may be chance, and must be seen again to count.
        if !matches!(verdict, Err(Failure::Timeout { .. } | Failure::Crash { .. })) {
            if self.verdicts.len() == CACHED_VERDICTS {
                self.verdicts.clear();
            }
            self.verdicts.insert(key, verdict.clone());
        }
        verdict
    }

    pub fn assemble(&mut self, text: &str) -> Result<Vec<u32>, String> {
        self.spirv(&Request::Assemble(text.into())).map_err(|failure| failure.to_string())
    }

    /// Asks the best tool of `check`, if that can be trusted.
    pub fn ask(&mut self, check: Check, request: &Request) -> Result<Answer, Failure> {
        let id = ToolId::best(check);
        self.open(&id).map_err(Failure::Skipped)?;
        self.call(&id, request)
    }

    /// Runs a request that SPIRV-Tools or glslang answers with a module.
    pub fn spirv(&mut self, request: &Request) -> Result<Vec<u32>, Failure> {
        let check = if matches!(request, Request::Vulkanize(..)) {
            Check::Glslang
        } else {
            Check::SpirvVal
        };
        match self.ask(check, request)? {
            Answer::Spirv(words) => Ok(words),
            _ => Err(Failure::Crash {
                error: "the worker did not answer with SPIR-V".into(),
                log: String::new(),
            }),
        }
    }
}
