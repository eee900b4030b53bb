//! Joins a module and its header into a case. What the header leaves out is seeded.

use naga::back::pipeline_constants::process_overrides;
use naga::valid::ModuleInfo;
use naga::{
    AddressSpace, EntryPoint, GlobalVariable, Module, ResourceBinding, ShaderStage, StorageAccess,
    TypeInner,
};
use naga_case::{Case, Dispatch, Draw, Resource};
use naga_parity_support::{catch_panic, causes, validate};

use crate::header::Header;
use crate::{Expectation, Source, Subject, draw, seeded_bytes, words};

/// The largest buffer that a dispatch may bind, in bytes.
const MAX_BUFFER_BYTES: u32 = 16 << 20;

pub fn subject(module: Module, mut header: Header, source: Source) -> Result<Subject, String> {
    let mut overrides = naga_smith::seeded_overrides(&module);
    for (name, value) in std::mem::take(&mut header.overrides) {
        overrides.insert(override_key(&module, &name)?, value);
    }
    let options = std::mem::take(&mut header.options);
    let mut case = Case { module, overrides, options, glsl: header.glsl, ..Case::default() };
    let stages = match draw::chosen_stages(&case.module, &header) {
        Some(names) => {
            let [vertex, fragment] = drawn_stages(&case.module, names)?;
            let draw =
                draw::described(&case.module, &case.module.entry_points[vertex], &header.draw)?;
            check_targets(&header, &draw, &case.module, &case.module.entry_points[fragment])?;
            draw.adjust(&mut case.options);
            case.draw = Some(draw);
            vec![vertex, fragment]
        }
        None => {
            let chosen = |entry: &EntryPoint| {
                entry.stage == ShaderStage::Compute
                    && header.entry_point.as_ref().is_none_or(|name| *name == entry.name)
            };
            Vec::from_iter(case.module.entry_points.iter().position(chosen))
        }
    };
    case.dispatch = dispatch(&case, &stages, &header)?;
    let expected =
        header.expected.into_iter().map(|(at, words)| Expectation { at, words }).collect();
    let Header { feature, claim, spelling, .. } = header;
    Ok(Subject { case, source: Some(source), expected, feature, claim, spelling, is_unread: false })
}

/// An override that has an id is keyed by it, though a header may give its name.
fn override_key(module: &Module, name: &str) -> Result<String, String> {
    let id = |item: &naga::Override| item.id.map(|id| id.to_string());
    let mut overrides = module.overrides.iter().map(|(_, item)| item);
    let found = overrides
        .find(|item| item.name.as_deref() == Some(name) || id(item).as_deref() == Some(name));
    let found = found.ok_or_else(|| {
        format!("the header sets the override `{name}`, which the shader does not have")
    })?;
    Ok(id(found).unwrap_or_else(|| name.into()))
}

fn drawn_stages(module: &Module, [vertex, fragment]: [&str; 2]) -> Result<[usize; 2], String> {
    let find = |stage, what, name| {
        let found = module.entry_points.iter().position(|it| it.stage == stage && it.name == name);
        found.ok_or_else(|| {
            format!("the header describes a draw, but the shader has no such {what} entry point")
        })
    };
    Ok([
        find(ShaderStage::Vertex, "vertex", vertex)?,
        find(ShaderStage::Fragment, "fragment", fragment)?,
    ])
}

fn check_targets(
    header: &Header,
    draw: &Draw,
    module: &Module,
    fragment: &EntryPoint,
) -> Result<(), String> {
    let colors = draw.color_targets(module, fragment);
    for (&at, words) in header.expected.iter().filter(|it| it.0.group == Draw::TARGETS) {
        let per_pixel =
            match colors.iter().find(|it| it.at() == at) {
                Some(target) if target.format == naga::StorageFormat::Rgba16Float => 2,
                Some(_) => 4,
                None if at == Draw::DEPTH && draw.samples == 1 => 1,
                None => return Err(
                    "the header expects pixels or depths in a target that the draw does not have"
                        .into(),
                ),
            };
        let held = draw.size[0] * draw.size[1] * per_pixel;
        if words.len() > held as usize {
            return Err(format!(
                "the header expects {} words in a target that holds {held}",
                words.len()
            ));
        }
    }
    Ok(())
}

/// `stages` are the indices of the entry points that run.
fn dispatch(case: &Case, stages: &[usize], header: &Header) -> Result<Option<Dispatch>, String> {
    let wanted = header.describes_work();
    let none = |why: &str| {
        if wanted { Err(format!("the header describes a dispatch, but {why}")) } else { Ok(None) }
    };

    // One entry point is then the only one of the processed module.
    let (only, stages) = match *stages {
        [] => return none("the shader has no such compute entry point"),
        [index] => (Some((ShaderStage::Compute, &*case.module.entry_points[index].name)), &[0][..]),
        _ => (None, stages),
    };
    let (info, values) = (validate(&case.module)?, case.overrides.clone().into_iter().collect());
    let processed = catch_panic(|| process_overrides(&case.module, &info, only, &values))
        .map_err(|panic| panic.to_string())
        .and_then(|processed| processed.map_err(|error| causes(&error)));
    let (module, info) = match processed {
        Ok(processed) => processed,
        // The `emit` check reports this, if no header is to blame.
        Err(refusal) => return none(&format!("its overrides cannot be applied: {refusal}")),
    };
    let size = |global: &GlobalVariable| module.types[global.ty].inner.size(module.to_ctx());
    if module
        .global_variables
        .iter()
        .any(|(_, global)| global.binding.is_some() && size(global) > MAX_BUFFER_BYTES)
    {
        return none(&format!(
            "a buffer is larger than the limit of {} MiB",
            MAX_BUFFER_BYTES >> 20
        ));
    }
    let Some(mut dispatch) =
        naga_smith::seeded_resources(&module, &info, stages, &seeded_bytes(0, 0))
    else {
        return none("the entry point uses a resource that cannot be given inputs");
    };
    if wanted || header.workgroups.is_some() {
        dispatch.workgroups = header.workgroups.unwrap_or([1; 3]);
    }
    apply(header, &case.module, &module, (&info, stages), &mut dispatch)?;
    Ok(Some(dispatch))
}

