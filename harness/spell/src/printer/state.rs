//! What the printer knows while it writes a module.

use std::collections::{BTreeMap, BTreeSet};

use naga::proc::TypeResolution;
use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{
    Arena, Expression, Function, Handle, LocalVariable, Module, Scalar, Statement, TypeInner,
};
use naga_parity_support::operands::{inputs, operands};
use naga_parity_support::walk::blocks_in;
use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::locals::Home;
use super::text::{Line, Shape, Text};
use crate::dice::Dice;
use crate::style::{Folding, Habit, Style};

pub type Expr = Handle<Expression>;

/// When a value is known, going by the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Time {
    Constant,
    Override,
    Run,
}

pub struct Printer<'a> {
    pub module: &'a Module,
    pub info: &'a ModuleInfo,
    pub style: Style,
    pub dice: Dice,
    pub layout: Layout,
    pub body: Body<'a>,
    pub declarations: Vec<String>,
    pub directives: BTreeSet<&'static str>,
    pub enables: BTreeSet<&'static str>,
    /// The name of each alias, by the type that it stands for.
    pub aliases: BTreeMap<String, String>,
    /// The types for which a witness has been declared.
    pub witnesses: BTreeSet<&'static str>,
    /// What is being written will stand at module scope.
    pub at_module_scope: bool,
    /// The first thing met that the printer cannot say.
    pub lacks: Option<&'static str>,
    names: usize,
}

/// The function that is being written, or the module's own expressions.
pub struct Body<'a> {
    pub arena: &'a Arena<Expression>,
    pub function: Option<(&'a Function, &'a FunctionInfo)>,
    pub uses: Vec<u32>,
    pub times: Vec<Time>,
    /// The `let` that holds each expression, if one does.
    pub bound: Vec<Option<String>>,
    /// The reads and effects that the IR has done and the text has not, in the IR's order.
    pub owed: Vec<Expr>,
    /// The statement that gives each result.
    pub sources: FxHashMap<Expr, &'a Statement>,
    pub homes: FxHashMap<Handle<LocalVariable>, Home>,
    /// The block so far.
    pub lines: Vec<Line>,
    /// How many statements have been begun.
    pub statements: usize,
    pub has_continued: bool,
    pub turns: Option<Turns>,
}

/// Counts the witnesses within one statement.
pub struct Turns {
    pub counter: String,
    pub next: u32,
}

