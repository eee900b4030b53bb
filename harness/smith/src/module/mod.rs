//! The module under construction, and its declarations.

mod baking;
pub(crate) mod constants;
pub(crate) mod globals;
pub(crate) mod images;
pub(crate) mod io;
pub(crate) mod layout;
mod names;
pub(crate) mod ty;
pub(crate) mod types;
mod vertex_pulling;
pub(crate) mod writer_options;

use std::collections::BTreeMap;

use naga::{Expression, Module, Scalar};

use crate::body::{Helper, Variable};
use crate::dice::Dice;
use crate::feature::Features;
use crate::genome::{Gene, Genome};
use crate::{Case, Config, Dispatch, Feature, Fence, WriterOptions};
use images::{Image, Opaque};
use io::{Inputs, Launch, Results};
use layout::{Compound, Length};
use ty::{Ty, TypeSet};

pub(crate) struct Smith<'a> {
    pub module: Module,
    pub options: WriterOptions,
    pub dispatch: Dispatch,
    override_values: BTreeMap<String, f64>,
    features: Features,
    fences: &'a [Fence],
    /// Draws what resources hold, and nothing else.
    contents: Dice,
    /// Draws the values that pass between stages. Each stage takes a copy, so that they agree.
    pub varyings: Dice,

    pub scalars: Vec<Scalar>,
    compounds: Vec<Compound>,
    palette: Vec<Ty>,
    /// The types that a value can have.
    pub value_types: TypeSet,

    /// The expressions that name a constant or an override.
    pub constants: Vec<(Expression, Ty)>,
    /// An override that can size an array.
    pub pending_length: Option<Length>,
    pub launch: Launch,
    pub inputs: Option<Inputs>,
    results: Option<Results>,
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
    bindings: [u32; 4],
}

impl<'a> Smith<'a> {
    /// A module with its types, constants and variables, and no functions yet.
    pub fn new(genome: &Genome, features: Features, config: &'a Config) -> Self {
        let mut smith = Self {
            module: Module::default(),
            options: writer_options::checks(genome.declaration(Gene::Checks), features),
            dispatch: Dispatch::default(),
            override_values: BTreeMap::new(),
            features,
            fences: &config.fences,
            contents: genome.declaration(Gene::Inputs),
            varyings: genome.declaration(Gene::Varyings),
            scalars: types::scalars(features),
            compounds: Vec::new(),
            palette: Vec::new(),
            value_types: TypeSet::NUMS.with(TypeSet::MATRICES),
            constants: Vec::new(),
            pending_length: None,
            launch: Launch::default(),
            inputs: None,
            results: None,
            variables: Vec::new(),
            images: Vec::new(),
            samplers: [None; 2],
            scene: None,
            payload: None,
            task_payload: None,
            helpers: Vec::new(),
            packed_dot: false,
            bindings: [0; 4],
        };
        smith.declare_palette(genome.declaration(Gene::Types));
        smith.declare_constants(genome.declaration(Gene::Constants));
        smith.declare_overrides(genome.declaration(Gene::Overrides));
        smith.declare_io(genome.declaration(Gene::Launch));
        smith.declare_read_only(genome.declaration(Gene::ReadOnly));
        smith.declare_storage(genome.declaration(Gene::Storage));
        smith.declare_private(genome.declaration(Gene::Private));
        smith.declare_workgroup(genome.declaration(Gene::Workgroup));
        smith.declare_textures(genome.declaration(Gene::Textures));
        smith.declare_storage_textures(genome.declaration(Gene::StorageTextures));
        smith
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    pub fn executed(&self) -> bool {
        self.has(Feature::Execution)
    }

    pub fn fenced(&self, fence: Fence) -> bool {
        self.fences.contains(&fence)
    }

    /// For a bug that harms only execution, so that the other cases still have its shape.
    pub fn fenced_if_executed(&self, fence: Fence) -> bool {
        self.executed() && self.fenced(fence)
    }

    pub fn finish(mut self) -> Case {
        self.finish_results();
        if self.executed() {
            baking::name_miswritten(&mut self.module, self.fences);
        }
        Case {
            dispatch: self.executed().then_some(self.dispatch),
            module: self.module,
            overrides: self.override_values,
            options: self.options,
            warm_up: None,
        }
    }
}