fn apply(
    header: &Header,
    declared: &Module,
    module: &Module,
    (info, stages): (&ModuleInfo, &[usize]),
    dispatch: &mut Dispatch,
) -> Result<(), String> {
    let mentioned =
        header.inputs.keys().chain(header.textures.keys()).chain(header.samplers.keys());
    let is_declared = |at: &&ResourceBinding| {
        declared.global_variables.iter().any(|(_, global)| global.binding == Some(**at))
    };
    if let Some(at) = mentioned.clone().find(|at| !is_declared(at)) {
        return Err(format!("the header fills {}, which the shader does not declare", place(*at)));
    }
    if let Some(words) = &header.immediates {
        let size = dispatch.immediates.len();
        dispatch.immediates = fitted(words, size, "the immediate data")?;
    }

    let used = module.global_variables.iter().filter(|&(handle, _)| {
        stages.iter().any(|&it| !info.get_entry_point(it)[handle].is_empty())
    });
    let used: Vec<_> = used.filter_map(|(_, global)| Some((global.binding?, global))).collect();
    for &(at, global) in &used {
        let Some(resource) = dispatch.resources.get_mut(&at) else { continue };
        fill(header, at, resource, module, global)?;
    }
    let writable = |global: &GlobalVariable| matches!(global.space, AddressSpace::Storage { access } if access.contains(StorageAccess::STORE));
    match header
        .expected
        .keys()
        .filter(|at| at.group != Draw::TARGETS)
        .find(|&at| !used.iter().any(|(used, global)| used == at && writable(global)))
    {
        Some(&at) => Err(format!(
            "the header expects words in {}, where the entry point uses no writable buffer",
            place(at)
        )),
        None => Ok(()),
    }
}

fn fill(
    header: &Header,
    at: ResourceBinding,
    resource: &mut Resource,
    module: &Module,
    global: &GlobalVariable,
) -> Result<(), String> {
    let (input, expected) = (header.inputs.get(&at), header.expected.get(&at));
    match (resource, header.textures.get(&at), header.samplers.get(&at)) {
        (Resource::Buffer(bytes), None, None) if input.is_some() || expected.is_some() => {
            *bytes = words::to_bytes(input.map_or(&[], Vec::as_slice))?;
            let (ty, expected) = (&module.types[global.ty].inner, expected.map_or(0, Vec::len));
            let grows = ty.is_dynamically_sized(&module.types);
            let given = bytes.len().max(if grows { 4 * expected } else { 0 });
            bytes.resize(buffer_size(module, ty, given).next_multiple_of(4), 0);
            let held = if grows { bytes.len() } else { ty.size(module.to_ctx()) as usize };
            if expected > held.div_ceil(4) {
                return Err(format!(
                    "the header expects {expected} words in {}, which holds {}",
                    place(at),
                    held.div_ceil(4)
                ));
            }
        }
        (Resource::Buffer(_), None, None) => {}
        (Resource::Texture(texture), shape, None) => {
            if let Some(shape) = shape {
                texture.clone_from(shape);
                let TypeInner::Image { dim, .. } = module.types[global.ty].inner else {
                    unreachable!("only an image is given a texture")
                };
                let size = texture.byte_size(dim);
                let size = size
                    .filter(|&size| size <= MAX_BUFFER_BYTES as usize)
                    .ok_or_else(|| format!("the texture at {} is too large", place(at)))?;
                texture.texels = vec![0; size];
            }
            if let Some(words) = input {
                texture.texels =
                    fitted(words, texture.texels.len(), &format!("the texture at {}", place(at)))?;
            }
        }
        (Resource::Sampler(sampler), None, state) if input.is_none() => {
            *sampler = state.copied().unwrap_or(*sampler)
        }
        _ => {
            return Err(format!(
                "the header gives {} another kind of resource than the shader declares",
                place(at)
            ));
        }
    }
    Ok(())
}

/// The least size that holds the type and `given` bytes, with whole elements in any runtime array.
fn buffer_size(module: &Module, ty: &TypeInner, given: usize) -> usize {
    let least = ty.size(module.to_ctx()) as usize;
    let (offset, last) = match ty {
        TypeInner::Struct { members, .. } => members
            .last()
            .map_or((0, ty), |last| (last.offset as usize, &module.types[last.ty].inner)),
        _ => (0, ty),
    };
    match *last {
        TypeInner::Array { size: naga::ArraySize::Dynamic, stride, .. } => {
            least.max(offset + given.saturating_sub(offset).next_multiple_of(stride as usize))
        }
        _ => least.max(given),
    }
}

/// Exactly `size` bytes: the words, then zeros.
fn fitted(words: &[Option<u32>], size: usize, what: &str) -> Result<Vec<u8>, String> {
    let mut bytes = words::to_bytes(words)?;
    if bytes.len() > size.next_multiple_of(4) {
        return Err(format!(
            "the header gives {} words for {what}, which holds {}",
            words.len(),
            size.div_ceil(4)
        ));
    }
    bytes.resize(size, 0);
    Ok(bytes)
}

fn place(at: ResourceBinding) -> String {
    format!("group {}, binding {}", at.group, at.binding)
}
