//! Writes one entry point as GLSL 4.50 for Vulkan, in a style.
//!
//! A division by zero, an index out of bounds and workgroup memory are written as they stand. GLSL
//! leaves them open, but they have the IR's meaning again once a front end has read them.

mod builtin;
mod code;
mod constant;
mod constructor;
mod control;
mod disguise;
mod expression;
mod function;
mod globals;
mod habit;
mod image;
mod operator;
mod state;
mod statement;
mod types;

use naga::valid::ModuleInfo;
use naga::{GlobalVariable, Handle, Module};
use naga_parity_support::packing::Packing;

use crate::Style;
pub use habit::GlslHabit;
use state::Printer;

/// An entry point as GLSL.
#[derive(Clone, Debug)]
pub struct Glsl {
    /// The shader, whose entry point is `main`.
    pub text: String,
    /// How it lays out each buffer, and the immediate data.
    pub packings: Vec<(Handle<GlobalVariable>, Packing)>,
    /// Something in it that naga's GLSL front end does not offer.
    pub beyond_naga: Option<&'static str>,
}

/// Who is to read the text. naga does not offer all that glslang does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// naga's GLSL front end.
    Naga,
    /// Khronos's compiler.
    Glslang,
}

/// Writes the first entry point of a module that has no overrides, or says what GLSL lacks for that.
pub fn spell_glsl(
    module: &Module,
    info: &ModuleInfo,
    style: Style<GlslHabit>,
    reader: Reader,
) -> Result<Glsl, String> {
    let mut printer = Printer::new(module, info, style, reader);
    let (globals, packings) = printer.globals();
    let functions = printer.functions();
    let Printer { lacks, beyond_naga, directives, declarations, .. } = printer;
    if let Some(what) = lacks {
        return Err(format!("the GLSL printer lacks {what}"));
    }
    let head = ["#version 450".to_owned()].into_iter().chain(directives).chain(declarations);
    let text = Vec::from_iter(head.chain(globals).chain(functions)).join("\n") + "\n";
    Ok(Glsl { text, packings, beyond_naga })
}
