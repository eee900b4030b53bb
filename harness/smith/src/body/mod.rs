//! A function under construction.
//!
//! A *strict* function may be executed. It keeps every float that steers anything exact (see
//! [`grid`]), stays within each operation's domain, and writes only memory that its invocation owns.

mod drawn;
mod fit;
mod function;
mod grid;
mod ir;
mod place;
mod statement;
mod two_rows;
mod value;

use naga::{Block, Expression, Function, GlobalVariable, Handle, ShaderStage, Span, Statement};

use crate::dice::Dice;
use crate::module::Smith;
use crate::module::declared::{Image, Opaque, Variable};
use crate::module::ty::{Num, Ty};
pub(crate) use function::helper;
use grid::Grid;

pub(crate) type Expr = Handle<Expression>;

/// An expression that gives data.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub expr: Expr,
    pub ty: Ty,
    grid: Grid,
}

impl Value {
    /// A value with no floats, or with floats as memory holds them.
    pub fn new(expr: Expr, ty: impl Into<Ty>) -> Self {
        let ty = ty.into();
        Self { expr, ty, grid: Grid::stored(ty) }
    }

    fn on(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// The type of a scalar or vector, or of a matrix's column.
    fn num(self) -> Num {
        match self.ty {
            Ty::Num(num) => num,
            Ty::Matrix(matrix) => matrix.column,
            Ty::Atomic(_) | Ty::Compound(_) => Num::U32,
        }
    }
}

/// What an expression depends on. It takes the last that any operand has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// Known before the shader runs.
    Constant,
    /// The same whenever the function evaluates it.
    Stable,
    /// Writable memory, or what a statement gave.
    Changing,
}

/// A value that later expressions may use.
#[derive(Clone, Copy)]
struct Named {
    value: Value,
    used: bool,
}

/// What the statements around the current one allow.
#[derive(Clone, Copy)]
struct Flow {
    may_break: bool,
    may_continue: bool,
    may_return: bool,
    /// Every invocation of the workgroup gets here together.
    uniform: bool,
    nesting: u32,
    /// How often this runs at most, each time that the function does.
    repeats: u32,
}

pub(crate) struct Body<'a, 'b> {
    pub smith: &'a mut Smith<'b>,
    pub dice: Dice,
    pub function: Function,
    strict: bool,
    /// The only stage that runs this function, if there is just one.
    stage: Option<ShaderStage>,
    entry: bool,
    result: Option<Ty>,

    block: Block,
    /// The first expression that no `Emit` covers yet.
    unemitted: usize,
    origins: Vec<Origin>,
    globals: Vec<(Handle<GlobalVariable>, Expr)>,

    values: Vec<Named>,
    /// The `f32` inputs of an executed fragment stage.
    interpolated: Vec<Value>,
    /// What the next operation takes, if it wants a value of that type.
    operand: Option<Value>,
    pub variables: Vec<Variable>,
    images: Vec<Image>,
    samplers: [Option<Opaque>; 2],
    /// What `traceRay` carries.
    pub ray_payload: Option<Handle<GlobalVariable>>,

    flow: Flow,
    /// Some invocations may have left the function.
    returned: bool,
    /// The innermost loop has a `continue` so far.
    continued: bool,
    /// The function has a barrier, or the like, so its callers must be uniform.
    synchronizes: bool,
    /// How many more levels the current expression may have.
    depth: u32,
    /// The number of expressions at which the current top-level statement should wind up.
    budget: usize,
    /// How many expressions one run evaluates at most.
    cost: u32,
}

impl<'a, 'b> Body<'a, 'b> {
    pub fn new(
        smith: &'a mut Smith<'b>,
        dice: Dice,
        stage: Option<ShaderStage>,
        strict: bool,
    ) -> Self {
        let visible = |variable: &&Variable| {
            variable.space != naga::AddressSpace::WorkGroup
                || stage.is_some_and(|s| s.compute_like())
        };
        Self {
            dice,
            function: Function::default(),
            strict,
            stage,
            entry: false,
            result: None,
            block: Block::new(),
            unemitted: 0,
            origins: Vec::new(),
            globals: Vec::new(),
            values: Vec::new(),
            interpolated: Vec::new(),
            operand: None,
            variables: smith.variables.iter().filter(visible).copied().collect(),
            images: smith.images.clone(),
            samplers: smith.samplers,
            ray_payload: None,
            flow: Flow {
                may_break: false,
                may_continue: false,
                may_return: true,
                uniform: true,
                nesting: 0,
                repeats: 1,
            },
            returned: false,
            continued: false,
            synchronizes: false,
            depth: 1,
            budget: usize::MAX,
            cost: 0,
            smith,
        }
    }

    /// Runs `build` on a stream of its own, so that what it draws does not shift what follows.
    pub fn forked<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let inner = self.dice.fork();
        self.with_dice(inner, build)
    }

    fn with_dice<T>(&mut self, inner: Dice, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.dice, inner);
        let built = build(self);
        self.dice = outer;
        built
    }

    fn spent(&self) -> bool {
        self.function.expressions.len() >= self.budget
    }

    fn emit(&mut self) {
        let expressions = &self.function.expressions;
        if self.unemitted < expressions.len() {
            self.block
                .push(Statement::Emit(expressions.range_from(self.unemitted)), Span::UNDEFINED);
            self.unemitted = expressions.len();
        }
    }

    pub fn push(&mut self, statement: Statement) {
        self.emit();
        self.block.push(statement, Span::UNDEFINED);
    }

    /// The block of what `build` pushes. What it declares stays in scope.
    fn open_block<T>(&mut self, flow: Flow, build: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        self.emit();
        let outer = (std::mem::take(&mut self.block), self.flow);
        self.flow = Flow { nesting: self.flow.nesting + 1, ..flow };
        let built = self.forked(build);
        self.emit();
        self.flow = outer.1;
        (std::mem::replace(&mut self.block, outer.0), built)
    }

    /// Ends the scope of what `build` declares.
    fn scoped<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let (values, variables) = (self.values.len(), self.variables.len());
        let built = build(self);
        self.values.truncate(values);
        self.variables.truncate(variables);
        built
    }

    fn block(&mut self, flow: Flow, build: impl FnOnce(&mut Self)) -> Block {
        self.scoped(|body| body.open_block(flow, build).0)
    }

    /// The flow within a branch that invocations may disagree on.
    fn diverged(&self) -> Flow {
        Flow { uniform: false, ..self.flow }
    }

    /// Whether the whole workgroup gets here together, by WGSL's rules.
    fn converged(&self) -> bool {
        self.flow.uniform && !self.returned && self.stage.is_some_and(|stage| stage.compute_like())
    }

    fn has(&self, feature: crate::Feature) -> bool {
        self.smith.has(feature)
    }

    pub fn name(&mut self, stem: &str, index: usize) -> Option<String> {
        self.smith.name(&mut self.dice, stem, index)
    }
}
