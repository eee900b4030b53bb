//! The header lines that describe a draw, read and written.

use std::collections::BTreeMap;
use std::ops::Range;

use naga_case::vertex_format::VertexFormat;
use naga_case::{Draw, Topology, VertexAttribute, VertexBuffer, VertexStep};

pub const TOPOLOGIES: [(&str, Topology); 2] =
    [("triangles", Topology::Triangles), ("points", Topology::Points)];
const STEPS: [(&str, VertexStep); 3] = [
    ("vertex", VertexStep::ByVertex),
    ("instance", VertexStep::ByInstance),
    ("never", VertexStep::Constant),
];
/// WebGPU's limit.
const MAX_STRIDE: u32 = 2048;

/// What a header says of a draw.
#[derive(Debug, Default, PartialEq)]
pub struct DrawLines {
    pub topology: Option<Topology>,
    pub vertex_stage: Option<String>,
    pub vertices: Option<Range<u32>>,
    pub instances: Option<Range<u32>>,
    pub size: Option<[u32; 2]>,
    pub samples: Option<u32>,
    /// By the number of the vertex buffer.
    pub layouts: BTreeMap<u32, VertexBuffer>,
    pub words: BTreeMap<u32, Vec<Option<u32>>>,
}

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|it| it.0 == name).map(|it| it.1)
}

fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|it| it.1 == value).map_or("", |it| it.0)
}

impl DrawLines {
    /// Reads `triangles stage=NAME vertices=0..3 instances=0..1 size=4x4 samples=1`.
    pub fn read_settings(&mut self, text: &str) -> Result<(), String> {
        let range = |text: &str| {
            let (start, end) = text.split_once("..")?;
            let range: Range<u32> = start.parse().ok()?..end.parse().ok()?;
            (!range.is_empty() && u64::from(range.end) <= Draw::MAX_VERTICES).then_some(range)
        };
        let side = |text: &str| text.parse().ok().filter(|it| (1..=Draw::MAX_SIDE).contains(it));
        for word in text.split_whitespace() {
            let read = match word.split_once('=') {
                None => named(&TOPOLOGIES, word).map(|it| self.topology = Some(it)),
                Some(("stage", name)) => Some(name).map(|it| self.vertex_stage = Some(it.into())),
                Some(("vertices", text)) => range(text).map(|it| self.vertices = Some(it)),
                Some(("instances", text)) => range(text).map(|it| self.instances = Some(it)),
                Some(("size", text)) => {
                    let sides = text.split_once('x').and_then(|(x, y)| side(x).zip(side(y)));
                    sides.map(|it| self.size = Some(it.into()))
                }
                Some(("samples", count @ ("1" | "4"))) => {
                    count.parse().ok().map(|it| self.samples = Some(it))
                }
                Some(_) => None,
            };
            read.ok_or_else(|| {
                format!(
                    "`{word}` is not triangles, points, stage=NAME, vertices=0..3 or instances=0..1 (up to {}), \
                     size=4x4 (up to {}), samples=1 or samples=4",
                    Draw::MAX_VERTICES,
                    Draw::MAX_SIDE
                )
            })?;
        }
        Ok(())
    }
}

pub fn write_settings(draw: &Draw, vertex_stage: &str) -> String {
    let Draw { vertices, instances, size: [width, height], samples, .. } = draw;
    format!(
        "{} stage={vertex_stage} vertices={vertices:?} instances={instances:?} size={width}x{height} samples={samples}",
        name_of(&TOPOLOGIES, draw.topology)
    )
}

/// Reads `stride=12 step=vertex 0=float32x2 1=unorm8x4+8`.
pub fn read_layout(text: &str) -> Result<VertexBuffer, String> {
    let mut layout = VertexBuffer { stride: 0, step: VertexStep::ByVertex, attributes: Vec::new() };
    let mut end = 0;
    for word in text.split_whitespace() {
        let read = match word.split_once('=') {
            Some(("stride", bytes)) => bytes.parse().ok().map(|it| layout.stride = it),
            Some(("step", name)) => named(&STEPS, name).map(|it| layout.step = it),
            Some((location, rest)) => attribute(location, rest).map(|(attribute, bytes)| {
                end = end.max(attribute.offset.saturating_add(bytes));
                layout.attributes.push(attribute);
            }),
            None => None,
        };
        read.ok_or_else(|| {
            format!("`{word}` is not stride=BYTES, step=vertex, step=instance, step=never or LOCATION=FORMAT+OFFSET, with an aligned offset")
        })?;
    }
    if !(end.max(4)..=MAX_STRIDE).contains(&layout.stride) || !layout.stride.is_multiple_of(4) {
        return Err(format!(
            "the stride must hold every attribute, and be a multiple of 4 up to {MAX_STRIDE}"
        ));
    }
    Ok(layout)
}

fn attribute(location: &str, text: &str) -> Option<(VertexAttribute, u32)> {
    let (format, offset) = text.split_once('+').unwrap_or((text, "0"));
    let bytes = VertexFormat::named(format)?.bytes() as u32;
    let offset = offset.parse().ok().filter(|it: &u32| it.is_multiple_of(bytes.min(4)))?;
    Some((
        VertexAttribute { location: location.parse().ok()?, offset, format: format.into() },
        bytes,
    ))
}

pub fn write_layout(layout: &VertexBuffer) -> String {
    let attributes =
        layout.attributes.iter().map(|it| format!(" {}={}+{}", it.location, it.format, it.offset));
    format!(
        "stride={} step={}{}",
        layout.stride,
        name_of(&STEPS, layout.step),
        attributes.collect::<String>()
    )
}
