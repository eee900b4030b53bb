//! Runs workgroups: one after another, and the invocations of each in lock step.

mod atomic;
mod builtins;
mod call;
mod control;
pub mod division;
mod graphics;
mod image;
mod pointers;
pub mod pure;
mod subgroup;

use naga::valid::FunctionInfo;
use naga::{AddressSpace, Expression, Function, Handle, TypeInner};

use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::memory::Memory;
use crate::outcome::Notes;
use crate::program::Program;
use crate::value::{Cell, Lane, Lanes, Value};
use division::Subgroups;
use pure::Scope;

/// One run of a dispatch.
pub struct Machine<'a> {
    program: &'a Program<'a>,
    subgroups: &'a Subgroups,
    pub memory: Memory,
    pub meter: Meter,
    pub notes: Notes,
    /// One for each function that has been called. There is no recursion, so one is enough.
    frames: Vec<Option<Box<Frame<'a>>>>,
    /// How many calls, and how many blocks, are open.
    depth: usize,
    nesting: usize,
    /// Whether a lane of this quad may have ended in a `discard`.
    has_discarded: bool,
}

/// The state of one function.
struct Frame<'a> {
    function: &'a Function,
    info: &'a FunctionInfo,
    values: Vec<Value>,
    /// For each expression: whether it is the same in every call, and so evaluated only once.
    fixed: Vec<bool>,
    /// The region of the first local variable.
    first_local: usize,
    /// The expressions that stand for arguments, each with its argument's index.
    arguments: Vec<(Handle<Expression>, usize)>,
    result: Value,
    /// The lanes that have left the function, the innermost loop or switch, and the loop's body.
    returned: Lanes,
    broken: Lanes,
    continued: Lanes,
}

impl<'a> Frame<'a> {
    fn scope<'s>(&'s self, program: &'s Program<'s>) -> Scope<'s> {
        Scope {
            module: program.module,
            sizes: &program.sizes,
            options: program.options,
            types: pure::Types::Function(self.info),
            values: &self.values,
        }
    }

    /// Computes the value of `handle` by `f`, which may read every other value.
    #[inline]
    fn define(
        &mut self,
        handle: Handle<Expression>,
        f: impl FnOnce(&Self, &mut Value) -> Result<()>,
    ) -> Result<()> {
        let mut out = std::mem::take(&mut self.values[handle.index()]);
        f(self, &mut out)?;
        self.values[handle.index()] = out;
        Ok(())
    }

    fn value(&self, handle: Handle<Expression>) -> &Value {
        &self.values[handle.index()]
    }

    fn scalar(&self, handle: Handle<Expression>, lane: Lane) -> Cell {
        self.value(handle).lane(lane.index)[0]
    }
}

impl<'a> Machine<'a> {
    pub fn new(
        program: &'a Program,
        subgroups: &'a Subgroups,
        memory: Memory,
        meter: Meter,
    ) -> Self {
        let frames = program.module.functions.iter().map(|_| None).collect();
        let notes = Notes::default();
        Self {
            program,
            subgroups,
            memory,
            meter,
            notes,
            frames,
            depth: 0,
            nesting: 0,
            has_discarded: false,
        }
    }

    pub fn dispatch(&mut self) -> Result<()> {
        let program = self.program;
        let mut frame = self.new_frame(&program.entry_point.function, program.info)?;
        let lanes: Lanes = (0..program.width).map(Lane::new).collect();
        let [width, height, depth] = program.workgroups;
        if program.workgroups.contains(&0) {
            return Ok(());
        }
        for z in 0..depth {
            for y in 0..height {
                for x in 0..width {
                    self.start_workgroup()?;
                    self.set_builtins(&mut frame, [x, y, z], &lanes)?;
                    self.run_function(&mut frame, &lanes)?;
                }
            }
        }
        Ok(())
    }

    fn start_workgroup(&mut self) -> Result<()> {
        self.meter.burn(8 + self.program.width)?;
        self.memory.clock.next_group();
        for (handle, global) in self.program.module.global_variables.iter() {
            if matches!(global.space, AddressSpace::Private | AddressSpace::WorkGroup) {
                let initial = &self.program.regions[handle.index()].value;
                let value = &mut self.memory.regions[handle.index()].value;
                value.assign(initial, &[Lane::new(0)], &mut self.meter)?;
            }
        }
        Ok(())
    }

    fn type_of(&self, frame: &Frame<'a>, handle: Handle<Expression>) -> &'a TypeInner {
        frame.info[handle].ty.inner_with(&self.program.module.types)
    }

    /// Evaluates an expression that an `Emit` covers.
    #[inline]
    fn emit(
        &mut self,
        frame: &mut Frame<'a>,
        handle: Handle<Expression>,
        lanes: &[Lane],
    ) -> Result<()> {
        use Expression as E;
        let expression = &frame.function.expressions[handle];
        frame.define(handle, |frame, out| match *expression {
            E::Access { base, .. } | E::AccessIndex { base, .. }
                if self.type_of(frame, base).pointer_space().is_some() =>
            {
                self.index_pointer(frame, base, expression, lanes, out)
            }
            E::Access { .. }
            | E::AccessIndex { .. }
            | E::Compose { .. }
            | E::Splat { .. }
            | E::Swizzle { .. }
            | E::Unary { .. }
            | E::Binary { .. }
            | E::Select { .. }
            | E::Relational { .. }
            | E::Math { .. }
            | E::As { .. }
            | E::Bitcast { .. } => {
                let scope = frame.scope(self.program);
                scope.evaluate(expression, lanes, out, &mut self.notes, &mut self.meter)
            }
            E::Load { pointer } => self.load(frame, pointer, lanes, out),
            E::ArrayLength(pointer) => self.array_length(frame, pointer, lanes, out),
            E::ImageLoad { .. } | E::ImageSample { .. } | E::ImageQuery { .. } => {
                self.read_image(frame, expression, lanes, out)
            }
            // These get their values when the function starts, or from a statement.
            E::Literal(_)
            | E::Constant(_)
            | E::Override(_)
            | E::ZeroValue(_)
            | E::FunctionArgument(_)
            | E::GlobalVariable(_)
            | E::LocalVariable(_)
            | E::CallResult(_)
            | E::AtomicResult { .. }
            | E::WorkGroupUniformLoadResult { .. }
            | E::SubgroupBallotResult
            | E::SubgroupOperationResult { .. } => Ok(()),
            E::Derivative { axis, ctrl, expr } => {
                self.derivative(frame, (axis, ctrl), expr, lanes, out)
            }
            E::RayQueryVertexPositions { .. }
            | E::RayQueryProceedResult
            | E::RayQueryGetIntersection { .. }
            | E::HitObjectQuery { .. } => Err(Error::Unsupported("ray tracing")),
            E::CooperativeLoad { .. } | E::CooperativeMultiplyAdd { .. } => {
                Err(Error::Unsupported("cooperative matrices"))
            }
        })
    }
}
