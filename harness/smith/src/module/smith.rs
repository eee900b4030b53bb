//! The state that every declaration and function shares.

use std::collections::BTreeMap;

use naga::{Expression, Module, Scalar};

use super::compound::{Compound, Length};
use super::declared::{Helper, Image, Inputs, Launch, Opaque, Results, Variable};
use super::ty::{Ty, TypeSet};
use crate::dice::Dice;
use crate::genome::Features;
use crate::{Dispatch, Feature, Fence, WriterOptions};

pub(crate) struct Smith<'a> {
    pub module: Module,
    pub options: WriterOptions,
    pub dispatch: Dispatch,
    pub(super) override_values: BTreeMap<String, f64>,
    pub(super) features: Features,
    pub(super) fences: &'a [Fence],
    /// Draws what resources hold, and nothing else.
    pub(super) contents: Dice,
    /// Draws the values that pass between stages. Each stage takes a copy, so that they agree.
    pub varyings: Dice,

    pub scalars: Vec<Scalar>,
    pub(super) compounds: Vec<Compound>,
    pub(super) palette: Vec<Ty>,
    /// The types that a value can have.
    pub value_types: TypeSet,

    /// The expressions that name a constant or an override.
    pub constants: Vec<(Expression, Ty)>,
    /// An override that can size an array.
    pub pending_length: Option<Length>,
    pub launch: Launch,
    /// The pixels along each side of a draw's targets, or 0 if there is no draw.
    pub target_side: u32,
    pub inputs: Option<Inputs>,
    pub(super) results: Option<Results>,
    pub variables: Vec<Variable>,
    pub images: Vec<Image>,
    /// A plain sampler, and a comparison sampler.
    pub samplers: [Option<Opaque>; 2],
    pub scene: Option<(Opaque, bool)>,
    /// What rays carry.
    pub payload: Option<Ty>,
    /// What the task stage hands to the mesh stage.
    pub task_payload: Option<Variable>,
    pub helpers: Vec<Helper>,
    /// Some function takes a packed dot product.
    pub packed_dot: bool,
    /// The next free binding of each group.
    pub(super) bindings: [u32; 4],
}

impl Smith<'_> {
    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    pub fn executed(&self) -> bool {
        self.has(Feature::Execution)
    }

    pub fn draws(&self) -> bool {
        self.target_side > 0
    }

    pub fn fenced(&self, fence: Fence) -> bool {
        self.fences.contains(&fence)
    }

    /// For a bug that harms only execution, so that the other cases still have its shape.
    pub fn fenced_if_executed(&self, fence: Fence) -> bool {
        self.executed() && self.fenced(fence)
    }
}
