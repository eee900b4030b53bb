//! The module under construction, and its declarations.

mod baking;
pub(crate) mod compound;
pub(crate) mod constants;
pub(crate) mod declared;
pub(crate) mod globals;
pub(crate) mod glsl_options;
pub(crate) mod images;
pub(crate) mod io;
pub(crate) mod layout;
mod names;
mod smith;
pub(crate) mod ty;
pub(crate) mod types;
pub(crate) mod vertex_buffers;
pub(crate) mod writer_options;

use std::collections::BTreeMap;

use naga::Module;

use crate::genome::{Features, Gene, Genome};
use crate::{Case, Config, Dispatch, Draw};
use declared::Launch;
pub(crate) use smith::Smith;
use ty::TypeSet;

impl<'a> Smith<'a> {
    /// A module with its types, constants and variables, and no functions yet.
    pub fn new(
        genome: &Genome,
        features: Features,
        config: &'a Config,
        draw: Option<&Draw>,
    ) -> Self {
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
            target_side: draw.map_or(0, |draw| draw.size[0]),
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
