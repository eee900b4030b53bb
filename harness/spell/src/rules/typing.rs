//! The overloads of operators, constructors and built-in functions, and operands that just miss them.

use naga_parity_load::Claim;

use crate::dice::Dice;

const BOOL: &[&str] = &["bool"];
const INTEGER: &[&str] = &["i32", "u32"];
const FLOAT: &[&str] = &["f32", "f16"];
const SIGNED: &[&str] = &["i32", "f32", "f16"];
const NUMBER: &[&str] = &["i32", "u32", "f32", "f16"];
const ANY: &[&str] = &["bool", "i32", "u32", "f32", "f16"];
const ONCE: &[&str] = &[""];

/// Names; what `S` may be; and the operands, then the result. `T<..>` is a scalar or `vecN<..>`, and
/// `N`, `C`, `R` and `K` are sizes.
const OVERLOADS: &[(&str, &[&str], &str)] = &[
    ("-", SIGNED, "T<S> T<S>"),
    ("!", BOOL, "T<S> T<S>"),
    ("~", INTEGER, "T<S> T<S>"),
    ("&& ||", BOOL, "S S S"),
    ("& |", BOOL, "T<S> T<S> T<S>"),
    ("& | ^", INTEGER, "T<S> T<S> T<S>"),
    ("<< >>", INTEGER, "T<S> T<u32> T<S>"),
    ("== !=", ANY, "T<S> T<S> T<bool>"),
    ("< <= > >=", NUMBER, "T<S> T<S> T<bool>"),
    ("+ - * / %", NUMBER, "T<S> T<S> T<S>"),
    ("+ - * / %", NUMBER, "vecC<S> S vecC<S>"),
    ("+ - * / %", NUMBER, "S vecC<S> vecC<S>"),
    ("+ -", FLOAT, "matCxR<S> matCxR<S> matCxR<S>"),
    ("*", FLOAT, "matCxR<S> S matCxR<S>"),
    ("*", FLOAT, "S matCxR<S> matCxR<S>"),
    ("*", FLOAT, "matCxR<S> vecC<S> vecR<S>"),
    ("*", FLOAT, "vecR<S> matCxR<S> vecC<S>"),
    ("*", FLOAT, "matKxR<S> matCxK<S> matCxR<S>"),
    ("all any", BOOL, "T<S> S"),
    ("select", ANY, "T<S> T<S> bool T<S>"),
    ("select", ANY, "T<S> T<S> T<bool> T<S>"),
    ("abs", NUMBER, "T<S> T<S>"),
    ("sign", SIGNED, "T<S> T<S>"),
    ("min max", NUMBER, "T<S> T<S> T<S>"),
    ("clamp", NUMBER, "T<S> T<S> T<S> T<S>"),
    ("acos acosh asin asinh atan ceil cos cosh degrees exp exp2 floor fract", FLOAT, "T<S> T<S>"),
    (
        "inverseSqrt log log2 radians round saturate sin sinh sqrt tan tanh trunc",
        FLOAT,
        "T<S> T<S>",
    ),
    ("atan2 pow step", FLOAT, "T<S> T<S> T<S>"),
    ("fma mix", FLOAT, "T<S> T<S> T<S> T<S>"),
    ("mix refract", FLOAT, "vecC<S> vecC<S> S vecC<S>"),
    ("ldexp", FLOAT, "T<S> T<i32> T<S>"),
    ("length", FLOAT, "T<S> S"),
    ("distance", FLOAT, "T<S> T<S> S"),
    ("dot", NUMBER, "vecC<S> vecC<S> S"),
    ("cross", FLOAT, "vec3<S> vec3<S> vec3<S>"),
    ("normalize", FLOAT, "vecC<S> vecC<S>"),
    ("reflect", FLOAT, "vecC<S> vecC<S> vecC<S>"),
    ("faceForward", FLOAT, "vecC<S> vecC<S> vecC<S> vecC<S>"),
    ("transpose", FLOAT, "matCxR<S> matRxC<S>"),
    ("determinant", FLOAT, "matCxC<S> S"),
    ("quantizeToF16", ONCE, "T<f32> T<f32>"),
    ("countLeadingZeros countOneBits countTrailingZeros", INTEGER, "T<S> T<S>"),
    ("firstLeadingBit firstTrailingBit reverseBits", INTEGER, "T<S> T<S>"),
    ("extractBits", INTEGER, "T<S> u32 u32 T<S>"),
    ("insertBits", INTEGER, "T<S> T<S> u32 u32 T<S>"),
    ("dot4U8Packed", ONCE, "u32 u32 u32"),
    ("dot4I8Packed", ONCE, "u32 u32 i32"),
    ("pack4x8snorm pack4x8unorm", ONCE, "vec4<f32> u32"),
    ("pack2x16snorm pack2x16unorm pack2x16float", ONCE, "vec2<f32> u32"),
    ("pack4xI8 pack4xI8Clamp", ONCE, "vec4<i32> u32"),
    ("pack4xU8 pack4xU8Clamp", ONCE, "vec4<u32> u32"),
    ("unpack4x8snorm unpack4x8unorm", ONCE, "u32 vec4<f32>"),
    ("unpack2x16snorm unpack2x16unorm unpack2x16float", ONCE, "u32 vec2<f32>"),
    ("unpack4xI8", ONCE, "u32 vec4<i32>"),
    ("unpack4xU8", ONCE, "u32 vec4<u32>"),
    ("i32", ANY, "S i32"),
    ("f32", ANY, "S f32"),
    ("bool", ANY, "S bool"),
    ("vec2<u32>", ANY, "vec2<S> vec2<u32>"),
    ("vec2<u32>", ONCE, "u32 vec2<u32>"),
    ("vec2<u32>", ONCE, "u32 u32 vec2<u32>"),
    ("vec3", ANY, "S vec3<S>"),
    ("vec3", ANY, "vec3<S> vec3<S>"),
    ("vec3", ANY, "vec2<S> S vec3<S>"),
    ("vec3", ANY, "S vec2<S> vec3<S>"),
    ("vec3", ANY, "S S S vec3<S>"),
    ("mat2x3<f32>", FLOAT, "mat2x3<S> mat2x3<f32>"),
    ("mat2x3<f32>", ONCE, "vec3<f32> vec3<f32> mat2x3<f32>"),
    ("mat2x2", FLOAT, "mat2x2<S> mat2x2<S>"),
    ("mat2x2", FLOAT, "vec2<S> vec2<S> mat2x2<S>"),
    ("mat2x2", FLOAT, "S S S S mat2x2<S>"),
];

