//! The arguments of a compute entry point.

use std::array::from_fn;

use naga::{Binding, BuiltIn, TypeInner};

use super::{Frame, Machine};
use crate::error::{Error, Result};
use crate::value::{Cell, Lane};

impl<'a> Machine<'a> {
    pub(super) fn set_builtins(
        &mut self,
        frame: &mut Frame<'a>,
        group: [u32; 3],
        lanes: &[Lane],
    ) -> Result<()> {
        for &(handle, index) in &frame.arguments {
            if frame.info[handle].ref_count == 0 {
                continue;
            }
            let argument = &frame.function.arguments[index];
            let parts = match &self.program.module.types[argument.ty].inner {
                TypeInner::Struct { members, .. } => {
                    members.iter().map(|it| (&it.binding, it.ty)).collect()
                }
                _ => vec![(&argument.binding, argument.ty)],
            };
            let out = &mut frame.values[handle.index()];
            let same_for_all = matches!(
                argument.binding,
                Some(Binding::BuiltIn(
                    BuiltIn::WorkGroupId | BuiltIn::WorkGroupSize | BuiltIn::NumWorkGroups
                ))
            );
            for lane in out.prepare(!same_for_all, lanes, &mut self.meter)? {
                let mut cells = out.lane_mut(lane.index).iter_mut();
                for &(binding, ty) in &parts {
                    let words = self.builtin(binding.as_ref(), group, lane.index)?;
                    let words = words.into_iter().take(self.program.sizes.of(ty));
                    words.zip(&mut cells).for_each(|(word, cell)| *cell = Cell::Int(word.into()));
                }
            }
        }
        Ok(())
    }

    /// The components of a built-in value. A scalar is the first.
    fn builtin(&self, binding: Option<&Binding>, group: [u32; 3], lane: usize) -> Result<[u32; 3]> {
        let (size, index) = (self.program.workgroup_size, lane as u32);
        let local = [index % size[0], index / size[0] % size[1], index / (size[0] * size[1])];
        let Some(Binding::BuiltIn(builtin)) = binding else {
            return Err(Error::Unsupported("inputs that are not built in"));
        };
        Ok(match builtin {
            BuiltIn::GlobalInvocationId => {
                from_fn(|axis| group[axis].wrapping_mul(size[axis]).wrapping_add(local[axis]))
            }
            BuiltIn::LocalInvocationId => local,
            BuiltIn::LocalInvocationIndex => [index; 3],
            BuiltIn::WorkGroupId => group,
            BuiltIn::WorkGroupSize => size,
            BuiltIn::NumWorkGroups => self.program.workgroups,
            BuiltIn::NumSubgroups => [self.subgroups.members().len() as u32; 3],
            BuiltIn::SubgroupId => [self.subgroups.seat(lane).0 as u32; 3],
            BuiltIn::SubgroupSize => [self.subgroups.size() as u32; 3],
            BuiltIn::SubgroupInvocationId => [self.subgroups.seat(lane).1 as u32; 3],
            _ => return Err(Error::Unsupported("built-in values of other stages")),
        })
    }
}
