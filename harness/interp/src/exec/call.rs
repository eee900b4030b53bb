//! Frames, calls and returns.

use naga::valid::FunctionInfo;
use naga::{Expression, Function, Handle};

use super::{Frame, Machine, pure};
use crate::error::Result;
use crate::memory::{Pointer, Region};
use crate::value::{Cell, Lane, Lanes, Value, merge};

const ONE_LANE: &[Lane] = &[Lane::new(0)];

impl<'a> Machine<'a> {
    pub(super) fn new_frame(
        &mut self,
        function: &'a Function,
        info: &'a FunctionInfo,
    ) -> Result<Box<Frame<'a>>> {
        let sizes = &self.program.sizes;
        let result = function.result.as_ref().map_or(0, |result| sizes.of(result.ty));
        let mut frame = Box::new(Frame {
            function,
            info,
            values: Vec::with_capacity(function.expressions.len()),
            fixed: Vec::with_capacity(function.expressions.len()),
            first_local: self.memory.regions.len(),
            arguments: Vec::new(),
            result: Value::unspecified(result, &mut self.meter)?,
            returned: Lanes::new(),
            broken: Lanes::new(),
            continued: Lanes::new(),
        });
        for (_, local) in function.local_variables.iter() {
            let value = Value::unspecified(sizes.of(local.ty), &mut self.meter)?;
            self.memory.regions.push(Region { value, ..Region::default() });
        }
        for (handle, _) in function.expressions.iter() {
            let len = sizes.of_inner(self.type_of(&frame, handle));
            let mut value = Value::unspecified(len, &mut self.meter)?;
            let fixed = self.evaluate_fixed(&mut frame, handle, &mut value)?;
            frame.values.push(value);
            frame.fixed.push(fixed);
        }
        Ok(frame)
    }

    /// Evaluates what needs no `Emit`, and says whether the expression is a constant. Initialisers
    /// of variables are constants, and are needed before any `Emit` that covers them.
    fn evaluate_fixed(
        &mut self,
        frame: &mut Frame<'a>,
        handle: Handle<Expression>,
        out: &mut Value,
    ) -> Result<bool> {
        let (program, meter) = (self.program, &mut self.meter);
        let expression = &frame.function.expressions[handle];
        let mut point_at = |region| out.lane_mut(0).fill(Cell::Pointer(Pointer::to(region)));
        match *expression {
            Expression::LocalVariable(local) => point_at(frame.first_local + local.index()),
            Expression::GlobalVariable(global) => point_at(global.index()),
            Expression::FunctionArgument(index) => frame.arguments.push((handle, index as usize)),
            Expression::Constant(constant) => {
                let init = program.module.constants[constant].init;
                return out
                    .assign(&program.constants.values[init.index()], ONE_LANE, meter)
                    .map(|()| true);
            }
            Expression::Override(handle) => {
                out.lane_mut(0).fill(program.constants.overridden(program.module, handle)?);
                return Ok(true);
            }
            _ if pure::all_operands(expression, |operand| frame.fixed[operand.index()]) => {
                frame.scope(program).evaluate(expression, ONE_LANE, out, &mut self.notes, meter)?;
                return Ok(true);
            }
            _ => {}
        }
        Ok(false)
    }

    pub(super) fn call(
        &mut self,
        caller: &mut Frame<'a>,
        function: Handle<Function>,
        arguments: &[Handle<Expression>],
        result: Option<Handle<Expression>>,
        lanes: &mut Lanes,
    ) -> Result<()> {
        let program = self.program;
        let mut callee = match self.frames[function.index()].take() {
            Some(frame) => frame,
            None => {
                self.new_frame(&program.module.functions[function], &program.module_info[function])?
            }
        };
        for &(handle, index) in &callee.arguments {
            callee.values[handle.index()].assign(
                caller.value(arguments[index]),
                lanes,
                &mut self.meter,
            )?;
        }
        self.run_function(&mut callee, lanes)?;
        if self.has_discarded {
            lanes.clone_from(&callee.returned);
        }
        if let Some(result) = result.filter(|_| !lanes.is_empty()) {
            caller.values[result.index()].assign(&callee.result, lanes, &mut self.meter)?;
        }
        self.frames[function.index()] = Some(callee);
        Ok(())
    }

    /// Runs a function whose arguments are set.
    pub(super) fn run_function(&mut self, frame: &mut Frame<'a>, lanes: &[Lane]) -> Result<()> {
        self.depth += 1;
        for (handle, local) in frame.function.local_variables.iter() {
            let region = &mut self.memory.regions[frame.first_local + handle.index()];
            (region.owners, region.depth, region.ruined) = (lanes.len(), self.depth, false);
            region.value.prepare(false, lanes, &mut self.meter)?;
            let cells = region.value.lane_mut(0);
            match local.init {
                Some(init) => cells.copy_from_slice(frame.value(init).lane(0)),
                None => self.program.sizes.zero(&self.program.module.types[local.ty].inner, cells),
            }
        }
        frame.returned.clear();
        let mut active = lanes.to_vec();
        self.block(frame, &frame.function.body, &mut active)?;
        if !active.is_empty() {
            self.return_from(frame, None, &mut active)?;
        }
        self.depth -= 1;
        Ok(())
    }

    pub(super) fn return_from(
        &mut self,
        frame: &mut Frame<'a>,
        value: Option<Handle<Expression>>,
        lanes: &mut Lanes,
    ) -> Result<()> {
        let unspecified;
        let value = match value {
            Some(value) => &frame.values[value.index()],
            None => {
                unspecified = Value::uniform(vec![Cell::Any; frame.result.len()]);
                &unspecified
            }
        };
        if frame.returned.is_empty() {
            frame.result.assign(value, lanes, &mut self.meter)?;
        } else {
            frame.result.diverge(self.program.width, &mut self.meter)?;
            for lane in lanes.iter() {
                let again = frame.returned.binary_search_by_key(&lane.index, |it| it.index).is_ok();
                for (out, &cell) in
                    frame.result.lane_mut(lane.index).iter_mut().zip(value.lane(lane.index))
                {
                    *out = if again { out.join(cell) } else { cell };
                }
            }
        }
        merge(&mut frame.returned, lanes);
        Ok(())
    }
}
