//! Writes the stage that a lone vertex or fragment shader lacks, as WGSL.

use naga::{Binding, Handle, Module, ScalarKind, Type};
use naga_case::{stage_inputs, stage_outputs};

use super::stages::{MADE_FRAGMENT, MADE_VERTEX, chosen_stages};
use crate::header::Header;

/// WebGPU's limit.
const COLOR_TARGETS: usize = 8;

/// A value that passes between the stages.
struct Varying {
    /// Its attributes, name and type.
    declaration: String,
    location: u32,
    scalar: naga::Scalar,
    lanes: u32,
}

/// The text to add to the shader, if the header's draw has a stage that is to be made.
pub fn missing_stage(module: &Module, header: &Header) -> Option<String> {
    let find = |name| module.entry_points.iter().find(|entry| entry.name == name);
    let varying = |(binding, ty)| Varying::new(module, binding, ty);
    match chosen_stages(module, header)?.map(|name| (name, find(name))) {
        [(MADE_VERTEX, None), (_, Some(fragment))] => {
            Some(vertex(stage_inputs(module, fragment).filter_map(varying)))
        }
        [(_, Some(vertex)), (MADE_FRAGMENT, None)] => {
            Some(fragment(stage_outputs(module, vertex).filter_map(varying)))
        }
        _ => None,
    }
}

impl Varying {
    fn new(module: &Module, binding: &Binding, ty: Handle<Type>) -> Option<Self> {
        let Binding::Location { location, interpolation, sampling, .. } = *binding else {
            return None;
        };
        let (size, scalar) = module.types[ty].inner.vector_size_and_scalar()?;
        let lanes = size.map_or(1, |size| size as u32);
        let sampling = sampling.map(|it| format!(", {it:?}")).unwrap_or_default();
        let interpolate =
            interpolation.map(|it| format!("@interpolate({it:?}{sampling}) ").to_lowercase());
        let ty = type_name(scalar.kind, scalar.width, lanes);
        let declaration =
            format!("@location({location}) {}v{location}: {ty}", interpolate.unwrap_or_default());
        Some(Self { declaration, location, scalar, lanes })
    }
}

fn type_name(kind: ScalarKind, width: u8, lanes: u32) -> String {
    let letter = match kind {
        ScalarKind::Sint => 'i',
        ScalarKind::Uint => 'u',
        _ => 'f',
    };
    let scalar = format!("{letter}{}", 8 * width);
    if lanes == 1 { scalar } else { format!("vec{lanes}<{scalar}>") }
}

/// One triangle in perspective, with other values at each corner: floats from 0 to 1, and small integers.
fn vertex(varyings: impl Iterator<Item = Varying>) -> String {
    let (mut members, mut values) = (String::new(), String::new());
    for Varying { declaration, location, scalar, lanes } in varyings {
        let lane = |lane: u32| {
            let eighths = format!("(3u * corner + {}u) % 8u", (location % 8) + 1 + 2 * lane);
            match scalar.kind {
                ScalarKind::Float => {
                    format!("{}({eighths}) / 8.0", type_name(scalar.kind, scalar.width, 1))
                }
                _ => format!("{}({eighths} % 3u)", type_name(scalar.kind, scalar.width, 1)),
            }
        };
        members += &format!("    {declaration},\n");
        let lanes_text = (0..lanes).map(lane).collect::<Vec<_>>().join(", ");
        values +=
            &format!(",\n        {}({lanes_text})", type_name(scalar.kind, scalar.width, lanes));
    }
    format!(
        "
struct MadeVaryings {{
    @builtin(position) position: vec4<f32>,
{members}}}

@vertex
fn {MADE_VERTEX}(@builtin(vertex_index) made_index: u32) -> MadeVaryings {{
    let corner = made_index % 3u;
    var corners = array(vec4(-1.0, -1.0, 0.25, 1.0), vec4(2.0, -1.5, 1.0, 2.0), vec4(-3.0, 4.0, 3.0, 4.0));
    return MadeVaryings(
        corners[corner]{values},
    );
}}
"
    )
}

/// A colour target for each value, as far as there are targets. The depth shows the position.
fn fragment(varyings: impl Iterator<Item = Varying>) -> String {
    let (mut arguments, mut members, mut values) = (String::new(), String::new(), String::new());
    for (target, Varying { declaration, location, scalar, lanes }) in
        varyings.take(COLOR_TARGETS).enumerate()
    {
        let ty = type_name(scalar.kind, 4, lanes);
        arguments += &format!("    {declaration},\n");
        members += &format!("    @location({target}) color{target}: {ty},\n");
        values += &format!("{ty}(v{location}), ");
    }
    if members.is_empty() {
        arguments += "    @builtin(position) made_position: vec4<f32>,\n";
        members += "    @location(0) color0: vec4<f32>,\n";
        values += "made_position";
    }
    format!(
        "
struct MadeColors {{
{members}}}

@fragment
fn {MADE_FRAGMENT}(
{arguments}) -> MadeColors {{
    return MadeColors({});
}}
",
        values.trim_end_matches([',', ' '])
    )
}
