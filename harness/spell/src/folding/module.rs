//! The case that applies one operation, and stores its result.

use naga::proc::Layouter;
use naga::{
    AddressSpace, Constant, EntryPoint, Expression, Function, GlobalVariable, Handle, Literal,
    MathFunction, Override, PredeclaredType, ResourceBinding, Scalar, ShaderStage, Span, Statement,
    StorageAccess, StructMember, Type, TypeInner,
};
use naga_case::{Case, Dispatch, Resource};
use naga_parity_support::operands::operands_mut;

use super::operand::Operand;
use crate::dice::Dice;
use crate::printer::numbers::{integer, value};

const INPUT: ResourceBinding = ResourceBinding { group: 0, binding: 0 };
const OUTPUT: ResourceBinding = ResourceBinding { group: 0, binding: 1 };
/// What the input buffer gives to each scalar.
const SLOT_BYTES: usize = 8;

/// An expression whose handles mean nothing, with the types of its operands in the IR's order.
pub struct Operation {
    pub expression: Expression,
    pub types: Vec<TypeInner>,
    pub result: TypeInner,
}

/// Where the scalars of the operands come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Buffer,
    Overrides,
    /// Literals, zero values and named constants.
    Constants,
    Literals,
}

struct Builder {
    case: Case,
    function: Function,
    source: Source,
    dice: Dice,
    input: Option<Handle<Expression>>,
    slots: u32,
}

impl Operation {
    pub fn scalars(&self) -> impl Iterator<Item = Scalar> {
        self.types.iter().chain([&self.result]).filter_map(TypeInner::scalar)
    }

    /// What tells it from other operations of its `name`.
    pub fn gist(&self, name: &str) -> Vec<u8> {
        let shapes =
            self.types.iter().chain([&self.result]).map(|ty| ty.components().unwrap_or(0) as u8);
        let scalars = self.scalars().flat_map(|it| [it.kind as u8, it.width]);
        name.bytes().chain(shapes).chain(scalars).collect()
    }

