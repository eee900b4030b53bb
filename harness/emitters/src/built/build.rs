//! Builds the worker program against one naga, in the user's cache folder.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Probes, Spec, spec};

const WORKER: &str = include_str!("../../examples/naga_worker.rs");

/// cargo's own variable, so a user can choose another level.
const LEVEL: &str = "CARGO_PROFILE_DEV_OPT_LEVEL";

/// What the worker is told that a naga lacks, and the file under `src/back` and the text in it that
/// show otherwise. The source is asked, not the version, so that any commit will do.
const SIGNS: &[(&str, &str, &str)] = &[
    ("spv_loop_bounding", "spv/mod.rs", "pub force_loop_bounding"),
    ("spv_path_as_file_name", "spv/mod.rs", "pub file_name: &'a std::path::Path"),
    ("spv_binding_map", "spv/mod.rs", "pub fake_missing_bindings"),
    ("spv_io_16", "spv/mod.rs", "pub use_storage_input_output_16"),
    ("spv_query_tracking", "spv/mod.rs", "pub ray_query_initialization_tracking"),
    ("spv_mesh_options", "spv/mod.rs", "pub task_dispatch_limits"),
    ("spv_ray_validation", "spv/mod.rs", "pub trace_ray_argument_validation"),
    ("spv_division_option", "spv/mod.rs", "pub emit_int_div_checks"),
    ("supported_capabilities", "spv/mod.rs", "pub fn supported_capabilities"),
    ("hlsl_pipeline_options", "hlsl/mod.rs", "pub struct PipelineOptions"),
    ("hlsl_sampler_heap", "hlsl/mod.rs", "pub sampler_heap_target"),
    ("glsl_immediates", "glsl/mod.rs", "pub immediates_items"),
    ("glsl_clip_distances", "glsl/mod.rs", "pub clip_distance_count"),
    ("overrides_for_entry_point", "pipeline_constants.rs", "entry_point: Option<"),
];

/// A worker program.
pub struct Program {
    pub path: PathBuf,
    /// The major version of its naga.
    pub major: u32,
    pub is_optimised: bool,
    pub probes: Option<Probes>,
}

struct Project<'a> {
    spec: &'a Spec,
    name: String,
    folder: PathBuf,
    target: PathBuf,
    /// Another run may be setting up the same project.
    _lock: fs::File,
}

/// What a naga is built for. The two sides of a change are fuzzed for minutes, which repays an
/// optimised build. A release, or a step of a bisection, seldom is.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Brief,
    Baseline,
    /// It gets probes on the lines that differ from this one, if its source is known.
    CandidateAgainst(&'a Spec),
}

/// Builds the worker for a release, a checkout or a commit. cargo does nothing if it is up to date.
pub fn worker(spec: &Spec, purpose: Purpose<'_>) -> Result<Program, Error> {
    let cache = dirs::cache_dir()
        .ok_or_else(|| set_up_failed(spec, io::Error::other("this user has no cache folder")))?
        .join("naga-parity/nagas");
    let old = match purpose {
        Purpose::CandidateAgainst(baseline) => source_of(baseline, &cache)?,
        Purpose::Brief | Purpose::Baseline => None,
    };
    let is_optimised = !matches!(purpose, Purpose::Brief);
    let project = Project::of(spec, &cache)?;
    let Some(old) = old else { return project.build(None, is_optimised) };

    let io = |error| set_up_failed(spec, error);
    let (naga, _) = project.locate_naga()?;
    let copy =
        cache.join(format!("probed-{:016x}", xxh3_64(format!("{naga:?}{old:?}").as_bytes())));
    let with_probes =
        Project::new(spec, &format!("path = {}", quoted(&copy.to_string_lossy())), &cache)?;
    let probes = Probes::plant(&old, &naga, &copy).map_err(io)?;
    with_probes.build(Some(probes), is_optimised).or_else(|_| {
        // Its errors name the user's own files.
        let plain = project.build(None, is_optimised)?;
        eprintln!(
            "warning: {spec} does not build with probes, so its changed lines are not measured"
        );
        Ok(plain)
    })
}

fn set_up_failed(spec: &Spec, error: io::Error) -> Error {
    Error::Io(format!("set up the build of {spec}"), error)
}

/// The folder of naga's source, if the emitter has one.
fn source_of(spec: &Spec, cache: &Path) -> Result<Option<PathBuf>, Error> {
    let with_fixes = |last| patched(last, cache).map_err(|error| set_up_failed(spec, error));
    Ok(Some(match spec {
        Spec::Legacy => with_fixes(0)?,
        Spec::Fixed => with_fixes(u32::MAX)?,
        Spec::SinglePass | Spec::Command(_) => return Ok(None),
        _ => Project::of(spec, cache)?.locate_naga()?.0,
    }))
}

/// JSON's strings are TOML's too.
fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// The keys of a Cargo dependency that say where naga comes from.
fn dependency(spec: &Spec, cache: &Path) -> io::Result<String> {
    Ok(match spec {
        Spec::Release(version) => format!("version = {}", quoted(&format!("={version}"))),
        Spec::Git { url, revision } => format!("git = {}, rev = {}", quoted(url), quoted(revision)),
        Spec::Checkout(folder) => {
            let naga =
                std::path::absolute(spec::naga_folder(folder).ok_or(io::ErrorKind::NotFound)?)?;
            format!("path = {}", quoted(&naga.to_string_lossy()))
        }
        Spec::Patched(last) => {
            format!("path = {}", quoted(&patched(*last, cache)?.to_string_lossy()))
        }
        Spec::Legacy | Spec::SinglePass | Spec::Fixed | Spec::Command(_) => {
            unreachable!("it is not built")
        }
    })
}

