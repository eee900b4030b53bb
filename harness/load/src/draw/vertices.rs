//! The vertex buffers of a shader's draw: as its header gives them, or seeded.

use naga::{Binding, EntryPoint, Module, ScalarKind};
use naga_case::vertex_format::{VertexChannel, VertexFormat};
use naga_case::{
    Draw, Topology, VertexAttribute, VertexBuffer, VertexData, VertexStep, stage_inputs,
};

use crate::header::DrawLines;
use crate::words;

/// A triangle over half of the target, whose edges pass no pixel's centre, and one over most of the rest.
const CORNERS: [[f32; 4]; 6] = [
    [-1.0, -1.0, 0.25, 1.0],
    [1.0, -0.75, 0.5, 1.0],
    [-0.75, 1.0, 0.75, 1.0],
    [1.0, 1.0, 0.5, 1.0],
    [1.0, -0.625, 0.25, 1.0],
    [-0.625, 1.0, 0.125, 1.0],
];

/// One guess at what a vertex stage wants of its attributes.
#[derive(Clone, Copy, Debug)]
pub struct Seeding {
    /// Which of the attributes of floats holds a position.
    pub position: usize,
    /// What its x and y are multiplied by.
    pub scale: f32,
    /// The other attributes of four floats are the columns of an identity matrix, and integers are 0.
    pub neutral: bool,
}

impl Default for Seeding {
    fn default() -> Self {
        Self { position: 0, scale: 1.0, neutral: false }
    }
}

/// The draw that `lines` describe for this vertex stage.
pub fn described(module: &Module, vertex: &EntryPoint, lines: &DrawLines) -> Result<Draw, String> {
    let mut draw = Draw::new(&vertex.name);
    draw.topology = lines.topology.unwrap_or(draw.topology);
    (draw.size, draw.samples) = (lines.size.unwrap_or(draw.size), lines.samples.unwrap_or(1));
    draw.instances = lines.instances.clone().unwrap_or(draw.instances);
    let mut layouts = lines.layouts.clone();
    if layouts.is_empty() {
        layouts.extend(packed(module, vertex).map(|layout| (0, layout)));
    }
    if let Some(number) = lines.words.keys().find(|it| !layouts.contains_key(it)) {
        return Err(format!(
            "the header gives vertices for buffer {number}, which has no attributes"
        ));
    }
    let given = |(number, layout): (&u32, &VertexBuffer)| {
        let count = lines.words.get(number)?.len() as u32 * 4 / layout.stride;
        (layout.step == VertexStep::ByVertex).then_some(0..count)
    };
    draw.vertices =
        lines.vertices.clone().or(layouts.iter().find_map(given)).unwrap_or(draw.vertices);
    if draw.vertices.len() < if draw.topology == Topology::Points { 1 } else { 3 } {
        return Err("the header gives too few vertices for one primitive".into());
    } else if draw.vertices.len() as u64 * draw.instances.len() as u64 > Draw::MAX_VERTICES {
        return Err(format!(
            "a draw may have at most {} vertices, all instances counted",
            Draw::MAX_VERTICES
        ));
    }

    draw.buffers =
        layouts.values().map(|it| VertexData { layout: it.clone(), bytes: Vec::new() }).collect();
    seed_vertices(&mut draw, Seeding::default());
    for (number, buffer) in layouts.keys().zip(&mut draw.buffers) {
        let Some(words) = lines.words.get(number) else { continue };
        let (bytes, stride) = (words::to_bytes(words)?, buffer.layout.stride as usize);
        if bytes.len() < buffer.bytes.len() || !bytes.len().is_multiple_of(stride) {
            return Err(format!(
                "vertex buffer {number} has {} words, where the draw needs {} elements of {} words each",
                words.len(),
                buffer.bytes.len() / stride,
                stride / 4
            ));
        }
        buffer.bytes = bytes;
    }
    let attributes = || draw.buffers.iter().flat_map(|it| &it.layout.attributes);
    let unfed = |&(location, kind, _): &(u32, ScalarKind, u32)| {
        let fed = attributes().filter(|it| it.location == location).map(|it| kind_of(&it.format));
        !fed.eq([kind])
    };
    match locations(module, vertex).find(unfed) {
        Some((location, ..)) => {
            Err(format!("the header must give location {location} one attribute of its type"))
        }
        None => Ok(draw),
    }
}