    /// The result is stored in the same way whatever the `source`, given the same `dice`.
    pub fn case(&self, operands: &[Operand], source: Source, mut dice: Dice) -> Case {
        let member = dice.below(2) as u32;
        let (case, function, input, slots) = Default::default();
        let mut builder = Builder { case, function, source, dice, input, slots };
        let mut dispatch =
            Dispatch { entry_point: "main".into(), workgroups: [1; 3], ..Dispatch::default() };
        if source == Source::Buffer {
            let scalars: Vec<_> = operands.iter().flat_map(leaves).collect();
            dispatch.resources.insert(INPUT, builder.input(&scalars));
        }
        let mut expression = self.expression.clone();
        for (handle, operand) in operands_mut(&mut expression).into_iter().zip(operands) {
            *handle = builder.operand(operand);
        }
        if let Expression::Bitcast { ty, .. } = &mut expression {
            *ty = builder.ty(self.result.clone());
        }
        let result = builder.append(expression);
        let (result, ty) = self.storable(&mut builder, result, member);
        dispatch.resources.insert(OUTPUT, builder.output(result, ty));

        let Builder { mut case, function, .. } = builder;
        case.module.entry_points.push(EntryPoint {
            name: dispatch.entry_point.clone(),
            stage: ShaderStage::Compute,
            early_depth_test: None,
            workgroup_size: [1; 3],
            workgroup_size_overrides: None,
            function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        Case { dispatch: Some(dispatch), ..case }
    }

    /// No buffer holds a truth value, nor the struct of a built-in function.
    fn storable(
        &self,
        builder: &mut Builder,
        result: Handle<Expression>,
        member: u32,
    ) -> (Handle<Expression>, TypeInner) {
        let shaped = |like: &TypeInner, scalar| match *like {
            TypeInner::Vector { size, .. } => TypeInner::Vector { size, scalar },
            _ => TypeInner::Scalar(scalar),
        };
        match (&self.expression, self.types[0].vector_size_and_scalar()) {
            (
                &Expression::Math { fun: fun @ (MathFunction::Modf | MathFunction::Frexp), .. },
                Some((size, scalar)),
            ) => {
                let module = &mut builder.case.module;
                let ty = module.generate_predeclared_type(match fun {
                    MathFunction::Modf => PredeclaredType::ModfResult { size, scalar },
                    _ => PredeclaredType::FrexpResult { size, scalar },
                });
                let part = module.types[ty]
                    .inner
                    .component_type(member as usize)
                    .expect("it has two members");
                let part = part.inner_with(&module.types).clone();
                (builder.append(Expression::AccessIndex { base: result, index: member }), part)
            }
            _ if self.result.scalar() == Some(Scalar::BOOL) => {
                let number = builder.append(Expression::As { expr: result, target: Scalar::U32 });
                (number, shaped(&self.result, Scalar::U32))
            }
            _ => (result, self.result.clone()),
        }
    }
}

/// The scalars that an operand is written with.
fn leaves(operand: &Operand) -> Vec<Literal> {
    match operand {
        Operand::Scalar(literal) => vec![*literal],
        Operand::Zero(_, inner) | Operand::Splat(_, inner) => leaves(inner),
        Operand::Composed(_, parts) => parts.iter().flat_map(leaves).collect(),
    }
}

impl Builder {
    fn ty(&mut self, inner: TypeInner) -> Handle<Type> {
        self.case.module.types.insert(Type { name: None, inner }, Span::UNDEFINED)
    }

    fn append(&mut self, expression: Expression) -> Handle<Expression> {
        let Function { expressions, body, .. } = &mut self.function;
        let (start, is_emitted) = (expressions.len(), !expression.needs_pre_emit());
        let handle = expressions.append(expression, Span::UNDEFINED);
        if is_emitted {
            body.push(Statement::Emit(expressions.range_from(start)), Span::UNDEFINED);
        }
        handle
    }

    fn buffer(
        &mut self,
        name: &str,
        at: ResourceBinding,
        access: StorageAccess,
        ty: Handle<Type>,
    ) -> Handle<Expression> {
        let global = GlobalVariable {
            name: Some(name.into()),
            space: AddressSpace::Storage { access },
            binding: Some(at),
            ty,
            init: None,
            memory_decorations: naga::MemoryDecorations::empty(),
        };
        let global = self.case.module.global_variables.append(global, Span::UNDEFINED);
        self.append(Expression::GlobalVariable(global))
    }

    fn input(&mut self, scalars: &[Literal]) -> Resource {
        let (mut members, mut bytes) = (Vec::new(), Vec::new());
        for &literal in scalars {
            let scalar =
                Some(literal.scalar()).filter(|&it| it != Scalar::BOOL).unwrap_or(Scalar::U32);
            let ty = self.ty(TypeInner::Scalar(scalar));
            members.push(StructMember {
                name: None,
                ty,
                binding: None,
                offset: bytes.len() as u32,
            });
            let bits = match literal {
                Literal::F16(value) => value.to_bits().into(),
                Literal::F32(value) => value.to_bits().into(),
                Literal::F64(value) => value.to_bits(),
                _ => integer(literal).unwrap_or_default() as u64,
            };
            bytes.extend::<[u8; SLOT_BYTES]>(bits.to_le_bytes());
        }
        let ty = self.ty(TypeInner::Struct { members, span: bytes.len() as u32 });
        self.input = Some(self.buffer("operands", INPUT, StorageAccess::LOAD, ty));
        Resource::Buffer(bytes)
    }

    fn output(&mut self, value: Handle<Expression>, ty: TypeInner) -> Resource {
        let ty = self.ty(ty);
        let pointer = self.buffer("result", OUTPUT, StorageAccess::LOAD | StorageAccess::STORE, ty);
        self.function.body.push(Statement::Store { pointer, value }, Span::UNDEFINED);
        let mut layouter = Layouter::default();
        layouter.update(self.case.module.to_ctx()).expect("the types are small");
        Resource::Buffer(vec![0x55; layouter[ty].size.next_multiple_of(4) as usize])
    }

    fn operand(&mut self, operand: &Operand) -> Handle<Expression> {
        let expression = match operand {
            &Operand::Scalar(literal) => self.scalar(literal),
            Operand::Zero(ty, _) if self.source == Source::Constants => {
                Expression::ZeroValue(self.ty(ty.clone()))
            }
            Operand::Zero(_, written_out) => return self.operand(written_out),
            Operand::Splat(size, value) => {
                Expression::Splat { size: *size, value: self.operand(value) }
            }
            Operand::Composed(ty, parts) => {
                let components = parts.iter().map(|part| self.operand(part)).collect();
                Expression::Compose { ty: self.ty(ty.clone()), components }
            }
        };
        self.append(expression)
    }

    fn scalar(&mut self, literal: Literal) -> Expression {
        self.slots += 1;
        if let Some(base) = self.input {
            let pointer = self.append(Expression::AccessIndex { base, index: self.slots - 1 });
            let load = Expression::Load { pointer };
            let is_bool = literal.scalar() == Scalar::BOOL;
            return if is_bool {
                Expression::As { expr: self.append(load), target: Scalar::BOOL }
            } else {
                load
            };
        }
        let is_named = self.dice.percent(if self.source == Source::Overrides { 70 } else { 15 });
        let is_first_override = self.source == Source::Overrides && self.slots == 1;
        if self.source == Source::Literals || !(is_named || is_first_override) {
            return Expression::Literal(literal);
        }
        let (ty, name) =
            (self.ty(TypeInner::Scalar(literal.scalar())), format!("operand{}", self.slots));
        let module = &mut self.case.module;
        let mut init =
            || module.global_expressions.append(Expression::Literal(literal), Span::UNDEFINED);
        if self.source == Source::Constants {
            let constant = Constant { name: Some(name), ty, init: init() };
            return Expression::Constant(module.constants.append(constant, Span::UNDEFINED));
        }
        // The host gives a double, which not every 64-bit integer is.
        let is_given = self.dice.percent(50) && literal.scalar().width < 8;
        self.case.overrides.extend(is_given.then(|| (name.clone(), value(literal))));
        let item = Override { name: Some(name), id: None, ty, init: (!is_given).then(init) };
        Expression::Override(module.overrides.append(item, Span::UNDEFINED))
    }
}
