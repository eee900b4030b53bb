//! The handles by which the parts of a module refer to its arenas.

use naga::{
    ArraySize, Constant, EntryPoint, Expression, Function, GlobalVariable, Handle, Module,
    Override, SpecialTypes, Statement, Type, TypeInner,
};

use super::{Expr, flow, visit};

/// An element of one of the module's arenas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Item {
    Function(Handle<Function>),
    Global(Handle<GlobalVariable>),
    Constant(Handle<Constant>),
    Override(Handle<Override>),
    Expression(Expr),
    Type(Handle<Type>),
}

/// A place that holds the handle of an [`Item`].
pub(crate) enum Link<'a> {
    Function(&'a mut Handle<Function>),
    Global(&'a mut Handle<GlobalVariable>),
    Constant(&'a mut Handle<Constant>),
    Override(&'a mut Handle<Override>),
    Expression(&'a mut Expr),
    Type(&'a mut Handle<Type>),
}

pub(crate) type Visitor<'v> = dyn FnMut(Link) + 'v;

impl Link<'_> {
    pub fn item(&self) -> Item {
        match self {
            Self::Function(handle) => Item::Function(**handle),
            Self::Global(handle) => Item::Global(**handle),
            Self::Constant(handle) => Item::Constant(**handle),
            Self::Override(handle) => Item::Override(**handle),
            Self::Expression(handle) => Item::Expression(**handle),
            Self::Type(handle) => Item::Type(**handle),
        }
    }
}

impl Item {
    pub fn all(module: &Module) -> Vec<Self> {
        let functions = module.functions.iter().map(|(handle, _)| Self::Function(handle));
        functions
            .chain(module.global_variables.iter().map(|(handle, _)| Self::Global(handle)))
            .chain(module.constants.iter().map(|(handle, _)| Self::Constant(handle)))
            .chain(module.overrides.iter().map(|(handle, _)| Self::Override(handle)))
            .chain(module.global_expressions.iter().map(|(handle, _)| Self::Expression(handle)))
            .chain(module.types.iter().map(|(handle, _)| Self::Type(handle)))
            .collect()
    }

    /// Visits the item's links. Types cannot change in place, so theirs are those of a copy.
    pub fn links(self, module: &mut Module, visit: &mut Visitor) {
        let (ty, init) = match self {
            Self::Function(handle) => return of_function(&mut module.functions[handle], visit),
            Self::Type(handle) => return of_type(&mut module.types[handle].inner.clone(), visit),
            Self::Expression(handle) => {
                let expression = &mut module.global_expressions[handle];
                visit::operands_mut(expression)
                    .into_iter()
                    .for_each(|e| visit(Link::Expression(e)));
                return of_expression(expression, visit);
            }
            Self::Global(handle) => {
                let global = &mut module.global_variables[handle];
                (&mut global.ty, global.init.as_mut())
            }
            Self::Constant(handle) => {
                let constant = &mut module.constants[handle];
                (&mut constant.ty, Some(&mut constant.init))
            }
            Self::Override(handle) => {
                let constant = &mut module.overrides[handle];
                (&mut constant.ty, constant.init.as_mut())
            }
        };
        visit(Link::Type(ty));
        init.into_iter().for_each(|init| visit(Link::Expression(init)));
    }
}

/// Every link of the module, except those within types and special types.
pub(crate) fn of_module(module: &mut Module, visit: &mut Visitor) {
    for item in Item::all(module).into_iter().filter(|item| !matches!(item, Item::Type(_))) {
        item.links(module, visit);
    }
    module.entry_points.iter_mut().for_each(|entry_point| of_entry_point(entry_point, visit));
}

pub(crate) fn of_entry_point(entry_point: &mut EntryPoint, visit: &mut Visitor) {
    let EntryPoint {
        name: _,
        stage: _,
        early_depth_test: _,
        workgroup_size: _,
        workgroup_size_overrides,
        function,
        mesh_info,
        task_payload,
        incoming_ray_payload,
    } = entry_point;
    of_function(function, visit);
    workgroup_size_overrides
        .iter_mut()
        .flatten()
        .flatten()
        .for_each(|e| visit(Link::Expression(e)));
    task_payload.iter_mut().chain(incoming_ray_payload).for_each(|g| visit(Link::Global(g)));
    if let Some(mesh) = mesh_info {
        let limits = mesh.max_vertices_override.iter_mut().chain(&mut mesh.max_primitives_override);
        limits.for_each(|limit| visit(Link::Expression(limit)));
        visit(Link::Type(&mut mesh.vertex_output_type));
        visit(Link::Type(&mut mesh.primitive_output_type));
        visit(Link::Global(&mut mesh.output_variable));
    }
}

fn of_function(function: &mut Function, visit: &mut Visitor) {
    function.arguments.iter_mut().for_each(|argument| visit(Link::Type(&mut argument.ty)));
    function.result.iter_mut().for_each(|result| visit(Link::Type(&mut result.ty)));
    function.local_variables.iter_mut().for_each(|(_, local)| visit(Link::Type(&mut local.ty)));
    function.expressions.iter_mut().for_each(|(_, expression)| of_expression(expression, visit));
    flow::for_each_mut(&mut function.body, &mut |statement| {
        if let Statement::Call { function, .. } = statement {
            visit(Link::Function(function));
        }
    });
}

fn of_expression(expression: &mut Expression, visit: &mut Visitor) {
    use Expression as E;
    match expression {
        E::Constant(handle) => visit(Link::Constant(handle)),
        E::Override(handle) => visit(Link::Override(handle)),
        E::GlobalVariable(handle) => visit(Link::Global(handle)),
        E::CallResult(handle) => visit(Link::Function(handle)),
        E::ZeroValue(ty)
        | E::Compose { ty, .. }
        | E::Bitcast { ty, .. }
        | E::AtomicResult { ty, .. }
        | E::WorkGroupUniformLoadResult { ty }
        | E::SubgroupOperationResult { ty } => visit(Link::Type(ty)),
        E::Literal(_)
        | E::Access { .. }
        | E::AccessIndex { .. }
        | E::Splat { .. }
        | E::Swizzle { .. }
        | E::FunctionArgument(_)
        | E::LocalVariable(_)
        | E::Load { .. }
        | E::ImageSample { .. }
        | E::ImageLoad { .. }
        | E::ImageQuery { .. }
        | E::Unary { .. }
        | E::Binary { .. }
        | E::Select { .. }
        | E::Derivative { .. }
        | E::Relational { .. }
        | E::Math { .. }
        | E::As { .. }
        | E::ArrayLength(_)
        | E::RayQueryVertexPositions { .. }
        | E::RayQueryProceedResult
        | E::RayQueryGetIntersection { .. }
        | E::HitObjectQuery { .. }
        | E::SubgroupBallotResult
        | E::CooperativeLoad { .. }
        | E::CooperativeMultiplyAdd { .. } => {}
    }
}

pub(crate) fn of_type(inner: &mut TypeInner, visit: &mut Visitor) {
    match inner {
        TypeInner::Pointer { base, .. } => visit(Link::Type(base)),
        TypeInner::Array { base, size, .. } | TypeInner::BindingArray { base, size } => {
            visit(Link::Type(base));
            if let ArraySize::Pending(length) = size {
                visit(Link::Override(length));
            }
        }
        TypeInner::Struct { members, .. } => {
            members.iter_mut().for_each(|member| visit(Link::Type(&mut member.ty)));
        }
        TypeInner::Scalar(_)
        | TypeInner::Vector { .. }
        | TypeInner::Matrix { .. }
        | TypeInner::CooperativeMatrix { .. }
        | TypeInner::Atomic(_)
        | TypeInner::ValuePointer { .. }
        | TypeInner::Image { .. }
        | TypeInner::Sampler { .. }
        | TypeInner::AccelerationStructure { .. }
        | TypeInner::RayQuery { .. }
        | TypeInner::HitObject => {}
    }
}

/// Gives each special type a new handle, or removes it.
pub(crate) fn map_special_types(
    special: &mut SpecialTypes,
    mut map: impl FnMut(Handle<Type>) -> Option<Handle<Type>>,
) {
    let SpecialTypes {
        ray_desc,
        ray_intersection,
        ray_vertex_return,
        external_texture_params: parameters,
        external_texture_transfer_function: transfer,
        predeclared_types,
    } = special;
    for slot in [ray_desc, ray_intersection, ray_vertex_return, parameters, transfer] {
        *slot = slot.and_then(&mut map);
    }
    predeclared_types.retain(|_, ty| map(*ty).map(|new| *ty = new).is_some());
}

/// The types that naga itself declared. Expressions need them without holding their handles.
pub(crate) fn special_types(module: &Module) -> Vec<Handle<Type>> {
    let mut all = Vec::new();
    map_special_types(&mut module.special_types.clone(), |ty| {
        all.push(ty);
        None
    });
    all
}
