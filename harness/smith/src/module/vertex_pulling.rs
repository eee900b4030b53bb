//! Vertex buffers for the attributes of a vertex stage.

use naga::{Binding, Module, ScalarKind, ShaderStage, TypeInner};

use crate::dice::Dice;
use crate::{VertexAttribute, VertexBuffer, VertexStep};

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
pub(super) fn buffers(dice: &mut Dice, module: &Module) -> Option<Vec<VertexBuffer>> {
    let entry = module.entry_points.iter().find(|entry| entry.stage == ShaderStage::Vertex)?;
    let inputs = entry.function.arguments.iter().flat_map(|argument| {
        match &module.types[argument.ty].inner {
            TypeInner::Struct { members, .. } => {
                members.iter().map(|m| (&m.binding, m.ty)).collect()
            }
            _ => vec![(&argument.binding, argument.ty)],
        }
    });
    let mut buffers: Vec<VertexBuffer> = Vec::new();
    for (binding, ty) in inputs {
        let Some(Binding::Location { location, .. }) = *binding else { continue };
        if dice.flip() || buffers.is_empty() {
            let step =
                dice.pick(&[VertexStep::Constant, VertexStep::ByVertex, VertexStep::ByInstance]);
            buffers.push(VertexBuffer { stride: 0, step, attributes: Vec::new() });
        }
        let formats = match module.types[ty].inner.scalar_kind() {
            Some(ScalarKind::Uint) => UINT,
            Some(ScalarKind::Sint) => SINT,
            _ => FLOAT,
        };
        let (buffer, format) = (buffers.last_mut()?, dice.choose(formats.split(' '))?.to_owned());
        buffer.attributes.push(VertexAttribute { location, offset: buffer.stride, format });
        buffer.stride += ATTRIBUTE_BYTES;
    }
    Some(buffers)
}
