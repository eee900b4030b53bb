//! Fetches the inputs of a vertex stage.

use naga::{Binding, BuiltIn, Scalar, ScalarKind};
use naga_case::vertex_format::{VertexChannel, VertexFormat};
use naga_case::{Draw, VertexStep};

use super::stage::Port;
use crate::error::{Error, Result};
use crate::memory::{Encoding, Leaf};
use crate::ops::{convert, pack};
use crate::value::{Cell, Format, Int};

pub fn fetch(draw: &Draw, port: &Port, vertex: u32, instance: u32) -> Result<Vec<Cell>> {
    let location = match port.binding {
        Binding::Location { location, .. } => location,
        Binding::BuiltIn(BuiltIn::VertexIndex) => return Ok(vec![Cell::Int(vertex.into())]),
        Binding::BuiltIn(BuiltIn::InstanceIndex) => return Ok(vec![Cell::Int(instance.into())]),
        Binding::BuiltIn(_) => {
            return Err(Error::Unsupported("a built-in input of the vertex stage"));
        }
    };
    let misfit =
        |why: &str| Error::Malformed(format!("the attribute at location {location} {why}"));
    let mut all =
        draw.buffers.iter().flat_map(|it| it.layout.attributes.iter().map(move |a| (it, a)));
    let (buffer, attribute) = all
        .find(|(_, attribute)| attribute.location == location)
        .ok_or_else(|| misfit("is in no vertex buffer"))?;
    let format = VertexFormat::named(&attribute.format).ok_or_else(|| misfit("has no format"))?;
    let wide = match format.channel {
        VertexChannel::Uint => Scalar::U32,
        VertexChannel::Sint => Scalar::I32,
        VertexChannel::Unorm | VertexChannel::Snorm | VertexChannel::Float => Scalar::F32,
    };
    if port.scalar.width > 4 || port.scalar.width < 4 && port.scalar.kind != ScalarKind::Float {
        return Err(Error::Unsupported("attributes that WebGPU has no format for"));
    } else if wide.kind != port.scalar.kind {
        return Err(misfit("has a format of another type"));
    }
    let element = match buffer.layout.step {
        VertexStep::Constant => 0,
        VertexStep::ByVertex => vertex,
        VertexStep::ByInstance => instance,
    };
    let start = u64::from(element) * u64::from(buffer.layout.stride) + u64::from(attribute.offset);
    let bytes = buffer.bytes.get(start as usize..).unwrap_or_default();
    let cells = decode(&format, wide, bytes).ok_or_else(|| misfit("lies past its buffer's end"))?;
    let narrowed =
        |cell| if port.scalar == wide { cell } else { convert::convert(wide, port.scalar, cell) };
    Ok(cells.into_iter().take(port.len).map(narrowed).collect())
}

/// A channel that the format lacks is 0, and the fourth 1.
fn decode(format: &VertexFormat, scalar: Scalar, bytes: &[u8]) -> Option<[Cell; 4]> {
    let mut cells = [Cell::zero(scalar); 4];
    cells[3] = convert::convert(Scalar::U32, scalar, Cell::Int(1));
    let mut offset = 0;
    for (cell, &bits) in cells.iter_mut().zip(&format.widths) {
        let stored = |encoding| Leaf { offset, bits, encoding }.cell(bytes);
        let int =
            Int::new(bits, matches!(format.channel, VertexChannel::Sint | VertexChannel::Snorm));
        *cell = match format.channel {
            VertexChannel::Uint | VertexChannel::Sint => {
                pack::extend(int, Int::of(scalar), stored(Encoding::Unsigned)?)
            }
            VertexChannel::Unorm | VertexChannel::Snorm => {
                pack::from_normalized(int, stored(Encoding::Unsigned)?).into()
            }
            VertexChannel::Float => {
                let real = stored(Encoding::Float)?.real(Format::of_width(bits / 8));
                convert::resize(real, Format::Single).into()
            }
        };
        offset += u64::from(bits);
    }
    if format.is_bgra {
        cells.swap(0, 2);
    }
    Some(cells)
}
