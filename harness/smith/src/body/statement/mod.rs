//! Statements, one table for each family.

mod atomic;
mod call;
mod control;
mod cooperative;
mod data;
mod image;
mod observe;
mod ray;
mod rule;
mod sample;
mod subgroup;
mod subgroup_oracle;
mod sync;

use naga::AddressSpace;

use super::Body;
use super::place::Reach;
use crate::Fence;
use crate::module::declared::Root;
use rule::Rule;

const FAMILIES: [&[Rule]; 11] = [
    data::RULES,
    observe::RULES,
    control::RULES,
    call::RULES,
    atomic::RULES,
    sync::RULES,
    subgroup::RULES,
    image::RULES,
    sample::RULES,
    ray::RULES,
    cooperative::RULES,
];

impl Body<'_, '_> {
    pub(super) fn statement(&mut self) {
        self.forked(|body| {
            let depth = body.depth;
            body.depth = body.dice.pick(&[1, 1, 2, 2, 3]);
            // The earliest of exponential clocks wins: a choice by weight which stays as it is
            // when some other rule starts or stops applying.
            let mut clocks = body.dice.fork();
            let rules = FAMILIES.into_iter().flatten().map(|rule| (clocks.wait(rule.weight), rule));
            let rules = rules
                .filter(|(_, rule)| rule.needs.is_none_or(|f| body.has(f)) && (rule.applies)(body));
            let rule = rules.min_by_key(|&(wait, _)| wait).map(|(_, rule)| rule);
            if rule.and_then(|rule| (rule.build)(body)).is_none() {
                body.observe_something();
            }
            body.depth = depth;
        });
    }

    /// From one to `most` statements, as far as the budget goes, and what they leave unobserved.
    fn some_statements(&mut self, most: u32) {
        let (values, variables) = (self.values.len(), self.variables.len());
        for index in 0..self.dice.range(1..=most) {
            if index == 0 || !self.spent() {
                self.statement();
            }
        }
        for index in variables..self.variables.len() {
            let variable = self.variables[index];
            if let Root::Local(_) = variable.root {
                self.forked(|body| body.observe_variable(&variable));
            }
        }
        self.observe_unused(values);
    }

    /// An entry point calls each helper that nothing has, and uses each texture once more.
    pub(super) fn use_what_is_unused(&mut self) {
        self.depth = 1;
        for index in (0..self.smith.helpers.len()).rev() {
            if !self.smith.helpers[index].called && self.may_call(index) {
                self.forked(|body| body.call(index));
            }
        }
        let immediates =
            self.variables.iter().find(|variable| variable.space == AddressSpace::Immediate);
        if let Some(variable) =
            immediates.copied().filter(|_| self.smith.fenced(Fence::UnusedImmediates))
        {
            let place = self.place(&variable);
            let place = self.descend(place, self.smith.value_types, Reach::InBounds);
            self.observe_place(place);
        }
        for image in self.images.clone() {
            self.forked(|body| body.use_image(&image));
        }
    }
}