/// The folder of a naga with the fixes up to the number `last`. It is made once.
fn patched(last: u32, cache: &Path) -> io::Result<PathBuf> {
    let patches = spec::fixes().filter(|&(number, ..)| number <= last);
    let patches: Vec<_> = patches.map(|(.., text)| text).collect();
    let root = cache.join(format!("fixed-{:016x}", xxh3_64(patches.concat().as_bytes())));
    fs::create_dir_all(&root)?;
    let (lock, done) = (fs::File::create(root.join("lock"))?, root.join("done"));
    lock.lock()?;
    if !done.exists() {
        let apply = |patch: &&str| naga_parity_series::apply_patch(patch, &root);
        let made = naga_parity_series::unpack(&root, None)
            .and_then(|()| patches.iter().try_for_each(apply));
        made.map_err(|error| io::Error::other(error.to_string()))?;
        fs::write(done, "")?;
    }
    Ok(root.join("naga"))
}

fn manifest(name: &str, source: &str) -> String {
    format!(
        r#"[workspace]

[package]
name = "{name}"
edition = "2024"

[[bin]]
name = "{name}"
path = "main.rs"

[dependencies]
naga = {{ {source}, features = ["wgsl-in", "spv-in", "glsl-in", "wgsl-out", "spv-out", "hlsl-out", "msl-out", "glsl-out", "serialize", "deserialize"] }}
ron = "0.12"
serde = {{ version = "1", features = ["derive"] }}
serde_json = "1"

# The `dev` profile, for its assertions and overflow checks.
[profile.dev]
debug = false
"#
    )
}

impl<'a> Project<'a> {
    fn of(spec: &'a Spec, cache: &Path) -> Result<Self, Error> {
        Self::new(
            spec,
            &dependency(spec, cache).map_err(|error| set_up_failed(spec, error))?,
            cache,
        )
    }

    fn new(spec: &'a Spec, source: &str, cache: &Path) -> Result<Self, Error> {
        let name = format!("naga-worker-{:016x}", xxh3_64(format!("{source}{WORKER}").as_bytes()));
        let set_up = || {
            let folder = cache.join(&name);
            fs::create_dir_all(&folder)?;
            let lock = fs::File::create(folder.join("lock"))?;
            lock.lock()?;
            let project = Self {
                spec,
                name: name.clone(),
                folder,
                target: cache.join("target"),
                _lock: lock,
            };
            project.put("Cargo.toml", &manifest(&name, source))?;
            project.put("main.rs", WORKER)?;
            Ok(project)
        };
        set_up().map_err(|error| set_up_failed(spec, error))
    }

    fn build(&self, probes: Option<Probes>, is_optimised: bool) -> Result<Program, Error> {
        let (naga, major) = self.locate_naga()?;
        let has = |file: &str, text| {
            fs::read_to_string(naga.join("src/back").join(file))
                .is_ok_and(|source| source.contains(text))
        };
        let lacks = SIGNS
            .iter()
            .filter(|(_, file, text)| !has(file, *text))
            .map(|(name, ..)| format!("--cfg=lacks=\"{name}\""));
        let flags = lacks.chain(probes.as_ref().map(|_| "--cfg=probed".into()));
        self.compile(flags, is_optimised)?;
        let path =
            self.target.join("debug").join(&self.name).with_extension(env::consts::EXE_EXTENSION);
        Ok(Program { path, major, is_optimised, probes })
    }

    /// Leaves a file alone if it is right, since cargo goes by its time.
    fn put(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.folder.join(name);
        if fs::read_to_string(&path).is_ok_and(|old| old == text) {
            Ok(())
        } else {
            fs::write(path, text)
        }
    }

    fn cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        // The flags may hold cargo-fuzz's instrumentation.
        cargo
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", &self.target)
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS");
        cargo
    }

    fn failed(&self, output: String) -> Error {
        Error::Build { spec: self.spec.to_string(), output }
    }

    /// The folder of naga's source, and its major version.
    fn locate_naga(&self) -> Result<(PathBuf, u32), Error> {
        let output = self
            .cargo()
            .args(["metadata", "--format-version=1"])
            .output()
            .map_err(|error| Error::Io("run cargo".into(), error))?;
        let found = serde_json::from_slice(&output.stdout).ok().and_then(|metadata: Value| {
            let naga = metadata["packages"]
                .as_array()?
                .iter()
                .find(|package| package["name"] == "naga")?;
            let major = naga["version"].as_str()?.split('.').next()?.parse().ok()?;
            Some((Path::new(naga["manifest_path"].as_str()?).parent()?.to_owned(), major))
        });
        found.ok_or_else(|| self.failed(String::from_utf8_lossy(&output.stderr).into()))
    }

    fn compile(
        &self,
        flags: impl Iterator<Item = String>,
        is_optimised: bool,
    ) -> Result<(), Error> {
        let io = |error| Error::Io("run cargo".into(), error);
        let mut cargo = self.cargo();
        if is_optimised && env::var_os(LEVEL).is_none() {
            cargo.env(LEVEL, "1");
        }
        cargo.args(["rustc", "--color=never", "--", "--cap-lints=allow"]).args(flags);
        let mut child = cargo.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().map_err(io)?;
        let mut output = String::new();
        for line in
            BufReader::new(child.stderr.take().expect("it was piped")).lines().map_while(Result::ok)
        {
            if line.trim_start().starts_with("Compiling ") {
                eprintln!("{}: {}", self.spec, line.trim_start());
            } else {
                output += &(line + "\n");
            }
        }
        if child.wait().map_err(io)?.success() { Ok(()) } else { Err(self.failed(output)) }
    }
}
