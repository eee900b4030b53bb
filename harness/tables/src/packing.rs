//! Tables of the functions that pack several numbers into a word, and unpack them.

use half::f16;

use crate::table::Table;
use crate::types::Number;
use crate::types::Type::{F32, I32, U32};

pub fn tables() -> Vec<Table> {
    vec![pack(), unpack()]
}

/// A word from parts of equal size, the first lowest.
fn word(parts: &[i128]) -> Option<Number> {
    let size = 1 << (32 / parts.len());
    Some(Number::Int(parts.iter().rfold(0, |word, part| word * size + part.rem_euclid(size))))
}

fn pack() -> Table {
    let quantize = |a: Number, least: f64, scale: f64| {
        (0.5 + scale * a.float().clamp(least, 1.0)).floor() as i128
    };
    let half = |a: f64| i128::from(f16::from_f64(a).to_bits());
    Table::new("packing", "pack")
        .scalars_only()
        .floats("a", F32, &[-2.0, -1.0, -0.25, 0.125, 0.75, 1.0, 65504.0])
        .ints("n", I32, &[-129, -128, 127, 256])
        .column("snorm8", U32, "pack4x8snorm(vec4(a, 0, -1, a))", move |row| {
            word(&[quantize(row[0], -1.0, 127.0), 0, -127, quantize(row[0], -1.0, 127.0)])
        })
        .column("unorm8", U32, "pack4x8unorm(vec4(1, a, a, 0))", move |row| {
            word(&[255, quantize(row[0], 0.0, 255.0), quantize(row[0], 0.0, 255.0), 0])
        })
        .column("snorm16", U32, "pack2x16snorm(vec2(a, 1))", move |row| {
            word(&[quantize(row[0], -1.0, 32767.0), 32767])
        })
        .column("unorm16", U32, "pack2x16unorm(vec2(0, a))", move |row| {
            word(&[0, quantize(row[0], 0.0, 65535.0)])
        })
        .column("halves", U32, "pack2x16float(vec2(a, 1))", move |row| {
            word(&[half(row[0].float()), half(1.0)])
        })
        .float("quantized", F32, "quantizeToF16(a)", |[a]| a)
        .column("bytes", U32, "pack4xI8(vec4(n, -1, 2, n))", |row| {
            word(&[row[1].int(), -1, 2, row[1].int()])
        })
        .column("clamped", U32, "pack4xI8Clamp(vec4(1, n, 2, 3))", |row| {
            word(&[1, row[1].int().clamp(-128, 127), 2, 3])
        })
        .column("clamped_unsigned", U32, "pack4xU8Clamp(vec4(1, 2, u32(n), 3))", |row| {
            word(&[1, 2, row[1].int().rem_euclid(1 << 32).min(255), 3])
        })
}

fn unpack() -> Table {
    let part = |a: f64, bits: i32, at: i32| (a / 2f64.powi(bits * at)).floor() % 2f64.powi(bits);
    let signed = move |a, bits, at| {
        let (part, size) = (part(a, bits, at), 2f64.powi(bits));
        if part < size / 2.0 { part } else { part - size }
    };
    Table::new("packing", "unpack")
        .scalars_only()
        .ints("a", U32, &[0, 0x3c00_7f01, 0x8000_8080, 0x8581_8001, 0x7bff_7fff, 0xc57f_ffff])
        .float("snorm8", F32, "unpack4x8snorm(a).y", move |[a]| (signed(a, 8, 1) / 127.0).max(-1.0))
        .float("unorm8", F32, "unpack4x8unorm(a).w", move |[a]| part(a, 8, 3) / 255.0)
        .float("snorm16", F32, "unpack2x16snorm(a).y", move |[a]| {
            (signed(a, 16, 1) / 32767.0).max(-1.0)
        })
        .float("unorm16", F32, "unpack2x16unorm(a).x", move |[a]| part(a, 16, 0) / 65535.0)
        .float("high_half", F32, "unpack2x16float(a).y", move |[a]| {
            f16::from_bits(part(a, 16, 1) as u16).to_f64()
        })
        .int("signed_byte", I32, "unpack4xI8(a).w", move |[a]| signed(a as f64, 8, 3) as i128)
        .int("low_byte", U32, "unpack4xU8(a).x", |[a]| a % 256)
}
