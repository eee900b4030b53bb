//! What the printer knows while it writes, and its temporaries.

use std::collections::BTreeMap;
use std::fmt::Debug;

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{Expression, Function, GlobalVariable, Handle, Module, TypeInner};
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::Code;
use super::{GlslHabit, Reader};
use crate::Style;
use crate::dice::Dice;

pub type Expr = Handle<Expression>;

pub struct Printer<'a> {
    pub module: &'a Module,
    pub info: &'a ModuleInfo,
    pub style: Style<GlslHabit>,
    pub reader: Reader,
    pub dice: Dice,
    pub lacks: Option<&'static str>,
    pub beyond_naga: Option<&'static str>,
    /// Lines for the preprocessor, and then structs and constants, in the order of their first use.
    pub directives: Vec<String>,
    pub declarations: Vec<String>,
    pub declared: FxHashSet<String>,
    pub globals: FxHashMap<Handle<GlobalVariable>, Code>,
    /// The textures that are declared together with their sampler.
    pub combined: FxHashSet<Handle<GlobalVariable>>,
    pub function_names: FxHashMap<Handle<Function>, String>,
    pub body: Body<'a>,
}

/// The function that is being written.
pub struct Body<'a> {
    pub function: &'a Function,
    pub info: &'a FunctionInfo,
    pub is_main: bool,
    pub lines: Vec<String>,
    pub depth: usize,
    /// The temporaries, and the places that pointers stand for.
    pub names: FxHashMap<Expr, Code>,
    /// What may become an operand in place, until a statement comes between.
    pub pending: BTreeMap<Expr, Code>,
    pub loops: Vec<super::control::Loop<'a>>,
    temporaries: usize,
}

impl<'a> Body<'a> {
    pub fn new(function: &'a Function, info: &'a FunctionInfo, is_main: bool) -> Self {
        let (lines, names, pending, loops) = Default::default();
        Self { function, info, is_main, lines, depth: 1, names, pending, loops, temporaries: 0 }
    }
}

impl<'a> Printer<'a> {
    pub fn new(
        module: &'a Module,
        info: &'a ModuleInfo,
        style: Style<GlslHabit>,
        reader: Reader,
    ) -> Self {
        let (directives, declarations, declared, globals, combined, function_names) =
            Default::default();
        Self {
            module,
            info,
            style,
            reader,
            dice: Dice::new(style.seed, b""),
            lacks: None,
            beyond_naga: None,
            directives,
            declarations,
            declared,
            globals,
            combined,
            function_names,
            body: Body::new(&module.entry_points[0].function, info.get_entry_point(0), true),
        }
    }

    /// The choices from here on go by `subject`, so that they survive a reduction.
    pub fn about(&mut self, subject: impl Debug) {
        self.dice = Dice::new(self.style.seed, format!("{subject:?}").as_bytes());
    }

    pub fn tends(&mut self, habit: GlslHabit, percent: usize) -> bool {
        self.dice.percent(percent) && self.style.has(habit)
    }

    /// Gives up. What it returns is never read.
    pub fn lack(&mut self, what: &'static str) -> Code {
        self.lacks.get_or_insert(what);
        Code::primary("0")
    }

    pub fn direct(&mut self, line: String) {
        if !self.directives.contains(&line) {
            self.directives.push(line);
        }
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        self.body.lines.push("    ".repeat(self.body.depth) + text.as_ref());
    }

    pub fn ty(&self, handle: Expr) -> &'a TypeInner {
        self.body.info[handle].ty.inner_with(&self.module.types)
    }

    pub fn expression(&self, handle: Expr) -> &'a Expression {
        &self.body.function.expressions[handle]
    }

    pub fn type_of(&mut self, handle: Expr) -> String {
        let info = self.body.info;
        self.resolved_name(&info[handle].ty)
    }

    pub fn fresh(&mut self) -> String {
        self.body.temporaries += 1;
        format!("t{}", self.body.temporaries)
    }

    /// A new variable.
    pub fn temporary(&mut self, ty: &str, value: &Code) -> Code {
        let name = self.fresh();
        let declarator = self.declarator(ty, &name);
        self.line(format!("{declarator} = {value};"));
        Code::primary(name)
    }

    /// The value of an expression, to be written once.
    pub fn value(&mut self, handle: Expr) -> Code {
        let known =
            self.body.pending.remove(&handle).or_else(|| self.body.names.get(&handle).cloned());
        known.unwrap_or_else(|| self.leaf(handle))
    }

    /// The same in a variable, so that it can be written often, and is no constant.
    pub fn named(&mut self, handle: Expr) -> Code {
        if let Some(name) = self.body.names.get(&handle) {
            return name.clone();
        }
        let (was_pending, ty) = (self.body.pending.contains_key(&handle), self.type_of(handle));
        let value = self.value(handle);
        let name = self.temporary(&ty, &value);
        if was_pending {
            self.body.names.insert(handle, name.clone());
        }
        name
    }

    /// Evaluates what is pending, ahead of a statement that may change its operands.
    pub fn flush(&mut self) {
        while let Some(&handle) = self.body.pending.keys().next() {
            self.named(handle);
        }
    }

    /// Whether a compiler would know its value.
    pub fn is_constant(&self, handle: Expr) -> bool {
        use Expression as E;
        match self.expression(handle) {
            _ if self.body.names.contains_key(&handle) => false,
            E::Literal(_) | E::Constant(_) | E::ZeroValue(_) => true,
            _ => false,
        }
    }
}
