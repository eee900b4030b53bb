//! The frame of a function: its signature, its top-level statements, and its end.

use naga::{
    AddressSpace, BinaryOperator, Expression, Function, FunctionArgument, FunctionResult, Handle,
    ShaderStage, Span, Statement, Type, TypeInner,
};

use super::place::Reach;
use super::{Body, Expr, Named, Value};
use crate::dice::Dice;
use crate::module::Smith;
use crate::module::declared::{Helper, Parameter, Root, Sharing, Variable};
use crate::module::ty::{Num, Ty};
use crate::module::types::Home;
use crate::{Feature, Fence};

/// How many expressions a top-level statement has before its blocks and operands are cut short.
const STATEMENT_BUDGET: usize = 45;

/// Adds a function to the module, with a top-level statement for each of `statements`.
pub(crate) fn helper(
    smith: &mut Smith,
    mut dice: Dice,
    stages: &[ShaderStage],
    statements: Vec<Dice>,
) {
    let stage = Some(dice.pick(stages)).filter(|_| dice.flip() || stages.len() == 1);
    let strict =
        smith.executed() && (smith.draws() || stage.is_none_or(|it| it == ShaderStage::Compute));
    let mut body = Body::new(smith, dice, stage, strict);
    body.function.name = body.name("step", body.smith.helpers.len());
    body.flow.uniform = body.dice.percent(if body.smith.draws() { 50 } else { 25 });
    let parameters = (0..body.dice.below(4)).map(|_| body.forked(Body::parameter)).collect();
    let result =
        body.dice.percent(75).then(|| body.smith.data_type(&mut body.dice, Home::Anywhere, 1));
    body.returns(result, None);
    body.statements(statements);
    let (synchronizes, cost, function) = body.end();
    let handle = smith.module.functions.append(function, Span::UNDEFINED);
    smith.helpers.push(Helper {
        handle,
        parameters,
        result,
        stage,
        synchronizes,
        cost,
        called: false,
    });
}

impl Body<'_, '_> {
    pub fn argument(&mut self, ty: Handle<Type>, binding: Option<naga::Binding>) -> Expr {
        let index = self.function.arguments.len();
        let name = self.name("a", index);
        self.function.arguments.push(FunctionArgument { name, ty, binding });
        self.append(Expression::FunctionArgument(index as u32))
    }

    /// Lets later expressions use an input, which need not be used.
    pub fn offer(&mut self, value: Value) {
        self.values.push(Named { value, used: true });
    }

    pub fn returns(&mut self, ty: Option<Ty>, binding: Option<naga::Binding>) {
        self.result = ty;
        self.function.result = ty.map(|ty| FunctionResult { ty: self.smith.handle(ty), binding });
    }

    fn parameter(&mut self) -> Parameter {
        if let Some(parameter) = self.dice.percent(25).then(|| self.opaque_parameter()).flatten() {
            return parameter;
        }
        let ty = self.smith.data_type(&mut self.dice, Home::Anywhere, 1);
        let base = self.smith.handle(ty);
        if !(self.dice.percent(55) && self.has(Feature::Pointers)) {
            let expr = self.argument(base, None);
            self.values.push(Named { value: Value::new(expr, ty), used: false });
            return Parameter::Value(ty);
        }
        let space =
            if self.dice.percent(25) { AddressSpace::Private } else { AddressSpace::Function };
        let pointer = self.smith.intern(match ty {
            Ty::Num(num)
                if self.dice.percent(30)
                    && self.has(Feature::BeyondWgsl)
                    && !self.smith.fenced(Fence::ValuePointerArgument) =>
            {
                TypeInner::ValuePointer { size: num.size(), scalar: num.scalar, space }
            }
            _ => TypeInner::Pointer { base, space },
        });
        let root = Root::Local(self.argument(pointer, None));
        if self.dice.percent(90) {
            self.variables.push(Variable {
                root,
                ty,
                space,
                sharing: Sharing::Own,
                writable: true,
            });
        }
        Parameter::Pointer(ty, space)
    }

