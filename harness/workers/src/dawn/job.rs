//! A job as `dawn/server.js` takes it.

use naga::{ImageClass, ImageDimension, ResourceBinding};
use naga_case::{Address, Compare, Resource, Sampler, Texture};
use naga_parity_protocol::layout::Kind;
use naga_parity_protocol::{Failure, WgslJob};
use serde_json::{Value, json};

use crate::backend::skip;

/// A pipeline with an automatic layout has no immediate data, so that goes into a buffer here.
const IMMEDIATES: ResourceBinding = ResourceBinding { group: 0, binding: 999 };

pub fn of(WgslJob { text, entry_point, overrides, run }: &WgslJob) -> Result<Value, Failure> {
    let mut job =
        json!({ "code": text, "entryPoint": entry_point, "constants": overrides, "inputs": [] });
    let Some((layout, dispatch, _)) = run else { return Ok(job) };
    let placed = |mut input: Value, at: ResourceBinding| {
        (input["group"], input["binding"]) = (at.group.into(), at.binding.into());
        input
    };
    let mut inputs = Vec::new();
    for binding in &layout.bindings {
        let input = match dispatch.resources.get(&binding.at) {
            Some(Resource::Buffer(bytes)) => buffer(bytes),
            Some(Resource::Texture(it)) => texture(it, binding.kind)?,
            Some(Resource::Sampler(it)) => sampler(*it),
            None => continue,
        };
        inputs.push(placed(input, binding.at));
    }
    inputs.extend(
        (layout.immediate_size > 0).then(|| placed(buffer(&dispatch.immediates), IMMEDIATES)),
    );
    let ResourceBinding { group, binding } = IMMEDIATES;
    job["code"] = text
        .replace("var<immediate>", &format!("@group({group}) @binding({binding}) var<storage>"))
        .into();
    (job["inputs"], job["workgroups"]) = (inputs.into(), json!(dispatch.workgroups));
    Ok(job)
}

fn buffer(bytes: &[u8]) -> Value {
    json!({ "kind": "buffer", "hex": hex::encode(bytes) })
}

fn texture(texture: &Texture, kind: Kind) -> Result<Value, Failure> {
    let (Kind::Texture { dim, arrayed, class }, 1) = (kind, texture.samples) else {
        return skip("WebGPU cannot upload a multisampled texture");
    };
    let view = ["1d", "2d", "3d", "cube"][dim as usize];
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
