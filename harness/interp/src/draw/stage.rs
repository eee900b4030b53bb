//! What goes into a vertex or fragment stage, and what comes out.

use naga::{Binding, BuiltIn, EarlyDepthTest, EntryPoint, Handle, Module, Scalar, Type, TypeInner};

use crate::value::{Cell, Sizes};

/// One input or output.
#[derive(Clone, Debug, PartialEq)]
pub struct Port {
    /// What it is connected to.
    pub binding: Binding,
    /// The type of its components.
    pub scalar: Scalar,
    /// Their number.
    pub len: usize,
}

/// The ports of a stage, in the order of their cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    /// What it reads.
    pub inputs: Vec<Port>,
    /// What it writes.
    pub outputs: Vec<Port>,
    /// What a fragment stage says of the depth test.
    pub early_depth_test: Option<EarlyDepthTest>,
}

impl Signature {
    pub(crate) fn of(module: &Module, sizes: &Sizes, entry: &EntryPoint) -> Self {
        let port = |(binding, ty): (&Binding, Handle<Type>)| {
            let element = match module.types[ty].inner {
                TypeInner::Array { base, .. } => base,
                _ => ty,
            };
            let scalar = module.types[element].inner.scalar().unwrap_or(Scalar::F32);
            Port { binding: binding.clone(), scalar, len: sizes.of(ty) }
        };
        Self {
            inputs: naga_case::stage_inputs(module, entry).map(port).collect(),
            outputs: naga_case::stage_outputs(module, entry).map(port).collect(),
            early_depth_test: entry.early_depth_test,
        }
    }

    /// The first output that is `wanted`, with its part of an invocation's `cells`.
    pub(super) fn output<'a>(
        &self,
        cells: &'a [Cell],
        wanted: impl Fn(&Binding) -> bool,
    ) -> Option<(&Port, &'a [Cell])> {
        let index = self.outputs.iter().position(|port| wanted(&port.binding))?;
        let start = self.outputs[..index].iter().map(|port| port.len).sum();
        Some((&self.outputs[index], &cells[start..][..self.outputs[index].len]))
    }

    pub(super) fn built_in<'a>(&self, cells: &'a [Cell], built_in: BuiltIn) -> Option<&'a [Cell]> {
        let wanted = |binding: &Binding| match *binding {
            Binding::BuiltIn(own) => {
                std::mem::discriminant(&own) == std::mem::discriminant(&built_in)
            }
            Binding::Location { .. } => false,
        };
        Some(self.output(cells, wanted)?.1)
    }

    pub(super) fn location<'a>(
        &self,
        cells: &'a [Cell],
        at: u32,
        source: u32,
    ) -> Option<(&Port, &'a [Cell])> {
        self.output(cells, |binding| match *binding {
            Binding::Location { location, blend_src, .. } => {
                (location, blend_src.unwrap_or(0)) == (at, source)
            }
            Binding::BuiltIn(_) => false,
        })
    }
}