    fn opaque_parameter(&mut self) -> Option<Parameter> {
        if self.dice.percent(30) {
            let index = self.dice.below(2) as usize;
            let argument =
                Some(self.samplers[index].map(|sampler| self.argument(sampler.ty, None))?);
            self.samplers[index].as_mut()?.argument = argument;
            return Some(Parameter::Sampler(index));
        }
        // The validator counts passing a texture as reading it.
        let readable =
            |&index: &usize| self.images[index].access().contains(naga::StorageAccess::LOAD);
        let index = self.dice.choose((0..self.images.len()).filter(readable))?;
        self.images[index].source.argument =
            Some(self.argument(self.images[index].source.ty, None));
        Some(Parameter::Image(index))
    }

    pub fn statements(&mut self, genes: Vec<Dice>) {
        let own = self.dice.clone();
        for gene in genes {
            self.dice = gene;
            self.budget = self.function.expressions.len() + STATEMENT_BUDGET;
            self.statement();
        }
        (self.dice, self.budget) = (own, usize::MAX);
    }

    /// Tells each invocation of the launch which it is, from the built-in inputs.
    pub fn number_invocations(&mut self, local_index: Expr, workgroup_id: Expr) {
        let launch = self.smith.launch;
        let Some([invocation, local]) = launch.indices else { return };
        let (mut index, mut stride) = (local_index, launch.per_workgroup());
        for (axis, count) in (0..).zip(launch.workgroups).filter(|&(_, count)| count > 1) {
            let coordinate = self.part(workgroup_id, axis);
            let offset = self.with_number(coordinate, BinaryOperator::Multiply, stride, Num::U32);
            index = self.binary(BinaryOperator::Add, index, offset);
            stride *= count;
        }
        for (global, value) in [(invocation, index), (local, local_index)] {
            let pointer = self.global(global);
            self.store(pointer, value);
        }
    }

    /// The statements of an entry point, whose arguments and result are declared.
    pub fn entry_point(mut self, statements: Vec<Dice>) -> Function {
        self.entry = true;
        if self.strict && !self.smith.options.zero_initialize_workgroup_memory {
            self.clear_workgroup_memory();
        }
        self.forked(Self::observe_something);
        self.statements(statements);
        self.forked(Self::use_what_is_unused);
        self.end().2
    }

    /// Observes what has not yet reached a buffer, and returns.
    fn end(mut self) -> (bool, u32, Function) {
        self.depth = 1;
        for variable in self.variables.clone() {
            let lost = match variable.space {
                AddressSpace::Function => {
                    matches!(variable.root, Root::Local(expr) if self.is_local(expr))
                }
                AddressSpace::Private | AddressSpace::WorkGroup => self.entry && self.strict,
                _ => false,
            };
            if lost && !matches!(variable.root, Root::Alias(_)) {
                self.forked(|body| body.observe_variable(&variable));
            }
        }
        self.observe_unused(0);
        self.forked(Self::final_return);
        self.emit();
        self.function.body = self.block;
        (self.synchronizes, self.cost, self.function)
    }

    fn is_local(&self, expr: Expr) -> bool {
        matches!(self.function.expressions[expr], Expression::LocalVariable(_))
    }

    pub(super) fn observe_variable(&mut self, variable: &Variable) {
        if let Sharing::Counters(_) = variable.sharing {
            self.read_counters(variable);
        } else if variable.writable {
            let mut place = self.place(variable);
            if !self.smith.facts(place.ty).constructible {
                let goal = self.smith.value_types.with(crate::module::ty::TypeSet::ATOMICS);
                place = self.descend(place, goal, Reach::InBounds);
            }
            self.observe_place(place);
        }
    }

    fn final_return(&mut self) {
        if self.result.is_some() && self.dice.percent(12) {
            let condition = self.runtime(Num::BOOL).expr;
            let [accept, reject] = [(); 2].map(|()| self.block(self.diverged(), Self::leave));
            self.push(Statement::If { condition, accept, reject });
        } else if self.result.is_some() || self.dice.flip() || !self.has(Feature::BeyondWgsl) {
            self.leave();
        }
    }

    pub(super) fn leave(&mut self) {
        let is_stage = self.entry && self.shades_pixels();
        let value = self
            .result
            .map(|ty| if is_stage { self.fragment_outputs(ty) } else { self.storable(ty).expr });
        self.push(Statement::Return { value });
        self.returned = true;
    }
}
