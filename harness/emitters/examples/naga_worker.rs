//! The worker that naga-parity builds against another naga. It reads one line of JSON for each case,
//! and answers with one.
//!
//! As it stands it suits naga 31. `--cfg lacks="..."` fits it to older ones: see `SIGNS` in `src/built/build.rs`.

use std::error::Error;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};

use naga::back::pipeline_constants::process_overrides;
use naga::back::{glsl, hlsl, msl, spv, wgsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Handle, Module, Type, TypeInner};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Written {
        words: Vec<u32>,
        text: String,
        entry_points: Vec<Result<String, String>>,
        capabilities: Vec<String>,
        gl: Option<Box<Value>>,
    },
    Ir(String),
    Wgsl(String),
    Unread(String),
    Refused {
        error: String,
        is_placed: bool,
    },
    Lacks(&'static str),
    Error(String),
    Panic {
        file: String,
        line: u32,
        message: String,
    },
}

static LAST_PANIC: Mutex<Reply> = Mutex::new(Reply::Lacks("a panic's message"));

/// A valid module.
type Valid = (Module, ModuleInfo);

fn main() -> Result<(), Box<dyn Error>> {
    panic::set_hook(Box::new(|info| {
        let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
        let mut file = file.replace('\\', "/");
        file.drain(..file.rfind("/src/").map_or(0, |slash| slash + 1));
        let message =
            info.payload_as_str().and_then(|text| text.lines().next()).unwrap_or("panicked");
        *LAST_PANIC.lock().unwrap() = Reply::Panic { file, line, message: message.into() };
    }));
    let (send, requests) = mpsc::channel();
    std::thread::Builder::new().stack_size(256 << 20).spawn(|| {
        let served = panic::catch_unwind(AssertUnwindSafe(|| serve(requests)));
        std::process::exit(i32::from(!matches!(served, Ok(Ok(())))))
    })?;
    // This thread ends the program with its input, so a naga that hangs does not outlive the harness.
    io::stdin().lines().try_for_each(|line| Ok(send.send(line?)?))
}

fn serve(requests: mpsc::Receiver<String>) -> io::Result<()> {
    let ron = ron();
    // Reading RON takes longer than writing code, so the module of the last probe is kept.
    let mut probed = None;
    for line in requests {
        let request: Value = serde_json::from_str(&line)?;
        let answer = if let Some(ir) = request["probe"].as_str() {
            probed = ron.from_str::<Module>(ir).ok();
            serde_json::to_string(&probed.as_ref().and_then(|module| ron.to_string(module).ok()))?
        } else {
            let module = guarded(|| match request["try"].as_str() {
                Some(text) => try_wgsl(text, &request["overrides"]),
                None => read(&request["module"], probed.as_ref()),
            });
            match request["return"].as_str() {
                Some(form) => {
                    let reply = guarded(|| match form {
                        "ir" => ron.to_string(&module?).map(Reply::Ir).map_err(refused),
                        _ => write_wgsl(&module?),
                    });
                    serde_json::to_string(&reply.unwrap_or_else(|reply| reply))?
                }
                None => serde_json::to_string(&emit(module, &request))?,
            }
        };
        #[cfg(probed)]
        let answer = naga::parity_probes::take().fold(answer, |line, it| line + &format!("\t{it}"));
        writeln!(io::stdout(), "{answer}")?;
    }
    Ok(())
}

fn ron() -> ron::Options {
    ron::Options::default().without_recursion_limit()
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Reply>) -> Result<T, Reply> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(LAST_PANIC.lock().unwrap().clone()))
}

fn causes(error: &dyn Error) -> String {
    std::iter::successors(Some(error), |&error| error.source())
        .map(|error| error.to_string())
        .collect::<Vec<_>>()
        .join(": ")
}

fn refused(error: impl Error) -> Reply {
    Reply::Error(error.to_string())
}

