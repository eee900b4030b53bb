//! Global variables that hold data.

use naga::{
    AddressSpace, AtomicFunction, GlobalVariable, Handle, MemoryDecorations, ResourceBinding,
    Scalar, Span, StorageAccess, Type, TypeInner,
};

use super::compound::{LEAST_RUNTIME_LENGTH, Length};
use super::declared::{Root, Sharing, Variable};
use super::smith::Smith;
use super::ty::Ty;
use super::types::Home;
use crate::dice::Dice;
use crate::{Feature, Resource, inputs};

pub(crate) const READ: AddressSpace = AddressSpace::Storage { access: StorageAccess::LOAD };
pub(crate) const READ_WRITE: AddressSpace =
    AddressSpace::Storage { access: StorageAccess::LOAD.union(StorageAccess::STORE) };

/// The operations whose order does not matter, as long as a location sees only one of them.
pub(crate) const COMMUTING: [AtomicFunction; 6] = {
    use AtomicFunction::*;
    [Add, And, ExclusiveOr, InclusiveOr, Min, Max]
};

const IMMEDIATE_BYTES: u32 = 128;
/// The time that a software driver takes to zero a variable grows with the square of its size.
const WORKGROUP_BYTES: u32 = 512;

impl Smith<'_> {
    pub fn global(
        &mut self,
        name: Option<String>,
        space: AddressSpace,
        ty: Ty,
    ) -> Handle<GlobalVariable> {
        let ty = self.handle(ty);
        self.append_global(name, space, ty, None)
    }

    /// A global with the next binding of `group`.
    pub fn resource(
        &mut self,
        name: Option<String>,
        space: AddressSpace,
        ty: Handle<Type>,
        group: u32,
    ) -> Handle<GlobalVariable> {
        let binding = ResourceBinding { group, binding: self.bindings[group as usize] };
        // Gaps make sure that no target takes a binding's number for its slot.
        self.bindings[group as usize] += 1 + group;
        self.append_global(name, space, ty, Some(binding))
    }

    /// A resource with a drawn name and group.
    pub fn drawn_resource(
        &mut self,
        dice: &mut Dice,
        stem: &str,
        space: AddressSpace,
        ty: Handle<Type>,
    ) -> Handle<GlobalVariable> {
        let name = self.global_name(dice, stem);
        self.resource(name, space, ty, dice.pick(&[0, 0, 0, 0, 1, 1, 2, 3]))
    }

    fn append_global(
        &mut self,
        name: Option<String>,
        space: AddressSpace,
        ty: Handle<Type>,
        binding: Option<ResourceBinding>,
    ) -> Handle<GlobalVariable> {
        let memory_decorations = MemoryDecorations::empty();
        let global = GlobalVariable { name, space, binding, ty, init: None, memory_decorations };
        self.module.global_variables.append(global, Span::UNDEFINED)
    }

    pub fn global_name(&self, dice: &mut Dice, stem: &str) -> Option<String> {
        self.name(dice, stem, self.module.global_variables.len())
    }

    pub(super) fn bind(&mut self, global: Handle<GlobalVariable>, resource: Resource) {
        if let Some(binding) = self.module.global_variables[global].binding {
            self.dispatch.resources.insert(binding, resource);
        }
    }

    /// `global` as a variable that one invocation has to itself.
    pub fn variable(&self, global: Handle<GlobalVariable>, ty: Ty) -> Variable {
        let space = self.module.global_variables[global].space;
        let writable = space.access().contains(StorageAccess::STORE);
        Variable { root: Root::Global(global), ty, space, sharing: Sharing::Own, writable }
    }

    fn contents(&mut self, global: Handle<GlobalVariable>) -> Vec<u8> {
        if !self.executed() {
            return Vec::new();
        }
        let (ty, mut dice) = (self.module.global_variables[global].ty, self.contents.fork());
        let length = LEAST_RUNTIME_LENGTH + dice.below(5);
        inputs::buffer(&mut dice, &self.module, ty, length).unwrap_or_default()
    }

    /// Declares a buffer that holds a `ty`, or a binding array of such buffers.
    fn buffer(&mut self, dice: &mut Dice, stem: &str, space: AddressSpace, mut ty: Ty) -> Variable {
        // Only SPIR-V has arrays of uniform buffers, and HLSL has no arrays of buffers at all.
        let chance = if self.has(Feature::Unportable) {
            80
        } else if space == AddressSpace::Uniform {
            4
        } else {
            15
        };
        let length = (dice.percent(chance) && self.has(Feature::BindingArrays))
            .then(|| self.binding_array_length(dice));
        let mut handle = self.handle(ty);
        if let Some(length) = length {
            if !matches!(self.module.types[handle].inner, TypeInner::Struct { .. }) {
                ty = self.struct_of(dice, vec![ty], Home::Uniform);
            }
            let base = self.handle(ty);
            handle = self.intern(TypeInner::BindingArray { base, size: length.ir() });
        }
        let global = self.drawn_resource(dice, stem, space, handle);
        let bytes = self.contents(global);
        self.bind(global, Resource::Buffer(bytes));
        if space == READ_WRITE {
            let decorations = &mut self.module.global_variables[global].memory_decorations;
            decorations.set(
                MemoryDecorations::COHERENT,
                dice.percent(4) && !self.features.has(Feature::Execution),
            );
            decorations.set(
                MemoryDecorations::VOLATILE,
                dice.percent(20) && self.features.has(Feature::Unportable),
            );
        }
        Variable {
            sharing: length.map_or(Sharing::Own, Sharing::Bindings),
            ..self.variable(global, ty)
        }
    }

    pub(super) fn declare_read_only(&mut self, mut dice: Dice) {
        for _ in 0..dice.pick(&[0, 1, 1, 2]) {
            let dice = &mut dice.fork();
            let variable = if dice.percent(60) {
                let ty = self.variable_type(dice, Home::Uniform);
                self.buffer(dice, "params", AddressSpace::Uniform, ty)
            } else {
                let ty = self.storage_type(dice);
                self.buffer(dice, "table", READ, ty)
            };
            self.variables.push(variable);
        }
        if self.has(Feature::Immediates) {
            let ty = self.variable_type(&mut dice, Home::Immediate);
            if self.facts(ty).size <= IMMEDIATE_BYTES {
                let name = self.global_name(&mut dice, "immediates");
                let global = self.global(name, AddressSpace::Immediate, ty);
                self.dispatch.immediates = self.contents(global);
                self.variables.push(self.variable(global, ty));
            }
        }
    }

    fn storage_type(&mut self, dice: &mut Dice) -> Ty {
        if dice.percent(55) {
            return self.variable_type(dice, Home::Storage);
        }
        let (element, in_struct) = (self.data_type(dice, Home::Storage, 1), dice.flip());
        self.runtime_sized(dice, element, in_struct)
    }

    /// The scalars that atomics have in this case.
    fn atomic_scalars(&self) -> Vec<Scalar> {
        let wide = self.has(Feature::WideAtomics) && self.has(Feature::Int64);
        // Metal has only the unsigned one.
        let signed = if self.has(Feature::Unportable) { Scalar::I64 } else { Scalar::U64 };
        let pairs = [
            (self.has(Feature::Atomics), [Scalar::U32, Scalar::I32]),
            (wide, [Scalar::U64, signed]),
        ];
        pairs.into_iter().filter(|pair| pair.0).flat_map(|pair| pair.1).collect()
    }

    pub(super) fn declare_storage(&mut self, mut dice: Dice) {
        let parallel = self.launch.indices.is_some();
        if dice.percent(60) {
            let dice = &mut dice.fork();
            let ty = if parallel {
                self.variable_type(dice, Home::Storage)
            } else {
                self.storage_type(dice)
            };
            self.owned_buffer(dice, "state", ty);
        }
        if self.has(Feature::FloatAtomics) {
            let ty = self.atomic_type(&mut dice, &[Scalar::F32], true);
            self.owned_buffer(&mut dice, "sums", ty);
        }
        let scalars = self.atomic_scalars();
        if scalars.is_empty() {
            return;
        }
        let shared = parallel && dice.percent(65);
        let mut ty = self.atomic_type(&mut dice, &scalars, !shared);
        if (shared || !parallel) && dice.percent(25) {
            ty = if shared {
                self.array(ty, Length::Runtime)
            } else {
                self.runtime_sized(&mut dice, ty, true)
            };
        }
        if shared {
            let mut variable = self.buffer(&mut dice, "counters", READ_WRITE, ty);
            if variable.sharing.is_own() {
                variable.sharing = Sharing::Counters(self.commuting(&mut dice, &scalars));
            }
            self.variables.push(variable);
        } else {
            self.owned_buffer(&mut dice, "atomics", ty);
        }
    }

    fn commuting(&self, dice: &mut Dice, scalars: &[Scalar]) -> AtomicFunction {
        let limited = scalars.contains(&Scalar::U64) && !self.has(Feature::Unportable);
        dice.pick(&COMMUTING[if limited { 4 } else { 0 }..])
    }

    /// Declares a buffer in which each invocation has a `ty` of its own.
    fn owned_buffer(&mut self, dice: &mut Dice, stem: &str, ty: Ty) {
        if self.launch.indices.is_some() && self.array_is_fenced(ty) {
            return;
        }
        let variable = if self.launch.indices.is_some() && !self.has(Feature::BindingArrays) {
            let all = self.array(ty, Length::Fixed(self.launch.invocations()));
            Variable { ty, sharing: Sharing::Sliced, ..self.buffer(dice, stem, READ_WRITE, all) }
        } else {
            self.buffer(dice, stem, READ_WRITE, ty)
        };
        self.variables.push(variable);
    }

    pub(super) fn declare_private(&mut self, mut dice: Dice) {
        for _ in 0..dice.pick(&[0, 1, 1, 2]) {
            let dice = &mut dice.fork();
            let ty = self.data_type(dice, Home::Anywhere, 1);
            let global = self.private(dice, ty);
            self.variables.push(self.variable(global, ty));
        }
    }

    pub fn private(&mut self, dice: &mut Dice, ty: Ty) -> Handle<GlobalVariable> {
        let name = self.global_name(dice, "g");
        let global = self.global(name, AddressSpace::Private, ty);
        if dice.percent(60) {
            self.module.global_variables[global].init = Some(self.initializer(dice, ty));
        }
        global
    }

    pub(super) fn declare_workgroup(&mut self, mut dice: Dice) {
        if !self.has(Feature::WorkgroupMemory) {
            return;
        }
        // Without the writer's zeroing the shader stores to each variable first, as one value.
        let zeroed = self.options.zero_initialize_workgroup_memory || !self.executed();
        let mut scalars = self.atomic_scalars();
        scalars.retain(|scalar| scalar.width == 4 || self.has(Feature::Unportable));
        let count = self.launch.per_workgroup();
        for _ in 0..dice.range(1..=2) {
            let dice = &mut dice.fork();
            let shared = count > 1 && dice.percent(40);
            let (mut ty, mut sharing) = if zeroed && !scalars.is_empty() && dice.percent(60) {
                (
                    self.atomic_type(dice, &scalars, !shared),
                    Sharing::Counters(dice.pick(&COMMUTING)),
                )
            } else {
                (self.data_type(dice, Home::Anywhere, 1), Sharing::Board)
            };
            let size = self.facts(ty).stride();
            let arrayable = !self.array_is_fenced(ty);
            let all = if !shared && arrayable && count > 1 && size * count <= WORKGROUP_BYTES {
                sharing = Sharing::Sliced;
                self.array(ty, Length::Fixed(count))
            } else {
                if count == 1 {
                    sharing = Sharing::Own;
                }
                match self.pending_length {
                    Some(length) if zeroed && arrayable && dice.percent(60) => {
                        ty = self.array(ty, length)
                    }
                    _ if !self.executed() && size <= 16 && dice.percent(25) => {
                        ty = self.array(ty, Length::Fixed(dice.range(60..=300)))
                    }
                    _ => {}
                }
                ty
            };
            let name = self.global_name(dice, "shared");
            let global = self.global(name, AddressSpace::WorkGroup, all);
            let writable = !matches!(sharing, Sharing::Board | Sharing::Counters(_));
            self.variables.push(Variable { sharing, writable, ..self.variable(global, ty) });
        }
    }
}
