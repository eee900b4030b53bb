//! Tables of integer operations.

use crate::table::Table;
use crate::types::Type::{self, F32, I16, I32, I64, U16, U32, U64};

pub fn tables() -> Vec<Table> {
    let mut tables = vec![conversion(I32), conversion(U32), widths(), dot()];
    tables.extend([I16, U16, I32, U32, I64, U64].map(division));
    tables.extend([I16, I32, I64].map(wrapping));
    tables.extend([I32, U32, I64].map(shift));
    tables.extend(
        [I32, U32].into_iter().flat_map(|ty| [comparison(ty), bit_field(ty), bit_count(ty)]),
    );
    tables
}

fn boundaries(ty: Type) -> Vec<i128> {
    let (min, max) = (ty.min(), ty.max());
    if ty.is_signed() {
        vec![min, min + 1, -7, -1, 0, 1, 3, max]
    } else {
        vec![0, 1, 3, 7, max / 2, max / 2 + 1, max]
    }
}

fn pairs(feature: &'static str, ty: Type) -> Table {
    Table::new(feature, ty.name()).ints("a", ty, &boundaries(ty)).ints("b", ty, &boundaries(ty))
}

fn division(ty: Type) -> Table {
    let guarded = move |a, b| b == 0 || ty.is_signed() && a == ty.min() && b == -1;
    pairs("division", ty)
        .int("quotient", ty, "a / b", move |[a, b]| if guarded(a, b) { a } else { a / b })
        .int("remainder", ty, "a % b", move |[a, b]| if guarded(a, b) { 0 } else { a - a / b * b })
}

fn wrapping(ty: Type) -> Table {
    pairs("wrapping", ty)
        .int("sum", ty, "a + b", |[a, b]| a + b)
        .int("difference", ty, "a - b", |[a, b]| a - b)
        .int("product", ty, "a * b", |[a, b]| a * b)
        .int("negated", ty, "-a", |[a]| -a)
        .int("absolute", ty, "abs(a)", |[a]| a.abs())
        .int("signum", ty, "sign(a)", |[a]| a.signum())
}

fn dot() -> Table {
    let byte = |word: i128, at: i128| word >> (8 * at) & 0xff;
    let signed = move |word, at| byte(word, at) - 2 * (byte(word, at) & 0x80);
    let packed = "(bitcast<u32>(a), bitcast<u32>(b))";
    pairs("integer-dot", I32)
        .scalars_only()
        .int("of_three", I32, "dot(vec3(a, b, a), vec3(b, b, 2))", |[a, b]| a * b + b * b + a * 2)
        .int("of_signed_bytes", I32, &format!("dot4I8Packed{packed}"), move |[a, b]| {
            (0..4).map(|at| signed(a, at) * signed(b, at)).sum()
        })
        .int("of_bytes", U32, &format!("dot4U8Packed{packed}"), move |[a, b]| {
            (0..4).map(|at| byte(a, at) * byte(b, at)).sum()
        })
}

fn comparison(ty: Type) -> Table {
    pairs("comparison", ty)
        .int("less", U32, "$u32(a < b)", |[a, b]| (a < b).into())
        .int("at_least", U32, "$u32(a >= b)", |[a, b]| (a >= b).into())
        .int("same", U32, "$u32(a == b)", |[a, b]| (a == b).into())
        .int("least", ty, "min(a, b)", |[a, b]| a.min(b))
        .int("most", ty, "max(a, b)", |[a, b]| a.max(b))
        // Defined even where the lower limit is above the upper.
        .int("clamped", ty, &format!("clamp(${}(2), a, b)", ty.name()), |[a, b]| a.max(2).min(b))
}

fn shift(ty: Type) -> Table {
    let bits = ty.bits();
    Table::new("shift", ty.name())
        .ints("a", ty, &boundaries(ty))
        .ints("by", U32, &[0, 1, bits - 1, bits, bits + 1, U32.max()])
        .int("left", ty, "a << by", move |[a, by]| a * (1 << (by % bits)))
        .int("right", ty, "a >> by", move |[a, by]| a.div_euclid(1 << (by % bits)))
}

