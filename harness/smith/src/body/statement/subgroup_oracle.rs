//! Subgroup operations that are executed.
//!
//! Each invocation brings a value of its own, which is a function of its place in the subgroup. So
//! it can work out what every other one brought, and what the operation must give. It stores whether
//! the operation gave that, which is true for any size and layout of subgroups.

use naga::{
    BallotFindBitOrder, BinaryOperator as Binary, Block, CollectiveOperation, Direction,
    Expression, GatherMode, MathFunction, RelationalFunction, Scalar, Statement,
    SubgroupOperation as Op,
};

use crate::body::{Body, Expr, Value};
use crate::module::ty::Num;

/// What the invocations of a subgroup bring to one operation.
pub(super) struct Lanes {
    num: Num,
    /// Only 1 and -1, odd numbers, or mostly `true`, so that a product says something and never overflows.
    factors: bool,
    scale: Expr,
    offset: Expr,
    own: Expr,
    size: Expr,
    /// The ballot of the invocations that are here.
    active: Expr,
}

impl Lanes {
    pub fn new(body: &mut Body, num: Num, factors: bool) -> Option<Self> {
        let [own, size] = body.smith.launch.seat?.map(|global| {
            let pointer = body.global(global);
            body.load(pointer)
        });
        body.synchronizes = true;
        let words = num.of(Scalar::U32);
        let [scale, offset] = [(); 2].map(|()| body.input(words).expr);
        let scale = body.with_number(scale, Binary::InclusiveOr, 5, words);
        Some(Self { num, factors, scale, offset, own, size, active: ballot_of(body, None) })
    }

    /// What the invocation at `lane` brings: small numbers, whose sums are exact in any type.
    fn value(&self, body: &mut Body, lane: Expr) -> Expr {
        let (num, words, signed) = (self.num, self.num.of(Scalar::U32), self.num.of(Scalar::I32));
        let lane = body.splat(lane, words);
        let scaled = body.binary(Binary::Multiply, lane, self.scale);
        let sum = body.binary(Binary::Add, scaled, self.offset);
        let mut small = body.with_number(sum, Binary::Modulo, 13, words);
        if num.is_bool() {
            let limit = body.number(if self.factors { 11 } else { 2 }, words);
            return body.binary(Binary::Less, small, limit);
        } else if num.scalar.kind == naga::ScalarKind::Uint {
            small = body.with_number(small, Binary::InclusiveOr, u32::from(self.factors), words);
        } else {
            let (bits, middle) = if self.factors { (2, 1) } else { (15, 5) };
            small = body.with_number(small, Binary::And, bits, words);
            small = body.convert(small, signed);
            small = body.with_number(small, Binary::Subtract, middle, signed);
        }
        if num.bits() == 32 && num.is_integer() { small } else { body.convert(small, num) }
    }

    fn is_active(&self, body: &mut Body, lane: Expr) -> Expr {
        let within = body.binary(Binary::Less, lane, self.size);
        let set = bit(body, self.active, lane);
        body.binary(Binary::LogicalAnd, within, set)
    }

    /// Combines `first` with every active lane under `end`, in a loop of the invocation's own.
    fn fold(
        &self,
        body: &mut Body,
        (num, first): (Num, Expr),
        end: Expr,
        combine: impl Fn(&mut Body, Expr, Expr) -> Expr,
    ) -> Expr {
        let [total, lane] = [("total", num), ("lane", Num::U32)].map(|(stem, num)| {
            let variable = body.local(stem, num.into(), None);
            body.root(&variable)
        });
        let zero = body.number(0, Num::U32);
        body.store(total, first);
        body.store(lane, zero);
        let lap = body.block(body.diverged(), |body| {
            let at = body.load(lane);
            let (condition, accept) =
                (body.binary(Binary::GreaterEqual, at, end), vec![Statement::Break]);
            body.push(Statement::If {
                condition,
                accept: Block::from_vec(accept),
                reject: Block::new(),
            });
            let condition = self.is_active(body, at);
            let accept = body.block(body.diverged(), |body| {
                let so_far = body.load(total);
                let next = combine(body, so_far, at);
                body.store(total, next);
            });
            body.push(Statement::If { condition, accept, reject: Block::new() });
            let next = body.with_number(at, Binary::Add, 1, Num::U32);
            body.store(lane, next);
        });
        body.push(Statement::Loop { body: lap, continuing: Block::new(), break_if: None });
        body.load(total)
    }

    /// The least or greatest active lane.
    fn outermost(&self, body: &mut Body, fun: MathFunction) -> Expr {
        self.fold(body, (Num::U32, self.own), self.size, |body, a, b| body.math(fun, &[a, b]))
    }

