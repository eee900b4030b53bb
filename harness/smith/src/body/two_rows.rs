//! The shapes behind the fences on matrices of two rows, which HLSL takes apart within structs.

use naga::{AddressSpace, Expression, Handle, Type, TypeInner, VectorSize};

use super::place::Place;
use super::{Body, Expr};
use crate::Fence;
use crate::module::layout::Parts;
use crate::module::ty::Ty;

/// Where a pointer's path has got to.
#[derive(Clone, Copy)]
struct Path {
    /// `None` within a matrix or a vector.
    ty: Option<Handle<Type>>,
    in_struct: bool,
    lost: bool,
}

impl Body<'_, '_> {
    /// Whether [`Fence::TwoRowMatrixStore`] forbids a store to `place`.
    pub(super) fn store_is_fenced(&self, place: Place) -> bool {
        self.smith.fenced_if_executed(Fence::TwoRowMatrixStore)
            && !matches!(place.space, Some(AddressSpace::Storage { .. }))
            && self.path(place.expr).is_some_and(|path| path.lost)
    }

    fn path(&self, pointer: Expr) -> Option<Path> {
        let module = &self.smith.module;
        let root = |ty| Some(Path { ty: Some(ty), in_struct: false, lost: false });
        let (base, index) = match self.function.expressions[pointer] {
            Expression::GlobalVariable(global) => return root(module.global_variables[global].ty),
            Expression::LocalVariable(local) => {
                return root(self.function.local_variables[local].ty);
            }
            Expression::FunctionArgument(index) => {
                let ty = &module.types[self.function.arguments[index as usize].ty];
                return root(ty.inner.pointer_base_type()?.handle()?);
            }
            Expression::AccessIndex { base, index } => (base, Some(index)),
            Expression::Access { base, .. } => (base, None),
            _ => return None,
        };
        let path = self.path(base)?;
        let two_rows = |ty: Handle<Type>| {
            matches!(module.types[ty].inner, TypeInner::Matrix { rows: VectorSize::Bi, .. })
        };
        let Some(ty) = path.ty else { return Some(path) };
        Some(match module.types[ty].inner {
            TypeInner::Struct { ref members, .. } => {
                let member = members[index? as usize].ty;
                Path { ty: Some(member), in_struct: true, lost: two_rows(member) }
            }
            TypeInner::Array { base, .. } => Path { ty: Some(base), ..path },
            _ => Path { ty: None, lost: path.in_struct && two_rows(ty) && index.is_none(), ..path },
        })
    }

    /// Whether [`Fence::TwoRowMatrixArrayValue`] forbids indexing into a value of type `ty`.
    pub(super) fn extraction_is_fenced(&self, ty: Ty) -> bool {
        self.smith.fenced(Fence::TwoRowMatrixArrayValue) && self.has_array_member(ty, false)
    }

    fn has_array_member(&self, ty: Ty, in_struct: bool) -> bool {
        match self.smith.parts(ty) {
            Parts::Members(members) => {
                members.iter().any(|&member| self.has_array_member(member, true))
            }
            Parts::Elements(Ty::Matrix(matrix), _) => in_struct && matrix.column.lanes == 2,
            Parts::Elements(element, _) => self.has_array_member(element, in_struct),
            Parts::None => false,
        }
    }
}
