//! Built-in functions, and what stands for those that GLSL lacks.

use naga::{MathFunction as F, Scalar, ScalarKind};

use super::GlslHabit;
use super::code::Code;
use super::state::{Expr, Printer};

/// A function that GLSL has under another name.
fn renamed(function: F) -> Option<&'static str> {
    Some(match function {
        F::Atan2 => "atan",
        F::Round => "roundEven",
        F::Outer => "outerProduct",
        F::Pack4x8snorm => "packSnorm4x8",
        F::Pack4x8unorm => "packUnorm4x8",
        F::Pack2x16snorm => "packSnorm2x16",
        F::Pack2x16unorm => "packUnorm2x16",
        F::Pack2x16float => "packHalf2x16",
        F::Unpack4x8snorm => "unpackSnorm4x8",
        F::Unpack4x8unorm => "unpackUnorm4x8",
        F::Unpack2x16snorm => "unpackSnorm2x16",
        F::Unpack2x16unorm => "unpackUnorm2x16",
        F::Unpack2x16float => "unpackHalf2x16",
        F::ReverseBits => "bitfieldReverse",
        _ => return None,
    })
}

impl Printer<'_> {
    pub fn built_in(&mut self, handle: Expr, function: F, arguments: &[Expr]) -> Code {
        self.about((function, self.ty(handle).vector_size_and_scalar()));
        if let Some(formula) = self.formula(handle, function, arguments) {
            let (mut text, shape) = (formula, self.ty(arguments[0]).vector_size_and_scalar());
            for (&argument, hole) in arguments.iter().zip(["$a", "$b", "$c", "$d"]) {
                text = text.replace(hole, &self.named(argument).to_string());
            }
            let size = shape.and_then(|(size, _)| size);
            let (signed, unsigned) =
                (self.shaped(size, Scalar::I32), self.shaped(size, Scalar::U32));
            let text = text
                .replace("$I", &signed)
                .replace("$U", &unsigned)
                .replace("$T", &self.type_of(handle));
            return Code::primary(text);
        }
        let name =
            renamed(function).map_or_else(|| format!("{function:?}").to_lowercase(), Into::into);
        let mut values = vec![self.operand(arguments[0])];
        for (index, &argument) in arguments.iter().enumerate().skip(1) {
            values.push(match (function, index) {
                (F::Min | F::Max, 1) | (F::Mix, 2) => self.unsplatted(argument),
                _ => self.value(argument),
            });
        }
        Code::call(&name, values)
    }

    /// `$a` to `$d` are the operands, `$T` is the result's type, and `$I` and `$U` are integers shaped as `$a`.
    fn formula(&mut self, handle: Expr, function: F, arguments: &[Expr]) -> Option<String> {
        let (kind, shape) =
            (self.ty(arguments[0]).scalar_kind(), self.ty(arguments[0]).vector_size_and_scalar());
        let count = shape.and_then(|(size, _)| size).map_or(1, |size| size as usize);
        let each = |count: usize, between: &str, term: &dyn Fn(usize) -> String| {
            Vec::from_iter((0..count).map(term)).join(between)
        };
        let byte = |value: &str, at: usize| format!("bitfieldExtract($T({value}), {}, 8)", 8 * at);
        let packed = |value: &str| {
            format!(
                "({})",
                each(4, " | ", &|at| format!("(uint({value}[{at}]) & 255u) << {}", 8 * at))
            )
        };
        let range = |at: &str, count: &str| {
            format!("int(min({at}, 32u)), int(min({count}, 32u - min({at}, 32u)))")
        };
        let is_scalar_double = self.ty(handle).scalar() == Some(Scalar::F64);
        Some(match function {
            F::Abs if kind == Some(ScalarKind::Uint) => "$a".into(),
            F::Clamp if kind != Some(ScalarKind::Float) => "min(max($a, $b), $c)".into(),
            F::Saturate if self.tends(GlslHabit::Implicit, 50) && !is_scalar_double => {
                "clamp($a, 0, 1)".into()
            }
            F::Saturate => "clamp($a, $T(0), $T(1))".into(),
            F::Fract if self.tends(GlslHabit::Operators, 50) => "mod($a, $T(1))".into(),
            F::Dot if kind != Some(ScalarKind::Float) => {
                format!("({})", each(count, " + ", &|at| format!("$a[{at}] * $b[{at}]")))
            }
            F::Dot4I8Packed | F::Dot4U8Packed => {
                format!("({})", each(4, " + ", &|at| byte("$a", at) + " * " + &byte("$b", at)))
            }
            F::QuantizeToF16 => {
                let half = |at| {
                    format!(
                        "unpackHalf2x16(packHalf2x16(vec2(vec4($a{})[{at}]))).x",
                        ", 0".repeat(4 - count)
                    )
                };
                format!("$T({})", each(count, ", ", &half))
            }
            // Neither of naga's front ends reads GLSL's own, with their `out` parameters.
            F::Modf => "$T($a - trunc($a), trunc($a))".into(),
            F::Frexp if shape.is_some_and(|(_, it)| it == Scalar::F32) => {
                let exponent = "(((floatBitsToInt($a) >> 23) & 255) - 126) * $I(abs(sign($a)))";
                format!("$T(ldexp($a, -{exponent}), {exponent})")
            }
            F::Frexp => self.lack("`frexp` of doubles").to_string(),
            F::CountTrailingZeros => "$T(min($U(findLSB($a)), 32u))".into(),
            F::CountLeadingZeros => "$T(31 - findMSB($U($a)))".into(),
            F::CountOneBits => "$T(bitCount($a))".into(),
            F::FirstTrailingBit => "$T(findLSB($a))".into(),
            F::FirstLeadingBit => "$T(findMSB($a))".into(),
            F::ExtractBits => format!("bitfieldExtract($a, {})", range("$b", "$c")),
            F::InsertBits => format!("bitfieldInsert($a, $b, {})", range("$c", "$d")),
            F::Pack4xI8 | F::Pack4xU8 => packed("$a"),
            F::Pack4xI8Clamp => packed("clamp($a, -128, 127)"),
            F::Pack4xU8Clamp => packed("min($a, 255u)"),
            F::Unpack4xI8 => {
                format!("$T({})", each(4, ", ", &|at| byte("$a", at).replace("$T", "int")))
            }
            F::Unpack4xU8 => {
                format!("$T({})", each(4, ", ", &|at| byte("$a", at).replace("$T", "uint")))
            }
            _ => return None,
        })
    }
}
