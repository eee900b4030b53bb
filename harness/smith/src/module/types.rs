//! Draws the types of data.

use naga::{Scalar, ScalarKind};

use super::compound::Length;
use super::layout::{Member, Parts};
use super::smith::Smith;
use super::ty::{Matrix, Num, Ty, TypeSet};
use crate::dice::Dice;
use crate::genome::Features;
use crate::{Feature, Fence};

/// An array has as many elements as fit in this many bytes, and at least one.
const ARRAY_BYTES: u32 = 192;

/// Where a type must be able to live. Each allows less than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Home {
    Anywhere,
    Storage,
    Uniform,
    Immediate,
}

/// The numeric scalars of a case. The rare ones stand twice, to be used when they are on.
pub(super) fn scalars(features: Features) -> Vec<Scalar> {
    let optional = [
        (Feature::Float32, [Scalar::F32, Scalar::F32]),
        (Feature::Float16, [Scalar::F16, Scalar::F16]),
        (Feature::Float64, [Scalar::F64, Scalar::F64]),
        (Feature::Int16, [Scalar::I16, Scalar::U16]),
        (Feature::Int64, [Scalar::I64, Scalar::U64]),
    ];
    let on = optional.into_iter().filter(|&(feature, _)| features.has(feature));
    [Scalar::U32, Scalar::I32].into_iter().chain(on.flat_map(|(_, scalars)| scalars)).collect()
}

