//! Which two entry points a header's draw has.

use naga::{Binding, EntryPoint, Module, ShaderStage};
use naga_case::{Draw, stage_inputs, stage_outputs};

use crate::header::{DrawLines, Header};

/// The stage that is made for a shader that has only the other.
pub const MADE_VERTEX: &str = "made_vertex_stage";
pub const MADE_FRAGMENT: &str = "made_fragment_stage";

pub fn of_stage(module: &Module, stage: ShaderStage) -> impl Iterator<Item = &EntryPoint> {
    module.entry_points.iter().filter(move |entry| entry.stage == stage)
}

/// Whether `vertex` gives every value that `fragment` takes, and declares it alike.
pub fn fit(module: &Module, vertex: &EntryPoint, fragment: &EntryPoint) -> bool {
    let inner = |ty| &module.types[ty].inner;
    let mut taken =
        stage_inputs(module, fragment).filter(|it| matches!(it.0, Binding::Location { .. }));
    taken.all(|(binding, ty)| {
        stage_outputs(module, vertex).any(|it| it.0 == binding && inner(it.1) == inner(ty))
    })
}

/// The names of the vertex and the fragment stage, if the header asks for a draw.
pub fn chosen_stages<'a>(module: &'a Module, header: &'a Header) -> Option<[&'a str; 2]> {
    let find =
        |stage, name: Option<&str>| of_stage(module, stage).find(|it| Some(&*it.name) == name);
    let entry = header.entry_point.as_deref();
    let (mut vertex, mut fragment) = (header.draw.vertex_stage.as_deref(), entry);
    if vertex.is_none() && find(ShaderStage::Vertex, entry).is_some() {
        (vertex, fragment) = (entry, None);
    }
    let has_lines = header.draw != DrawLines::default()
        || header.expected.keys().any(|it| it.group == Draw::TARGETS);
    if !has_lines && vertex.is_none() && find(ShaderStage::Fragment, entry).is_none() {
        return None;
    }
    let goes_with = |vertex_stage: Option<&EntryPoint>, it: &EntryPoint| {
        vertex_stage.is_none_or(|own| fit(module, own, it))
    };
    let own_vertex = find(ShaderStage::Vertex, vertex);
    let first = of_stage(module, ShaderStage::Fragment).find(|it| goes_with(own_vertex, it));
    let fragment = fragment.or(first.map(|it| &*it.name)).unwrap_or(MADE_FRAGMENT);
    let own_fragment = find(ShaderStage::Fragment, Some(fragment));
    let first = of_stage(module, ShaderStage::Vertex)
        .find(|it| own_fragment.is_none_or(|own| fit(module, it, own)));
    Some([vertex.or(first.map(|it| &*it.name)).unwrap_or(MADE_VERTEX), fragment])
}
