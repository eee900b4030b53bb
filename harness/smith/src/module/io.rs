//! What every case has: its invocations, a buffer of operands, and a buffer of results.

use naga::{AddressSpace, GlobalVariable, Handle, ScalarKind};

use super::compound::Length;
use super::declared::{Inputs, Launch, Results, Variable};
use super::globals::{READ, READ_WRITE};
use super::layout::Member;
use super::smith::Smith;
use super::ty::{Num, Ty};
use crate::dice::Dice;
use crate::inputs::scalar;
use crate::{Feature, Resource};

/// The invocations of a fragment stage: one for each pixel, or for each sample of fewer pixels.
const FRAGMENTS: u32 = 16;
pub(crate) const INPUTS_PER_SCALAR: u32 = 3;

impl Smith<'_> {
    pub(super) fn declare_io(&mut self, mut dice: Dice) {
        if self.executed() || dice.percent(85) {
            self.declare_inputs();
        }
        // The type is a placeholder until every function has been generated.
        let ty = self.handle(Num::U32);
        let global = self.resource(Some("results".to_owned()), READ_WRITE, ty, 0);
        self.results = Some(Results { global, members: Vec::new(), runtime_sized: dice.flip() });
        if self.has(Feature::Parallelism) || self.executed() && self.has(Feature::Subgroups) {
            self.declare_launch(&mut dice);
        }
        self.dispatch.workgroups = self.launch.workgroups;
    }

    fn declare_launch(&mut self, dice: &mut Dice) {
        let sizes = [
            (6, [2, 1, 1]),
            (4, [3, 1, 1]),
            (4, [4, 1, 1]),
            (3, [2, 2, 1]),
            (2, [1, 1, 1]),
            (2, [2, 1, 3]),
            (2, [8, 1, 1]),
            (1, [19, 1, 1]),
            (1, [4, 4, 4]),
        ];
        let mut size = dice.weighted(sizes.into_iter()).unwrap_or([1; 3]);
        let seated = self.executed() && self.has(Feature::Subgroups);
        if seated {
            size = [dice.pick(&[4, 7, 8, 8, 12, 19, 40]), 1, 1];
        } else if self.draws() {
            size = [FRAGMENTS, 1, 1];
        }
        let count = size.iter().product();
        if self.has(Feature::Subgroups) {
            // naga allows the subgroup's own indices only in a workgroup of one dimension.
            size = [count, 1, 1];
        }
        let several = count == 1 || count <= 8 && dice.percent(35);
        let workgroups = dice.pick(&[[2, 1, 1], [3, 1, 1], [1, 2, 1], [2, 1, 2]]);
        let indices = ["invocation", "local_index"].map(|name| {
            let global = self.global(Some(name.to_owned()), AddressSpace::Private, Num::U32.into());
            self.variables
                .push(Variable { writable: false, ..self.variable(global, Num::U32.into()) });
            global
        });
        let workgroups = if several { workgroups } else { [1; 3] };
        let private =
            |name: &str| self.global(Some(name.to_owned()), AddressSpace::Private, Num::U32.into());
        let seat = seated.then(|| ["seat", "seats"].map(private));
        self.launch = Launch { size, workgroups, indices: Some(indices), seat };
    }

    fn declare_inputs(&mut self) {
        let mut scalars = self.scalars.clone();
        scalars.dedup();
        let mut members = Vec::new();
        let mut bytes = Vec::new();
        for &scalar in &scalars {
            let (letter, width) = (kind_letter(scalar.kind), usize::from(scalar.width));
            for suffix in ["a", "b", "c"] {
                let name = format!("{letter}{}{suffix}", width * 8);
                members.push(Member::new(Some(name), Num::new(scalar, 4).into()));
                let start = bytes.len().next_multiple_of(width * 4);
                bytes.resize(start + width * 4, 0);
                for lane in bytes[start..].chunks_mut(width) {
                    let literal = if scalar.kind == ScalarKind::Float && suffix == "c" {
                        scalar::float_literal(
                            scalar::edge_float(&mut self.contents, scalar.width),
                            scalar.width,
                        )
                    } else {
                        scalar::literal(&mut self.contents, scalar)
                    };
                    scalar::encode(literal, lane);
                }
            }
        }
        let ty = self.structure(Some("Inputs".to_owned()), members, false);
        bytes.resize(self.facts(ty).size as usize, 0);
        let ty = self.handle(ty);
        let global = self.resource(Some("inputs".to_owned()), READ, ty, 0);
        self.bind(global, Resource::Buffer(bytes));
        self.inputs = Some(Inputs { global, scalars });
    }

    /// The buffer of results, and the index of a new member of type `ty`.
    pub fn new_result(&mut self, ty: Ty) -> (Handle<GlobalVariable>, u32) {
        let results = self.results.as_mut().expect("results are declared before any function");
        results.members.push(ty);
        (results.global, results.members.len() as u32 - 1)
    }

    pub(super) fn finish_results(&mut self) {
        let Some(Results { global, members, runtime_sized }) = self.results.take() else { return };
        if members.is_empty() {
            return self.bind(global, Resource::Buffer(vec![0; 4]));
        }
        let named = members.into_iter().enumerate();
        let members = named.map(|(index, ty)| Member::new(Some(format!("r{index}")), ty)).collect();
        let mut ty = self.structure(Some("Results".to_owned()), members, false);
        let runtime_sized = runtime_sized || self.array_is_fenced(ty);
        let invocations = self.launch.invocations();
        let size = (self.facts(ty).size * invocations).next_multiple_of(4);
        if self.launch.indices.is_some() {
            ty = self.array(
                ty,
                if runtime_sized { Length::Runtime } else { Length::Fixed(invocations) },
            );
        }
        self.module.global_variables[global].ty = self.handle(ty);
        self.bind(global, Resource::Buffer(vec![0; size as usize]));
    }
}

fn kind_letter(kind: ScalarKind) -> char {
    match kind {
        ScalarKind::Sint => 'i',
        ScalarKind::Uint => 'u',
        _ => 'f',
    }
}
