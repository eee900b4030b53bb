//! The targets of a draw, for a report.

use naga_case::Draw;
use naga_interp::{Accepted, Encoding, Field, Output};
use naga_parity_protocol::Outputs;

use super::expected::Expected;
use crate::{Picture, Pixel};

impl Expected {
    /// Each target in which `outputs` has a wrong pixel.
    pub(crate) fn pixels(&self, outputs: &Outputs) -> Vec<Picture> {
        let targets = self.outcome.outputs.iter().filter(|it| it.0.group == Draw::TARGETS);
        let picture = |(at, output): (_, &Output)| {
            let (bytes, size) = (outputs.get(at)?, self.target_size?);
            output.mismatches(bytes).next().map(|_| picture(output, bytes, size))
        };
        targets.filter_map(picture).collect()
    }
}

fn picture(output: &Output, bytes: &[u8], [width, height]: [u32; 2]) -> Picture {
    let actual = |field: &Field| field.read(bytes).map(|bits| number(field, bits));
    // Floats from 0 to 1 keep their colours, and anything else is scaled to fit.
    let all =
        output.fields().iter().filter(|it| it.written).flat_map(|it| [expected(it), actual(it)]);
    let finite = all.flatten().filter(|it| it.is_finite());
    let (low, high) = finite.fold((0.0f64, 1.0f64), |(low, high), it| (low.min(it), high.max(it)));
    let color = |fields: &[Field], value: &dyn Fn(&Field) -> Option<f64>| {
        let level = |channel: usize| {
            Some((255.0 * (value(&fields[channel % fields.len()])? - low) / (high - low)) as u8)
        };
        Some([level(0)?, level(1)?, level(2)?])
    };
    let pixel = |fields: &[Field]| Pixel {
        expected: fields.iter().map(Field::show_accepted).collect(),
        actual: fields
            .iter()
            .map(|it| it.read(bytes).map(|bits| it.show(bits)).unwrap_or_default())
            .collect(),
        colors: [color(fields, &expected), color(fields, &actual)],
        wrong: !fields.iter().all(|it| it.read(bytes).is_some_and(|bits| it.accepts(bits))),
    };
    let per_row = output.fields().len() / height as usize;
    let row = |fields: &[Field]| fields.chunks(per_row / width as usize).map(pixel).collect();
    Picture { name: output.name().into(), rows: output.fields().chunks(per_row).map(row).collect() }
}

fn expected(field: &Field) -> Option<f64> {
    match field.accepted {
        Accepted::Bits(bits) | Accepted::Between(bits, _) => Some(number(field, bits)),
        Accepted::Floats(low, high) => Some(low.midpoint(high)),
        Accepted::Any => None,
    }
}

fn number(field: &Field, bits: u64) -> f64 {
    match (field.encoding, field.bits.end - field.bits.start) {
        (Encoding::Float, 16) => half::f16::from_bits(bits as u16).into(),
        (Encoding::Float, _) => f32::from_bits(bits as u32).into(),
        (Encoding::Signed, _) => (bits as i32).into(),
        (Encoding::Unsigned, _) => bits as f64,
    }
}
