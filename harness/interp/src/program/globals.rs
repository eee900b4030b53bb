//! Global variables: from the dispatch's bytes to cells, and from cells to outputs.

use std::sync::Arc;

use naga::{AddressSpace, Barrier, GlobalVariable, Handle, ImageClass, StorageAccess, TypeInner};

use super::Program;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crate::memory::order::{History, Tracker};
use crate::memory::{Leaf, Region, Shape};
use crate::output::Form;
use crate::texture::Image;
use crate::value::{Cell, Value};
use crate::{Dispatch, Field, Output, Resource, Sampler};

/// The resource behind a global.
#[derive(Debug)]
pub enum Bound<'a> {
    Nothing,
    Buffer(Arc<Shape>, &'a [u8]),
    Texture(Image, &'a [u8]),
    Sampler(Sampler),
}

/// What a cell of a resource takes: as it starts, as it is, its history, and as an output.
type CellCost = (Cell, Cell, History, History, Field);

impl<'a> Program<'a> {
    pub fn name(&self, handle: Handle<GlobalVariable>) -> String {
        let name = self.module.global_variables[handle].name.clone();
        name.unwrap_or_else(|| format!("global{}", handle.index()))
    }

    pub(super) fn global(
        &self,
        handle: Handle<GlobalVariable>,
        dispatch: &Dispatch<'a>,
        meter: &mut Meter,
    ) -> Result<(Region, Bound<'a>)> {
        let global = &self.module.global_variables[handle];
        let ty = &self.module.types[global.ty].inner;
        let resource = global.binding.and_then(|at| dispatch.resources.get(&at));
        let misfit = |why: &str| Error::Malformed(format!("`{}` {why}", self.name(handle)));
        let shape = |bytes: &[u8], meter: &mut Meter| {
            // The shape has no more parts than the type has cells.
            meter.reserve::<Shape>(self.sizes.of(global.ty))?;
            let shape = Shape::new(self.module, &self.sizes, global.ty, bytes.len() as u64);
            meter.reserve::<CellCost>(shape.cells()).map(|()| Arc::new(shape))
        };
        let (bound, shared) = match (global.space, ty, resource) {
            _ if self.info[handle].is_empty() => return Ok((Region::default(), Bound::Nothing)),
            (_, TypeInner::BindingArray { .. }, _) => {
                return Err(Error::Unsupported("binding arrays"));
            }
            (_, TypeInner::AccelerationStructure { .. }, _) => {
                return Err(Error::Unsupported("ray tracing"));
            }
            (_, TypeInner::Image { class: ImageClass::External, .. }, _) => {
                return Err(Error::Unsupported("external textures"));
            }
            (AddressSpace::Private | AddressSpace::WorkGroup, ..)
                if self.sizes.of(global.ty) == 0 =>
            {
                return Err(misfit("needs a positive value for the override that is its length"));
            }
            (AddressSpace::Private, ..) => {
                return Ok((self.private(global, meter)?, Bound::Nothing));
            }
            (AddressSpace::WorkGroup, ..) => {
                return Ok((self.workgroup(handle, &*shape(&[], meter)?), Bound::Nothing));
            }
            (AddressSpace::Immediate, ..) => {
                (Bound::Buffer(shape(dispatch.immediates, meter)?, dispatch.immediates), None)
            }
            (
                AddressSpace::Uniform | AddressSpace::Storage { .. },
                _,
                Some(&Resource::Buffer(bytes)),
            ) => {
                let shared = is_writable(global.space.access()).then_some(Barrier::STORAGE);
                (Bound::Buffer(shape(bytes, meter)?, bytes), shared)
            }
            (_, &TypeInner::Image { dim, class, .. }, Some(Resource::Texture(texture))) => {
                let image =
                    Image::new(texture, dim).ok_or_else(|| misfit("has an impossible size"))?;
                if !image.suits(class, texture.format) {
                    return Err(misfit("is bound to a texture of another format"));
                }
                meter.reserve::<CellCost>(image.cells())?;
                let writable =
                    matches!(class, ImageClass::Storage { access, .. } if is_writable(access));
                (Bound::Texture(image, texture.texels), writable.then_some(Barrier::TEXTURE))
            }
            (_, TypeInner::Sampler { .. }, Some(&Resource::Sampler(it))) => {
                (Bound::Sampler(it), None)
            }
            (.., None) => return Err(misfit("has no resource")),
            (.., Some(_)) => return Err(misfit("is bound to another kind of resource")),
        };
        let (mut cells, mut components) = (Vec::new(), Vec::new());
        bound.visit(|leaf, component, bytes| {
            cells.extend(leaf.cell(bytes));
            components.push(component);
        });
        if cells.len() < components.len() {
            return Err(misfit("is given too few bytes"));
        }
        let tracker =
            shared.map(|space| Tracker::new(handle.index(), space, components.into_iter()));
        Ok((Region { value: Value::uniform(cells), tracker, ..Region::default() }, bound))
    }

    fn private(&self, global: &GlobalVariable, meter: &mut Meter) -> Result<Region> {
        let mut value = Value::unspecified(self.sizes.of(global.ty), meter)?;
        match global.init {
            Some(init) => value.clone_from(&self.constants.values[init.index()]),
            None => self.sizes.zero(&self.module.types[global.ty].inner, value.lane_mut(0)),
        }
        Ok(Region { value, owners: self.width, ..Region::default() })
    }

    fn workgroup(&self, handle: Handle<GlobalVariable>, shape: &Shape) -> Region {
        let mut cells = vec![Cell::Uninitialized; shape.cells()];
        if self.options.zero_initialize_workgroup_memory {
            let ty = self.module.global_variables[handle].ty;
            self.sizes.zero(&self.module.types[ty].inner, &mut cells);
        }
        let mut components = Vec::new();
        shape.visit(0, &mut |_, component| components.push(component));
        let tracker = Tracker::new(handle.index(), Barrier::WORK_GROUP, components.into_iter());
        Region { value: Value::uniform(cells), tracker: Some(tracker), ..Region::default() }
    }

    /// What `region` ended as, if its global is a writable resource.
    pub fn output(&self, handle: Handle<GlobalVariable>, region: &Region) -> Option<Output> {
        let (tracker, bound) = (region.tracker.as_ref()?, &self.bound[handle.index()]);
        let form = match bound {
            Bound::Buffer(shape, _) => Form::Buffer(Arc::clone(shape)),
            Bound::Texture(image, _) => Form::Texture(*image),
            Bound::Nothing | Bound::Sampler(_) => return None,
        };
        let cells = region.value.lane(0);
        let mut fields = Vec::with_capacity(cells.len());
        bound.visit(|leaf, _, initial| {
            let index = fields.len();
            let cell = if region.ruined { Cell::Any } else { cells[index] };
            fields.push(Field::new(
                leaf,
                cell,
                region.ruined || tracker.was_written(index),
                initial,
            ));
        });
        Some(Output { name: self.name(handle), form, fields })
    }
}

fn is_writable(access: StorageAccess) -> bool {
    access.intersects(StorageAccess::STORE | StorageAccess::ATOMIC)
}

impl Bound<'_> {
    /// Calls `f` with each cell's leaf, its index in its vector or texel, and the initial bytes.
    fn visit(&self, mut f: impl FnMut(Leaf, usize, &[u8])) {
        match self {
            Self::Buffer(shape, bytes) => shape.visit(0, &mut |leaf, index| f(leaf, index, bytes)),
            Self::Texture(image, bytes) => {
                image.leaves().for_each(|(leaf, index)| f(leaf, index, bytes))
            }
            Self::Nothing | Self::Sampler(_) => {}
        }
    }
}
