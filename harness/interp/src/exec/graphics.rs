//! Runs a vertex or fragment stage, a quad at a time, and takes derivatives across the quad.

use naga::{DerivativeAxis, DerivativeControl, Expression, Handle};

use super::{Frame, Machine};
use crate::error::Result;
use crate::invocation::{Invocation, QUAD, Returned};
use crate::ops::float;
use crate::value::{Cell, Format, Lane, Lanes, Real, Value};

impl<'a> Machine<'a> {
    pub fn invoke(&mut self, invocations: &[Invocation]) -> Result<Vec<Returned>> {
        let (program, mut all) = (self.program, Vec::new());
        let mut frame = self.new_frame(&program.entry_point.function, program.info)?;
        for quad in invocations.chunks(QUAD) {
            let lanes: Lanes = (0..quad.len()).map(Lane::new).collect();
            self.start_workgroup()?;
            self.memory.duties = quad.iter().map(|it| it.duty).collect();
            self.has_discarded = false;
            for &(handle, index) in &frame.arguments {
                let earlier = frame.function.arguments[..index].iter();
                let start = earlier.map(|argument| program.sizes.of(argument.ty)).sum();
                let value = &mut frame.values[handle.index()];
                for lane in value.prepare(true, &lanes, &mut self.meter)? {
                    let cells = value.lane_mut(lane.index);
                    cells.copy_from_slice(&quad[lane.index].inputs[start..][..cells.len()]);
                }
            }
            self.run_function(&mut frame, &lanes)?;
            all.extend(lanes.iter().map(|lane| {
                let returned = frame.returned.iter().find(|it| it.index == lane.index);
                let survives = returned.map_or(Some(false), |it| it.is_sure().then_some(true));
                Returned { outputs: frame.result.lane(lane.index).to_vec(), survives }
            }));
        }
        Ok(all)
    }

    pub(super) fn derivative(
        &mut self,
        frame: &Frame<'a>,
        (axis, control): (DerivativeAxis, DerivativeControl),
        of: Handle<Expression>,
        lanes: &[Lane],
        out: &mut Value,
    ) -> Result<()> {
        for &lane in out.prepare(true, lanes, &mut self.meter)? {
            let fine = (control == DerivativeControl::Fine).then_some(lane);
            let [x, y] = gradients(frame.value(of), lanes, fine);
            for (index, cell) in out.lane_mut(lane.index).iter_mut().enumerate() {
                let size = |it: Cell| float::abs(it.real(Format::Single));
                *cell = match axis {
                    DerivativeAxis::X => x[index],
                    DerivativeAxis::Y => y[index],
                    DerivativeAxis::Width => (size(x[index]) + size(y[index])).into(),
                };
            }
        }
        Ok(())
    }
}

/// How `value` changes along x and along y: in the row and the column of one lane, or in any.
/// Nothing is specified unless the whole quad is here.
pub(super) fn gradients(value: &Value, lanes: &[Lane], of: Option<Lane>) -> [Vec<Cell>; 2] {
    let is_whole = lanes.len() == QUAD && lanes.iter().all(|lane| lane.is_sure());
    [1, 2].map(|step| {
        let component = |index: usize| {
            let at = |lane: usize| value.lane(lane)[index].real(Format::Single);
            let starts =
                (0..QUAD).filter(|&start| of.map_or(start, |lane| lane.index) & !step == start);
            let changes = starts.map(|start| at(start | step) - at(start));
            changes.reduce(Real::join).filter(|_| is_whole).map_or(Cell::Any, Cell::from)
        };
        (0..value.len()).map(component).collect()
    })
}