/// An option whose value this naga cannot read is one that it does not have yet.
fn option<T: DeserializeOwned>(json: &Value) -> Result<T, Reply> {
    T::deserialize(json).map_err(|_| Reply::Lacks("an option"))
}

fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}

fn bindings<K: DeserializeOwned, V: DeserializeOwned, Map: FromIterator<(K, V)>>(
    json: &Value,
) -> Result<Map, Reply> {
    list(&json["bindings"])
        .map(|entry| Ok((option(&entry["resource_binding"])?, option(&entry["bind_target"])?)))
        .collect()
}

fn read(source: &Value, probed: Option<&Module>) -> Result<Module, Reply> {
    if let Some(text) = source["wgsl"].as_str() {
        naga::front::wgsl::parse_str(text).map_err(|error| Reply::Unread(error.message().into()))
    } else if source["spirv"].is_array() {
        let words: Vec<u32> = option(&source["spirv"])?;
        naga::front::spv::Frontend::new(words.into_iter(), &Default::default())
            .parse()
            .map_err(|error| Reply::Unread(causes(&error)))
    } else if let Some(text) = source["glsl"].as_str() {
        let stage: naga::ShaderStage = option(&source["stage"])?;
        naga::front::glsl::Frontend::default()
            .parse(&stage.into(), text)
            .map_err(|all| Reply::Unread(all.errors[0].to_string()))
    } else {
        probed.cloned().ok_or(Reply::Lacks("this IR"))
    }
}

/// The front end, the validator and, if they all have values, the overrides.
fn try_wgsl(text: &str, overrides: &Value) -> Result<Module, Reply> {
    let refused =
        |error: String, is_placed| Reply::Refused { error: error.replace('\n', " "), is_placed };
    let module = naga::front::wgsl::parse_str(text)
        .map_err(|error| refused(error.message().into(), error.location(text).is_some()))?;
    let info = validator(Capabilities::all())
        .validate(&module)
        .map_err(|error| refused(causes(error.as_inner()), error.location(text).is_some()))?;
    let has_value = |item: &naga::Override| {
        let key = item.id.map(|id| id.to_string()).or_else(|| item.name.clone());
        item.init.is_some() || key.is_some_and(|key| overrides.get(key).is_some())
    };
    if module.overrides.is_empty() || !module.overrides.iter().all(|(_, item)| has_value(item)) {
        return Ok(module);
    }
    match prepare(&module, &info, &Value::Null, overrides) {
        Err(Reply::Error(error)) => Err(refused(error, true)),
        other => other.map(|(module, _)| module),
    }
}

/// The module for a harness with another IR, unless WGSL would move something in a buffer.
fn write_wgsl(module: &Module) -> Result<Reply, Reply> {
    let written = guarded(|| {
        let flags = wgsl::WriterFlags::empty();
        let text = wgsl::write_string(module, &validate(module)?, flags).map_err(refused)?;
        let read_back = naga::front::wgsl::parse_str(&text).map_err(refused)?;
        Ok(Some(text).filter(|_| buffer_layouts(&read_back) == buffer_layouts(module)))
    });
    written.ok().flatten().map(Reply::Wgsl).ok_or(Reply::Lacks("a way to return this module"))
}

fn buffer_layouts(module: &Module) -> Vec<Vec<u32>> {
    let globals = module.global_variables.iter().map(|(_, global)| global);
    let mut layouts: Vec<_> = globals.map(|global| offsets(module, global.ty)).collect();
    layouts.sort();
    layouts
}

/// The offsets and strides within a type.
fn offsets(module: &Module, ty: Handle<Type>) -> Vec<u32> {
    let parts = match &module.types[ty].inner {
        &TypeInner::Array { base, stride, .. } => vec![(stride, base)],
        TypeInner::Struct { members, .. } => members.iter().map(|it| (it.offset, it.ty)).collect(),
        _ => Vec::new(),
    };
    parts.into_iter().flat_map(|(at, ty)| [vec![at], offsets(module, ty)].concat()).collect()
}