impl<'a> Body<'a> {
    pub fn new(
        arena: &'a Arena<Expression>,
        function: Option<(&'a Function, &'a FunctionInfo)>,
        folding: Folding,
    ) -> Self {
        let (mut uses, mut times) = (vec![0; arena.len()], Vec::with_capacity(arena.len()));
        let folds = function.is_none() || folding != Folding::Avoided;
        for (_, expression) in arena.iter() {
            let operands = operands(expression);
            operands.iter().for_each(|operand| uses[operand.index()] += 1);
            let latest = operands.iter().map(|operand| times[operand.index()]).max();
            use Expression as E;
            times.push(match expression {
                E::Literal(_) | E::Constant(_) | E::ZeroValue(_) => Time::Constant,
                E::Override(_) => Time::Override,
                E::Compose { .. } | E::Splat { .. } | E::Swizzle { .. } | E::AccessIndex { .. } => {
                    latest.unwrap_or(Time::Constant)
                }
                _ => latest.filter(|_| folds).unwrap_or(Time::Run),
            });
        }
        let mut blocks = Vec::from_iter(function.map(|(function, _)| &function.body));
        while let Some(block) = blocks.pop() {
            block.iter().flat_map(inputs).for_each(|input| uses[input.index()] += 1);
            blocks.extend(block.iter().flat_map(blocks_in));
        }
        let (owed, sources, homes, lines, statements, has_continued, turns) = Default::default();
        let bound = vec![None; arena.len()];
        Self {
            arena,
            function,
            uses,
            times,
            bound,
            owed,
            sources,
            homes,
            lines,
            statements,
            has_continued,
            turns,
        }
    }
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, info: &'a ModuleInfo, style: Style) -> Self {
        let (declarations, directives, enables, aliases, witnesses) = Default::default();
        Self {
            module,
            info,
            style,
            dice: Dice::new(style.seed, b"module"),
            layout: Layout::new(module, style),
            body: Body::new(&module.global_expressions, None, style.folding),
            declarations,
            directives,
            enables,
            aliases,
            witnesses,
            at_module_scope: true,
            lacks: None,
            names: 0,
        }
    }

    /// Whether to follow `habit` here.
    pub fn tends(&mut self, habit: Habit, chance: usize) -> bool {
        self.dice.percent(chance) && self.style.has(habit)
    }

    /// Runs `write` with the dice that belong to `subject`.
    pub fn about<T>(&mut self, subject: &[u64], write: impl FnOnce(&mut Self) -> T) -> T {
        let bytes: Vec<_> = subject.iter().flat_map(|part| part.to_le_bytes()).collect();
        let outer = std::mem::replace(&mut self.dice, Dice::new(self.style.seed, &bytes));
        let written = write(self);
        self.dice = outer;
        written
    }

    /// Runs `write`, whose text must name nothing that is local to a function.
    pub fn for_module_scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.at_module_scope, true);
        let written = write(self);
        self.at_module_scope = outer;
        written
    }

    pub fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// Gives up on the module. The text that it returns is never read.
    pub fn lack(&mut self, what: &'static str) -> String {
        self.lacks.get_or_insert(what);
        String::new()
    }

    pub fn push(&mut self, shape: Shape, code: String) {
        self.body.lines.push(Line { code, shape, follows_continue: self.body.has_continued });
    }

    /// Adds a declaration that is not of a variable of the IR.
    pub fn declare(&mut self, name: &str, code: String) {
        self.push(Shape::Declaration { name: name.into(), last_use: usize::MAX }, code);
    }

    pub fn call(&mut self, callee: &str, arguments: Vec<Text>) -> Text {
        let comma = if self.tends(Habit::Optional, 10) && !arguments.is_empty() { "," } else { "" };
        Text::primary(format!("{callee}({}{comma})", Text::listed(arguments)))
    }

    pub fn expression(&self, handle: Expr) -> &'a Expression {
        &self.body.arena[handle]
    }

    pub fn time(&self, handle: Expr) -> Time {
        self.body.times[handle.index()]
    }

    pub fn resolution(&self, handle: Expr) -> &'a TypeResolution {
        self.body.function.map_or_else(|| &self.info[handle], |(_, info)| &info[handle].ty)
    }

    pub fn ty(&self, handle: Expr) -> &'a TypeInner {
        self.resolution(handle).inner_with(&self.module.types)
    }

    pub fn scalar(&self, handle: Expr) -> Option<Scalar> {
        self.ty(handle).scalar()
    }

    pub fn is_pointer(&self, handle: Expr) -> bool {
        self.ty(handle).pointer_space().is_some()
    }

    /// The type of a value, or of what a pointer points to.
    pub fn pointee(&self, handle: Expr) -> TypeInner {
        let base = self.ty(handle).pointer_base_type();
        base.as_ref().unwrap_or(self.resolution(handle)).inner_with(&self.module.types).clone()
    }

    /// The expression, unless the text has a name for it.
    pub fn unbound(&self, handle: Expr) -> Option<&'a Expression> {
        self.body.bound[handle.index()].is_none().then(|| self.expression(handle))
    }

    /// What an expression is, as far as a reduction around it leaves that alone.
    pub fn gist(&self, handle: Expr) -> u64 {
        use Expression as E;
        let kind = match *self.expression(handle) {
            E::Literal(literal) => super::numbers::value(literal).to_bits(),
            E::Binary { op, .. } => 100 + op as u64,
            E::Unary { op, .. } => 200 + op as u64,
            E::Math { fun, .. } => 300 + fun as u64,
            E::AccessIndex { index, .. } => 400 + u64::from(index),
            E::Compose { ref components, .. } => 500 + components.len() as u64,
            E::Access { .. } => 1,
            E::Load { .. } => 2,
            E::Splat { .. } => 3,
            E::LocalVariable(_) => 4,
            E::GlobalVariable(_) => 5,
            _ => 0,
        };
        let ty = self.pointee(handle);
        let scalar = ty.scalar().map_or(0, |it| 16 * it.kind as u64 + u64::from(it.width));
        let size = ty.vector_size_and_scalar().and_then(|it| it.0).map_or(0, |size| size as u64);
        kind ^ (scalar << 16) ^ (size << 24)
    }
}
