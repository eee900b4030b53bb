//! The fixed stages, around shaders that something else runs. It serves naga-parity's MSL stand-in,
//! and may change in any release.

use std::collections::BTreeMap;

use naga::{ResourceBinding, Scalar, ScalarKind, ShaderStage};
use naga_case::{ColorTarget, Draw};

use super::pipeline::{self, Conventions};
pub use super::stage::{Port, Signature};
use crate::invocation::{Duty, Invocation, Returned};
use crate::value::{Cell, Format};
use crate::{Accepted, Error, Output};

/// One invocation. A word holds one component: an integer, or the bits of an `f32`.
pub struct Call {
    /// The words of every input, in order.
    pub inputs: Vec<u32>,
    /// It only completes its quad, and must write no resource.
    pub is_helper: bool,
}

/// The bytes of each target. `run` gives the words of each call's outputs, unless it discards. A
/// fragment stage's calls are whole quads, with x growing fastest.
pub fn render<E: From<Error>>(
    draw: &Draw,
    colors: &[ColorTarget],
    stages: &[Signature; 2],
    mut run: impl FnMut(ShaderStage, &[Call]) -> Result<Vec<Option<Vec<u32>>>, E>,
) -> Result<BTreeMap<ResourceBinding, Vec<u8>>, E> {
    let conventions = Conventions { flip_y: false, clamps_depth: true };
    let targets = pipeline::render(draw, colors, stages, conventions, |stage, invocations| {
        let call = |it: &Invocation| Call {
            inputs: it.inputs.iter().copied().map(word).collect(),
            is_helper: it.duty == Duty::Helper,
        };
        let ports = &stages[usize::from(stage == ShaderStage::Fragment)].outputs;
        let returned = |words: Option<Vec<u32>>| {
            let scalars = ports.iter().flat_map(|port| vec![port.scalar; port.len]);
            let given = words.iter().flatten().copied().chain(std::iter::repeat(0));
            Returned {
                outputs: scalars.zip(given).map(cell).collect(),
                survives: Some(words.is_some()),
            }
        };
        let calls: Vec<_> = invocations.iter().map(call).collect();
        Ok::<_, E>(run(stage, &calls)?.into_iter().map(returned).collect())
    })?;
    Ok(targets.outputs().iter().map(|(&at, output)| (at, bytes(output))).collect())
}

/// One of the values that `cell` allows.
fn word(cell: Cell) -> u32 {
    match cell {
        Cell::Int(bits) | Cell::Range(bits, _) => bits as u32,
        Cell::Float(real) => {
            real.bounds().map_or(0, |(low, high)| Format::Single.encode(low.midpoint(high)) as u32)
        }
        Cell::Pointer(_) | Cell::Any | Cell::Uninitialized => 0,
    }
}

fn cell((scalar, word): (Scalar, u32)) -> Cell {
    let bits = match scalar.kind {
        ScalarKind::Float => Format::of(scalar).encode(f32::from_bits(word).into()),
        _ => u64::from(word) & u64::MAX >> (64 - 8 * scalar.width),
    };
    Cell::from_bits(scalar, bits)
}

/// A target with a value in each field that the field accepts.
fn bytes(output: &Output) -> Vec<u8> {
    let field = |field: &crate::Field| {
        let width = (field.bits.end - field.bits.start) as u32 / 8;
        let bits = match field.accepted {
            Accepted::Bits(bits) | Accepted::Between(bits, _) => bits,
            Accepted::Floats(low, high) => Format::of_width(width).encode(low.midpoint(high)),
            Accepted::Any => 0,
        };
        bits.to_le_bytes().into_iter().take(width as usize)
    };
    output.fields().iter().flat_map(field).collect()
}