fn emit(module: Result<Module, Reply>, request: &Value) -> Vec<Reply> {
    let valid = module.and_then(|module| Ok((guarded(|| validate(&module))?, module)));
    let warm_up = request["warm_up"].as_str().map(|ir| {
        let module = ron().from_str(ir).map_err(|_| Reply::Lacks("this IR"))?;
        guarded(|| validate(&module)).map(|info| (module, info))
    });
    let mut replies = Vec::new();
    for unit in list(&request["units"]) {
        let prepared = guarded(|| {
            let (info, module) = valid.as_ref().map_err(Reply::clone)?;
            prepare(module, info, unit, &request["overrides"])
        });
        for (number, target) in list(&request["targets"]).enumerate() {
            let written = guarded(|| {
                let (module, info) = prepared.as_ref().map_err(Reply::clone)?;
                #[cfg(not(lacks = "supported_capabilities"))]
                still_claims(target, &request["claimed"][number], module)?;
                let warm_up = warm_up.as_ref().filter(|_| unit["reused"] == true);
                let warm_up = warm_up.map(Result::as_ref).transpose().map_err(Reply::clone)?;
                let whole = &valid.as_ref().map_err(Reply::clone)?.1;
                match target.as_str() {
                    Some("spv") => write_spv(module, info, warm_up, unit),
                    Some("hlsl") => write_hlsl(module, info, warm_up, whole, unit),
                    Some("glsl") => write_glsl(module, info, &unit["glsl"]),
                    _ => write_msl(module, info, warm_up, unit),
                }
            });
            replies.push(written.unwrap_or_else(|reply| reply));
        }
    }
    replies
}

/// Users of naga refuse a module that needs a capability which its back end has ceased to claim.
#[cfg(not(lacks = "supported_capabilities"))]
fn still_claims(target: &Value, claimed: &Value, module: &Module) -> Result<(), Reply> {
    let own = match target.as_str() {
        Some("spv") => spv::supported_capabilities(),
        Some("hlsl") => hlsl::supported_capabilities(),
        Some("glsl") => glsl::supported_capabilities(),
        _ => msl::supported_capabilities(),
    };
    let claimed = list(claimed).filter_map(|name| Capabilities::from_name(name.as_str()?));
    let lost = Capabilities::from_iter(claimed) - own;
    if lost.is_empty() || validator(lost.complement()).validate(module).is_ok() {
        return Ok(());
    }
    Err(Reply::Error(format!("the back end no longer claims {lost:?}")))
}

fn validator(capabilities: Capabilities) -> Validator {
    let mut validator = Validator::new(ValidationFlags::all(), capabilities);
    validator
        .subgroup_stages(naga::valid::ShaderStages::all())
        .subgroup_operations(naga::valid::SubgroupOperationSet::all());
    validator
}

fn validate(module: &Module) -> Result<ModuleInfo, Reply> {
    validator(Capabilities::all())
        .validate(module)
        .map_err(|error| Reply::Unread(causes(error.as_inner())))
}

/// Keeps the unit's entry point alone, and applies the overrides.
fn prepare(
    module: &Module,
    info: &ModuleInfo,
    unit: &Value,
    overrides: &Value,
) -> Result<Valid, Reply> {
    let only =
        unit["entry_point"].as_u64().and_then(|index| module.entry_points.get(index as usize));
    #[cfg(lacks = "overrides_for_entry_point")]
    if let Some(entry) = only.filter(|_| module.entry_points.len() > 1) {
        let alone = Module { entry_points: vec![entry.clone()], ..module.clone() };
        return prepare(&alone, &validate(&alone)?, &Value::Null, overrides);
    }
    let values = option(overrides)?;
    #[cfg(lacks = "overrides_for_entry_point")]
    let processed = process_overrides(module, info, &values);
    #[cfg(not(lacks = "overrides_for_entry_point"))]
    let processed = process_overrides(
        module,
        info,
        only.map(|entry| (entry.stage, entry.name.as_str())),
        &values,
    );
    let (module, info) = processed.map_err(|error| Reply::Error(causes(&error)))?;
    Ok((module.into_owned(), info.into_owned()))
}

