//! Barriers, and what invocations may do to shared memory between two of them.

use naga::{AddressSpace, Barrier, BinaryOperator, Block, Expression, Statement};

use super::rule::{Rule, rule};
use crate::Feature;
use crate::body::place::{Place, Reach};
use crate::body::{Body, Value};
use crate::module::declared::{Root, Sharing, Variable};
use crate::module::ty::{Num, Ty, TypeSet};

pub(super) const RULES: &[Rule] = &[
    rule(3, barrier).with(Feature::WorkgroupMemory).when(Body::may_synchronize),
    rule(6, uniform_load).with(Feature::WorkgroupMemory).when(Body::may_synchronize),
    rule(16, exchange).with(Feature::Parallelism).when(Body::may_synchronize),
];

fn barrier(body: &mut Body) -> Option<()> {
    let mut flags = body.dice.pick(&[Barrier::WORK_GROUP, Barrier::STORAGE]);
    if body.has(Feature::StorageTextures) && body.dice.flip() {
        flags = Barrier::TEXTURE;
    } else if body.has(Feature::Subgroups) && body.dice.percent(if body.strict { 5 } else { 30 }) {
        flags = Barrier::SUB_GROUP;
    }
    let beyond = body.has(Feature::BeyondWgsl);
    if beyond && body.dice.flip() {
        flags |= body.dice.pick(&[Barrier::WORK_GROUP, Barrier::STORAGE]);
    }
    let memory_only = beyond && body.dice.flip();
    body.synchronizes = true;
    body.push(if memory_only {
        Statement::MemoryBarrier(flags)
    } else {
        Statement::ControlBarrier(flags)
    });
    Some(())
}

fn uniform_load(body: &mut Body) -> Option<()> {
    let goal = body.smith.value_types.with(TypeSet::ATOMICS);
    let shared = |variable: &Variable| {
        variable.space == AddressSpace::WorkGroup && matches!(variable.root, Root::Global(_))
    };
    let variable = body.find_variable(goal, shared)?;
    let mut expr = body.root(&variable);
    if let Sharing::Sliced = variable.sharing {
        let owner = body.dice.below(body.smith.launch.per_workgroup());
        expr = body.part(expr, owner);
    }
    let place = body.descend(
        Place { expr, ty: variable.ty, space: Some(variable.space) },
        goal,
        Reach::Constant,
    );
    let ty = if let Ty::Atomic(scalar) = place.ty { Num::new(scalar, 1).into() } else { place.ty };
    // WGSL has no pointer to a lane of a vector.
    let lane = matches!(place.ty, Ty::Num(Num { lanes: 1, .. })) && place.ty != variable.ty;
    if lane && !body.has(Feature::BeyondWgsl) {
        return None;
    }
    let handle = body.smith.handle(ty);
    let result = body.unemitted(Expression::WorkGroupUniformLoadResult { ty: handle });
    body.synchronizes = true;
    body.push(Statement::WorkGroupUniformLoad { pointer: place.expr, result });
    body.keep(Value::new(result, ty));
    Some(())
}

/// Lets one invocation see what others wrote.
fn exchange(body: &mut Body) -> Option<()> {
    let goal = body.smith.value_types.with(TypeSet::ATOMICS);
    let variable = body.find_variable(goal, |variable| match variable.sharing {
        Sharing::Sliced => true,
        Sharing::Board | Sharing::Counters(_) => variable.space == AddressSpace::WorkGroup,
        Sharing::Own | Sharing::Bindings(_) => false,
    })?;
    match variable.sharing {
        Sharing::Sliced => read_neighbour(body, &variable),
        Sharing::Board => body.write_board(&variable, |body, variable| body.store_into(variable)),
        _ => body.read_counters(&variable),
    }
    Some(())
}

fn read_neighbour(body: &mut Body, variable: &Variable) {
    let count = body.smith.launch.per_workgroup();
    if variable.writable && body.smith.facts(variable.ty).holds.meets(body.smith.value_types) {
        body.store_into(variable);
    }
    body.between_barriers(variable.space, |body| {
        let (own, step) = (body.own_index(AddressSpace::WorkGroup), body.dice.range(1..=count));
        let next = body.with_number(own, BinaryOperator::Add, step, Num::U32);
        let mut index = body.with_number(next, BinaryOperator::Modulo, count, Num::U32);
        if variable.space != AddressSpace::WorkGroup {
            // A barrier orders nothing across workgroups.
            let invocation = body.own_index(variable.space);
            let first = body.binary(BinaryOperator::Subtract, invocation, own);
            index = body.binary(BinaryOperator::Add, first, index);
        }
        let all = body.root(variable);
        let expr = body.element(all, index);
        body.read_any_part(Place { expr, ty: variable.ty, space: Some(variable.space) });
    });
}

impl Body<'_, '_> {
    fn may_synchronize(body: &Body) -> bool {
        body.converged()
    }

    fn between_barriers(&mut self, space: AddressSpace, build: impl FnOnce(&mut Self)) {
        let flags =
            if space == AddressSpace::WorkGroup { Barrier::WORK_GROUP } else { Barrier::STORAGE };
        self.synchronizes = true;
        self.push(Statement::ControlBarrier(flags));
        build(self);
        self.push(Statement::ControlBarrier(flags));
    }

    fn read_any_part(&mut self, place: Place) {
        let wide =
            [naga::Scalar::U64, naga::Scalar::I64].map(|scalar| TypeSet::of(Ty::Atomic(scalar)));
        // Metal cannot load 64-bit atomics.
        if self.smith.facts(place.ty).holds.meets(wide[0].with(wide[1]))
            && !self.has(Feature::Unportable)
        {
            return;
        }
        let goal = self.smith.value_types.with(TypeSet::ATOMICS);
        let place = self.descend(place, goal, Reach::InBounds);
        let value = self.read(place);
        self.keep(value);
    }

    pub(in crate::body) fn read_counters(&mut self, variable: &Variable) {
        if self.converged() {
            self.between_barriers(variable.space, |body| {
                let place = body.place(variable);
                body.read_any_part(place);
            });
        }
    }

    /// One invocation runs `write` while the others wait.
    fn write_board(&mut self, variable: &Variable, write: impl FnOnce(&mut Self, &Variable)) {
        self.between_barriers(variable.space, |body| {
            let writer = body.dice.below(body.smith.launch.per_workgroup());
            let own = body.own_index(variable.space);
            let condition = body.with_number(own, BinaryOperator::Equal, writer, Num::U32);
            let accept = body.block(body.diverged(), |body| write(body, variable));
            body.push(Statement::If { condition, accept, reject: Block::new() });
        });
    }

    /// Does what the writer was told to leave out.
    pub(in crate::body) fn clear_workgroup_memory(&mut self) {
        let clear = |body: &mut Self, variable: &Variable| {
            let (pointer, value) = (body.place(variable).expr, body.constant(variable.ty).expr);
            body.store(pointer, value);
        };
        for variable in self.variables.clone().iter().filter(|v| v.space == AddressSpace::WorkGroup)
        {
            match variable.sharing {
                Sharing::Board => self.write_board(variable, clear),
                _ => clear(self, variable),
            }
        }
    }
}