    pub fn collective(&self, body: &mut Body, op: Op, collective_op: CollectiveOperation) {
        let (argument, result) = (self.value(body, self.own), result(body, self.num));
        body.push(Statement::SubgroupCollectiveOperation { op, collective_op, argument, result });
        let end = match collective_op {
            CollectiveOperation::Reduce => self.size,
            CollectiveOperation::InclusiveScan => {
                body.with_number(self.own, Binary::Add, 1, Num::U32)
            }
            CollectiveOperation::ExclusiveScan => self.own,
        };
        let mut identity = |value: u8| match self.num.is_float() {
            true => body.float(value.into(), self.num),
            false => body.number(value, self.num),
        };
        let first = match op {
            Op::Add | Op::Xor => identity(0),
            Op::Mul => identity(1),
            Op::All | Op::Any | Op::Min | Op::Max | Op::And | Op::Or => argument,
        };
        let expected = self.fold(body, (self.num, first), end, |body, so_far, lane| {
            let value = self.value(body, lane);
            let op = match op {
                Op::Min => return body.math(MathFunction::Min, &[so_far, value]),
                Op::Max => return body.math(MathFunction::Max, &[so_far, value]),
                Op::Add => Binary::Add,
                Op::Mul => Binary::Multiply,
                Op::All => Binary::LogicalAnd,
                Op::Any => Binary::LogicalOr,
                Op::And => Binary::And,
                Op::Or => Binary::InclusiveOr,
                Op::Xor => Binary::ExclusiveOr,
            };
            body.binary(op, so_far, value)
        });
        let right = equal(body, self.num, result, expected);
        body.observe(Value::new(right, Num::BOOL));
    }

    pub fn gather(&self, body: &mut Body) {
        let distance = body.dice.range(1..=3);
        let (by, own) = (body.number(distance, Num::U32), self.own);
        let (mode, source) = match body.dice.below(8) {
            0 => (GatherMode::BroadcastFirst, self.outermost(body, MathFunction::Min)),
            1 => (GatherMode::Broadcast(by), by),
            2 => (GatherMode::ShuffleXor(by), body.binary(Binary::ExclusiveOr, own, by)),
            3 => (GatherMode::ShuffleDown(by), body.binary(Binary::Add, own, by)),
            4 => (GatherMode::ShuffleUp(by), body.binary(Binary::Subtract, own, by)),
            5 => {
                let scattered = body.with_number(own, Binary::Multiply, 2 * distance + 1, Num::U32);
                let moved = body.binary(Binary::Add, scattered, by);
                let source = body.with_number(moved, Binary::And, 3, Num::U32);
                (GatherMode::Shuffle(source), source)
            }
            6 => {
                let quad = body.with_number(own, Binary::And, !3u32, Num::U32);
                (GatherMode::QuadBroadcast(by), body.binary(Binary::Add, quad, by))
            }
            _ => {
                let direction =
                    [Direction::X, Direction::Y, Direction::Diagonal][distance as usize - 1];
                (GatherMode::QuadSwap(direction), body.binary(Binary::ExclusiveOr, own, by))
            }
        };
        let (argument, result) = (self.value(body, own), result(body, self.num));
        body.push(Statement::SubgroupGather { mode, argument, result });
        // Nothing is specified of a source that is not here, or of a quad that is not whole.
        let needed = match mode {
            GatherMode::QuadBroadcast(_) | GatherMode::QuadSwap(_) => {
                body.with_number(own, Binary::InclusiveOr, 3, Num::U32)
            }
            _ => source,
        };
        let (condition, expected) = (self.is_active(body, needed), self.value(body, source));
        let (accept, reject) = (equal(body, self.num, result, expected), body.number(1, Num::BOOL));
        let right = body.append(Expression::Select { condition, accept, reject });
        body.observe(Value::new(right, Num::BOOL));
    }

    /// For lanes that bring truth values.
    pub fn ballot(&self, body: &mut Body) {
        let vote = self.value(body, self.own);
        let (ballot, is_here) = (ballot_of(body, Some(vote)), self.is_active(body, self.own));
        let right = self.fold(body, (Num::BOOL, is_here), self.size, |body, so_far, lane| {
            let (counted, voted) = (bit(body, ballot, lane), self.value(body, lane));
            let same = body.binary(Binary::Equal, counted, voted);
            body.binary(Binary::LogicalAnd, so_far, same)
        });
        body.observe(Value::new(right, Num::BOOL));
    }

    pub fn find_bit(&self, body: &mut Body) {
        let ends = [
            (BallotFindBitOrder::Lsb, MathFunction::Min),
            (BallotFindBitOrder::Msb, MathFunction::Max),
        ];
        let ((order, fun), result) = (body.dice.pick(&ends), result(body, Num::U32));
        body.push(Statement::SubgroupBallotFindBit { order, argument: self.active, result });
        let expected = self.outermost(body, fun);
        let right = body.binary(Binary::Equal, result, expected);
        body.observe(Value::new(right, Num::BOOL));
    }
}

pub(super) fn result(body: &mut Body, num: Num) -> Expr {
    let ty = body.smith.handle(num);
    body.unemitted(Expression::SubgroupOperationResult { ty })
}

pub(super) fn ballot_of(body: &mut Body, predicate: Option<Expr>) -> Expr {
    let result = body.unemitted(Expression::SubgroupBallotResult);
    body.push(Statement::SubgroupBallot { result, predicate });
    result
}

fn bit(body: &mut Body, ballot: Expr, lane: Expr) -> Expr {
    let word = body.with_number(lane, Binary::ShiftRight, 5, Num::U32);
    let word = body.with_number(word, Binary::And, 3, Num::U32);
    let (word, shift) =
        (body.element(ballot, word), body.with_number(lane, Binary::And, 31, Num::U32));
    let shifted = body.binary(Binary::ShiftRight, word, shift);
    let lowest = body.with_number(shifted, Binary::And, 1, Num::U32);
    body.with_number(lowest, Binary::Equal, 1, Num::U32)
}

fn equal(body: &mut Body, num: Num, a: Expr, b: Expr) -> Expr {
    let argument = body.binary(Binary::Equal, a, b);
    match num.is_vector() {
        true => body.append(Expression::Relational { fun: RelationalFunction::All, argument }),
        false => argument,
    }
}