fn write_spv(
    module: &Module,
    info: &ModuleInfo,
    warm_up: Option<&Valid>,
    unit: &Value,
) -> Result<Reply, Reply> {
    let options = spv_options(&unit["spv"])?;
    #[cfg(lacks = "spv_binding_map")]
    let module = &renumbered(module, &unit["spv"])?;
    let only = module.entry_points.first().filter(|_| !unit["entry_point"].is_null());
    let pipeline = only.map(|entry| spv::PipelineOptions {
        shader_stage: entry.stage,
        entry_point: entry.name.clone(),
    });
    let (mut writer, mut words) = (spv::Writer::new(&options).map_err(refused)?, Vec::new());
    let debug_info = debug_info(&unit["spv"]["debug_info"]);
    // The source that is embedded is a placeholder, so spans must not point into it.
    let spanless = debug_info.as_ref().map(|_| without_spans(module)).transpose()?;
    if let Some((module, info)) = warm_up {
        let _ = writer.write(module, info, None, &debug_info, &mut Vec::new());
    }
    let module = spanless.as_ref().unwrap_or(module);
    writer.write(module, info, pipeline.as_ref(), &debug_info, &mut words).map_err(refused)?;
    let mut capabilities: Vec<_> =
        writer.get_capabilities_used().iter().map(|used| format!("{used:?}")).collect();
    capabilities.sort();
    let entry_points = module.entry_points.iter().map(|entry| Ok(entry.name.clone())).collect();
    Ok(Reply::Written { words, text: String::new(), entry_points, capabilities, gl: None })
}

#[expect(clippy::useless_asref, reason = "releases before 26 take a `Path`")]
fn debug_info(json: &Value) -> Option<spv::DebugInfo<'_>> {
    Some(spv::DebugInfo {
        #[cfg(not(lacks = "spv_path_as_file_name"))]
        file_name: json[0].as_str()?.as_ref(),
        // 26 has a type of its own for it.
        #[cfg(lacks = "spv_path_as_file_name")]
        file_name: json[0].as_str()?.into(),
        source_code: json[1].as_str()?,
        language: spv::SourceLanguage::WGSL,
    })
}

fn without_spans(module: &Module) -> Result<Module, Reply> {
    ron().from_str(&ron().to_string(module).map_err(refused)?).map_err(refused)
}

fn spv_options(json: &Value) -> Result<spv::Options<'static>, Reply> {
    use spv::ZeroInitializeWorkgroupMemoryMode as Zeroing;
    let capabilities: Option<Vec<u32>> = option(&json["capabilities"])?;
    Ok(spv::Options {
        lang_version: option(&json["version"])?,
        flags: list(&json["flags"])
            .filter_map(|name| spv::WriterFlags::from_name(name.as_str()?))
            .collect(),
        binding_map: bindings(json)?,
        capabilities: capabilities
            .map(|numbers| numbers.into_iter().filter_map(spv::Capability::from_u32).collect()),
        bounds_check_policies: option(&json["bounds_check_policies"])?,
        zero_initialize_workgroup_memory: match json["zero_initialization"].as_str() {
            Some("Native") => Zeroing::Native,
            Some("None") => Zeroing::None,
            _ => Zeroing::Polyfill,
        },
        #[cfg(not(lacks = "spv_loop_bounding"))]
        force_loop_bounding: option(&json["force_loop_bounding"])?,
        #[cfg(not(lacks = "spv_binding_map"))]
        fake_missing_bindings: option(&json["fake_missing_bindings"])?,
        #[cfg(not(lacks = "spv_io_16"))]
        use_storage_input_output_16: option(&json["use_storage_input_output_16"])?,
        #[cfg(not(lacks = "spv_query_tracking"))]
        ray_query_initialization_tracking: option(&json["ray_query_initialization_tracking"])?,
        #[cfg(not(lacks = "spv_mesh_options"))]
        task_dispatch_limits: option(&json["task_dispatch_limits"])?,
        #[cfg(not(lacks = "spv_mesh_options"))]
        mesh_shader_primitive_indices_clamp: option(&json["mesh_shader_primitive_indices_clamp"])?,
        #[cfg(not(lacks = "spv_ray_validation"))]
        trace_ray_argument_validation: option(&json["trace_ray_argument_validation"])?,
        #[cfg(not(lacks = "spv_division_option"))]
        emit_int_div_checks: option(&json["emit_int_div_checks"])?,
        ..spv::Options::default()
    })
}

