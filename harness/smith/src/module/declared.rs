//! What the generator remembers of each variable and function that it declares.

use naga::{
    AddressSpace, AtomicFunction, Expression, Function, GlobalVariable, Handle, ImageClass,
    ImageDimension, Scalar, ShaderStage, StorageAccess, StorageFormat, Type,
};

use super::compound::Length;
use super::ty::Ty;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Root {
    Global(Handle<GlobalVariable>),
    /// A local variable or a pointer argument, which nothing else in the function aliases.
    Local(Handle<Expression>),
    /// A named pointer into another variable.
    Alias(Handle<Expression>),
}

/// How invocations share a variable without a race.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sharing {
    /// Only one invocation reaches it, or none writes it.
    Own,
    /// An array with an element for each invocation, which alone uses it between barriers.
    Sliced,
    /// All read it. One writes it, between two barriers.
    Board,
    /// Atomics that all update with this operation, and that none reads before a barrier.
    Counters(AtomicFunction),
    /// A binding array, which is never executed.
    Bindings(Length),
}

impl Sharing {
    pub fn is_own(self) -> bool {
        matches!(self, Self::Own)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    pub root: Root,
    /// For a sliced variable or a binding array, the type of one element.
    pub ty: Ty,
    pub space: AddressSpace,
    pub sharing: Sharing,
    pub writable: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Parameter {
    Value(Ty),
    Pointer(Ty, AddressSpace),
    /// One of the module's images, by its index.
    Image(usize),
    /// One of the module's samplers, by its index.
    Sampler(usize),
}

/// A function that others may call.
#[derive(Clone, Debug)]
pub(crate) struct Helper {
    pub handle: Handle<Function>,
    pub parameters: Vec<Parameter>,
    pub result: Option<Ty>,
    pub stage: Option<ShaderStage>,
    pub synchronizes: bool,
    pub cost: u32,
    pub called: bool,
}

/// A global in the handle space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opaque {
    pub global: Handle<GlobalVariable>,
    /// The type of one element, where it is a binding array.
    pub ty: Handle<Type>,
    pub bindings: Option<Length>,
    /// The argument through which the current function gets it.
    pub argument: Option<Handle<Expression>>,
}

/// A texture variable, and the shape of what is bound to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Image {
    pub source: Opaque,
    pub dim: ImageDimension,
    pub arrayed: bool,
    pub class: ImageClass,
    pub format: StorageFormat,
    pub size: [u32; 3],
    pub levels: u32,
}

impl Image {
    pub fn access(&self) -> StorageAccess {
        match self.class {
            ImageClass::Storage { access, .. } => access,
            _ => StorageAccess::LOAD,
        }
    }

    /// The number of coordinates, not counting a layer.
    pub fn axes(&self) -> u32 {
        match self.dim {
            ImageDimension::D1 => 1,
            ImageDimension::D2 => 2,
            ImageDimension::D3 | ImageDimension::Cube => 3,
        }
    }
}

/// The invocations of the first compute entry point, or the fragments of a draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Launch {
    pub size: [u32; 3],
    pub workgroups: [u32; 3],
    /// Where there are many: private variables with an invocation's index in the dispatch, and in
    /// its workgroup. They pick the part of each shared variable that the invocation owns.
    pub indices: Option<[Handle<GlobalVariable>; 2]>,
    /// Where subgroup operations are executed: private variables with an invocation's place in its
    /// subgroup, and that one's size. They differ between devices, so nothing else reads them.
    pub seat: Option<[Handle<GlobalVariable>; 2]>,
}

impl Default for Launch {
    fn default() -> Self {
        Self { size: [1; 3], workgroups: [1; 3], indices: None, seat: None }
    }
}

impl Launch {
    pub fn per_workgroup(self) -> u32 {
        self.size.iter().product()
    }

    pub fn invocations(self) -> u32 {
        self.per_workgroup() * self.workgroups.iter().product::<u32>()
    }
}

/// A read-only struct with three vectors of four for each scalar. The last of a float's three holds
/// values at the limits of the integer types.
pub(crate) struct Inputs {
    pub global: Handle<GlobalVariable>,
    pub scalars: Vec<Scalar>,
}

/// A struct for each invocation, which gains a member for each value that is observed.
pub(super) struct Results {
    pub global: Handle<GlobalVariable>,
    pub members: Vec<Ty>,
    pub runtime_sized: bool,
}
