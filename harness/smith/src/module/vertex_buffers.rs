//! Vertex buffers for the attributes of a vertex stage.

use naga::{Binding, Module, ScalarKind, ShaderStage};
use naga_case::vertex_format::{VertexChannel, VertexFormat};

use super::smith::Smith;
use super::ty::Num;
use crate::dice::Dice;
use crate::inputs::scalar;
use crate::{Draw, VertexAttribute, VertexBuffer, VertexData, VertexStep};

const UINT: &str =
    "uint8 uint8x2 uint8x4 uint16 uint16x2 uint16x4 uint32 uint32x2 uint32x3 uint32x4";
const SINT: &str =
    "sint8 sint8x2 sint8x4 sint16 sint16x2 sint16x4 sint32 sint32x2 sint32x3 sint32x4";
/// Without the formats of `f64`, which Metal lacks.
const FLOAT: &str = "\
    unorm8 unorm8x2 unorm8x4 snorm8 snorm8x2 snorm8x4 unorm16 unorm16x2 unorm16x4 snorm16 \
    snorm16x2 snorm16x4 float16 float16x2 float16x4 float32 float32x2 float32x3 float32x4 \
    unorm10-10-10-2 snorm10-10-10-2 unorm8x4-bgra";

/// The room that the largest format takes.
const ATTRIBUTE_BYTES: u32 = 16;

/// Buffers that feed each location of the module's vertex stage, if it has one.
pub(super) fn for_pulling(dice: &mut Dice, module: &Module) -> Option<Vec<VertexBuffer>> {
    let entry = module.entry_points.iter().find(|entry| entry.stage == ShaderStage::Vertex)?;
    let mut buffers: Vec<VertexBuffer> = Vec::new();
    for (binding, ty) in naga_case::stage_inputs(module, entry) {
        let Binding::Location { location, .. } = *binding else { continue };
        if dice.flip() || buffers.is_empty() {
            let step =
                dice.pick(&[VertexStep::Constant, VertexStep::ByVertex, VertexStep::ByInstance]);
            buffers.push(VertexBuffer { stride: 0, step, attributes: Vec::new() });
        }
        let (buffer, format) =
            (buffers.last_mut()?, format(dice, module.types[ty].inner.scalar_kind()?));
        buffer.attributes.push(VertexAttribute { location, offset: buffer.stride, format });
        buffer.stride += ATTRIBUTE_BYTES;
    }
    Some(buffers)
}

fn format(dice: &mut Dice, kind: ScalarKind) -> String {
    let formats = match kind {
        ScalarKind::Uint => UINT,
        ScalarKind::Sint => SINT,
        _ => FLOAT,
    };
    dice.choose(formats.split(' ')).expect("no list is empty").to_owned()
}

/// What an attribute of an executed draw holds.
pub(crate) enum Contents {
    /// Any values, in any format.
    Drawn(VertexStep),
    /// These four floats for each vertex that is drawn.
    Rows(Vec<[f64; 4]>),
}

impl Smith<'_> {
    /// Buffers that hold `attributes`, each of which has a location and a type.
    pub fn vertex_buffers(
        &mut self,
        dice: &mut Dice,
        draw: &Draw,
        attributes: Vec<(u32, Num, Contents)>,
    ) -> Vec<VertexData> {
        let (mut layouts, mut placed) = (Vec::<VertexBuffer>::new(), Vec::new());
        for (location, num, contents) in attributes {
            let (step, name) = match contents {
                Contents::Drawn(step) => (step, format(dice, num.scalar.kind)),
                Contents::Rows(_) => (VertexStep::ByVertex, "float32x4".to_owned()),
            };
            let shared = layouts.iter().position(|it| it.step == step).filter(|_| dice.percent(65));
            let index = shared.unwrap_or_else(|| {
                layouts.push(VertexBuffer { stride: 0, step, attributes: Vec::new() });
                layouts.len() - 1
            });
            let (layout, format) =
                (&mut layouts[index], VertexFormat::named(&name).expect("it is WebGPU's"));
            let offset = layout.stride + 4 * dice.below(2);
            layout.stride = (offset + format.bytes() as u32).next_multiple_of(4);
            layout.attributes.push(VertexAttribute { location, offset, format: name });
            placed.push((index, offset as usize, format, contents));
        }
        let filled = |layout: VertexBuffer| {
            let elements = match layout.step {
                VertexStep::Constant => 1,
                VertexStep::ByVertex => draw.vertices.end,
                VertexStep::ByInstance => draw.instances.end,
            };
            let bytes = (0..elements * layout.stride).map(|_| self.contents.bits() as u8).collect();
            VertexData { layout, bytes }
        };
        let mut buffers: Vec<_> = layouts.into_iter().map(filled).collect();
        for (index, offset, format, contents) in
            placed.into_iter().filter(|it| it.2.channel == VertexChannel::Float)
        {
            let (VertexData { layout, bytes }, width) =
                (&mut buffers[index], format.widths[0] as u8 / 8);
            for (element, bytes) in bytes.chunks_mut(layout.stride as usize).enumerate() {
                for (lane, bytes) in
                    bytes[offset..][..format.bytes()].chunks_mut(width.into()).enumerate()
                {
                    let literal =
                        match (&contents, element.checked_sub(draw.vertices.start as usize)) {
                            (Contents::Rows(rows), Some(row)) => {
                                scalar::float_literal(rows[row][lane], width)
                            }
                            _ => scalar::literal(&mut self.contents, naga::Scalar::float(width)),
                        };
                    scalar::encode(literal, bytes);
                }
            }
        }
        buffers
    }
}