impl Smith<'_> {
    /// Draws the arrays and structs that variables of every address space then share.
    pub(super) fn declare_palette(&mut self, mut dice: Dice) {
        for _ in 0..dice.range(1..=3) {
            let dice = &mut dice.fork();
            let home = dice.pick(&[Home::Anywhere, Home::Storage, Home::Uniform, Home::Uniform]);
            let ty = self.new_compound(dice, home, 1);
            self.palette.push(ty);
        }
    }

    /// A scalar or vector of numbers.
    pub fn numeric_type(&self, dice: &mut Dice) -> Num {
        Num::new(dice.pick(&self.scalars), dice.pick(&[1, 1, 1, 2, 3, 3, 4]))
    }

    pub fn num_type(&self, dice: &mut Dice) -> Num {
        let num = self.numeric_type(dice);
        if dice.percent(10) { num.of(Scalar::BOOL) } else { num }
    }

    pub fn float_scalar(&self, dice: &mut Dice) -> Option<Scalar> {
        dice.choose(self.scalars.iter().copied().filter(|scalar| scalar.kind == ScalarKind::Float))
    }

    /// Two rows are the likeliest, since two back ends take such matrices apart.
    pub fn matrix_type(&self, dice: &mut Dice) -> Option<Matrix> {
        let scalar = self.float_scalar(dice).filter(|_| self.has(Feature::Matrices))?;
        Some(Matrix {
            column: Num::new(scalar, dice.pick(&[2, 2, 3, 4])),
            columns: dice.range(2..=4),
        })
    }

    /// The type of a value or variable, nested at most `depth` deeper than the palette.
    pub fn data_type(&mut self, dice: &mut Dice, home: Home, depth: u32) -> Ty {
        let dice = &mut dice.fork();
        let compound = match dice.below(10) {
            0..3 if home != Home::Immediate => {
                dice.choose(self.palette.iter().copied().filter(|&ty| self.fits(ty, home)))
            }
            3..5 if depth > 0 => Some(self.new_compound(dice, home, depth - 1)),
            5..7 => self.matrix_type(dice).map(Ty::Matrix).filter(|&ty| self.fits(ty, home)),
            _ => None,
        };
        compound.unwrap_or_else(|| {
            let num =
                if home == Home::Anywhere { self.num_type(dice) } else { self.numeric_type(dice) };
            let refused = home == Home::Immediate && num.is_integer() && num.bits() == 16;
            Ty::Num(if refused { num.of(Scalar::U32) } else { num })
        })
    }

    /// Like [`Self::data_type`], but mostly an array or a struct.
    pub fn variable_type(&mut self, dice: &mut Dice, home: Home) -> Ty {
        match self.data_type(dice, home, 1) {
            Ty::Num(_) if dice.percent(65) => self.new_compound(dice, home, 1),
            ty => ty,
        }
    }

    fn fits(&self, ty: Ty, home: Home) -> bool {
        let facts = self.facts(ty);
        facts.size <= ARRAY_BYTES
            && (home < Home::Storage || facts.shareable)
            && (home < Home::Uniform || facts.uniform)
            && !(home == Home::Uniform
                && facts.holds.meets(TypeSet::F16_MATRICES)
                && self.fenced_if_executed(Fence::UniformF16Matrix))
    }

    /// Whether [`Fence::NestedMatrixInArray`] forbids a fixed number of `element`.
    pub fn array_is_fenced(&self, element: Ty) -> bool {
        let Parts::Members(members) = self.parts(element) else { return false };
        let nests = |&member: &Ty| {
            matches!(self.parts(member), Parts::Members(_))
                && self.facts(member).holds.meets(TypeSet::MATRICES)
        };
        let whole = self.facts(element).holds.meets(TypeSet::TALL_MATRICES);
        self.fenced(Fence::NestedMatrixInArray) && (whole || members.iter().any(nests))
    }

    fn new_compound(&mut self, dice: &mut Dice, home: Home, depth: u32) -> Ty {
        if home == Home::Immediate || dice.percent(60) {
            let mut members = Vec::new();
            for _ in 0..dice.range(1..=4) {
                let ty = self.data_type(dice, home, depth);
                members.push(ty);
                // Writers have helpers for each matrix member, and must tell like ones apart.
                if let Ty::Matrix(matrix) = ty {
                    if dice.percent(30) {
                        members.push(Matrix { columns: dice.range(2..=4), ..matrix }.into());
                    }
                }
            }
            return self.struct_of(dice, members, home);
        }
        let mut element = self.data_type(dice, home, depth);
        let facts = self.facts(element);
        // GLSL's std140 and SPIR-V's `ArrayStride` space elements further apart than WGSL can.
        if home != Home::Anywhere
            && !self.fenced(Fence::WideStride)
            && matches!(element, Ty::Num(_))
            && !facts.stride().is_multiple_of(16)
            && dice.percent(35)
        {
            let stride = facts.stride().next_multiple_of(16);
            return self.strided_array(element, Length::Fixed(dice.range(2..=4)), stride);
        }
        if home == Home::Uniform && !facts.stride().is_multiple_of(16) {
            let nested = matches!(element, Ty::Compound(_));
            let padding = if nested { 0 } else { facts.size.next_multiple_of(16) - facts.size };
            let member = Member { padding, ..Member::new(self.name(dice, "m", 0), element) };
            let name = self.name(dice, "S", self.compounds.len());
            element = self.structure(name, vec![member], true);
        }
        if self.array_is_fenced(element) {
            return element;
        }
        let most = (ARRAY_BYTES / self.facts(element).stride()).clamp(1, 5);
        self.array(element, Length::Fixed(dice.range(1..=most).max(dice.range(1..=most))))
    }

    pub fn struct_of(&mut self, dice: &mut Dice, types: Vec<Ty>, home: Home) -> Ty {
        let mut members = Vec::new();
        for ty in types {
            let mut member = Member::new(self.name(dice, "m", members.len()), ty);
            let facts = self.facts(ty);
            if dice.percent(30) && self.has(Feature::Padding) && facts.constructible {
                member.padding = dice.pick(&[facts.align, 4, 8, 16, 20]);
            }
            members.push(member);
            // A scalar fills the fourth lane of a vector of three, which MSL must then pack.
            if let Ty::Num(num @ Num { lanes: 3, .. }) = ty {
                if dice.flip() {
                    members
                        .push(Member::new(self.name(dice, "m", members.len()), num.by(1).into()));
                }
            }
        }
        let name = self.name(dice, "S", self.compounds.len());
        self.structure(name, members, home == Home::Uniform)
    }

    /// An atomic, alone or within arrays and structs. With `mixed`, among other data.
    pub fn atomic_type(&mut self, dice: &mut Dice, scalars: &[Scalar], mixed: bool) -> Ty {
        let mut ty = Ty::Atomic(dice.pick(scalars));
        for _ in 0..dice.below(3) {
            ty = if dice.flip() && !self.array_is_fenced(ty) {
                self.array(ty, Length::Fixed(dice.range(1..=3)))
            } else {
                let other = match mixed {
                    true => self.data_type(dice, Home::Storage, 0),
                    false => Ty::Atomic(dice.pick(scalars)),
                };
                let mut members = vec![ty, other];
                dice.shuffle(&mut members);
                self.struct_of(dice, members, Home::Storage)
            };
        }
        ty
    }

    /// A runtime array of `element`, alone or at the end of a struct.
    pub fn runtime_sized(&mut self, dice: &mut Dice, element: Ty, in_struct: bool) -> Ty {
        let array = self.array(element, Length::Runtime);
        if !in_struct {
            return array;
        }
        let fenced = self.fenced(Fence::TwoRowMatrixInUnsizedStruct);
        let head = (0..dice.below(3)).map(|_| self.data_type(dice, Home::Storage, 0));
        let head = head
            .filter(|ty| !(fenced && matches!(ty, Ty::Matrix(matrix) if matrix.column.lanes == 2)));
        let members = head.chain([array]).collect();
        self.struct_of(dice, members, Home::Storage)
    }
}
