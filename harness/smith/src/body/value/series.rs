//! Series of operations that differ in one respect. Independent draws seldom bring two such
//! together, and only then does it show whether a writer tells them apart.

use super::rule::Rule;
use super::{builtin, convert, operator};
use crate::body::place::{Place, Reach};
use crate::body::{Body, Value};
use crate::module::layout::Parts;
use crate::module::ty::{Num, Ty, TypeSet};

/// The families that compute, of which the small ones would be lost in a draw among all rules.
const COMPUTING: [&[Rule]; 3] = [operator::RULES, builtin::RULES, convert::RULES];

impl Body<'_, '_> {
    /// One operation for each scalar of the case, at each length, or with other choices within it.
    pub(in crate::body) fn overloads(&mut self) -> Option<()> {
        let (num, family) = (self.smith.numeric_type(&mut self.dice), self.dice.pick(&COMPUTING));
        let rule = self.rule_for(num, &[family])?;
        let mut scalars = self.smith.scalars.clone();
        scalars.dedup();
        let (types, alike): (Vec<Num>, bool) = match self.dice.below(3) {
            0 => (scalars.into_iter().map(|scalar| num.of(scalar)).collect(), true),
            1 => ((1..=4).map(|lanes| num.by(lanes)).collect(), true),
            _ => (vec![num; 4], false),
        };
        let choices = self.dice.fork();
        self.depth = 0;
        for num in types.into_iter().filter(|&num| (rule.applies)(num)) {
            self.dice = if alike { choices.clone() } else { self.dice.fork() };
            if let Some(value) = (rule.build)(self, num) {
                self.keep(value);
            }
        }
        Some(())
    }

    /// An operation on each member of a struct, by the same path. Writers pack and split members.
    pub(in crate::body) fn member_by_member(&mut self) -> Option<()> {
        let smith = &*self.smith;
        let structs = self.variables.iter().filter_map(|variable| match smith.parts(variable.ty) {
            Parts::Members(members) => Some((*variable, members)),
            _ => None,
        });
        let (variable, members) = self.dice.choose(structs)?;
        let has_data = |&(_, ty): &(u32, Ty)| smith.facts(ty).holds.meets(TypeSet::NUMS);
        let members: Vec<_> = (0..).zip(members.iter().copied()).filter(has_data).collect();
        let mut whole = self.place(&variable);
        let loadable =
            self.smith.facts(whole.ty).constructible && !self.extraction_is_fenced(whole.ty);
        if self.dice.flip() && loadable {
            whole = Place { expr: self.read(whole).expr, space: None, ..whole };
        }
        let path = self.dice.fork();
        for (index, ty) in members {
            let mut part = Place { expr: self.part(whole.expr, index), ty, ..whole };
            if !matches!(ty, Ty::Num(_)) {
                let descend = |body: &mut Self| body.descend(part, TypeSet::NUMS, Reach::Defined);
                part = self.with_dice(path.clone(), descend);
            }
            let operand = match part.space {
                Some(_) => self.read(part),
                None => Value::new(part.expr, part.ty),
            };
            self.forked(|body| body.operate_on(operand));
        }
        Some(())
    }

    /// Keeps the result of an operation that takes `operand` directly, or else `operand` itself.
    fn operate_on(&mut self, operand: Value) {
        let families = if self.dice.flip() { &COMPUTING[..1] } else { &COMPUTING };
        let (num, depth) = (operand.num(), std::mem::take(&mut self.depth));
        self.operand = Some(operand);
        let result = self.rule_for(num, families).and_then(|rule| (rule.build)(self, num));
        self.depth = depth;
        let unused = self.operand.take().is_some() || result.is_none();
        for value in result.into_iter().chain(unused.then_some(operand)) {
            self.keep(value);
        }
    }
}
