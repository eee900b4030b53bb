//! The draws that a shader without a header could have.

use naga::{EntryPoint, ShaderStage};

use super::stages::{MADE_FRAGMENT, MADE_VERTEX, fit, of_stage};
use crate::{Language, Source, Subject, header, view};

/// How many of the shader's own stages are tried beside one entry point.
const PARTNERS: usize = 2;

/// The ways to draw with one entry point.
pub struct DrawSources {
    /// Its name in the sources.
    pub entry_point: String,
    /// The shader under a header for each way: with a stage of its own, and last with one that is made.
    pub sources: Vec<Source>,
}

/// One for each fragment stage, and then each vertex stage. There are none if the header says what
/// to run. A shader in another language is drawn as WGSL, to which a stage can be added.
pub fn draw_sources(subject: &Subject) -> Vec<DrawSources> {
    let module = &subject.case.module;
    let graphics =
        || of_stage(module, ShaderStage::Fragment).chain(of_stage(module, ShaderStage::Vertex));
    let Some((text, names)) = graphics().next().and_then(|_| as_wgsl(subject)) else {
        return Vec::new();
    };
    let name = |entry: &EntryPoint| {
        let index = module.entry_points.iter().position(|it| std::ptr::eq(it, entry));
        &*names[index.expect("it is one of the module's")]
    };
    let ways = |entry: &EntryPoint| {
        let pairs: Vec<_> = if entry.stage == ShaderStage::Fragment {
            let own = of_stage(module, ShaderStage::Vertex).filter(|it| fit(module, it, entry));
            own.take(PARTNERS).map(name).chain([MADE_VERTEX]).map(|it| [it, name(entry)]).collect()
        } else {
            vec![[name(entry), MADE_FRAGMENT]]
        };
        let source = |[vertex, fragment]: [&str; 2]| Source {
            language: Language::Wgsl,
            text: format!("// entry: {fragment}\n// draw: triangles stage={vertex}\n{text}"),
        };
        DrawSources {
            entry_point: name(entry).into(),
            sources: pairs.into_iter().map(source).collect(),
        }
    };
    graphics().map(ways).collect()
}

/// The text, and the name that each entry point has there.
fn as_wgsl(subject: &Subject) -> Option<(String, Vec<String>)> {
    let source = subject.source.as_ref()?;
    if header::parse(&source.text, source.language).ok()?.describes_work() {
        return None;
    }
    if source.language == Language::Wgsl {
        let names = subject.case.module.entry_points.iter().map(|entry| entry.name.clone());
        return Some((source.text.clone(), names.collect()));
    }
    let mut bare = subject.clone();
    bare.case.dispatch = None;
    let view = view::with_header(&bare).ok()?;
    Some((view.text, view.entry_points))
}
