//! Reading and rewriting naga's IR. The matches are exhaustive, so a new variant fails to compile.

pub(crate) mod flow;
pub(crate) mod links;
pub(crate) mod rebuild;
pub(crate) mod retype;
pub(crate) mod sweep;
pub(crate) mod values;
pub(crate) mod visit;

use naga::proc::TypeResolution;
use naga::{Expression, Function, Handle, Module, Span, Type, TypeInner, UniqueArena};

pub(crate) type Expr = Handle<Expression>;

/// A function or an entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Owner {
    Function(Handle<Function>),
    EntryPoint(usize),
}

impl Owner {
    /// Callers come before what they call, since a cut in a caller may take whole functions along.
    pub fn all(module: &Module) -> Vec<Self> {
        let functions = module.functions.iter().rev().map(|(handle, _)| Self::Function(handle));
        (0..module.entry_points.len()).map(Self::EntryPoint).chain(functions).collect()
    }

    pub fn of(self, module: &Module) -> &Function {
        match self {
            Self::Function(handle) => &module.functions[handle],
            Self::EntryPoint(index) => &module.entry_points[index].function,
        }
    }

    pub fn of_mut(self, module: &mut Module) -> &mut Function {
        match self {
            Self::Function(handle) => &mut module.functions[handle],
            Self::EntryPoint(index) => &mut module.entry_points[index].function,
        }
    }
}

pub(crate) fn append(function: &mut Function, expression: Expression) -> Expr {
    function.expressions.append(expression, Span::UNDEFINED)
}

pub(crate) fn unnamed_type(types: &mut UniqueArena<Type>, inner: TypeInner) -> Handle<Type> {
    types.insert(Type { name: None, inner }, Span::UNDEFINED)
}

pub(crate) fn type_handle(types: &mut UniqueArena<Type>, ty: &TypeResolution) -> Handle<Type> {
    match ty {
        TypeResolution::Handle(handle) => *handle,
        TypeResolution::Value(inner) => unnamed_type(types, inner.clone()),
    }
}

/// The variable or argument that a chain of accesses starts from.
pub(crate) fn root(function: &Function, mut pointer: Expr) -> Expr {
    while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } =
        function.expressions[pointer]
    {
        pointer = base;
    }
    pointer
}

/// The type of a part of a value of this type, and where that part starts in memory.
pub(crate) fn part(inner: &TypeInner, index: u32) -> Option<(TypeResolution, usize)> {
    let at = |stride: u32| index as usize * stride as usize;
    let offset = match *inner {
        TypeInner::Array { base, stride, .. } => {
            return Some((TypeResolution::Handle(base), at(stride)));
        }
        TypeInner::Struct { ref members, .. } => members.get(index as usize)?.offset as usize,
        TypeInner::Vector { scalar, .. } => at(scalar.width.into()),
        TypeInner::Matrix { rows, scalar, .. } => {
            at(naga::proc::Alignment::from(rows) * u32::from(scalar.width))
        }
        _ => return None,
    };
    Some((inner.component_type(index as usize)?, offset))
}