fn bit(value: i128, at: i128) -> i128 {
    value >> at & 1
}

/// The 32-bit number whose bits `f` gives.
fn from_bits(f: impl Fn(i128) -> i128) -> i128 {
    (0..32).map(|at| f(at) << at).sum()
}

fn bit_field(ty: Type) -> Table {
    let within = |offset: i128, count: i128| (offset.min(32), count.min(32 - offset.min(32)));
    let limits = [0, 1, 12, 31, 32, 33, U32.max()];
    Table::new("bit-field", ty.name())
        .ints("a", ty, &[0x9234_5ac7, 0x6dcb_a538])
        .ints("offset", U32, &limits)
        .kept_scalar()
        .ints("count", U32, &limits)
        .kept_scalar()
        .int("extracted", ty, "extractBits(a, offset, count)", move |[a, offset, count]| {
            let (offset, count) = within(offset, count);
            let above = if ty.is_signed() && count > 0 { bit(a, offset + count - 1) } else { 0 };
            from_bits(|at| if at < count { bit(a, offset + at) } else { above })
        })
        .int("inserted", ty, "insertBits(a, ~a, offset, count)", move |[a, offset, count]| {
            let (offset, count) = within(offset, count);
            from_bits(|at| {
                if at >= offset && at < offset + count { bit(!a, at - offset) } else { bit(a, at) }
            })
        })
}

fn bit_count(ty: Type) -> Table {
    let zeros = |a, order: &mut dyn Iterator<Item = i128>| {
        order.take_while(|&at| bit(a, at) == 0).count() as i128
    };
    Table::new("bit-count", ty.name())
        .ints("a", ty, &[boundaries(ty), vec![0x1_0000, 0x00f0_0a00, 0x4000_0000]].concat())
        .int("ones", ty, "countOneBits(a)", |[a]| (0..32).map(|at| bit(a, at)).sum())
        .int("leading_zeros", ty, "countLeadingZeros(a)", move |[a]| zeros(a, &mut (0..32).rev()))
        .int("trailing_zeros", ty, "countTrailingZeros(a)", move |[a]| zeros(a, &mut (0..32)))
        .int("first_leading", ty, "firstLeadingBit(a)", |[a]| {
            (0..32).rfind(|&at| bit(a, at) != i128::from(a < 0)).unwrap_or(-1)
        })
        .int("first_trailing", ty, "firstTrailingBit(a)", |[a]| {
            (0..32).find(|&at| bit(a, at) == 1).unwrap_or(-1)
        })
        .int("reversed", ty, "reverseBits(a)", |[a]| from_bits(|at| bit(a, 31 - at)))
        .int("inverted", ty, "~a", |[a]| -1 - a)
}

fn conversion(ty: Type) -> Table {
    Table::new("integer-conversion", ty.name())
        .ints("a", ty, &[boundaries(ty), vec![1 << 24, (1 << 24) + 1]].concat())
        .int("to_i32", I32, "$i32(a)", |[a]| a)
        .int("to_u32", U32, "$u32(a)", |[a]| a)
        .int("to_bool", U32, "$u32($bool(a))", |[a]| (a != 0).into())
        .float("to_f32", F32, "$f32(a)", |[a]| a)
}

/// A conversion keeps the value, modulo the size of the new type.
fn widths() -> Table {
    Table::new("integer-conversion", "i64")
        .ints("a", I64, &[boundaries(I64), vec![1 << 31, 1 << 32, (1 << 32) - 1]].concat())
        .ints("b", I32, &[I32.min(), -1, 5])
        .int("narrowed", I32, "$i32(a)", |[a]| a)
        .int("narrowed_unsigned", U32, "$u32(a)", |[a]| a)
        .int("widened", I64, "$i64(b)", |[_, b]| b)
        .int("widened_unsigned", I64, "$i64($u32(b))", |[_, b]| b.rem_euclid(1 << 32))
}