/// This back end writes a shader's own binding numbers, so the shader gets the layout's.
#[cfg(lacks = "spv_binding_map")]
fn renumbered(module: &Module, json: &Value) -> Result<Module, Reply> {
    let targets: std::collections::BTreeMap<naga::ResourceBinding, Value> = bindings(json)?;
    let mut module = module.clone();
    for at in module.global_variables.iter_mut().filter_map(|(_, global)| global.binding.as_mut()) {
        if let Some(target) = targets.get(&*at) {
            at.binding = option(&target["binding"])?;
        }
    }
    Ok(module)
}

fn written<E: ToString>(text: String, names: Vec<Result<String, E>>) -> Reply {
    let entry_points =
        names.into_iter().map(|name| name.map_err(|error| error.to_string())).collect();
    Reply::Written { words: Vec::new(), text, entry_points, capabilities: Vec::new(), gl: None }
}

/// The text that `write` adds for `main`. A writer owns its output, so the length of a warm-up comes
/// from writing that alone.
fn text_after<R>(
    warm_up: Option<&Valid>,
    main: (&Module, &ModuleInfo),
    write: impl Fn(&mut String, &[(&Module, &ModuleInfo)]) -> Vec<Result<R, Reply>>,
) -> Result<(String, R), Reply> {
    let mut modules = Vec::from_iter(warm_up.map(|(module, info)| (module, info)));
    let (mut before, mut text) = (String::new(), String::new());
    write(&mut before, &modules);
    modules.push(main);
    let result = write(&mut text, &modules).pop().expect("there is a module")?;
    Ok((text.split_off(before.len()), result))
}

fn write_hlsl(
    module: &Module,
    info: &ModuleInfo,
    warm_up: Option<&Valid>,
    whole: &Module,
    unit: &Value,
) -> Result<Reply, Reply> {
    let json = &unit["hlsl"];
    if cfg!(lacks = "hlsl_sampler_heap")
        && list(&json["sampler_buffer_binding_map"]).next().is_some()
    {
        return Err(Reply::Lacks("sampler heaps"));
    }
    // Code for the last model that naga 24 has is valid in later ones.
    let shader_model = option(&json["model"]).unwrap_or(hlsl::ShaderModel::V6_7);
    let options = hlsl::Options { shader_model, binding_map: bindings(json)?, ..option(json)? };
    #[cfg(not(lacks = "hlsl_pipeline_options"))]
    let pipeline = option(&unit["hlsl_pipeline"])?;
    let linked = unit["linked_stage"].as_u64().and_then(|it| whole.entry_points.get(it as usize));
    let fragment = linked.and_then(|entry| hlsl::FragmentEntryPoint::new(whole, &entry.name));
    let (text, reflection) = text_after(warm_up, (module, info), |text, modules| {
        #[cfg(lacks = "hlsl_pipeline_options")]
        let mut writer = hlsl::Writer::new(text, &options);
        #[cfg(not(lacks = "hlsl_pipeline_options"))]
        let mut writer = hlsl::Writer::new(text, &options, &pipeline);
        let written = modules.iter().map(|it| writer.write(it.0, it.1, fragment.as_ref()));
        written.map(|result| result.map_err(refused)).collect()
    })?;
    Ok(written(text, reflection.entry_point_names))
}

