//! Cooperative matrices. None is ever executed.

use naga::{
    AddressSpace, BinaryOperator, CooperativeData, CooperativeRole, CooperativeSize, Expression,
    GlobalVariable, Handle, Scalar, ShaderStage, Statement, TypeInner,
};

use super::rule::{Rule, rule};
use crate::Feature;
use crate::body::{Body, Expr};
use crate::module::compound::Length;
use crate::module::globals::READ_WRITE;
use crate::module::ty::Num;

// naga checks that these are in uniform control flow, by rules stricter than WGSL's.
pub(super) const RULES: &[Rule] =
    &[rule(60, multiply_some).with(Feature::CooperativeMatrices).when(|body| {
        body.entry
            && body.stage == Some(ShaderStage::Compute)
            && body.converged()
            && body.flow.nesting == 0
    })];

#[derive(Clone, Copy)]
struct Tiles {
    buffer: Handle<GlobalVariable>,
    scalar: Scalar,
    size: CooperativeSize,
}

impl Tiles {
    fn declare(body: &mut Body) -> Self {
        let scalar =
            if body.has(Feature::Float16) && body.dice.flip() { Scalar::F16 } else { Scalar::F32 };
        // Metal has only the smaller size.
        let size = if body.has(Feature::Unportable) {
            CooperativeSize::Sixteen
        } else {
            CooperativeSize::Eight
        };
        let element = Num::new(scalar, 1).into();
        let buffer = if body.has(Feature::WorkgroupMemory) && body.dice.flip() {
            let ty = body.smith.array(element, Length::Fixed(size as u32 * size as u32));
            let name = body.smith.global_name(&mut body.dice, "tiles");
            body.smith.global(name, AddressSpace::WorkGroup, ty)
        } else {
            let ty = body.smith.array(element, Length::Runtime);
            let ty = body.smith.handle(ty);
            body.smith.drawn_resource(&mut body.dice, "tiles", READ_WRITE, ty)
        };
        Self { buffer, scalar, size }
    }

    fn data(self, body: &mut Body) -> CooperativeData {
        let all = body.global(self.buffer);
        let pointer = if body.dice.flip() {
            body.part(all, 0)
        } else {
            let index = body.input(Num::U32).expr;
            body.element(all, index)
        };
        CooperativeData {
            pointer,
            stride: body.number(self.size as u32, Num::U32),
            row_major: body.dice.flip(),
        }
    }

    fn matrix(self, body: &mut Body, role: CooperativeRole) -> Expr {
        let (columns, rows, scalar) = (self.size, self.size, self.scalar);
        // naga knows that a module has these matrices only by their types.
        let ty = body.smith.intern(TypeInner::CooperativeMatrix { columns, rows, scalar, role });
        let data = self.data(body);
        let mut matrix = body.append(Expression::CooperativeLoad { columns, rows, role, data });
        match body.dice.below(6) {
            0 => {
                let op = body.dice.pick(&[BinaryOperator::Add, BinaryOperator::Subtract]);
                matrix = body.binary(op, matrix, matrix);
            }
            1 => {
                let mut operands = [matrix, body.input(Num::new(scalar, 1)).expr];
                body.dice.shuffle(&mut operands);
                matrix = body.binary(BinaryOperator::Multiply, operands[0], operands[1]);
            }
            2 => {
                let variable = body.local_of("tile", ty, None);
                body.store(variable, matrix);
                matrix = body.load(variable);
            }
            _ => {}
        }
        matrix
    }
}

/// More than one, so that a module needs several overloads of each helper.
fn multiply_some(body: &mut Body) -> Option<()> {
    for _ in 0..body.dice.range(1..=3) {
        multiply(body);
    }
    Some(())
}

fn multiply(body: &mut Body) {
    let tiles = Tiles::declare(body);
    let [a, b, c] = [CooperativeRole::A, CooperativeRole::B, CooperativeRole::C]
        .map(|role| tiles.matrix(body, role));
    let target = body.append(Expression::CooperativeMultiplyAdd { a, b, c });
    let data = tiles.data(body);
    body.push(Statement::CooperativeStore { target, data });
}
