//! The measure that every step must lower. It is what makes reduction end.

use naga::proc::Layouter;
use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{
    AddressSpace, ArraySize, Expression, Function, Literal, Module, Scalar, ShaderStage, Statement,
    TypeInner,
};
use naga_case::{Case, Dispatch, Resource};

use crate::base::{function_info, validate};
use crate::ir::{Owner, flow, retype, values, visit};
use crate::passes::{names, setup};

/// What one line of WGSL weighs, and one operation within a line.
const LINE: u64 = 100;
const OPERATION: u64 = 10;

/// Compared field by field: fewer lines come before simpler types, and those before plainer values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    pub code: u64,
    types: u64,
    details: u64,
}

impl Size {
    /// There is none for a case that is invalid.
    pub fn of(case: &Case) -> Option<Self> {
        let mut size = Self::default();
        size.add_module(&case.module, &validate(&case.module)?);
        if let Some(warm_up) = &case.warm_up {
            size.code += LINE;
            size.add_module(warm_up, &validate(warm_up)?);
        }
        size.details += setup::changed_options(&case.options) + case.overrides.len() as u64;
        let glsl = naga_case::GlslOptions::default();
        size.details +=
            u64::from(case.glsl.version != glsl.version) + u64::from(case.glsl.flags != glsl.flags);
        case.dispatch.iter().for_each(|dispatch| size.add_dispatch(dispatch));
        if let Some(draw) = &case.draw {
            let counts =
                [draw.samples, draw.size[0], draw.size[1], draw.vertices.end, draw.instances.end];
            size.details += counts.map(u64::from).iter().sum::<u64>();
            size.details +=
                draw.buffers.iter().map(|it| it.layout.attributes.len() as u64).sum::<u64>();
        }
        Some(size)
    }

    fn add_dispatch(&mut self, dispatch: &Dispatch) {
        let weight = |bytes: &[u8]| {
            (bytes.len() + bytes.chunks(4).filter(|word| word.iter().any(|&b| b != 0)).count())
                as u64
        };
        self.details += 1 + weight(&dispatch.immediates);
        self.details += dispatch.workgroups.map(u64::from).iter().sum::<u64>();
        for resource in dispatch.resources.values() {
            self.details += match resource {
                Resource::Buffer(bytes) => weight(bytes),
                Resource::Texture(texture) => weight(&texture.texels),
                Resource::Sampler(_) => 1,
            };
        }
    }

    fn add_module(&mut self, module: &Module, info: &ModuleInfo) {
        self.add_types(module);
        self.details += names::unusual(module).len() as u64;
        self.code += LINE * (module.constants.len() + module.overrides.len()) as u64;
        for (_, expression) in module.global_expressions.iter() {
            self.add_expression(expression, 1);
        }
        for (_, global) in module.global_variables.iter() {
            self.code += LINE * (1 + u64::from(global.binding.is_some()));
            self.types += type_rank(module, &module.types[global.ty].inner);
            self.types += match global.space {
                AddressSpace::Private => 0,
                AddressSpace::Storage { .. } => 1,
                _ => 2,
            };
            self.details += u64::from(global.memory_decorations.bits().count_ones());
        }
        for entry_point in &module.entry_points {
            self.code += LINE + OPERATION * u64::from(entry_point.stage != ShaderStage::Compute);
            self.details += entry_point.workgroup_size.map(u64::from).iter().sum::<u64>();
            self.details += u64::from(entry_point.early_depth_test.is_some());
        }
        for owner in Owner::all(module) {
            self.add_function(module, owner.of(module), function_info(info, owner));
        }
    }

    fn add_types(&mut self, module: &Module) {
        let mut layouter = Layouter::default();
        let has_layout = layouter.update(module.to_ctx()).is_ok();
        for (_, ty) in module.types.iter() {
            self.details += 1;
            if let TypeInner::Struct { members, .. } = &ty.inner {
                self.code += LINE * (2 + members.len() as u64);
            }
            if let TypeInner::Array { .. } | TypeInner::Struct { .. } = ty.inner {
                self.types += type_rank(module, &ty.inner);
            }
            if has_layout {
                let mut packed = ty.inner.clone();
                retype::pack(&mut packed, &layouter);
                self.types += u64::from(packed != ty.inner);
            }
        }
    }

