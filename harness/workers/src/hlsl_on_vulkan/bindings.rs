//! Moves what Direct3D binds by register to the bindings of a Vulkan pipeline.
//!
//! Only declarations of resources are rewritten; the code that uses them stays as naga wrote it.

use std::sync::LazyLock;

use naga::{ImageClass, StorageFormat};
use naga_case::{Dispatch, Resource};
use naga_parity_protocol::layout::{Binding, Kind, Register};
use naga_parity_protocol::{Failure, Layout};
use regex::Regex;

use crate::resources;

/// Turns what Direct3D passes as root constants into uniform buffers at the end of group 0.
/// `special` is the number of workgroups, or the first vertex and instance.
pub fn bind_root_constants(layout: &mut Layout, dispatch: &mut Dispatch, special: [u32; 3]) {
    let extras = &layout.dx12;
    let special = special.map(u32::to_le_bytes).concat();
    let offsets = extras.storage_offsets.iter().map(|&(_, at, n)| (at, vec![0; 4 * n as usize]));
    let constants: Vec<_> = offsets
        .chain(extras.immediates.map(|at| (at, std::mem::take(&mut dispatch.immediates))))
        .chain(extras.special_constants.map(|at| (at, special)))
        .collect();
    layout.immediate_size = 0;
    for (register, mut bytes) in constants {
        let index = layout.bindings.partition_point(|binding| binding.at.group == 0);
        let vulkan = layout.bindings[..index].last().map_or(0, |last| last.vulkan + 1);
        let uniform = Binding { vulkan, dx12: register, ..resources::extra_uniform(layout, 0) };
        // HLSL reads a constant buffer in rows of 16 bytes.
        bytes.resize(bytes.len().max(1).next_multiple_of(16), 0);
        dispatch.resources.insert(uniform.at, Resource::Buffer(bytes));
        layout.bindings.insert(index, uniform);
    }
}

/// Gives each resource of `source` the attributes that bind it as `layout` says. A sampler is
/// declared by itself and not in a heap, since few Vulkan devices take 2,048 samplers.
pub fn annotate(source: &str, layout: &Layout) -> Result<String, Failure> {
    static RESOURCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r": register\(([btus])([0-9]+)(?:, space([0-9]+))?\)").unwrap()
    });
    static SAMPLER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^static const (Sampler[^=]+) = naga[A-Za-z]+Heap\[([^\[]+)\[([0-9]+)\]\];")
            .unwrap()
    });
    let mut index_buffers = Vec::new();
    let mut annotated = String::new();
    // Each line stays one line, so that DXC's log fits the original.
    for line in source.lines() {
        let unbound = || unbound(line);
        if let Some(found) = SAMPLER.captures(line) {
            let (_, [declaration, buffer, index]) = found.extract();
            let group = index_buffers.iter().find(|&&(name, _)| name == buffer).map(|it| it.1);
            let mut samplers = layout.bindings.iter().filter(|it| register_class(it.kind) == "s");
            let sampler = samplers
                .find(|it| Some(it.at.group) == group && index.parse() == Ok(it.dx12.index));
            annotated += &(attributes(sampler.ok_or_else(unbound)?) + declaration + ";");
        } else if let Some(found) = RESOURCE.captures(line) {
            let space = found.get(3).map_or(Ok(0), |space| space.as_str().parse());
            let (Ok(space), Ok(index)) = (space, found[2].parse()) else { return Err(unbound()) };
            let (class, register) = (&found[1], Register { space, index });
            let indices =
                layout.dx12.sampler_indices.iter().find(|it| (class, register) == ("t", it.1));
            if let Some(&(group, _)) = indices {
                index_buffers.extend(line.split(' ').nth(1).map(|name| (name, group)));
            } else if class != "s" {
                let mut bindings = layout.bindings.iter();
                let binding =
                    bindings.find(|it| (class, register) == (register_class(it.kind), it.dx12));
                annotated += &(attributes(binding.ok_or_else(unbound)?) + line);
            }
        } else {
            annotated += line;
        }
        annotated.push('\n');
    }
    Ok(annotated)
}

fn unbound(line: &str) -> Failure {
    let error = "a resource is at a register that the pipeline does not bind".into();
    Failure::Invalid { errors: vec![error], log: line.into() }
}

fn register_class(kind: Kind) -> &'static str {
    match kind {
        Kind::Uniform => "b",
        Kind::Storage { writable: true }
        | Kind::Texture { class: ImageClass::Storage { .. }, .. } => "u",
        Kind::Storage { .. } | Kind::Texture { .. } | Kind::AccelerationStructure => "t",
        Kind::Sampler { .. } => "s",
    }
}

fn attributes(binding: &Binding) -> String {
    let place = format!("[[vk::binding({}, {})]] ", binding.vulkan, binding.at.group);
    match binding.kind {
        // DXC would guess the widest format of the texel's type.
        Kind::Texture { class: ImageClass::Storage { format, .. }, .. } => {
            format!("{place}[[vk::image_format(\"{}\")]] ", format_name(format))
        }
        _ => place,
    }
}

/// GLSL's name of the format, as DXC spells it.
fn format_name(format: StorageFormat) -> String {
    const ENDINGS: [(&str, &str); 5] = [
        ("g11b10ufloat", "11g11b10f"),
        ("unorm", ""),
        ("uint", "ui"),
        ("sint", "i"),
        ("float", "f"),
    ];
    let name = format!("{format:?}").to_lowercase();
    ENDINGS.iter().fold(name, |name, (long, short)| name.replace(long, short))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_have_the_names_that_dxc_takes() {
        use StorageFormat as F;
        let formats = [
            F::Rgba8Unorm,
            F::Rg16Snorm,
            F::R32Sint,
            F::Rgb10a2Uint,
            F::R16Float,
            F::Rg11b10Ufloat,
        ];
        let names = ["rgba8", "rg16snorm", "r32i", "rgb10a2ui", "r16f", "r11g11b10f"];
        assert_eq!(formats.map(format_name), names);
    }

    #[test]
    fn a_register_outside_the_layout_is_invalid() {
        let line = "RWByteAddressBuffer stray : register(u3, space1);";
        assert_eq!(annotate(line, &Layout::default()), Err(unbound(line)));
    }
}
