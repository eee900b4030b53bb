//! What a target lacks and naga 31 writes all the same, as code that is invalid.
//!
//! A naga that refuses such a module has not regressed, so the refusal is a skip even where the
//! baseline writes something. The module must be seen to hold what the refusal names.

use naga::back::spv::Capability;
use naga::valid::FunctionInfo;
use naga::{AddressSpace, Barrier, Binding, BuiltIn, Expression, Function, Handle, Module};
use naga::{
    ArraySize, ImageClass, Scalar, Statement, StorageAccess, StorageFormat, Type, TypeInner,
};
use naga_case::WriterOptions;
use naga_parity_support::walk;

use crate::{BackEnd, Refusal, Unit};

struct Gap {
    back_end: BackEnd,
    /// A part of the error's text.
    error: &'static str,
    /// The reason under which it is counted.
    reason: &'static str,
    is_in: fn(&Unit<'_>, &WriterOptions) -> bool,
}

const GAPS: [Gap; 6] = [
    Gap {
        back_end: BackEnd::Spv,
        error: "module requires SPIRV-1.4",
        reason: "the SPIR-V version is too low",
        is_in: reads_primitive_index_by_mesh_shading,
    },
    Gap {
        back_end: BackEnd::Msl,
        error: "64-bit atomics support only",
        reason: "MSL cannot load or store a 64-bit atomic",
        is_in: |unit, _| accesses_wide_atomic(unit),
    },
    Gap {
        back_end: BackEnd::Msl,
        error: "signed 64-bit atomics",
        reason: "MSL lacks signed 64-bit atomics",
        is_in: |unit, _| has_type(&unit.module, |it| *it == TypeInner::Atomic(Scalar::I64)),
    },
    Gap {
        back_end: BackEnd::Msl,
        error: "subgroup operations on 64-bit",
        reason: "MSL lacks subgroup operations on 64-bit values",
        is_in: |unit, _| has_wide_subgroup_operation(unit),
    },
    Gap {
        back_end: BackEnd::Glsl,
        error: "width: 2",
        reason: "GLSL lacks 16-bit integers",
        is_in: |unit, _| {
            has_type(&unit.module, |it| matches!(it.scalar(), Some(Scalar::I16 | Scalar::U16)))
        },
    },
    Gap {
        back_end: BackEnd::Glsl,
        error: "feature(s): SUBGROUP_OPERATIONS",
        reason: "the GLSL version is too low",
        is_in: |unit, _| names_subgroups_without_an_operation(unit),
    },
];

/// Whether a module holds something.
type Holds = fn(&Module) -> bool;

/// The SPIR-V capabilities that naga 31 uses without asking whether they are allowed.
const UNDECLARED: [(Capability, Holds); 4] = [
    (Capability::DrawParameters, |module| {
        reads(module, BuiltIn::BaseVertex) || reads(module, BuiltIn::BaseInstance)
    }),
    (Capability::RuntimeDescriptorArray, |module| {
        has_type(module, |it| {
            matches!(it, TypeInner::BindingArray { size: ArraySize::Dynamic, .. })
        })
    }),
    (Capability::StorageImageReadWithoutFormat, |module| {
        has_type(module, |it| {
            matches!(it, TypeInner::Image { class: ImageClass::Storage { format, access }, .. }
                if *format == StorageFormat::Bgra8Unorm && access.contains(StorageAccess::LOAD))
        })
    }),
    (Capability::VulkanMemoryModel, |module| {
        let mut expressions = walk::functions(module).flat_map(|it| it.expressions.iter());
        expressions.any(|(_, it)| matches!(it, Expression::CooperativeLoad { .. }))
    }),
];

impl Refusal {
    /// The reason to skip, if this refusal names something that `unit` holds and the target lacks.
    pub fn gap_in(
        &self,
        back_end: BackEnd,
        unit: &Unit<'_>,
        options: &WriterOptions,
    ) -> Option<&'static str> {
        let Self::Error(error) = self else { return None };
        let mut named =
            GAPS.iter().filter(|it| it.back_end == back_end && error.contains(it.error));
        let forbidden = |&(capability, is_used): &(Capability, Holds)| {
            error.contains(&format!("[{capability:?}]"))
                && forbids(options, capability)
                && is_used(&unit.module)
        };
        named.find(|gap| (gap.is_in)(unit, options)).map(|gap| gap.reason).or_else(|| {
            let is_forbidden = back_end == BackEnd::Spv && UNDECLARED.iter().any(forbidden);
            is_forbidden.then_some("a SPIR-V capability is not allowed")
        })
    }
}

