//! A case as a job for `scripts/dawn/server.js`.

use naga::{GlobalVariable, ImageClass, ImageDimension, TypeInner};
use naga_parity_load::Subject;
use naga_smith::{Address, Compare, Resource, Sampler, Texture};
use serde_json::{Value, json};

/// A pipeline with an automatic layout has no immediate data, so that goes into a buffer here.
const IMMEDIATES: (u32, u32) = (0, 999);

/// `subject` was read from the WGSL `text`.
pub fn job(subject: &Subject, info: &naga::valid::ModuleInfo, text: &str) -> Result<Value, String> {
    let (case, (group, binding)) = (&subject.case, IMMEDIATES);
    let (dispatch, index) =
        case.dispatch.as_ref().zip(subject.dispatched()).ok_or("no dispatch")?;
    let mut inputs = Vec::new();
    for (handle, global) in case.module.global_variables.iter() {
        let mut input = match global.binding.and_then(|at| dispatch.resources.get(&at)) {
            _ if info.get_entry_point(index)[handle].is_empty() => continue,
            Some(Resource::Buffer(bytes)) => buffer(bytes),
            Some(Resource::Texture(it)) => texture(it, global, &case.module)?,
            Some(Resource::Sampler(it)) => sampler(*it),
            None if global.space == naga::AddressSpace::Immediate => buffer(&dispatch.immediates),
            None => continue,
        };
        let place = global.binding.map_or(IMMEDIATES, |at| (at.group, at.binding));
        (input["group"], input["binding"]) = (place.0.into(), place.1.into());
        inputs.push(input);
    }
    let code = text
        .replace("var<immediate>", &format!("@group({group}) @binding({binding}) var<storage>"));
    Ok(json!({
        "code": with_subgroups(&code),
        "entryPoint": dispatch.entry_point,
        "workgroups": dispatch.workgroups,
        "constants": case.overrides,
        "inputs": inputs,
    }))
}

/// naga needs no directive for subgroups, and does not analyse their uniformity.
pub fn with_subgroups(code: &str) -> String {
    format!("enable subgroups; diagnostic(off, subgroup_uniformity); {code}")
}

fn buffer(bytes: &[u8]) -> Value {
    json!({ "kind": "buffer", "hex": hex::encode(bytes) })
}

fn texture(
    texture: &Texture,
    global: &GlobalVariable,
    module: &naga::Module,
) -> Result<Value, String> {
    let TypeInner::Image { dim, arrayed, class } = module.types[global.ty].inner else {
        return Err("a texture is bound to another type".into());
    };
    if texture.samples > 1 {
        return Err("WebGPU cannot upload a multisampled texture".into());
    }
    let view = match dim {
        ImageDimension::D1 => "1d",
        ImageDimension::D2 => "2d",
        ImageDimension::D3 => "3d",
        ImageDimension::Cube => "cube",
    };
    let format = match class {
        ImageClass::Depth { .. } => "depth16unorm".to_owned(),
        _ => format!("{:?}", texture.format).to_lowercase(),
    };
    let levels = (0..texture.levels).map(|level| {
        let [x, y, z] = texture.size.map(|side| (side >> level).max(1));
        [x, y, if dim == ImageDimension::D3 { z } else { texture.size[2] }]
    });
    Ok(json!({
        "kind": "texture",
        "hex": hex::encode(&texture.texels),
        "format": format,
        "storage": matches!(class, ImageClass::Storage { .. }),
        "view": format!("{view}{}", if arrayed { "-array" } else { "" }),
        "levels": levels.collect::<Vec<_>>(),
    }))
}

fn sampler(sampler: Sampler) -> Value {
    let filter = if sampler.linear { "linear" } else { "nearest" };
    let address = match sampler.address {
        Address::ClampToEdge => "clamp-to-edge",
        Address::Repeat => "repeat",
        Address::MirrorRepeat => "mirror-repeat",
    };
    let mut descriptor = json!({
        "magFilter": filter,
        "minFilter": filter,
        "addressModeU": address,
        "addressModeV": address,
        "addressModeW": address,
    });
    match sampler.compare {
        Some(Compare::Less) => descriptor["compare"] = "less".into(),
        Some(Compare::GreaterEqual) => descriptor["compare"] = "greater-equal".into(),
        None => {}
    }
    json!({ "kind": "sampler", "descriptor": descriptor })
}
