//! What the stages of an executed draw do that a kernel does not.

use naga::{
    AddressSpace, BinaryOperator, Binding, BuiltIn, Expression, Function, Statement, StorageAccess,
    TypeInner,
};

use super::grid::Grid;
use super::{Body, Expr, Value};
use crate::module::compound::Length;
use crate::module::layout::Parts;
use crate::module::ty::{Num, Ty};

impl Body<'_, '_> {
    /// Whether this runs in the fragment stage of an executed draw, and nowhere else.
    pub(super) fn shades_pixels(&self) -> bool {
        self.strict && self.stage == Some(naga::ShaderStage::Fragment)
    }

    /// Whether the four fragments of a quad get here together, so that derivatives are defined.
    pub(super) fn quad_is_whole(&self) -> bool {
        self.shades_pixels() && self.flow.uniform && !self.returned
    }

    /// A vertex may be shaded at any time, so it must not see what fragments write.
    pub fn keep_off_written_resources(&mut self) {
        self.variables.retain(|it| {
            it.space == AddressSpace::Private || !it.space.access().contains(StorageAccess::STORE)
        });
    }

    /// As many of the floats in `rows[row]` as a `ty` holds: four in a vector, or some in an array.
    pub fn look_up(&mut self, rows: &[[f64; 4]], row: Expr, ty: Ty) -> Expr {
        let vector = Num::F32.by(4);
        let mut constant = |row: &[f64; 4]| {
            let lanes = row.map(|it| self.float(it, Num::F32));
            self.compose(vector, lanes.into())
        };
        let rows: Vec<_> = rows.iter().map(&mut constant).collect();
        let table = self.smith.array(vector.into(), Length::Fixed(rows.len() as u32));
        let table = self.compose(table, rows);
        let found = self.element(table, row);
        match (ty, self.smith.parts(ty)) {
            (Ty::Compound(_), Parts::Elements(_, length)) => {
                let lanes = (0..length.at_least()).map(|lane| self.part(found, lane)).collect();
                self.compose(ty, lanes)
            }
            _ => found,
        }
    }

    pub fn computed_output(&mut self, ty: Ty) -> Expr {
        self.depth = 2;
        self.runtime_within(ty, Grid::stored(ty)).expr
    }

    /// Ends a stage whose result is declared, with a value for each of its outputs.
    pub fn returning(mut self, values: Vec<Expr>) -> Function {
        let value = Some(self.join_outputs(values));
        self.push(Statement::Return { value });
        self.function.body = self.block;
        self.function
    }

    fn join_outputs(&mut self, values: Vec<Expr>) -> Expr {
        match &self.function.result {
            Some(result) if result.binding.is_none() => {
                let ty = result.ty;
                self.append(Expression::Compose { ty, components: values })
            }
            _ => values[0],
        }
    }

    /// Gives each fragment an index of its own, as a kernel's invocations have.
    pub fn number_fragments(
        &mut self,
        position: Expr,
        sample: Option<Expr>,
        [width, height]: [u32; 2],
    ) {
        let [x, y] = [0, 1].map(|axis| {
            let coordinate = self.part(position, axis);
            self.convert(coordinate, Num::U32)
        });
        let mut index = x;
        for (part, stride) in [(y, width)].into_iter().chain(sample.map(|it| (it, width * height)))
        {
            let offset = self.with_number(part, BinaryOperator::Multiply, stride, Num::U32);
            index = self.binary(BinaryOperator::Add, index, offset);
        }
        for global in self.smith.launch.indices.into_iter().flatten() {
            let pointer = self.global(global);
            self.store(pointer, index);
        }
    }

    pub fn observe_inputs(&mut self, inputs: Vec<Value>) {
        for input in inputs {
            if input.num().scalar == naga::Scalar::F32 {
                self.interpolated.push(input);
            }
            self.observe(input);
        }
    }

    /// The column and the row of the fragment's pixel, in each lane of `num`.
    pub(super) fn pixel(&mut self, num: Num) -> [Expr; 2] {
        let side = self.smith.target_side;
        let index = self.own_index(AddressSpace::Private);
        let row = self.with_number(index, BinaryOperator::Divide, side, Num::U32);
        [index, row].map(|it| {
            let whole = self.with_number(it, BinaryOperator::Modulo, side, Num::U32);
            let float = self.convert(whole, Num::F32);
            self.splat(float, num)
        })
    }

    /// Small literals. What a derivative is taken of comes from no buffer, since lavapipe gives
    /// zeros to the helpers of a quad.
    pub(super) fn halves(&mut self, num: Num) -> Expr {
        let lane = |_| {
            let value = f64::from(self.dice.below(25)) / 2.0 - 6.0;
            self.float(value, Num::F32)
        };
        let lanes: Vec<_> = (0..num.lanes).map(lane).collect();
        if num.is_vector() { self.compose(num, lanes) } else { lanes[0] }
    }

    /// An input, or an exact function of the pixel whose slopes differ from row to row.
    pub(super) fn sloped(&mut self) -> Value {
        use BinaryOperator::{Add, Multiply};
        if let Some(&input) =
            self.dice.choose(self.interpolated.iter()).filter(|_| self.dice.percent(30))
        {
            return input;
        }
        let num = Num::F32.by(self.dice.range(1..=4));
        let [x, y] = self.pixel(num);
        let both = self.binary(Multiply, x, y);
        let mut sum = self.halves(num);
        for term in [x, y, both] {
            let factor = self.halves(num);
            let product = self.binary(Multiply, term, factor);
            sum = self.binary(Add, sum, product);
        }
        Value::new(sum, num)
    }

    /// What a fragment stage returns. Its depth is mostly in range, and its mask mostly differs by pixel.
    pub(super) fn fragment_outputs(&mut self, ty: Ty) -> Expr {
        let result = self.function.result.clone().expect("a stage with outputs has a result");
        let outputs = match (&self.smith.module.types[result.ty].inner, self.smith.parts(ty)) {
            (TypeInner::Struct { members, .. }, Parts::Members(types)) => {
                members.iter().map(|it| it.binding.clone()).zip(types.iter().copied()).collect()
            }
            _ => vec![(result.binding, ty)],
        };
        let value = |(binding, ty)| match binding {
            Some(Binding::BuiltIn(BuiltIn::FragDepth)) => {
                let step = self.by_pixel(12);
                let (step, eighth) = (self.convert(step, Num::F32), self.float(0.125, Num::F32));
                let scaled = self.binary(BinaryOperator::Multiply, step, eighth);
                self.binary(BinaryOperator::Subtract, scaled, eighth)
            }
            Some(Binding::BuiltIn(BuiltIn::SampleMask)) => self.by_pixel(16),
            _ => self.storable(ty).expr,
        };
        let values = outputs.into_iter().map(value).collect();
        self.join_outputs(values)
    }

    /// A number under `limit` that differs between fragments.
    pub(super) fn by_pixel(&mut self, limit: u32) -> Expr {
        let (index, offset) = (self.own_index(AddressSpace::Private), self.input(Num::U32).expr);
        let scaled = self.with_number(index, BinaryOperator::Multiply, 7, Num::U32);
        let sum = self.binary(BinaryOperator::Add, scaled, offset);
        self.with_number(sum, BinaryOperator::Modulo, limit, Num::U32)
    }
}
