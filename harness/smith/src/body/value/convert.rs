//! Conversions and bit casts.

use naga::{BinaryOperator, Scalar};

use super::rule::{Rule, any, rule};
use crate::body::grid::Grid;
use crate::body::{Body, Expr, Value};
use crate::module::ty::Num;
use crate::{Feature, Fence};

pub(super) const RULES: &[Rule] = &[rule(9, any, conversion), rule(4, Num::is_numeric, bitcast)];

fn conversion(body: &mut Body, to: Num) -> Option<Value> {
    let from = to.of(body.smith.num_type(&mut body.dice).scalar);
    let source = if from.is_float() && to.is_float() {
        body.runtime_within(from, if to.bits() < from.bits() { Grid::term(to) } else { Grid::ANY })
    } else if from.is_float() {
        if to.bits() == 16 && body.smith.fenced(Fence::FloatToInt16) {
            return None;
        }
        if body.dice.flip() { body.edge_input(from) } else { body.runtime(from) }
    } else if from.is_integer() && to.is_float() && body.strict {
        // The top or the bottom few bits, which any float holds.
        let whole = body.runtime(from).expr;
        let small = if from.is_signed() {
            body.with_number(
                whole,
                BinaryOperator::ShiftRight,
                from.bits() - 4,
                from.of(Scalar::U32),
            )
        } else {
            body.with_number(whole, BinaryOperator::And, 7, from)
        };
        Value::new(small, from).on(Grid::TAME)
    } else {
        let mut source = body.runtime(from).on(Grid::UNIT);
        let mixed = from.is_integer() && to.is_integer() && from.is_signed() != to.is_signed();
        if mixed
            && from.bits() < to.bits()
            && body.smith.fenced_if_executed(Fence::MixedSignWidening)
        {
            source.expr =
                body.convert(source.expr, to.of(Scalar { kind: from.scalar.kind, ..to.scalar }));
        }
        source
    };
    Some(Value::new(body.convert(source.expr, to), to).on(source.grid))
}

fn bitcast(body: &mut Body, to: Num) -> Option<Value> {
    let bits = to.bits() * to.lanes;
    // Every target can regroup pairs of `f16`; other changes of shape some cannot.
    let regroups = |from: Num| {
        let halves = |a: Num, b: Num| a.scalar == Scalar::F16 && b.bits() == 32;
        halves(from, to) || halves(to, from) || body.smith.has(Feature::Unportable)
    };
    let suits = |from: &Num| {
        (1..=4).contains(&from.lanes)
            && from.bits() * from.lanes == bits
            && (from.lanes == to.lanes || regroups(*from))
            && !(from.is_float() && to.is_float() && body.strict)
    };
    let sources = body
        .smith
        .scalars
        .iter()
        .map(|&scalar| Num::new(scalar, bits / (u32::from(scalar.width) * 8)));
    let from = body.dice.choose(sources.filter(suits))?;
    let expr = match () {
        _ if !body.strict => body.runtime(from).expr,
        // The sign of a zero is the device's choice.
        _ if from.is_float() => body.away_from_zero(from).expr,
        _ if to.is_float() => tame_bits(body, from, to),
        _ => body.runtime(from).expr,
    };
    Some(Value::new(body.bitcast(expr, to), to).on(Grid::TAME))
}

/// Integers whose bits, read as `float`, have any sign, and lie from 2 to 8 in steps of 1/2 or 1.
fn tame_bits(body: &mut Body, integer: Num, float: Num) -> Expr {
    let (kept, set): (u64, u64) = match float.bits() {
        16 => (0x8700_8700_8700_8700, 0x4000_4000_4000_4000),
        32 => (0x80e0_0000_80e0_0000, 0x4000_0000_4000_0000),
        _ => (0x801c_0000_0000_0000, 0x4000_0000_0000_0000),
    };
    let mut bits = body.runtime(integer).expr;
    for (op, pattern) in [(BinaryOperator::And, kept), (BinaryOperator::InclusiveOr, set)] {
        let mask = if integer.bits() < float.bits() {
            let piece = |lane| pattern.rotate_right(lane * integer.bits()) as i64;
            let lanes =
                (0..integer.lanes).map(|lane| body.number(piece(lane), integer.by(1))).collect();
            body.compose(integer, lanes)
        } else {
            body.number(pattern as i64, integer)
        };
        bits = body.binary(op, bits, mask);
    }
    bits
}