fn kind_of(format: &str) -> ScalarKind {
    match VertexFormat::named(format).map(|it| it.channel) {
        Some(VertexChannel::Uint) => ScalarKind::Uint,
        Some(VertexChannel::Sint) => ScalarKind::Sint,
        _ => ScalarKind::Float,
    }
}

/// Each attribute's location, kind and number of components.
fn locations<'a>(
    module: &'a Module,
    vertex: &'a EntryPoint,
) -> impl Iterator<Item = (u32, ScalarKind, u32)> {
    stage_inputs(module, vertex).filter_map(|(binding, ty)| {
        let Binding::Location { location, .. } = *binding else { return None };
        let (size, scalar) = module.types[ty].inner.vector_size_and_scalar()?;
        Some((location, scalar.kind, size.map_or(1, |size| size as u32)))
    })
}

/// One buffer with every attribute in order of location, a word for each component.
fn packed(module: &Module, vertex: &EntryPoint) -> Option<VertexBuffer> {
    let mut inputs: Vec<_> = locations(module, vertex).collect();
    inputs.sort_by_key(|it| it.0);
    let mut layout = VertexBuffer { stride: 0, step: VertexStep::ByVertex, attributes: Vec::new() };
    for (location, kind, lanes) in inputs {
        let channel = match kind {
            ScalarKind::Uint => "uint32",
            ScalarKind::Sint => "sint32",
            _ => "float32",
        };
        let format = if lanes == 1 { channel.into() } else { format!("{channel}x{lanes}") };
        layout.attributes.push(VertexAttribute { location, offset: layout.stride, format });
        layout.stride += 4 * lanes;
    }
    (layout.stride > 0).then_some(layout)
}

/// Fills every vertex buffer, as far as the draw reads it.
pub fn seed_vertices(draw: &mut Draw, seeding: Seeding) {
    let (mut floats, mut columns) = (0.., 0..);
    for VertexData { layout, bytes } in &mut draw.buffers {
        let elements = match layout.step {
            VertexStep::Constant => 1,
            VertexStep::ByVertex => draw.vertices.end,
            VertexStep::ByInstance => draw.instances.end,
        };
        // These bytes are small integers, fractions and normal floats in any narrow format.
        *bytes = (0..elements * layout.stride).map(|at| 0x30 + (at * 5 % 13) as u8).collect();
        for (index, attribute) in layout.attributes.iter().enumerate() {
            let Some(format) =
                VertexFormat::named(&attribute.format).filter(|it| it.widths[0] == 32)
            else {
                continue;
            };
            let is_float = format.channel == VertexChannel::Float;
            let is_position = is_float && floats.next() == Some(seeding.position);
            let is_column = seeding.neutral && is_float && !is_position && format.widths.len() == 4;
            let column = if is_column { columns.next() } else { None };
            for (element, bytes) in bytes.chunks_mut(layout.stride as usize).enumerate() {
                let words = bytes[attribute.offset as usize..][..format.bytes()].as_chunks_mut().0;
                for (lane, word) in words.iter_mut().enumerate() {
                    let eighths = (3 * element + index + 2 * lane + 1) as u32 % 8;
                    *word = match column {
                        _ if !is_float => {
                            (if seeding.neutral { 0 } else { eighths % 3 }).to_le_bytes()
                        }
                        _ if is_position => (CORNERS[element % 6][lane]
                            * if lane < 2 { seeding.scale } else { 1.0 })
                        .to_le_bytes(),
                        Some(column) => f32::from(lane == column % 4usize).to_le_bytes(),
                        None => (eighths as f32 / 8.0).to_le_bytes(),
                    };
                }
            }
        }
    }
}