    fn add_function(&mut self, module: &Module, function: &Function, info: &FunctionInfo) {
        self.code += LINE * (2 + function.local_variables.len() as u64);
        self.code += OPERATION * (function.arguments.len() + function.result.iter().len()) as u64;
        let arguments = function.arguments.iter().map(|argument| argument.ty);
        for ty in arguments.chain(function.local_variables.iter().map(|(_, local)| local.ty)) {
            self.types += type_rank(module, &module.types[ty].inner);
        }
        self.code +=
            flow::statements(&function.body).into_iter().map(statement_weight).sum::<u64>();
        let uses = visit::use_counts(function);
        for (handle, expression) in function.expressions.iter() {
            let uses = uses[handle.index()];
            self.add_expression(expression, uses);
            self.types += type_rank(module, info[handle].ty.inner_with(&module.types));
            if expression.needs_pre_emit() || visit::is_result(expression) {
                continue;
            }
            // Writers give these a `let` of their own. A name is cheaper than the statement that
            // it may replace.
            if uses as usize >= expression.bake_ref_count() {
                self.code += LINE;
            } else if function.named_expressions.contains_key(&handle) {
                self.code += LINE - 2 * OPERATION;
            }
        }
    }

    /// Leaves count by their uses, since the text repeats them.
    fn add_expression(&mut self, expression: &Expression, uses: u32) {
        let uses = u64::from(uses.max(1));
        self.code += match *expression {
            Expression::Literal(_) | Expression::ZeroValue(_) => uses,
            Expression::Splat { .. } => 2,
            _ if expression.needs_pre_emit() => 4 * uses,
            Expression::AccessIndex { .. } => OPERATION / 2,
            _ => OPERATION,
        };
        self.details += match *expression {
            Expression::Literal(literal) => uses * literal_rank(literal),
            Expression::AccessIndex { index, .. } => index.min(4).into(),
            _ => 0,
        };
    }
}

fn statement_weight(statement: &Statement) -> u64 {
    let extra_lines = match statement {
        Statement::Emit(_) => return 0,
        Statement::Block(_) => 1,
        Statement::If { reject, .. } => 1 + u64::from(!reject.is_empty()),
        Statement::Switch { cases, .. } => 1 + 2 * cases.len() as u64,
        Statement::Loop { continuing, break_if, .. } => {
            let has_continuing = !continuing.is_empty() || break_if.is_some();
            2 + 2 * u64::from(has_continuing) + u64::from(break_if.is_some())
        }
        _ => 0,
    };
    LINE * (1 + extra_lines)
}

fn literal_rank(literal: Literal) -> u64 {
    match values::number(literal) {
        0.0 if values::bytes(literal).iter().all(|&byte| byte == 0) => 0,
        1.0 => 1,
        value if (2.0 * value).fract() == 0.0 && value.abs() < 10.0 => 2,
        _ => 3,
    }
}

pub(crate) fn scalar_rank(scalar: Scalar) -> u64 {
    match scalar {
        Scalar::U32 | Scalar::BOOL => 0,
        Scalar::I32 => 1,
        Scalar::F32 => 2,
        _ => 3,
    }
}

/// A type ranks above each of its parts.
fn type_rank(module: &Module, inner: &TypeInner) -> u64 {
    let scalar = inner.scalar().map_or(0, scalar_rank);
    let of = |ty: naga::Handle<naga::Type>| type_rank(module, &module.types[ty].inner);
    match *inner {
        TypeInner::Vector { size, .. } | TypeInner::ValuePointer { size: Some(size), .. } => {
            scalar + size as u64
        }
        TypeInner::Matrix { columns, rows, .. } => scalar + columns as u64 + rows as u64,
        TypeInner::ValuePointer { scalar, .. } => scalar_rank(scalar),
        TypeInner::Atomic(scalar) => 1 + scalar_rank(scalar),
        TypeInner::Pointer { base, .. } => of(base),
        TypeInner::Array { base, size, .. } | TypeInner::BindingArray { base, size } => {
            of(base)
                + match size {
                    ArraySize::Constant(length) => 1 + u64::from(length.get().min(64)),
                    ArraySize::Dynamic | ArraySize::Pending(_) => 66,
                }
        }
        // Not by their members: structs that share members would cost exponential time.
        TypeInner::Struct { ref members, .. } => 100 + members.len() as u64,
        _ => scalar,
    }
}
