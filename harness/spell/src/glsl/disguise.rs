//! Ways to say a value again that only GLSL has, and that no shape of the IR would call for.

use naga::{Scalar, ScalarKind};

use super::GlslHabit;
use super::code::Code;
use super::state::{Expr, Printer};

// `$v` is a variable with the value, `$w` one with zero, and `$T` their type.

const OF_ANY: &[&str] =
    &["($w = $v, $v = $T(0), $w)", "$w = $v", "true ? $v : $w", "$v == $v ? $v : ($w = $v)"];

const OF_INTEGERS: &[&str] = &[
    "$v++",
    "$v--",
    "++$v - $T(1)",
    "--$v + $T(1)",
    "($v++, $v++, $v--, --$v)",
    "($v += $T(3)) - $T(3)",
    "$v + $w * 2 - ~$w - 1",
    "$v | $w & $w ^ $w << 1",
];

const OF_BOOL: &[&str] =
    &["$v ^^ true ^^ true", "$w || $v && !$w", "bool(int($v))", "bool(float($v))", "!($v != true)"];

const OF_FLOAT: &[&str] = &[
    // A scalar fills only the diagonal, and a wider matrix goes on with the identity.
    "mat2x3($v)[1].y + mat2x3($v)[1].x",
    "mat3(mat2($w))[2].z * $v + mat3(mat2($w))[2].x",
    "vec4(mat2($w, $w, $v, $w)).z",
    "float(mat3x2($v, $w, $w, vec3($w)))",
    "transpose(mat2($w, $v, $w, $w))[1].x",
    "outerProduct(vec2($v, $w), vec2(0, 1))[1].x",
];

impl Printer<'_> {
    /// The same value, as some habit has it.
    pub fn disguised(&mut self, handle: Expr, code: Code) -> Code {
        let shape = self.ty(handle).vector_size_and_scalar();
        let Some((size, scalar)) = shape.filter(|_| self.tends(GlslHabit::SideEffects, 25)) else {
            return code;
        };
        let own = match (size, scalar) {
            (_, Scalar { kind: ScalarKind::Sint | ScalarKind::Uint, .. }) => OF_INTEGERS,
            (None, Scalar::BOOL) => OF_BOOL,
            (None, Scalar::F32) => OF_FLOAT,
            _ => &[],
        };
        let (form, ty) = (self.dice.pick(&[OF_ANY, own].concat()), self.type_of(handle));
        let value = self.temporary(&ty, &code).to_string();
        let zero = self.temporary(&ty, &Code::primary(format!("{ty}(0)"))).to_string();
        self.temporary(
            &ty,
            &Code::primary(form.replace("$v", &value).replace("$w", &zero).replace("$T", &ty)),
        )
    }
}