fn forbids(options: &WriterOptions, capability: Capability) -> bool {
    options.spv.capabilities.as_ref().is_some_and(|all| !all.contains(&(capability as u32)))
}

fn reads(module: &Module, built_in: BuiltIn) -> bool {
    let is_it = |binding: &Option<Binding>| *binding == Some(Binding::BuiltIn(built_in));
    let mut arguments = module.entry_points.iter().flat_map(|it| &it.function.arguments);
    arguments.any(|argument| match &module.types[argument.ty].inner {
        TypeInner::Struct { members, .. } => members.iter().any(|it| is_it(&it.binding)),
        _ => is_it(&argument.binding),
    })
}

fn has_type(module: &Module, wanted: impl Fn(&TypeInner) -> bool) -> bool {
    module.types.iter().any(|(_, ty)| wanted(&ty.inner))
}

/// Of the capabilities that give `PrimitiveId`, only `MeshShadingEXT` is left, which needs SPIR-V 1.4.
fn reads_primitive_index_by_mesh_shading(unit: &Unit<'_>, options: &WriterOptions) -> bool {
    options.spv.version < (1, 4)
        && forbids(options, Capability::Geometry)
        && forbids(options, Capability::Tessellation)
        && reads(&unit.module, BuiltIn::PrimitiveIndex)
}

fn has_wide_subgroup_operation(unit: &Unit<'_>) -> bool {
    functions(unit).any(|(function, _)| {
        function.expressions.iter().any(|(_, expression)| {
            matches!(*expression, Expression::SubgroupOperationResult { ty }
                if unit.module.types[ty].inner.scalar_width() == Some(8))
        })
    })
}

fn names_subgroups_without_an_operation(unit: &Unit<'_>) -> bool {
    let is_barrier = |it: &Statement| {
        matches!(*it, Statement::ControlBarrier(flags) | Statement::MemoryBarrier(flags)
            if flags.contains(Barrier::SUB_GROUP))
    };
    let inputs = [
        BuiltIn::SubgroupSize,
        BuiltIn::SubgroupId,
        BuiltIn::SubgroupInvocationId,
        BuiltIn::NumSubgroups,
    ];
    inputs.into_iter().any(|it| reads(&unit.module, it))
        || functions(unit).any(|(function, _)| walk::has_statement(&function.body, &is_barrier))
}

fn accesses_wide_atomic(unit: &Unit<'_>) -> bool {
    let module = &*unit.module;
    // A store zeroes each atomic in workgroup memory.
    let zeroes = module.global_variables.iter().any(|(_, global)| {
        global.space == AddressSpace::WorkGroup && holds_wide_atomic(module, global.ty)
    });
    zeroes || functions(unit).any(|(function, info)| {
        let is_wide = |pointer: Handle<Expression>| {
            matches!(*info[pointer].ty.inner_with(&module.types),
                    TypeInner::Pointer { base, .. } if holds_wide_atomic(module, base))
        };
        let loads =
            |it: &Expression| matches!(*it, Expression::Load { pointer } if is_wide(pointer));
        let stores =
            |it: &Statement| matches!(*it, Statement::Store { pointer, .. } if is_wide(pointer));
        function.expressions.iter().any(|(_, it)| loads(it))
            || walk::has_statement(&function.body, &stores)
    })
}

fn holds_wide_atomic(module: &Module, ty: Handle<Type>) -> bool {
    match module.types[ty].inner {
        TypeInner::Atomic(scalar) => scalar.width == 8,
        TypeInner::Array { base, .. } => holds_wide_atomic(module, base),
        TypeInner::Struct { ref members, .. } => {
            members.iter().any(|member| holds_wide_atomic(module, member.ty))
        }
        _ => false,
    }
}

fn functions<'a>(unit: &'a Unit<'_>) -> impl Iterator<Item = (&'a Function, &'a FunctionInfo)> {
    let helpers = unit.module.functions.iter().map(|(handle, it)| (it, &unit.info[handle]));
    let entry_points = unit.module.entry_points.iter().enumerate();
    helpers.chain(entry_points.map(|(index, it)| (&it.function, unit.info.get_entry_point(index))))
}
