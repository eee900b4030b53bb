//! Connects a vertex and a fragment stage on Vulkan as Direct3D would.

use std::collections::HashMap;
use std::sync::LazyLock;

use naga_case::{Draw, Topology, VertexStep};
use naga_parity_protocol::Failure;
use regex::{Captures, Regex};
use spirv::{Decoration, Op, StorageClass};

use crate::backend::skip;
use crate::spirv_binary::instructions;

/// Direct3D's indices start at 0 whatever the first vertex and instance, and Vulkan's do not. This
/// moves both into the buffers, and gives the special constants that naga adds them back from.
pub fn count_from_zero(draw: &mut Draw) -> Result<[u32; 3], Failure> {
    if draw.topology == Topology::Points {
        return skip("Vulkan needs a size for a point, and HLSL has none");
    }
    let (vertex, instance) = (draw.vertices.start, draw.instances.start);
    for buffer in &mut draw.buffers {
        let first = match buffer.layout.step {
            VertexStep::Constant => 0,
            VertexStep::ByVertex => vertex,
            VertexStep::ByInstance => instance,
        };
        buffer
            .bytes
            .drain(..buffer.bytes.len().min(first as usize * buffer.layout.stride as usize));
    }
    draw.vertices = 0..draw.vertices.len() as u32;
    draw.instances = 0..draw.instances.len() as u32;
    Ok([vertex, instance, 0])
}

/// Puts each input and output at the location that its semantic names.
pub fn annotate(source: &str, dual_source: bool) -> String {
    static PORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)((?:\w+ +)+): (LOC|SV_Target)([0-9]+)\b").expect("a valid pattern")
    });
    let annotated = PORT.replace_all(source, |found: &Captures| {
        let (whole, [_, semantic, index]) = found.extract();
        match semantic {
            "LOC" => format!("[[vk::location({index})]] {whole}"),
            _ if dual_source => format!("[[vk::location(0), vk::index({index})]] {whole}"),
            _ => whole.to_owned(),
        }
    });
    annotated.into_owned()
}

/// Direct3D packs values into registers in their order. So what the fragment stage reads must be
/// the start of what the vertex stage writes, where Vulkan would match the locations.
pub fn check_link(vertex: &[u32], fragment: &[u32]) -> Result<(), Failure> {
    let (written, read) =
        (locations(vertex, StorageClass::Output), locations(fragment, StorageClass::Input));
    if written.starts_with(&read) {
        return Ok(());
    }
    Err(Failure::Invalid {
        errors: vec!["Direct3D cannot link the stages: their signatures differ in order".into()],
        log: format!(
            "the vertex stage writes the locations {written:?}, and the fragment stage reads {read:?}"
        ),
    })
}

/// DXC declares a stage's variables in the order of its signature.
fn locations(module: &[u32], class: StorageClass) -> Vec<u32> {
    const LOCATION: u32 = Decoration::Location as u32;
    let (mut decorated, mut found) = (HashMap::new(), Vec::new());
    for instruction in instructions(module) {
        match instruction.parts() {
            (Op::Decorate, &[id, LOCATION, location]) => _ = decorated.insert(id, location),
            (Op::Variable, &[_, id, of, ..]) if of == class as u32 => {
                found.extend(decorated.get(&id))
            }
            _ => {}
        }
    }
    found
}