/// Every list of types that a pattern stands for.
fn instances(scalars: &[&str], pattern: &str) -> Vec<Vec<String>> {
    let mut all = vec![pattern.to_owned()];
    for (variable, values) in [("S", scalars), ("T", &["", "vec2", "vec3", "vec4"])]
        .into_iter()
        .chain(["C", "R", "K"].map(|size| (size, &["2", "3", "4"][..])))
        .filter(|(variable, _)| pattern.contains(variable))
    {
        all = all
            .iter()
            .flat_map(|it| values.iter().map(|value| it.replace(variable, value)))
            .collect();
    }
    let bare = |ty: &str| ty.strip_prefix('<').map_or(ty, |it| it.trim_end_matches('>')).to_owned();
    all.iter().map(|types| types.split(' ').map(bare).collect()).collect()
}

/// The type of the result, if there is such an overload.
fn result_of(name: &str, operands: &[String]) -> Option<String> {
    let rows = OVERLOADS.iter().filter(|(names, ..)| names.split(' ').any(|it| it == name));
    let mut all = rows.flat_map(|(_, scalars, pattern)| instances(scalars, pattern));
    all.find(|types| types[..types.len() - 1] == *operands)?.pop()
}

/// A type that is like `ty`.
fn near(ty: &str, dice: &mut Dice) -> String {
    let (shape, scalar) = ty.trim_end_matches('>').split_once('<').unwrap_or(("", ty));
    let (shape, scalar) = match dice.below(5) {
        0 | 1 => (shape, dice.pick(ANY)),
        2 | 3 => (dice.pick(&["", "vec2", "vec3", "vec4"]), scalar),
        _ => (dice.pick(&["mat2x2", "mat2x3", "mat3x3", "array"]), scalar),
    };
    match shape {
        "" => scalar.into(),
        "array" => format!("array<{scalar}, 2>"),
        _ if shape.starts_with("mat") && !FLOAT.contains(&scalar) => format!("{shape}<f32>"),
        _ => format!("{shape}<{scalar}>"),
    }
}

/// A constant for which every operation is defined.
fn one(ty: &str) -> String {
    match ty.split_once('<') {
        Some(("array", _)) => format!("{ty}()"),
        Some((shape, _)) if shape.starts_with("mat") => format!("{ty}()"),
        _ => format!("{ty}({})", if ty.contains("bool") { "true" } else { "1" }),
    }
}

fn write(name: &str, operands: &[String], keyword: &str) -> (String, Claim) {
    let names = &["a", "b", "c", "d", "e"][..operands.len()];
    let declare = |(name, ty): (_, &String)| format!("    {keyword} {name} = {};\n", one(ty));
    let declarations: String = names.iter().zip(operands).map(declare).collect();
    let expression = match names {
        _ if name.starts_with(char::is_alphabetic) => format!("{name}({})", names.join(", ")),
        [only] => format!("{name}{only}"),
        _ => names.join(&format!(" {name} ")),
    };
    let (ty, claim) = match result_of(name, operands) {
        Some(ty) => (format!(": {ty}"), Claim::Accepted),
        None => {
            let rule = format!("{name} must have an overload ({keyword} {})", operands.join(", "));
            (String::new(), Claim::Refused(rule))
        }
    };
    (format!("fn f() {{\n{declarations}    let result{ty} = {expression};\n}}\n"), claim)
}

/// An overload, and the same with other operands.
pub fn any(dice: &mut Dice) -> Vec<(String, Claim)> {
    let (names, scalars, pattern) = dice.pick(OVERLOADS);
    let name = dice.pick(&Vec::from_iter(names.split(' ')));
    let mut all = instances(scalars, pattern);
    let mut operands = all.swap_remove(dice.below(all.len()));
    operands.pop();
    let (keyword, index) = (dice.pick(&["var", "const"]), dice.below(operands.len()));
    let right = write(name, &operands, keyword);
    let (old, new) = (operands[index].clone(), near(&operands[index], dice));
    match dice.below(8) {
        0 if name.starts_with(char::is_alphabetic) => operands.push(old),
        0..4 => operands[index] = new,
        _ => operands.iter_mut().filter(|ty| **ty == old).for_each(|ty| ty.clone_from(&new)),
    }
    vec![right, write(name, &operands, keyword)]
}