fn write_msl(
    module: &Module,
    info: &ModuleInfo,
    warm_up: Option<&Valid>,
    unit: &Value,
) -> Result<Reply, Reply> {
    let mut options: msl::Options = option(&unit["msl"])?;
    if let json @ Value::Object(_) = &unit["msl"]["resources"] {
        // The executor lists the sizes of runtime arrays in the order that naga 31 gives the globals.
        let globals = module.global_variables.iter().map(|(_, global)| global);
        let sized = globals
            .filter(|global| module.types[global.ty].inner.is_dynamically_sized(&module.types));
        let expected: Vec<naga::ResourceBinding> = option(&unit["sized"])?;
        if !sized.filter_map(|global| global.binding.as_ref()).eq(&expected) {
            return Err(Reply::Lacks("naga 31's order of buffer sizes"));
        }
        let resources = msl::EntryPointResources { resources: bindings(json)?, ..option(json)? };
        options.per_entry_point_map.extend(
            module.entry_points.iter().map(|entry| (entry.name.clone(), resources.clone())),
        );
    }
    let pipeline = option(&unit["msl_pipeline"])?;
    let (text, translation) = text_after(warm_up, (module, info), |text, modules| {
        let mut writer = msl::Writer::new(text);
        let written = modules.iter().map(|it| writer.write(it.0, it.1, &options, &pipeline));
        written.map(|result| result.map_err(refused)).collect()
    })?;
    Ok(written(text, translation.entry_point_names))
}

/// One shader after another, and what their reflection data say.
fn write_glsl(module: &Module, info: &ModuleInfo, json: &Value) -> Result<Reply, Reply> {
    let mut options = glsl::Options { version: option(&json["version"])?, ..Default::default() };
    options.writer_flags = list(&json["flags"])
        .filter_map(|name| glsl::WriterFlags::from_name(name.as_str()?))
        .collect();
    options.binding_map = bindings(json)?;
    options.zero_initialize_workgroup_memory = option(&json["zero_initialize_workgroup_memory"])?;
    let policies = option(&json["bounds_check_policies"])?;
    let bound =
        |global: Handle<naga::GlobalVariable>| json!(module.global_variables[global].binding);
    let mut gl = json!({ "resources": {}, "samplers": {}, "immediates": {}, "clip_distances": 0 });
    let mut text = String::new();
    for entry in &module.entry_points {
        let pipeline = option(&json!({ "shader_stage": entry.stage, "entry_point": entry.name }))?;
        let said = glsl::Writer::new(&mut text, module, info, &options, &pipeline, policies)
            .and_then(|mut writer| writer.write())
            .map_err(refused)?;
        for (&global, name) in &said.uniforms {
            gl["resources"][name] = bound(global);
        }
        for (name, mapping) in &said.texture_mapping {
            gl["resources"][name] = bound(mapping.texture);
            if let Some(sampler) = mapping.sampler {
                gl["samplers"][name] = bound(sampler);
            }
        }
        #[cfg(lacks = "glsl_immediates")]
        let items = &said.push_constant_items;
        #[cfg(not(lacks = "glsl_immediates"))]
        let items = &said.immediates_items;
        items.iter().for_each(|item| gl["immediates"][&item.access_path] = item.offset.into());
        #[cfg(not(lacks = "glsl_clip_distances"))]
        {
            let before: u32 = option(&gl["clip_distances"])?;
            gl["clip_distances"] = (before + said.clip_distance_count).into();
        }
    }
    let entry_points = vec![Ok("main".into()); module.entry_points.len()];
    Ok(Reply::Written {
        words: Vec::new(),
        text,
        entry_points,
        capabilities: Vec::new(),
        gl: Some(Box::new(gl)),
    })
}
